#include "kernels/arm/neon.h"

#include "kernels/arm/taps.h"

#include "kernels/arm/planar.h"
#include "kernels/vector/body.h"

enum {
    /* The pixels that one load parts into their channels. */
    PARTED_PIXELS = 16
};

/* The bias that NARROW_FACTOR_5 or NARROW_FACTOR_6 needs. */
INLINE vector16 raised_bias(uint8x8_t thresholds, uint8_t range, uint16_t least, int bits) {
    vector16 bias = (((vector16)vmull_u8(thresholds, vdup_n_u8(range)) >> 8) + least) << bits;
    return bias + scale_257(bias + 255);
}

INLINE uint16x8_t quantised(uint8x8_t value, uint8_t factor, vector16 bias) {
    return vmlal_u8((uint16x8_t)bias, value, vdup_n_u8(factor));
}

INLINE void store_words(uint8_t *to, uint8x8_t blue, uint8x8_t green, uint8x8_t red,
                        struct dither dither, bool swap) {
    uint16x8_t words = quantised(red, NARROW_FACTOR_5, dither.bias5);
    words = vsriq_n_u16(words, quantised(green, NARROW_FACTOR_6, dither.bias6), 5);
    words = vsriq_n_u16(words, quantised(blue, NARROW_FACTOR_5, dither.bias5), 11);
    uint8x16_t bytes = vreinterpretq_u8_u16(words);
    vst1q_u8(to, swap ? vrev16q_u8(bytes) : bytes);
}

/* The width is a multiple of DITHER_SIZE. */
INLINE void store_parted_row(uint8_t *to, const uint8_t *from, struct dither dither, bool swap,
                             int width) {
#pragma GCC unroll 2
    for (int runs = width / PARTED_PIXELS; runs > 0; runs--) {
        uint8x16x4_t in = vld4q_u8(from);
        store_words(to, vget_low_u8(in.val[0]), vget_low_u8(in.val[1]), vget_low_u8(in.val[2]),
                    dither, swap);
        store_words(to + VECTOR_BYTES, vget_high_u8(in.val[0]), vget_high_u8(in.val[1]),
                    vget_high_u8(in.val[2]), dither, swap);
        from += (ptrdiff_t)PARTED_PIXELS * 4;
        to += (ptrdiff_t)PARTED_PIXELS * 2;
    }
    if (width % PARTED_PIXELS != 0) {
        uint8x8x4_t in = vld4_u8(from);
        store_words(to, in.val[0], in.val[1], in.val[2], dither, swap);
    }
}

/* The shared body takes the last few columns, where the pattern is in step again. */
static void store_565_parted(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                             int width, int height) {
    int parted = width - width % DITHER_SIZE;
    for (int y = 0; y < height && parted > 0; y++) {
        uint8x8_t pattern = vld1_u8(thresholds + (ptrdiff_t)(y % DITHER_SIZE) * DITHER_SIZE);
        const struct dither dither = {raised_bias(pattern, DITHER_RANGE_5, DITHER_LEAST_5, 3),
                                      raised_bias(pattern, DITHER_RANGE_6, DITHER_LEAST_6, 2)};
        if (swap) {
            store_parted_row(row_at(dst, y), row_at(src, y), dither, true, parted);
        } else {
            store_parted_row(row_at(dst, y), row_at(src, y), dither, false, parted);
        }
    }
    if (parted < width) {
        dst.data += (ptrdiff_t)parted * 2;
        store_565(dst, rows_from(src, parted, 0), thresholds, swap, width - parted, height);
    }
}

INLINE void transpose_square_by_pairs(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                                      ptrdiff_t from_stride) {
    uint32x4_t rows[LANES];
#pragma GCC unroll 4
    for (int y = 0; y < LANES; y++) {
        rows[y] = vreinterpretq_u32_u8(vld1q_u8(from + y * from_stride));
    }
    const uint32x4x2_t even = vzipq_u32(rows[0], rows[2]);
    const uint32x4x2_t odd = vzipq_u32(rows[1], rows[3]);
#pragma GCC unroll 2
    for (ptrdiff_t half = 0; half < 2; half++) {
        const uint32x4x2_t columns = vzipq_u32(even.val[half], odd.val[half]);
        vst1q_u8(to + 2 * half * to_stride, vreinterpretq_u8_u32(columns.val[0]));
        vst1q_u8(to + (2 * half + 1) * to_stride, vreinterpretq_u8_u32(columns.val[1]));
    }
}

/* Squares at the far edges go back over pixels that are done. */
static void transpose_in_squares(struct rows dst, struct rows src, int width, int height) {
    if (min_int(width, height) < LANES) {
        pel_scalar_transpose(dst, src, width, height);
        return;
    }
    for (int next = 0; next < width; next += LANES) {
        int x = min_int(next, width - LANES);
        uint8_t *to = row_at(dst, x);
        const uint8_t *from = rows_from(src, x, 0).data;
        for (int y = 0; y < height - LANES; y += LANES) {
            transpose_square_by_pairs(to, dst.stride, from, src.stride);
            to += VECTOR_BYTES;
            from += LANES * src.stride;
        }
        transpose_square_by_pairs(rows_from(dst, height - LANES, x).data, dst.stride,
                                  rows_from(src, x, height - LANES).data, src.stride);
    }
}

ISA_INIT(neon);

void pel_neon_init(struct kernels *kernels) {
    body_init(kernels);
    kernels->resample = resample_planar;
    kernels->transpose = transpose_in_squares;
    kernels->store_565 = store_565_parted;
}
