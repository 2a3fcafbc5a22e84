/* Video. A table clamps each channel, and U and V only choose where in it a pixel's grey counts
 * from. */
#include "kernels/yuv.h"

#include "kernels/swar/swar.h"

#define LEVEL(at) (uint8_t)((at) < 0 ? 0 : (at) < 255 ? (at) : 255)
#define LEVELS_4(at) LEVEL(at), LEVEL((at) + 1), LEVEL((at) + 2), LEVEL((at) + 3)
#define LEVELS_16(at) LEVELS_4(at), LEVELS_4((at) + 4), LEVELS_4((at) + 8), LEVELS_4((at) + 12)
#define LEVELS_64(at)                                                                              \
    LEVELS_16(at), LEVELS_16((at) + 16), LEVELS_16((at) + 32), LEVELS_16((at) + 48)
#define LEVELS_128(at) LEVELS_64(at), LEVELS_64((at) + 64)

static const uint8_t clamped_levels[YUV_SUM_END - YUV_LEAST_SUM] = {
    LEVELS_128(YUV_LEAST_SUM), LEVELS_128(-192), LEVELS_128(-64), LEVELS_128(64),
    LEVELS_128(192),           LEVELS_128(320),  LEVELS_128(448)};

/* A term of the matrix, multiplied out: (start + sample * factor) >> 15. */
struct yuv_term {
    int32_t start, factor;
};

struct yuv_terms {
    struct yuv_term grey, blue, red, green;
    int32_t green_v; /* `green` has the factor of U */
};

INLINE struct yuv_term term_about(int32_t zero, int32_t factor) {
    return (struct yuv_term){0x4000 - zero * factor, factor};
}

INLINE int32_t term_sum(struct yuv_term term, int32_t sample) {
    return term.start + sample * term.factor;
}

/* For each channel, the place in the table of a grey of 0. */
struct yuv_hue {
    const uint8_t *blue, *green, *red;
};

INLINE struct yuv_hue hue_of(const struct yuv_terms *terms, int32_t u, int32_t v) {
    const uint8_t *zero = clamped_levels - YUV_LEAST_SUM;
    struct yuv_hue hue = {zero + (term_sum(terms->blue, u) >> 15),
                          zero + ((term_sum(terms->green, u) + v * terms->green_v) >> 15),
                          zero + (term_sum(terms->red, v) >> 15)};
    KEEP_IN_REGISTER(hue.blue);
    KEEP_IN_REGISTER(hue.green);
    KEEP_IN_REGISTER(hue.red);
    return hue;
}

INLINE uint32_t in_hue(struct yuv_hue hue, struct yuv_term term, int32_t y) {
    ptrdiff_t grey = term_sum(term, y) >> 15;
    uint32_t pixel = OPAQUE_ALPHA | hue.blue[grey];
    KEEP_IN_REGISTER(pixel);
    return pixel | (uint32_t)hue.green[grey] << 8 | (uint32_t)hue.red[grey] << 16;
}

INLINE void convert_pairs(struct yuv_rows rows, const struct yuv_terms *terms, int count,
                          ptrdiff_t luma_step, ptrdiff_t chroma_step, ptrdiff_t pairs) {
    const struct yuv_term grey = terms->grey;
    for (const uint8_t *end = rows.to[0] + pairs * 8; rows.to[0] != end;) {
        struct yuv_hue hue = hue_of(terms, *rows.u, *rows.v);
        rows.u += chroma_step;
        rows.v += chroma_step;
        UNROLLED
        for (int row = 0; row < count; row++) {
            put_word(rows.to[row], 0, in_hue(hue, grey, rows.y[row][0]));
            put_word(rows.to[row], 1, in_hue(hue, grey, rows.y[row][luma_step]));
            rows.y[row] += 2 * luma_step;
            rows.to[row] += 8;
        }
    }
}

NEVER_INLINE void convert_yuv_rows(const struct yuv_rows *rows, struct yuv_terms terms,
                                   enum video_layout layout, int pairs) {
    if (rows->count == 2) {
        convert_pairs(*rows, &terms, 2, 1, video_chroma_step(layout), pairs);
    } else {
        convert_pairs(*rows, &terms, 1, video_luma_step(layout), video_chroma_step(layout), pairs);
    }
}

void pel_swar_load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                       int height) {
    if (misaligned(address_bits(dst))) {
        pel_scalar_load_yuv(dst, src, left, top, width, height);
        return;
    }
    yuv_start_at_pair(&dst, src, &left, top, &width, height);
    if (width % 2 != 0) {
        pel_scalar_load_yuv(rows_from(dst, width - 1, 0), src, left + width - 1, top, 1, height);
    }
    const struct yuv_matrix *matrix = src->matrix;
    struct yuv_terms terms = {term_about(matrix->black, YUV_SCALE * matrix->grey),
                              term_about(NO_CHROMA, YUV_SCALE * matrix->blue),
                              term_about(NO_CHROMA, YUV_SCALE * matrix->red),
                              term_about(NO_CHROMA, matrix->green_u * matrix->green),
                              matrix->green_v * matrix->green};
    terms.green.start -= NO_CHROMA * terms.green_v;
    for (int row = 0; row < height && width > 1;) {
        struct yuv_rows rows =
            yuv_rows_at(rows_from(dst, 0, row), src, left, top + row, height - row);
        convert_yuv_rows(&rows, terms, src->layout, width / 2);
        row += rows.count;
    }
}
