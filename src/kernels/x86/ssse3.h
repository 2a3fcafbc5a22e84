/* The primitives in SSSE3. */
#ifndef PEL_KERNELS_X86_SSSE3_H
#define PEL_KERNELS_X86_SSSE3_H

#include <tmmintrin.h>

#define VECTOR_BYTES 16
#define X86(name) _mm_##name
#define repeat_128(bytes) (bytes)
#define KEEP_IN_REGISTER(value) __asm__("" : "+x"(value))
typedef __m128i native;

#include "kernels/vector/plain128.h"
#include "kernels/x86/bytewise.h"

enum {
    WINDOW_TEXELS = 4,
    NEAR_TEXELS = 4
};

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32)_mm_alignr_epi8((native)b, (native)a, 12);
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32)_mm_alignr_epi8((native)b, (native)a, 4);
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    vector32 bytes = {(uint32_t)load_quad(from, (size_t)count)};
    return (vector16)SHUFFLE_BYTES(bytes, 0, -1, 0, -1, 1, -1, 1, -1, 2, -1, 2, -1, 3, -1, 3, -1);
}

INLINE vector_int window_minimum(vector_int a) {
    return min_ints(a, (vector_int){a[1], a[0], a[3], a[2]});
}

INLINE bool any_above(vector_int a, int32_t limit) {
    return _mm_movemask_epi8((native)(a > limit)) != 0;
}

INLINE struct wide permute_windows(const uint8_t *row, const int32_t *offsets, struct wide picks) {
    return (struct wide){
        (vector16)_mm_shuffle_epi8((native)load_vector(row + offsets[0]), (native)picks.first),
        (vector16)_mm_shuffle_epi8((native)load_vector(row + offsets[2]), (native)picks.second)};
}

INLINE vector_int near_minimum(vector_int a) {
    a = window_minimum(a);
    return min_ints(a, (vector_int)X86(shuffle_epi32)((native)a, _MM_SHUFFLE(1, 0, 3, 2)));
}

INLINE vector16 pick_near(vector32 near, vector16 picks) {
    return (vector16)X86(shuffle_epi8)((native)near, (native)picks);
}

INLINE vector32 load_near(const uint8_t *row, const int32_t offsets[2]) {
    return load_once(row + offsets[0]);
}

INLINE vector16 widen_half(vector32 a) {
    return interleave_bytes(a, splat32(0)).first;
}

#endif
