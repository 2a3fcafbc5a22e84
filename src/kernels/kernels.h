/* The table of pixel kernels. The scalar versions are the specification: every other ISA must
 * give the same bytes, and read and write nothing outside the pixels that it is given.
 *
 * A pixel is a premultiplied 0xAARRGGBB word. A `void *` may have any alignment, since it can be
 * the caller's memory. Counts and sizes are at least 1. `dst` may equal a source of the same
 * shape, unless a kernel says otherwise. No kernel reads a `dst` that it only stores to.
 */
#ifndef PEL_KERNELS_KERNELS_H
#define PEL_KERNELS_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernels/geometry.h"
#include "kernels/lean.h"

#define OPAQUE_ALPHA 0xff000000U

enum {
    /* A sample position is a source index with this many fraction bits. */
    POSITION_BITS = 7,
    POSITION_ONE = 1 << POSITION_BITS,
    /* The fraction bits of a ramp's start and step. */
    RAMP_BITS = 20,
    /* The fraction bits of a displacement, which is a pair of int16: x low, y high. */
    SHIFT_BITS = 4,
    SHIFT_ONE = 1 << SHIFT_BITS,
    /* The widest block that `resample` takes. */
    RESAMPLE_MAX_WIDTH = 1280,
    MIX_MAX_ROWS = 10,
    WARP_PLAIN_SPAN = 1 << (16 - SHIFT_BITS),
    GAUSS_MAX_RADIUS = 12,
    /* The sum of a filter's weights, and the most that any but the centre's may be. */
    GAUSS_ONE = 256,
    GAUSS_MAX_SIDE = GAUSS_ONE / 4,
    DITHER_SIZE = 8,
    /* Rec. 709 luma, in 1/32768. */
    LUMA_RED = 6966,
    LUMA_GREEN = 23436,
    LUMA_BLUE = 2366
};

/* Rows of pixels, or of mask bytes. A stride is in bytes, and may be negative or, to repeat a
 * source row, zero. */
struct rows {
    uint8_t *data;
    ptrdiff_t stride;
};

/* A picture to sample. Kernels may read any pixel of it. */
struct texture {
    const uint8_t *data;
    ptrdiff_t stride;
    int32_t width, height;
    uint32_t alpha; /* OR-ed into every result: OPAQUE_ALPHA where the fourth byte is junk */
};

/* A weighted mean of `count` neighbouring rows. The weights are in 1/128, and each is below 128.
 * They come in pairs: after an odd number of rows, the last row takes the next weight too. */
struct row_mix {
    int32_t first;
    uint8_t weights[MIX_MAX_ROWS];
    uint16_t count;
};

/* Half of a symmetric filter, from the centre out. */
struct gauss {
    int32_t radius;
    uint16_t weights[GAUSS_MAX_RADIUS + 1];
};

/* Saturation, then contrast, then a tint laid over, then a lift. Factors are in 1/4096. */
struct tone {
    int16_t keep;   /* 1 - the tint's alpha, times a contrast of at most 2 */
    int16_t gain;   /* of a channel: that times the saturation, up to 4. Its grey has the rest. */
    int16_t add[4]; /* what the rest add to blue, green, red and alpha, in 1/16 level */
};

/* Replaces all but a share of a picture's detail by a wide blur of it:
 * wide + (picture - line) * share / 32768, clamped to a valid pixel. */
struct detail {
    struct rows wide, line; /* often the same */
    int16_t share;
};

#define NO_TONE ((struct tone){4096, 4096, {0}})

/* One axis of the way from a device pixel and its displacement to a sample position. All is in
 * 1/128 of a device pixel until the last step; see pel_warp_position. */
struct warp_axis {
    int32_t extent; /* the screen's size: places mirror at 0 and here */
    int32_t level;  /* the texture has one texel for each 2^level device pixels */
    int32_t origin; /* the position of the texture's first texel */
    int32_t last;   /* the greatest position within the texture */
};

/* Pixel (x, y) samples at (xs[x], ys[y]) plus its own displacement. */
struct warp {
    struct warp_axis x, y;
    const int32_t *xs, *ys;
    struct rows shifts;
    /* A promise that saves work: both axes have one level, places are whole sixteenths of a pixel,
     * the texture spans at most WARP_PLAIN_SPAN pixels, and no sample is mirrored or reaches its
     * last texel. Hidden pixels may break the last, so such a sample may be wrong but never out of
     * bounds. */
    bool plain;
    struct rows red, blue; /* for those channels, joined by pixel_merge; or with no data */
};

struct yuv; /* see kernels/yuv.h */

struct kernels {
    /* Blocks */
    void (*fill)(struct rows dst, uint32_t color, int width, int height);
    /* dst = src | alpha */
    void (*copy)(struct rows dst, struct rows src, uint32_t alpha, int width, int height);
    /* dst = src * weight over dst. The weight is the mask's byte, or `opacity` if the mask has no
     * data. The sum saturates, so that wrongly premultiplied pixels do not wrap. */
    void (*over)(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                 int height);
    /* The same for one colour, at full weight if the mask has no data. */
    void (*over_color)(struct rows dst, uint32_t color, struct rows mask, int width, int height);
    /* dst = from + (to - from) * weight, with the weight as for `over`. */
    void (*mix)(struct rows dst, struct rows from, struct rows to, struct rows mask,
                uint8_t opacity, int width, int height);

