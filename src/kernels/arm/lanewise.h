/* The primitives whose intrinsics have one name in NEON and in Helium. The including header has
 * declared them. */
#ifndef PEL_KERNELS_ARM_LANEWISE_H
#define PEL_KERNELS_ARM_LANEWISE_H

#include "kernels/vector/types.h"

INLINE vector16 multiply_q15(vector16 a, vector16 b) {
    return (vector16)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

INLINE vector16 min_shorts(vector16 a, vector16 b) {
    return (vector16)vminq_s16((int16x8_t)a, (int16x8_t)b);
}

INLINE vector16 max_shorts(vector16 a, vector16 b) {
    return (vector16)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}

INLINE vector32 mean_bytes(vector32 a, vector32 b) {
    return (vector32)vrhaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

INLINE vector32 max_bytes(vector32 a, vector32 b) {
    return (vector32)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
}

INLINE vector32 add_bytes(vector32 a, vector32 b) {
    return (vector32)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

#endif
