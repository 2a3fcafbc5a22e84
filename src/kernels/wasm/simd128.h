/* The primitives in WebAssembly's SIMD128. */
#ifndef PEL_KERNELS_WASM_SIMD128_H
#define PEL_KERNELS_WASM_SIMD128_H

#include <wasm_simd128.h>

#define VECTOR_BYTES 16

#include "kernels/vector/plain128.h"

INLINE vector16 multiply_q15(vector16 a, vector16 b) {
    return (vector16)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b);
}

INLINE vector16 shift_rounding(vector16 a, int bits) {
    return (vector16)wasm_u16x8_avgr((v128_t)(a >> (bits - 1)), wasm_i16x8_const_splat(0));
}

INLINE vector16 scale_257(vector16 a) {
    return (a + (a >> 8)) >> 8;
}

INLINE vector16 min_shorts(vector16 a, vector16 b) {
    return (vector16)wasm_i16x8_min((v128_t)a, (v128_t)b);
}

INLINE vector16 max_shorts(vector16 a, vector16 b) {
    return (vector16)wasm_i16x8_max((v128_t)a, (v128_t)b);
}

INLINE vector32 mean_bytes(vector32 a, vector32 b) {
    return (vector32)wasm_u8x16_avgr((v128_t)a, (v128_t)b);
}

INLINE vector32 max_bytes(vector32 a, vector32 b) {
    return (vector32)wasm_u8x16_max((v128_t)a, (v128_t)b);
}

INLINE vector32 add_bytes(vector32 a, vector32 b) {
    return (vector32)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
}

INLINE vector16 high_halves(vector16 a) {
    return __builtin_shufflevector(a, a, 1, 1, 3, 3, 5, 5, 7, 7);
}

INLINE vector32 join_clamped(struct wide a) {
    v128_t bytes = wasm_u8x16_narrow_i16x8((v128_t)a.first, (v128_t)a.second);
    return (vector32)wasm_i8x16_shuffle(bytes, bytes, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14,
                                        7, 15);
}

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return __builtin_shufflevector(a, b, 3, 4, 5, 6);
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return __builtin_shufflevector(a, b, 1, 2, 3, 4);
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    v128_t bytes = wasm_u32x4_splat((uint32_t)load_quad(from, (size_t)count));
    return (vector16)wasm_i8x16_swizzle(
        bytes, wasm_i8x16_const(0, -1, 0, -1, 1, -1, 1, -1, 2, -1, 2, -1, 3, -1, 3, -1));
}

INLINE vector16 widen_half(vector32 a) {
    return (vector16)wasm_u16x8_extend_low_u8x16((v128_t)a);
}

INLINE struct wide interleave_bytes(vector32 a, vector32 b) {
    return (struct wide){(vector16)wasm_i8x16_shuffle((v128_t)a, (v128_t)b, 0, 16, 1, 17, 2, 18, 3,
                                                      19, 4, 20, 5, 21, 6, 22, 7, 23),
                         (vector16)wasm_i8x16_shuffle((v128_t)a, (v128_t)b, 8, 24, 9, 25, 10, 26,
                                                      11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
}

INLINE void store_interleaved(uint8_t *to, vector16 a, vector16 b) {
    store_vector(to, (vector32)__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
    store_vector(to + VECTOR_BYTES,
                 (vector32)__builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15));
}

INLINE void store_colors(uint8_t *to, vector32 blue, vector32 green, vector32 red) {
    struct wide low = interleave_bytes(blue, green);
    struct wide high = interleave_bytes(red, ~splat32(0));
    store_interleaved(to, low.first, high.first);
    store_interleaved(to + (ptrdiff_t)2 * VECTOR_BYTES, low.second, high.second);
}

#endif
