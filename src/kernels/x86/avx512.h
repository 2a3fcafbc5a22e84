/* The primitives in AVX-512 F, BW, DQ, VL and VBMI. */
#ifndef PEL_KERNELS_X86_AVX512_H
#define PEL_KERNELS_X86_AVX512_H

#include <immintrin.h>

#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
#define repeat_128 _mm512_broadcast_i32x4
#define KEEP_IN_REGISTER(value) __asm__("" : "+v"(value))
#define IN_COLOR_ORDER(bytes) permute(bytes, LANE_NUMBERS % 4 * 4 + LANE_NUMBERS / 4)
typedef __m512i native;

#include "kernels/vector/part.h"
#include "kernels/x86/bytewise.h"
#include "kernels/x86/intwise.h"

#define LANE_NUMBERS ((vector32){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

enum {
    WINDOW_TEXELS = 32,
    NEAR_TEXELS = 16
};

INLINE uint64_t first_bits(size_t count) {
    return ((uint64_t)1 << count) - 1;
}

INLINE vector32 load_part(const uint8_t *from, size_t size) {
    return (vector32)_mm512_maskz_loadu_epi8(first_bits(size), from);
}

INLINE void store_part(uint8_t *to, vector32 value, size_t size) {
    _mm512_mask_storeu_epi8(to, first_bits(size), (native)value);
}

INLINE vector32 permute_bytes(vector32 a, vector32 picks) {
    return (vector32)_mm512_permutexvar_epi8((native)picks, (native)a);
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    __m128i bytes = count == LANES ? _mm_loadu_si128((const __m128i_u *)from)
                                   : _mm_maskz_loadu_epi8((__mmask16)first_bits(count), from);
    vector32 picks = LANE_NUMBERS * 0x00010001 | ~EVEN_BYTES;
    return (vector16)_mm512_shuffle_epi8(repeat_128(bytes), (native)picks);
}

INLINE __m256i gather_four_pairs(const uint8_t *base, const int32_t *offsets) {
    return _mm256_setr_m128i((__m128i)load_two_pairs(base, offsets),
                             (__m128i)load_two_pairs(base, offsets + 4));
}

INLINE vector32 gather_pairs(const uint8_t *base, const int32_t *offsets) {
    return (vector32)_mm512_inserti64x4(_mm512_castsi256_si512(gather_four_pairs(base, offsets)),
                                        gather_four_pairs(base, offsets + 8), 1);
}

INLINE vector32 permute(vector32 a, vector32 lanes) {
    return (vector32)_mm512_permutexvar_epi32((native)lanes, (native)a);
}

INLINE vector32 permute_two(vector32 a, vector32 b, vector32 lanes) {
    return (vector32)_mm512_permutex2var_epi32((native)a, (native)lanes, (native)b);
}

INLINE vector32 reverse(vector32 a) {
    return permute(a, LANES - 1 - LANE_NUMBERS);
}

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32)_mm512_alignr_epi32((native)b, (native)a, LANES - 1);
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32)_mm512_alignr_epi32((native)b, (native)a, 1);
}

INLINE struct pair32 unzip(vector32 a, vector32 b) {
    return (struct pair32){permute_two(a, b, LANE_NUMBERS * 2),
                           permute_two(a, b, LANE_NUMBERS * 2 + 1)};
}

INLINE struct pair32 unzip_halves(vector32 a, vector32 b) {
    vector32 even = LANE_NUMBERS * 0x00040004 + 0x00020000;
    return (struct pair32){
        (vector32)_mm512_permutex2var_epi16((native)a, (native)even, (native)b),
        (vector32)_mm512_permutex2var_epi16((native)a, (native)(even + 0x00010001), (native)b)};
}

INLINE struct pair32 transposing_unzip(vector32 a, vector32 b, int round) {
    (void)round;
    return unzip(a, b);
}

INLINE struct pair32 zip(vector32 a, vector32 b) {
    vector32 lanes = LANE_NUMBERS / 2 + LANE_NUMBERS % 2 * LANES;
    return (struct pair32){permute_two(a, b, lanes), permute_two(a, b, lanes + LANES / 2)};
}

INLINE vector32 spread_triples(vector32 bytes) {
    return permute_bytes(bytes, LANE_NUMBERS * 0x03030303 + 0x02020100);
}

INLINE vector32 pack_triples(vector32 pixels) {
    native packed = SHUFFLE_BYTES(pixels, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
    return permute((vector32)packed, LANE_NUMBERS + LANE_NUMBERS / 3);
}

INLINE vector_int window_minimum(vector_int a) {
    a = min_ints(a, (vector_int)_mm512_shuffle_i32x4((native)a, (native)a, _MM_PERM_BADC));
    a = min_ints(a, (vector_int)_mm512_shuffle_i32x4((native)a, (native)a, _MM_PERM_CDAB));
    a = min_ints(a, (vector_int)_mm512_shuffle_epi32((native)a, _MM_PERM_BADC));
    return min_ints(a, (vector_int)_mm512_shuffle_epi32((native)a, _MM_PERM_CDAB));
}

INLINE bool any_set(vector32 a) {
    return _mm512_test_epi32_mask((native)a, (native)a) != 0;
}

INLINE bool any_above(vector_int a, int32_t limit) {
    return _mm512_cmpgt_epi32_mask((native)a, (native)splat_int(limit)) != 0;
}

INLINE struct wide permute_windows(const uint8_t *row, const int32_t *offsets, struct wide picks) {
    native low = (native)load_once(row + offsets[0]);
    native high = (native)load_once(row + offsets[0] + VECTOR_BYTES);
    return (struct wide){(vector16)_mm512_permutex2var_epi8(low, (native)picks.first, high),
                         (vector16)_mm512_permutex2var_epi8(low, (native)picks.second, high)};
}

INLINE vector_int near_minimum(vector_int a) {
    return window_minimum(a);
}

INLINE vector16 pick_near(vector32 near, vector16 picks) {
    return (vector16)permute_bytes(near, (vector32)picks);
}

INLINE vector32 load_near(const uint8_t *row, const int32_t offsets[2]) {
    return load_once(row + offsets[0]);
}

INLINE vector16 widen_half(vector32 a) {
    return (vector16)_mm512_cvtepu8_epi16(_mm512_castsi512_si256((native)a));
}

#endif
