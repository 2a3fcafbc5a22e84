/* Blending across a row with NEON's widening multiplies; vector/taps_gathered.h describes the
 * functions. Four pixels pick their texels from one window of eight, where they fit it. */
#ifndef PEL_KERNELS_ARM_TAPS_H
#define PEL_KERNELS_ARM_TAPS_H

#include "kernels/arm/neon.h"
#include "kernels/vector/pixels.h"

enum {
    WINDOW_TEXELS = 8,
    BLENDS_NEGATED = false
};

/* If some texel lies outside the window, the offset is negative and `picks` holds the offset of
 * each pixel's own pair. */
struct taps {
    struct wide weights; /* a byte for each channel of the left texels, then of the right */
    union {
        struct wide bytes;
        int32_t pairs[LANES];
    } picks;
    int32_t offsets[1];
};

INLINE uint8x16_t four_times(vector_int a) {
    return (uint8x16_t)((vector32)a * 0x01010101);
}

INLINE struct wide down_weights(vector_int fractions) {
    uint8x16_t bytes = four_times(-fractions & 0xff);
    return (struct wide){(vector16)vshll_n_u8(vget_low_u8(bytes), 15 - POSITION_BITS),
                         (vector16)vshll_n_u8(vget_high_u8(bytes), 15 - POSITION_BITS)};
}

INLINE vector32 round_to_pixels(struct wide channels) {
    return (vector32)vcombine_u8(vqrshrn_n_u16((uint16x8_t)channels.first, POSITION_BITS),
                                 vqrshrn_n_u16((uint16x8_t)channels.second, POSITION_BITS));
}

INLINE struct wide widen(vector32 pixels) {
    return (struct wide){(vector16)vmovl_u8(vget_low_u8((uint8x16_t)pixels)),
                         (vector16)vmovl_u8(vget_high_u8((uint8x16_t)pixels))};
}

INLINE vector32 high_bytes(struct wide channels) {
    return (vector32)vuzpq_u8((uint8x16_t)channels.first, (uint8x16_t)channels.second).val[1];
}

INLINE vector16 pair_weight(int32_t weight) {
    return splat16(weight);
}

INLINE struct wide add_pair(struct wide sums, vector32 a, vector32 b, vector16 weight) {
    uint16x8_t low = vaddl_u8(vget_low_u8((uint8x16_t)a), vget_low_u8((uint8x16_t)b));
    uint16x8_t high = vaddl_u8(vget_high_u8((uint8x16_t)a), vget_high_u8((uint8x16_t)b));
    return (struct wide){sums.first + (vector16)low * weight,
                         sums.second + (vector16)high * weight};
}

INLINE struct wide two_weights(const uint8_t *weights) {
    return (struct wide){(vector16)vld1q_dup_u8(weights), (vector16)vld1q_dup_u8(weights + 1)};
}

INLINE struct wide add_weighed(struct wide sums, vector32 pixels, vector16 weight) {
    uint8x16_t bytes = (uint8x16_t)pixels;
    uint8x8_t factor = vget_low_u8((uint8x16_t)weight);
    return (struct wide){(vector16)vmlal_u8((uint16x8_t)sums.first, vget_low_u8(bytes), factor),
                         (vector16)vmlal_u8((uint16x8_t)sums.second, vget_high_u8(bytes), factor)};
}

INLINE struct wide add_two(struct wide sums, vector32 a, vector32 b, struct wide weights) {
    return add_weighed(add_weighed(sums, a, weights.first), b, weights.second);
}

INLINE struct wide across_weights(vector_int fractions) {
    return (struct wide){(vector16)four_times(POSITION_ONE - fractions),
                         (vector16)four_times(fractions)};
}

INLINE struct wide weigh_texels(uint8x16_t left, uint8x16_t right, struct wide weights) {
    uint8x16_t first = (uint8x16_t)weights.first;
    uint8x16_t second = (uint8x16_t)weights.second;
    uint16x8_t low = vmull_u8(vget_low_u8(left), vget_low_u8(first));
    uint16x8_t high = vmull_u8(vget_high_u8(left), vget_high_u8(first));
    return (struct wide){(vector16)vmlal_u8(low, vget_low_u8(right), vget_low_u8(second)),
                         (vector16)vmlal_u8(high, vget_high_u8(right), vget_high_u8(second))};
}

INLINE vector32 load_pairs(const uint8_t *base, const int32_t *offsets) {
    return (vector32)vcombine_u8(vld1_u8(base + offsets[0]), vld1_u8(base + offsets[1]));
}

INLINE struct wide across_gathered(const uint8_t *base, const int32_t *offsets,
                                   struct wide weights) {
    struct pair32 texels = unzip(load_pairs(base, offsets), load_pairs(base, offsets + 2));
    return weigh_texels((uint8x16_t)texels.first, (uint8x16_t)texels.second, weights);
}

INLINE void taps_init(struct taps *taps, vector_int lefts, vector_int fractions, int32_t width) {
    taps->weights = across_weights(fractions);
    int32_t least = min_int(min_int(lefts[0], lefts[1]), min_int(lefts[2], lefts[3]));
    int32_t greatest = max_int(max_int(lefts[0], lefts[1]), max_int(lefts[2], lefts[3]));
    int32_t start = min_int(least, width - WINDOW_TEXELS);
    if (greatest - start > WINDOW_TEXELS - 2) {
        store_vector(taps->picks.pairs, (vector32)lefts * 4);
        taps->offsets[0] = -1;
        return;
    }
    vector32 bytes = (vector32)four_times((lefts - start) * 4) + 0x03020100;
    taps->picks.bytes = (struct wide){(vector16)bytes, (vector16)(bytes + 0x04040404)};
    taps->offsets[0] = start * 4;
}

INLINE uint8x16_t pick_texels(const uint8_t *window, vector16 picks) {
    uint8x16_t bytes = (uint8x16_t)picks;
#ifdef __aarch64__
    return vqtbl2q_u8(vld1q_u8_x2(window), bytes);
#else
    uint8x16_t low = vld1q_u8(window);
    uint8x16_t high = vld1q_u8(window + VECTOR_BYTES);
    uint8x8x4_t table = {
        {vget_low_u8(low), vget_high_u8(low), vget_low_u8(high), vget_high_u8(high)}};
    return vcombine_u8(vtbl4_u8(table, vget_low_u8(bytes)), vtbl4_u8(table, vget_high_u8(bytes)));
#endif
}

INLINE struct wide across(const struct taps *taps, const uint8_t *row) {
    if (__builtin_expect(taps->offsets[0] < 0, 0)) {
        return across_gathered(row, taps->picks.pairs, taps->weights);
    }
    const uint8_t *window = row + taps->offsets[0];
    return weigh_texels(pick_texels(window, taps->picks.bytes.first),
                        pick_texels(window, taps->picks.bytes.second), taps->weights);
}

#endif
