/* The primitives that are the same SSSE3 instruction at every vector size. The including header
 * also defines repeat_128, which fills a vector with 16 bytes. */
#ifndef PEL_KERNELS_X86_BYTEWISE_H
#define PEL_KERNELS_X86_BYTEWISE_H

#include "kernels/x86/lanewise.h"

/* Picks the given bytes from each 16. */
#define SHUFFLE_BYTES(a, ...) X86(shuffle_epi8)((native)(a), repeat_128(_mm_setr_epi8(__VA_ARGS__)))

INLINE vector16 multiply_q15(vector16 a, vector16 b) {
    return (vector16)X86(mulhrs_epi16)((native)a, (native)b);
}

INLINE vector16 shift_rounding(vector16 a, int bits) {
    return multiply_q15(a, splat16(1 << (15 - bits)));
}

INLINE vector16 dot_bytes(vector16 values, vector16 weights) {
    return (vector16)X86(maddubs_epi16)((native)values, (native)weights);
}

INLINE vector16 high_halves(vector16 a) {
    return (vector16)SHUFFLE_BYTES(a, 2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15);
}

INLINE vector32 join_clamped(struct wide a) {
    return (vector32)SHUFFLE_BYTES(narrow(a.first, a.second), 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5,
                                   13, 6, 14, 7, 15);
}

INLINE vector32 four_times(vector_int a) {
    return (vector32)SHUFFLE_BYTES(a, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
}

/* In each 16 bytes, the low halves of the lanes and then their high halves. */
INLINE native sort_halves(vector32 a) {
    return SHUFFLE_BYTES(a, 0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
}

/* As unzip_halves, but within each 16 bytes: four lanes of `a`, then four of `b`. */
INLINE struct wide unzip_halves_each_128(vector32 a, vector32 b) {
    return (struct wide){(vector16)X86(unpacklo_epi64)(sort_halves(a), sort_halves(b)),
                         (vector16)X86(unpackhi_epi64)(sort_halves(a), sort_halves(b))};
}

/* Blue with green, then red with alpha, of two vectors of pixels. */
INLINE struct wide load_halves(const uint8_t *row, ptrdiff_t x) {
    return unzip_halves_each_128(load_vector(row + x * 4), load_vector(row + x * 4 + VECTOR_BYTES));
}

INLINE vector16 interleave_pairs(vector32 a) {
    return (vector16)SHUFFLE_BYTES(a, 0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
}

#endif
