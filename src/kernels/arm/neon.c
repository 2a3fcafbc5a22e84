#include "kernels/arm/neon.h"

#include "kernels/arm/taps.h"

#include "kernels/vector/body.h"

enum {
    /* The pixels that one load parts into their channels. */
    PARTED_PIXELS = 16
};

/* The bias that NARROW_FACTOR_5 or NARROW_FACTOR_6 needs. */
INLINE vector16 raised_bias(vector16 bias_plus_one, int bits) {
    vector16 bias = (bias_plus_one - 1) << bits;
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

INLINE void store_parted_row(uint8_t *to, const uint8_t *from, struct dither dither, bool swap,
                             int width) {
    for (ptrdiff_t x = 0; x < width; x += PARTED_PIXELS) {
        uint8x16x4_t in = vld4q_u8(from + x * 4);
        store_words(to + x * 2, vget_low_u8(in.val[0]), vget_low_u8(in.val[1]),
                    vget_low_u8(in.val[2]), dither, swap);
        store_words(to + x * 2 + VECTOR_BYTES, vget_high_u8(in.val[0]), vget_high_u8(in.val[1]),
                    vget_high_u8(in.val[2]), dither, swap);
    }
}

/* The shared body takes the last few columns, where the pattern is in step again. */
static void store_565_parted(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                             int width, int height) {
    int parted = width - width % PARTED_PIXELS;
    for (int y = 0; y < height && parted > 0; y++) {
        struct dither dither = dither_row(thresholds + (ptrdiff_t)(y % DITHER_SIZE) * DITHER_SIZE);
        dither = (struct dither){raised_bias(dither.bias5, 3), raised_bias(dither.bias6, 2)};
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

ISA_INIT(neon);

void pel_neon_init(struct kernels *kernels) {
    body_init(kernels);
    kernels->store_565 = store_565_parted;
}
