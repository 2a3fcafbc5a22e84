/* The primitives in AVX2. */
#ifndef PEL_KERNELS_X86_AVX2_H
#define PEL_KERNELS_X86_AVX2_H

#include <immintrin.h>

#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
#define repeat_128 _mm256_broadcastsi128_si256
#define KEEP_IN_REGISTER(value) __asm__("" : "+v"(value))
#define IN_COLOR_ORDER(bytes) permute(bytes, (vector32){0, 2, 4, 6, 1, 3, 5, 7})
typedef __m256i native;

#include "kernels/vector/part.h"
#include "kernels/x86/bytewise.h"
#include "kernels/x86/intwise.h"

enum {
    WINDOW_TEXELS = 4,
    NEAR_TEXELS = 4
};

INLINE __m128i load_128(const uint8_t *from) {
    return _mm_loadu_si128((const __m128i_u *)from);
}

/* In pieces, because AVX2's masks cover whole pixels only, and its masked store is slow on AMD. */
INLINE vector32 load_part(const uint8_t *from, size_t size) {
    if (size & 16) {
        return (vector32)_mm256_setr_m128i(load_128(from), (__m128i)load_quads(from + 16, size));
    }
    return (vector32)_mm256_setr_m128i((__m128i)load_quads(from, size), _mm_setzero_si128());
}

INLINE void store_part(uint8_t *to, vector32 value, size_t size) {
    __m128i rest = _mm256_castsi256_si128((native)value);
    if (size & 16) {
        _mm_storeu_si128((__m128i_u *)to, rest);
        rest = _mm256_extracti128_si256((native)value, 1);
    }
    store_quads(to + (size & 16), (quads)rest, size & 15);
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    native bytes = _mm256_set1_epi64x((int64_t)load_quad(from, (size_t)count));
    vector32 picks = (vector32){0, 1, 2, 3, 4, 5, 6, 7} * 0x00010001 | ~EVEN_BYTES;
    return (vector16)_mm256_shuffle_epi8(bytes, (native)picks);
}

INLINE vector32 gather_pairs(const uint8_t *base, const int32_t *offsets) {
    return (vector32)_mm256_setr_m128i((__m128i)load_two_pairs(base, offsets),
                                       (__m128i)load_two_pairs(base, offsets + 4));
}

INLINE vector32 permute(vector32 a, vector32 lanes) {
    return (vector32)_mm256_permutevar8x32_epi32((native)a, (native)lanes);
}

INLINE vector32 reverse(vector32 a) {
    return permute(a, (vector32){7, 6, 5, 4, 3, 2, 1, 0});
}

INLINE native straddle(vector32 a, vector32 b) {
    return _mm256_permute2x128_si256((native)a, (native)b, 0x21);
}

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32)_mm256_alignr_epi8((native)b, straddle(a, b), 12);
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32)_mm256_alignr_epi8(straddle(a, b), (native)a, 4);
}

INLINE native swap_middle_quarters(native a) {
    return _mm256_permute4x64_epi64(a, _MM_SHUFFLE(3, 1, 2, 0));
}

INLINE struct pair32 unzip_each_128(vector32 a, vector32 b) {
    return (struct pair32){
        (vector32)_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(2, 0, 2, 0)),
        (vector32)_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(3, 1, 3, 1))};
}

/* The first 16 bytes of both vectors, then the last 16. */
INLINE struct pair32 unzip_128s(vector32 a, vector32 b) {
    return (struct pair32){(vector32)_mm256_permute2x128_si256((native)a, (native)b, 0x20),
                           (vector32)_mm256_permute2x128_si256((native)a, (native)b, 0x31)};
}

/* On AMD, moving 16 bytes at a time first is faster than swapping quarters afterwards. */
INLINE struct pair32 unzip(vector32 a, vector32 b) {
    const struct pair32 parts = unzip_128s(a, b);
    return unzip_each_128(parts.first, parts.second);
}

INLINE struct pair32 unzip_halves(vector32 a, vector32 b) {
    const struct wide halves = unzip_halves_each_128(a, b);
    return (struct pair32){(vector32)swap_middle_quarters((native)halves.first),
                           (vector32)swap_middle_quarters((native)halves.second)};
}

INLINE struct pair32 transposing_unzip(vector32 a, vector32 b, int round) {
    return round < 2 ? unzip_each_128(a, b) : unzip_128s(a, b);
}

INLINE struct pair32 zip(vector32 a, vector32 b) {
    native even = swap_middle_quarters((native)a);
    native odd = swap_middle_quarters((native)b);
    return (struct pair32){(vector32)_mm256_unpacklo_epi32(even, odd),
                           (vector32)_mm256_unpackhi_epi32(even, odd)};
}

INLINE vector32 spread_triples(vector32 bytes) {
    return (vector32)SHUFFLE_BYTES(permute(bytes, (vector32){0, 1, 2, 2, 3, 4, 5, 5}), 0, 1, 2, -1,
                                   3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);
}

INLINE vector32 pack_triples(vector32 pixels) {
    native packed = SHUFFLE_BYTES(pixels, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
    return permute((vector32)packed, (vector32){0, 1, 2, 4, 5, 6, 7, 7});
}

INLINE vector_int window_minimum(vector_int a) {
    return min_ints(a, (vector_int)_mm256_shuffle_epi32((native)a, _MM_SHUFFLE(2, 3, 0, 1)));
}

INLINE bool any_set(vector32 a) {
    return !_mm256_testz_si256((native)a, (native)a);
}

INLINE bool any_above(vector_int a, int32_t limit) {
    return _mm256_movemask_epi8((native)(a > limit)) != 0;
}

INLINE vector16 permute_two_windows(const uint8_t *row, const int32_t *offsets, vector16 picks) {
    native windows = _mm256_setr_m128i(load_128(row + offsets[0]), load_128(row + offsets[4]));
    return (vector16)_mm256_shuffle_epi8(windows, (native)picks);
}

INLINE struct wide permute_windows(const uint8_t *row, const int32_t *offsets, struct wide picks) {
    return (struct wide){permute_two_windows(row, offsets, picks.first),
                         permute_two_windows(row, offsets + 2, picks.second)};
}

INLINE vector_int near_minimum(vector_int a) {
    a = window_minimum(a);
    return min_ints(a, (vector_int)X86(shuffle_epi32)((native)a, _MM_SHUFFLE(1, 0, 3, 2)));
}

INLINE vector16 pick_near(vector32 near, vector16 picks) {
    return (vector16)X86(shuffle_epi8)((native)near, (native)picks);
}

INLINE vector32 load_near(const uint8_t *row, const int32_t offsets[2]) {
    return (vector32)_mm256_setr_m128i(load_128(row + offsets[0]), load_128(row + offsets[1]));
}

INLINE vector16 widen_half(vector32 a) {
    return (vector16)_mm256_cvtepu8_epi16(_mm256_castsi256_si128((native)a));
}

#endif
