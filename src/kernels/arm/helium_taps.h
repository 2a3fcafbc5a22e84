/* Blending across a row with Helium's gathers, which need an aligned texture;
 * vector/taps_gathered.h describes the functions. A `struct wide` has the even bytes first. */
#ifndef PEL_KERNELS_ARM_HELIUM_TAPS_H
#define PEL_KERNELS_ARM_HELIUM_TAPS_H

#include "kernels/arm/helium.h"
#include "kernels/vector/pixels.h"

enum {
    WINDOW_TEXELS = 2,
    BLENDS_NEGATED = false
};

struct taps {
    struct wide weights; /* a byte for each channel of the left texels, then of the right */
    int32_t offsets[LANES];
};

/* The products of two vectors of bytes. */
INLINE struct wide byte_products(vector32 a, vector16 b) {
    return (struct wide){(vector16)vmullbq_int_u8((uint8x16_t)a, (uint8x16_t)b),
                         (vector16)vmulltq_int_u8((uint8x16_t)a, (uint8x16_t)b)};
}

INLINE struct wide add_wide(struct wide a, struct wide b) {
    return (struct wide){a.first + b.first, a.second + b.second};
}

INLINE struct wide down_weights(vector_int fractions) {
    vector16 weights = -both_halves(fractions) << (15 - POSITION_BITS);
    return (struct wide){weights, weights};
}

INLINE vector32 round_to_pixels(struct wide channels) {
    uint8x16_t even =
        vrshrnbq_n_u16((uint8x16_t)channels.first, (uint16x8_t)channels.first, POSITION_BITS);
    return (vector32)vrshrntq_n_u16(even, (uint16x8_t)channels.second, POSITION_BITS);
}

INLINE struct wide widen(vector32 pixels) {
    return (struct wide){(vector16)vmovlbq_u8((uint8x16_t)pixels),
                         (vector16)vmovltq_u8((uint8x16_t)pixels)};
}

INLINE vector32 high_bytes(struct wide channels) {
    return (vector32)vsriq_n_u16((uint16x8_t)channels.second, (uint16x8_t)channels.first, 8);
}

INLINE vector16 pair_weight(int32_t weight) {
    return (vector16)vdupq_n_u8((uint8_t)weight);
}

INLINE struct wide add_pair(struct wide sums, vector32 a, vector32 b, vector16 weight) {
    return add_wide(add_wide(sums, byte_products(a, weight)), byte_products(b, weight));
}

INLINE struct wide two_weights(const uint8_t *weights) {
    return (struct wide){pair_weight(weights[0]), pair_weight(weights[1])};
}

INLINE struct wide add_two(struct wide sums, vector32 a, vector32 b, struct wide weights) {
    return add_wide(add_wide(sums, byte_products(a, weights.first)),
                    byte_products(b, weights.second));
}

INLINE struct wide across_weights(vector_int fractions) {
    vector32 right = (vector32)vmulq_n_u32((uint32x4_t)fractions, 0x01010101);
    return (struct wide){(vector16)(POSITION_ONE * 0x01010101U - right), (vector16)right};
}

INLINE vector32 gather_words(const uint8_t *base, vector32 offsets) {
    return (vector32)vldrwq_gather_offset_u32((const uint32_t *)(const void *)base,
                                              (uint32x4_t)offsets);
}

INLINE struct wide across_gathered(const uint8_t *base, const int32_t *offsets,
                                   struct wide weights) {
    vector32 lefts = load_vector(offsets);
    return add_wide(byte_products(gather_words(base, lefts), weights.first),
                    byte_products(gather_words(base + 4, lefts), weights.second));
}

INLINE void taps_init(struct taps *taps, vector_int lefts, vector_int fractions, int32_t width) {
    (void)width;
    taps->weights = across_weights(fractions);
    store_vector(taps->offsets, (vector32)lefts * 4);
}

INLINE struct wide across(const struct taps *taps, const uint8_t *row) {
    return across_gathered(row, taps->offsets, taps->weights);
}

#endif
