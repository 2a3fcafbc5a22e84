/* The primitives in nothing but vector extensions, for any CPU. With plain128.h, this is the list
 * of what a new instruction set must supply. */
#ifndef PEL_KERNELS_VECTOR_GENERIC_H
#define PEL_KERNELS_VECTOR_GENERIC_H

#define VECTOR_BYTES 16

#include "kernels/vector/plain128.h"

typedef uint8_t vector8 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t products __attribute__((vector_size(2 * VECTOR_BYTES)));

/* mul_q15 of signed lanes, not both -32768. */
INLINE vector16 multiply_q15(vector16 a, vector16 b) {
    products product = __builtin_convertvector((vector_short)a, products) *
                       __builtin_convertvector((vector_short)b, products);
    return __builtin_convertvector((product + 0x4000) >> 15, vector16);
}

/* To the nearest, for lanes below 32768. */
INLINE vector16 shift_rounding(vector16 a, int bits) {
    return (a + splat16(1 << (bits - 1))) >> bits;
}

/* a * 257 / 65536, which is (a - 1) / 255 for a from 1 to 65280. */
INLINE vector16 scale_257(vector16 a) {
    return (a + (a >> 8)) >> 8;
}

INLINE vector16 min_shorts(vector16 a, vector16 b) {
    return b ^ ((a ^ b) & (vector16)((vector_short)a < (vector_short)b));
}

INLINE vector16 max_shorts(vector16 a, vector16 b) {
    return a ^ ((a ^ b) & (vector16)((vector_short)a < (vector_short)b));
}

/* Rounded up. */
INLINE vector32 mean_bytes(vector32 a, vector32 b) {
    return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f);
}

INLINE vector32 max_bytes(vector32 a, vector32 b) {
    return a ^ ((a ^ b) & (vector32)((vector8)a < (vector8)b));
}

/* Signed lanes, clamped to bytes: the first's become the low bytes, and the second's the high. */
INLINE vector32 join_clamped(struct wide a) {
    vector16 low = max_shorts(min_shorts(a.first, splat16(255)), splat16(0));
    return (vector32)(low | max_shorts(min_shorts(a.second, splat16(255)), splat16(0)) << 8);
}

/* Stops at 255. */
INLINE vector32 add_bytes(vector32 a, vector32 b) {
    vector8 sum = (vector8)a + (vector8)b;
    return (vector32)sum | (vector32)(sum < (vector8)a);
}

/* The high half of each 32-bit lane, in both its halves. */
INLINE vector16 high_halves(vector16 a) {
    vector32 high = (vector32)a >> 16;
    return (vector16)(high | high << 16);
}

/* The last lane of a, then all but the last of b. */
INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32){a[3], b[0], b[1], b[2]};
}

/* All but the first lane of a, then the first of b. */
INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32){a[1], a[2], a[3], b[0]};
}

/* Up to LANES bytes, each in both halves of a 32-bit lane. */
INLINE vector16 load_weights(const uint8_t *from, int count) {
    vector32 bytes = splat32((uint32_t)load_quad(from, (size_t)count));
    vector32 weights = bytes >> (vector32){0, 8, 16, 24} & 0xff;
    return (vector16)(weights | weights << 16);
}

/* Each byte of the first half, in a 16-bit lane. */
INLINE vector16 widen_half(vector32 a) {
    vector8 in = (vector8)a;
    return (vector16){in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7]};
}

/* Stores as many opaque pixels as a vector has bytes. */
INLINE void store_colors(uint8_t *to, vector32 blue, vector32 green, vector32 red) {
    vector32 pixels[4];
    for (int byte = 0; byte < 4; byte++) {
        pixels[byte] = (blue >> 8 * byte & 0xff) | (green >> 8 * byte & 0xff) << 8 |
                       red >> 8 * byte << 16 | OPAQUE_ALPHA;
    }
    struct pair32 even = zip(pixels[0], pixels[2]);
    struct pair32 odd = zip(pixels[1], pixels[3]);
    const struct pair32 halves[2] = {zip(even.first, odd.first), zip(even.second, odd.second)};
    memcpy(to, halves, sizeof halves);
}

#endif
