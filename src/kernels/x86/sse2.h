/* The primitives in SSE2, which every x86-64 CPU has. */
#ifndef PEL_KERNELS_X86_SSE2_H
#define PEL_KERNELS_X86_SSE2_H

#include <emmintrin.h>

#define VECTOR_BYTES 16
#define X86(name) _mm_##name
#define KEEP_IN_REGISTER(value) __asm__("" : "+x"(value))
typedef __m128i native;

#include "kernels/vector/plain128.h"
#include "kernels/x86/lanewise.h"

INLINE vector16 shift_rounding(vector16 a, int bits) {
    return (vector16)_mm_avg_epu16((native)(a >> (bits - 1)), _mm_setzero_si128());
}

INLINE vector16 multiply_q15(vector16 a, vector16 b) {
    vector16 high = (vector16)_mm_mulhi_epi16((native)a, (native)b);
    return high + high + shift_rounding(a * b, 15);
}

INLINE vector16 high_halves(vector16 a) {
    return (vector16)_mm_shufflehi_epi16(_mm_shufflelo_epi16((native)a, _MM_SHUFFLE(3, 3, 1, 1)),
                                         _MM_SHUFFLE(3, 3, 1, 1));
}

INLINE vector32 join_clamped(struct wide a) {
    return (vector32)interleave_bytes(narrow(a.first, a.first), narrow(a.second, a.second)).first;
}

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32)(_mm_srli_si128((native)a, 12) | _mm_slli_si128((native)b, 4));
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32)(_mm_srli_si128((native)a, 4) | _mm_slli_si128((native)b, 12));
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    vector32 bytes = {(uint32_t)load_quad(from, (size_t)count)};
    return interleave_bytes((vector32)interleave_bytes(bytes, bytes).first, splat32(0)).first;
}

INLINE vector16 widen_half(vector32 a) {
    return interleave_bytes(a, splat32(0)).first;
}

#endif
