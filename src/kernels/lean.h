/* The kernels of lean panes, which are made for RGB565 on a 32-bit CPU without vectors.
 *
 * They hold a pixel *spread* over one word, with blue at bit 0, red at bit 11 and green at bit 21.
 * That leaves five spare bits above each channel of RGB565, so one multiplication weighs all three.
 * A spread pixel has one of two precisions:
 *
 *   a sum    is RGB565 times 32: the result of weights that add up to 32;
 *   a texel  is RGB565 times 4, which leaves room for weights that add up to 8.
 *
 * A channel is at most that multiple of its greatest RGB565 value, or a little more on its way to
 * being toned. Bytes of RGB565 may have any
 * alignment, and `swap` says that the high one comes first. Counts are at least 1.
 */
#ifndef PEL_KERNELS_LEAN_H
#define PEL_KERNELS_LEAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SPREAD_RED = 11,
    SPREAD_GREEN = 21,
    /* The greatest red or blue, and the greatest green, of a sum. */
    SUM_TOP = 31 * 32,
    SUM_TOP_GREEN = 63 * 32,
    /* The fraction bits of the factors of a tone. */
    TONE_BITS = 16
};

#define SPREAD(red, green, blue)                                                                   \
    ((uint32_t)(red) << SPREAD_RED | (uint32_t)(green) << SPREAD_GREEN | (uint32_t)(blue))
#define SPREAD_ONES SPREAD(1, 1, 1)
#define SPREAD_565 SPREAD(0x1f, 0x3f, 0x1f)
#define SPREAD_TEXEL SPREAD(0x7f, 0xff, 0x7f)

/* The channels of a sum or a texel. */
static inline uint32_t spread_red(uint32_t pixel) {
    return pixel >> SPREAD_RED & 0x3ff;
}

static inline uint32_t spread_green(uint32_t pixel) {
    return pixel >> SPREAD_GREEN;
}

static inline uint32_t spread_blue(uint32_t pixel) {
    return pixel & 0x3ff;
}

/* The mean of two sums, rounded down. */
static inline uint32_t spread_mean(uint32_t a, uint32_t b) {
    return (a & b) + (((a ^ b) & ~SPREAD_ONES) >> 1);
}

/* Saturation, and then a table for each channel. Channels are in the order blue, green, red. The
 * level of a channel is its own factor times its value, plus each factor of the grey times that
 * channel's value, rounded down and clamped to a byte. */
struct lean_tone {
    int32_t own[2]; /* of red and blue, and of green */
    int32_t grey[3];
    uint16_t tables[3][256];
};

/* A layer to sample: texels, or RGB565 in the CPU's own byte order. Both are aligned. */
struct lean_texture {
    const uint8_t *data;
    ptrdiff_t stride;
    int32_t level; /* a place, shifted right by this, is a position in 1/128 texel; 0 for RGB565 */
};

/* Where a run of pixels looks. */
struct lean_run {
    int32_t x, step;        /* of the first before it is bent, and to the next: in 1/65536 pixel */
    int32_t origin, y;      /* what is added to each x, and the y of all: in 1/128 pixel */
    const uint32_t *shifts; /* pairs of int16: x low, y high */
    int32_t shift_step;     /* from one pixel's to the next: -1, 0 or 1 */
    int32_t factors[2];     /* from the parts of a shift to 1/128 pixel */
};

struct lean_kernels {
    /* Reducing a row of RGB565 */
    /* sums[i] += the 2^level pixels from i * 2^level on. The level is 0, 2 or 3. */
    void (*box)(uint32_t *sums, const uint8_t *src, bool swap, int level, int count);
    /* One row of a 3x3 filter, whose centre, sides and corners have `weights` that add up to at
     * most 32. It reads count + 2 pixels. `dst` gets the result for the row before this one, and
     * `carried` holds the 2 * count words that the next two need. */
    void (*soften)(uint32_t *dst, uint32_t *carried, const uint8_t *src, bool swap,
                   const uint8_t weights[3], int count);
    /* dst[i] = [1 3 3 1] of the pixels from 2 i on. It reads 2 * count + 2. */
    void (*halve_across)(uint32_t *dst, const uint8_t *src, bool swap, int count);
    /* Takes two such rows. dst = the mean of `carried` and 3 upper + lower, which is a sum, and
     * then carried = upper + 3 lower. `dst` may be `lower`. */
    void (*halve_down)(uint32_t *dst, uint32_t *carried, const uint32_t *upper,
                       const uint32_t *lower, int count);

