/* The primitives that are the same SSE2 instruction at every vector size. The including header
 * defines `native`, its integer vector, and X86(name), its intrinsic of that name. */
#ifndef PEL_KERNELS_X86_LANEWISE_H
#define PEL_KERNELS_X86_LANEWISE_H

#include "kernels/vector/types.h"

INLINE vector16 scale_257(vector16 a) {
    return (vector16)X86(mulhi_epu16)((native)a, (native)splat16(257));
}

INLINE vector16 min_shorts(vector16 a, vector16 b) {
    return (vector16)X86(min_epi16)((native)a, (native)b);
}

INLINE vector16 max_shorts(vector16 a, vector16 b) {
    return (vector16)X86(max_epi16)((native)a, (native)b);
}

INLINE vector32 mean_bytes(vector32 a, vector32 b) {
    return (vector32)X86(avg_epu8)((native)a, (native)b);
}

INLINE vector32 max_bytes(vector32 a, vector32 b) {
    return (vector32)X86(max_epu8)((native)a, (native)b);
}

INLINE vector32 add_bytes(vector32 a, vector32 b) {
    return (vector32)X86(adds_epu8)((native)a, (native)b);
}

INLINE struct wide interleave_bytes(vector32 a, vector32 b) {
    return (struct wide){(vector16)X86(unpacklo_epi8)((native)a, (native)b),
                         (vector16)X86(unpackhi_epi8)((native)a, (native)b)};
}

INLINE vector32 narrow(vector16 first, vector16 second) {
    return (vector32)X86(packus_epi16)((native)first, (native)second);
}

/* Each 16 bytes of the channels give 16 bytes of every vector of pixels. */
INLINE void store_colors(uint8_t *to, vector32 blue, vector32 green, vector32 red) {
    struct wide low = interleave_bytes(blue, green);
    struct wide high = interleave_bytes(red, ~splat32(0));
    const native pixels[4] = {X86(unpacklo_epi16)((native)low.first, (native)high.first),
                              X86(unpackhi_epi16)((native)low.first, (native)high.first),
                              X86(unpacklo_epi16)((native)low.second, (native)high.second),
                              X86(unpackhi_epi16)((native)low.second, (native)high.second)};
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < 4; i++) {
        store_vector(to + i * VECTOR_BYTES, (vector32)pixels[i]);
    }
}

#endif
