/* The primitives in NEON, for AArch64 and ARMv7 alike. */
#ifndef PEL_KERNELS_ARM_NEON_H
#define PEL_KERNELS_ARM_NEON_H

#include <arm_neon.h>

#define VECTOR_BYTES 16
#define KEEP_IN_REGISTER(value) __asm__("" : "+w"(value))

#include "kernels/arm/lanewise.h"
#include "kernels/vector/plain128.h"

INLINE vector16 shift_rounding(vector16 a, int bits) {
    return (vector16)vrshlq_u16((uint16x8_t)a, vdupq_n_s16((int16_t)-bits));
}

INLINE vector16 scale_257(vector16 a) {
    return (vector16)vsraq_n_u16((uint16x8_t)a, (uint16x8_t)a, 8) >> 8;
}

INLINE vector16 high_halves(vector16 a) {
    return (vector16)vtrnq_u16((uint16x8_t)a, (uint16x8_t)a).val[1];
}

INLINE vector32 join_clamped(struct wide a) {
    uint8x8x2_t bytes = vzip_u8(vqmovun_s16((int16x8_t)a.first), vqmovun_s16((int16x8_t)a.second));
    return (vector32)vcombine_u8(bytes.val[0], bytes.val[1]);
}

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32)vextq_u32((uint32x4_t)a, (uint32x4_t)b, 3);
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32)vextq_u32((uint32x4_t)a, (uint32x4_t)b, 1);
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    uint8x8_t bytes = vreinterpret_u8_u32(vdup_n_u32((uint32_t)load_quad(from, (size_t)count)));
    return (vector16)vmovl_u8(vzip_u8(bytes, bytes).val[0]);
}

INLINE vector16 widen_half(vector32 a) {
    return (vector16)vmovl_u8(vget_low_u8((uint8x16_t)a));
}

INLINE void store_colors(uint8_t *to, vector32 blue, vector32 green, vector32 red) {
    const uint8x16x4_t channels = {
        {(uint8x16_t)blue, (uint8x16_t)green, (uint8x16_t)red, vdupq_n_u8(255)}};
    vst4q_u8(to, channels);
}

#endif