    /* dst = middle + (before + after - 2 middle) * weight / 32, for a weight of at most 8. The
     * difference is taken in RGB565, so a channel may end above its top, but by less than 32. */
    void (*smooth)(uint32_t *dst, const uint32_t *before, const uint32_t *middle,
                   const uint32_t *after, int weight, int count);

    /* Colour */
    /* From sums to opaque 0xAARRGGBB, to the nearest. `dst` may be `src`. */
    void (*widen)(void *dst, const uint32_t *src, int count);
    /* Spreads what the tables give for pixels that are sums, or `widened`. */
    void (*tone)(uint32_t *pixels, bool widened, const struct lean_tone *tone, int count);
    /* From sums to texels, times `share` / 32. */
    void (*shrink)(uint32_t *dst, const uint32_t *src, int share, int count);
    /* From sums to RGB565. Pixel i is rounded up by dither[i % 8], whose channels are below 32. */
    void (*pack)(uint8_t *dst, const uint32_t *src, const uint32_t dither[8], bool swap, int count);
    /* Copies RGB565, and may swap its bytes. */
    void (*copy_565)(uint8_t *dst, const uint16_t *src, bool swap, int count);

    /* Sampling */
    /* Sums that lie `weight` / 32 of the way from one row of RGB565 to another. */
    void (*between_565)(uint32_t *dst, const uint16_t *upper, const uint16_t *lower, int weight,
                        int count);
    /* Texels that lie `weight` / 16 of the way from one row of them to another. */
    void (*between)(uint32_t *dst, const uint32_t *upper, const uint32_t *lower, int weight,
                    int count);
    /* Stores, or adds, the 2^level sums that lie evenly between each of `count` texels and the
     * next. The level is at most 3. At level 0 they lie on the texels, and no next one is read. */
    void (*stretch)(uint32_t *dst, const uint32_t *src, int level, bool add, int count);
    /* The places of a run, in 1/128 pixel. */
    void (*place)(int32_t *xs, int32_t *ys, const struct lean_run *run, int count);
    /* Bilinear samples, as sums, at positions that are cut to 1/32 of a pixel of RGB565, or to 1/16
     * of a texel. The next column and row are read even where they have no weight. */
    void (*gather_565)(uint32_t *dst, const struct lean_texture *src, const int32_t *xs,
                       const int32_t *ys, int count);
    void (*gather)(uint32_t *dst, const struct lean_texture *src, const int32_t *xs,
                   const int32_t *ys, int count);

    /* dst takes the bits of src that `mask` has. */
    void (*merge)(uint32_t *dst, const uint32_t *src, uint32_t mask, int count);

    /* Blending sums. Pixel i takes the bytes at i * step, and `step` is -1, 0 or 1. */
    /* Lays black over dst by `shade`, and then adds `light`. */
    void (*light)(uint32_t *dst, const uint8_t *shade, const uint8_t *light, int step, int count);
    /* dst += (src - dst) * weight, which is rounded to 1/32 */
    void (*mix)(uint32_t *dst, const uint32_t *src, const uint8_t *weights, int step, int count);
    /* Lays dst over RGB565, by a coverage times an opacity. */
    void (*cover)(uint32_t *dst, const uint8_t *below, bool swap, const uint8_t *coverage, int step,
                  uint8_t opacity, int count);
};

/* Fills in the portable versions, which are also the specification. */
void pel_lean_kernels_init(struct lean_kernels *kernels);

/* Only in a build that has Helium. */
void pel_helium_lean_init(struct lean_kernels *kernels);

#endif
