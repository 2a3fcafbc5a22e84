/* Blending across a row, for CPUs with no byte permute: each pair of texels is loaded by itself.
 *
 * An ISA includes this, taps_windowed.h or one of its own. All give blends in 1/128 level, and
 * each orders the channels of a `struct wide` in its own way. */
#ifndef PEL_KERNELS_VECTOR_TAPS_GATHERED_H
#define PEL_KERNELS_VECTOR_TAPS_GATHERED_H

#include "kernels/vector/pixels.h"

enum {
    /* The fewest texels that a row may have. */
    WINDOW_TEXELS = 2,
    BLENDS_NEGATED = true
};

/* Where LANES pixels find their texels in any row, and their weights. */
struct taps {
    struct wide weights;
    int32_t offsets[LANES];
};

/* Each pixel's fraction, in 1/32768, for each of its channels. It is negated, so that a whole fits.
 */
INLINE struct wide down_weights(vector_int fractions) {
    vector16 weights = -both_halves(fractions) << (15 - POSITION_BITS);
    return (struct wide){weights, weights};
}

/* Channels in 1/128 level, as the nearest pixels. */
INLINE vector32 round_to_pixels(struct wide channels) {
    return join_channels((struct wide){shift_rounding(channels.first, POSITION_BITS),
                                       shift_rounding(channels.second, POSITION_BITS)});
}

INLINE struct wide widen(vector32 pixels) {
    return split_channels(pixels);
}

INLINE vector32 high_bytes(struct wide channels) {
    return (vector32)(channels.first >> 8 | (channels.second & 0xff00));
}

/* For add_pair. The weight is at most GAUSS_MAX_SIDE. */
INLINE vector16 pair_weight(int32_t weight) {
    return splat16(weight);
}

/* sums + (a + b) * weight */
INLINE struct wide add_pair(struct wide sums, vector32 a, vector32 b, vector16 weight) {
    return (struct wide){sums.first + (widen(a).first + widen(b).first) * weight,
                         sums.second + (widen(a).second + widen(b).second) * weight};
}

/* For add_two. Each is below 128, and their sum is at most that. */
INLINE struct wide two_weights(const uint8_t *weights) {
    return (struct wide){splat16(weights[0]), splat16(weights[1])};
}

/* sums + a * the first weight + b * the second */
INLINE struct wide add_two(struct wide sums, vector32 a, vector32 b, struct wide weights) {
    return (struct wide){
        sums.first + widen(a).first * weights.first + widen(b).first * weights.second,
        sums.second + widen(a).second * weights.first + widen(b).second * weights.second};
}

/* A fraction, from 0 to POSITION_ONE, is the share of the right texel. */
INLINE struct wide across_weights(vector_int fractions) {
    return (struct wide){both_halves(fractions) - POSITION_ONE, -both_halves(fractions)};
}

/* Blends the texel at each byte offset with the next. */
INLINE struct wide across_gathered(const uint8_t *base, const int32_t *offsets,
                                   struct wide weights) {
    struct pair32 texels = unzip(gather_pairs(base, offsets), gather_pairs(base, offsets + 2));
    struct wide left = split_channels(texels.first);
    struct wide right = split_channels(texels.second);
    return (struct wide){left.first * weights.first + right.first * weights.second,
                         left.second * weights.first + right.second * weights.second};
}

/* `lefts` are at most `width` - 2. */
INLINE void taps_init(struct taps *taps, vector_int lefts, vector_int fractions, int32_t width) {
    (void)width;
    taps->weights = across_weights(fractions);
    store_vector(taps->offsets, (vector32)lefts * 4);
}

INLINE struct wide across(const struct taps *taps, const uint8_t *row) {
    return across_gathered(row, taps->offsets, taps->weights);
}

#endif
