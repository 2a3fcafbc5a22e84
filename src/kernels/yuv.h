/* What the versions of the `load_yuv` kernel share.
 *
 * Each channel of a pixel is the sum of two whole numbers, clamped to a byte: the grey that Y
 * stands for, and what U and V add to that channel. The second is worked out once for all the
 * pixels that share it. The result is within one level of the standard's, and greys are exact. */
#ifndef PEL_KERNELS_YUV_H
#define PEL_KERNELS_YUV_H

#include "base/video.h"
#include "kernels/pixel.h"

/* For an ISA's table. */
#define VIDEO_KERNEL(function) (HAS_VIDEO ? (function) : NULL)

enum {
    /* The U and V of grey. */
    NO_CHROMA = 128,
    /* A sample is multiplied by this before mul_q15, so that a factor can be up to 4. */
    YUV_SCALE = 4,
    /* Any matrix keeps a channel's sum from the first of these to just below the second. */
    YUV_LEAST_SUM = -320,
    YUV_SUM_END = 576
};

struct yuv_matrix {
    int16_t black;           /* as a Y */
    int16_t grey, blue, red; /* the factors of Y, of U and of V, in 1/8192 */
    /* Green's factors are these two small weights times the third, which is in 1/32768. */
    int16_t green_u, green_v, green;
};

/* A whole picture. Each of the three points at the first sample of its kind. */
struct yuv {
    struct rows y, u, v;
    enum video_layout layout;
    int row_shift; /* 1 if two rows share their U and V, which packed rows never do; or else 0 */
    const struct yuv_matrix *matrix;
    const struct yuv_next *next; /* or NULL */
};

/* Only a hint of what will be needed soon, which may lie outside its picture. As pixel (x, y) is
 * converted, so pixel (left + x, top + y * rows / 256) of this one is fetched from memory. */
struct yuv_next {
    struct yuv picture; /* of the same layout */
    int left, top, rows;
};

/* The samples of one or two rows of a block that share their U and V, and where their pixels go. */
struct yuv_rows {
    const uint8_t *y[2], *u, *v;
    uint8_t *to[2];
    int count;
};

/* Those from pixel (x, y) on, where x is even, of which `most` are left in the block. */
static inline struct yuv_rows yuv_rows_at(struct rows dst, const struct yuv *src, ptrdiff_t x,
                                          int y, int most) {
    const int shift = src->row_shift;
    const int second = shift == 1 && y % 2 == 0 && most > 1;
    const ptrdiff_t luma = x * video_luma_step(src->layout);
    const ptrdiff_t chroma = x / 2 * video_chroma_step(src->layout);
    return (struct yuv_rows){{row_at(src->y, y) + luma, row_at(src->y, y + second) + luma},
                             row_at(src->u, y >> shift) + chroma,
                             row_at(src->v, y >> shift) + chroma,
                             {dst.data, row_at(dst, second)},
                             1 + second};
}

void pel_scalar_load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                         int height);
void pel_swar_load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                       int height);
void pel_rvv_load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                      int height);

/* The tuned kernels start at a pair of pixels. If the block starts within one, this converts its
 * first column and takes that off the block. */
static inline void yuv_start_at_pair(struct rows *dst, const struct yuv *src, int *x, int y,
                                     int *width, int height) {
    if (*x % 2 != 0) {
        pel_scalar_load_yuv(*dst, src, *x, y, 1, height);
        *dst = rows_from(*dst, 1, 0);
        ++*x;
        --*width;
    }
}

#endif
