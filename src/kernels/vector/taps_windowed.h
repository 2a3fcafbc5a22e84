/* Blending across a row, for CPUs with a byte permute: neighbouring pixels share one load of a
 * window of texels. taps_gathered.h describes the functions. These need more primitives:
 *
 *   WINDOW_TEXELS     the size of a window, which serves half as many lanes
 *   window_minimum    the least of the lanes that share a window, in each of them
 *   permute_windows   loads the window at each lane's offset, and picks bytes from it
 *   any_above         whether any lane is greater than a limit
 *   interleave_bytes  bytes of a and b in turn: of the first half of each 16 bytes, then the second
 *   narrow            the low bytes of 16-bit lanes in that order, back in their places
 *   interleave_pairs  the bytes of each two neighbouring pixels in turn
 *   four_times        the low byte of each lane, in all four of its bytes
 *   dot_bytes         unsigned times signed bytes, summed in pairs
 *
 * Weights are negated because a signed byte can hold -128 but not 128. */
#ifndef PEL_KERNELS_VECTOR_TAPS_WINDOWED_H
#define PEL_KERNELS_VECTOR_TAPS_WINDOWED_H

#include "kernels/vector/pixels.h"

enum {
    BLENDS_NEGATED = true
};

/* If some texel lies outside its window, the first offset is negative and `picks` holds the offset
 * of each pixel's own pair. */
struct taps {
    struct wide weights;
    union {
        struct wide bytes;
        int32_t pairs[LANES];
    } picks;
    int32_t offsets[LANES];
};

INLINE struct wide down_weights(vector_int fractions) {
    return interleave_bytes(splat32(0), four_times(-fractions));
}

INLINE vector32 round_to_pixels(struct wide channels) {
    return narrow(shift_rounding(channels.first, POSITION_BITS),
                  shift_rounding(channels.second, POSITION_BITS));
}

INLINE struct wide across_weights(vector_int fractions) {
    return interleave_bytes(four_times(fractions - POSITION_ONE), four_times(-fractions));
}

INLINE struct wide weigh_pairs(struct wide pairs, struct wide weights) {
    return (struct wide){dot_bytes(pairs.first, weights.first),
                         dot_bytes(pairs.second, weights.second)};
}

INLINE struct wide widen(vector32 pixels) {
    return interleave_bytes(pixels, splat32(0));
}

INLINE vector32 high_bytes(struct wide channels) {
    return narrow(channels.first >> 8, channels.second >> 8);
}

INLINE vector16 pair_weight(int32_t weight) {
    return splat16(weight * 0x0101);
}

INLINE struct wide add_pair(struct wide sums, vector32 a, vector32 b, vector16 weight) {
    struct wide both = weigh_pairs(interleave_bytes(a, b), (struct wide){weight, weight});
    return (struct wide){sums.first + both.first, sums.second + both.second};
}

INLINE struct wide two_weights(const uint8_t *weights) {
    uint16_t both;
    memcpy(&both, weights, sizeof both);
    return (struct wide){splat16(both), splat16(both)};
}

INLINE struct wide add_two(struct wide sums, vector32 a, vector32 b, struct wide weights) {
    return add_pair(sums, a, b, weights.first);
}

INLINE struct wide across_gathered(const uint8_t *base, const int32_t *offsets,
                                   struct wide weights) {
    return weigh_pairs((struct wide){interleave_pairs(gather_pairs(base, offsets)),
                                     interleave_pairs(gather_pairs(base, offsets + 2))},
                       weights);
}

INLINE void taps_init(struct taps *taps, vector_int lefts, vector_int fractions, int32_t width) {
    taps->weights = across_weights(fractions);
    vector_int starts = min_ints(window_minimum(lefts), splat_int(width - WINDOW_TEXELS));
    if (any_above(lefts - starts, WINDOW_TEXELS - 2)) {
        store_vector(taps->picks.pairs, (vector32)lefts * 4);
        taps->offsets[0] = -1;
        return;
    }
    vector32 bytes = four_times((lefts - starts) * 4) + 0x03020100;
    taps->picks.bytes = interleave_bytes(bytes, bytes + 0x04040404);
    store_vector(taps->offsets, (vector32)starts * 4);
}

INLINE struct wide across(const struct taps *taps, const uint8_t *row) {
    if (__builtin_expect(taps->offsets[0] < 0, 0)) {
        return across_gathered(row, taps->picks.pairs, taps->weights);
    }
    return weigh_pairs(permute_windows(row, taps->offsets, taps->picks.bytes), taps->weights);
}

#endif