    /* Orientation. `width` and `height` are the source's, and the blocks do not overlap. */
    void (*mirror)(struct rows dst, struct rows src, int width, int height);
    void (*transpose)(struct rows dst, struct rows src, int width, int height);

    /* Formats. `swap` exchanges red and blue, or the two bytes of RGB565. */
    void (*swap_red_blue)(struct rows dst, struct rows src, uint32_t alpha, int width, int height);
    void (*premultiply)(struct rows dst, struct rows src, int width, int height);
    void (*unpremultiply)(struct rows dst, struct rows src, int width, int height);
    void (*load_888)(struct rows dst, struct rows src, bool swap, int width, int height);
    void (*store_888)(struct rows dst, struct rows src, bool swap, int width, int height);
    void (*load_565)(struct rows dst, struct rows src, bool swap, int width, int height);
    /* Pixel (x, y) rounds up by thresholds[y % 8 * 8 + x % 8], from 0 to 255. */
    void (*store_565)(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                      int width, int height);
    /* The block of a video picture whose first pixel is (left, top). It may read all the samples of
     * a packed pair of pixels of which the block has one. */
    void (*load_yuv)(struct rows dst, const struct yuv *src, int left, int top, int width,
                     int height);

    /* Sampling */
    /* out[i] = (start + i * step) >> (RAMP_BITS - POSITION_BITS), clamped to 0..last, & keep.
     * The step is not negative, and `last` is below 2^27. */
    void (*ramp)(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep, int count);
    /* Bilinear samples at (xs[x], ys[y]), which lie within the texture in any order. */
    void (*resample)(struct rows dst, const struct texture *src, const int32_t *xs,
                     const int32_t *ys, int width, int height);
    /* The same where no position has a fraction. */
    void (*resample_nearest)(struct rows dst, const struct texture *src, const int32_t *xs,
                             const int32_t *ys, int width, int height);
    /* Row y of dst = mixes[y] of the rows of src, to the nearest, | alpha. The first row of src has
     * the number `origin`. The blocks do not overlap. */
    void (*mix_rows)(struct rows dst, struct rows src, const struct row_mix *mixes, int32_t origin,
                     uint32_t alpha, int width, int height);
    /* Bilinear samples into packed rows, from a texture of under 2 GiB with a positive stride. */
    void (*warp)(uint32_t *dst, const struct texture *src, const struct warp *warp, int width,
                 int height);
    /* Bilinear samples at places in sixteenths of a texel: x in the low half, and y in the high.
     * The texture is as for `warp`, and has the texels to the right of each place and below it. */
    void (*gather)(struct rows dst, const struct texture *src, const uint32_t *places, int width,
                   int height);
    /* The same at the places that `project_affine` would give, with nothing masked out. */
    void (*gather_affine)(struct rows dst, const struct texture *src,
                          const struct affine_steps *steps, int width, int height);

    /* Blur */
    /* Filters the 2 * count columns from 0 by [1 3 3 1] down and across, as `binomial_down` and
     * `binomial_across` round it, and keeps every other. Column `before` is read in place of column
     * -1, and `after` in place of column 2 * count. */
    void (*halve)(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int count);
    /* dst[i] = the filter of pixel i of 2 * radius + 1 rows, to the nearest, | alpha. No row
     * overlaps `dst`. `ahead` only hints at a row that will be needed soon, and may be anything. */
    void (*convolve)(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                     uint32_t alpha, uintptr_t ahead, int count);

    /* Glass */
    /* dst = pixel_merge(dst, red, blue) */
    void (*merge_channels)(uint32_t *dst, const uint32_t *red, const uint32_t *blue, int count);
    void (*tone)(struct rows dst, struct rows src, const struct tone *tone, int width, int height);
    /* The same, once the detail has been replaced. */
    void (*tone_detail)(struct rows dst, struct rows src, const struct detail *detail,
                        const struct tone *tone, int width, int height);
    /* Lays black over src by `shade`, then adds `light` to every channel. */
    void (*light)(struct rows dst, struct rows src, struct rows shade, struct rows light, int width,
                  int height);

    /* Geometry; see kernels/geometry.h */
    struct geometry_kernels geometry;

    /* Lean panes; see kernels/lean.h */
    struct lean_kernels lean;
};

/* How many ISAs this CPU runs. Asking it can take microseconds under a hypervisor. */
size_t pel_kernels_count(void);

/* The name of one of those, from the slowest to the best. */
const char *pel_kernels_name(size_t index);

/* Fills the table with the kernels of one of those. */
void pel_kernels_init(struct kernels *kernels, size_t index);

/* Whether their lean panes are faster than their full ones. */
bool pel_kernels_favour_lean(size_t index);

/* Fills in only what lean panes take, so that a firmware links no other kernel. */
void pel_kernels_init_lean(struct kernels *kernels);

#endif
