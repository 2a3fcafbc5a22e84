/* The primitives in Helium (MVE), for the Cortex-M55 and M85; vector/generic.h and plain128.h say
 * what they mean. Only loads and stores of bytes take any alignment, so the others are used on the
 * kernels' own memory, or after a check. */
#ifndef PEL_KERNELS_ARM_HELIUM_H
#define PEL_KERNELS_ARM_HELIUM_H

#include <arm_mve.h>

#define VECTOR_BYTES 16
#define KEEP_IN_REGISTER(value) __asm__("" : "+w"(value))
#define LOAD_VECTOR(from) vldrbq_u8(from)
#define STORE_VECTOR(to, value) vstrbq_u8(to, (uint8x16_t)(value))
#define IS_MICROCONTROLLER 1

#include "kernels/arm/lanewise.h"
#include "kernels/vector/part.h"

INLINE vector32 load_part(const uint8_t *from, size_t size) {
    return (vector32)vldrbq_z_u8(from, vctp8q(size));
}

INLINE void store_part(uint8_t *to, vector32 value, size_t size) {
    vstrbq_p_u8(to, (uint8x16_t)value, vctp8q(size));
}

INLINE vector_int min_ints(vector_int a, vector_int b) {
    return (vector_int)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

INLINE vector_int max_ints(vector_int a, vector_int b) {
    return (vector_int)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

INLINE bool any_set(vector32 a) {
    return vaddvq_u8((uint8x16_t)a) != 0;
}

INLINE vector32 reverse(vector32 a) {
    return (vector32){a[3], a[2], a[1], a[0]};
}

/* Helium moves lanes about only on their way to or from memory. */
INLINE struct pair32 unzip(vector32 a, vector32 b) {
    const vector32 both[2] = {a, b};
    uint32x4x2_t lanes = vld2q_u32((const uint32_t *)both);
    return (struct pair32){(vector32)lanes.val[0], (vector32)lanes.val[1]};
}

INLINE struct pair32 unzip_halves(vector32 a, vector32 b) {
    struct pair32 lanes = unzip(a, b);
    return exchange_halves(lanes.first, lanes.second);
}

INLINE struct pair32 transposing_unzip(vector32 a, vector32 b, int round) {
    (void)round;
    return unzip(a, b);
}

INLINE struct pair32 zip(vector32 a, vector32 b) {
    return (struct pair32){{a[0], b[0], a[1], b[1]}, {a[2], b[2], a[3], b[3]}};
}

INLINE vector32 spread_triples(vector32 bytes) {
    const uint8x16_t picks = {0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11};
    uint8_t memory[VECTOR_BYTES];
    store_vector(memory, bytes);
    return (vector32)vldrbq_gather_offset_u8(memory, picks);
}

INLINE vector32 pack_triples(vector32 pixels) {
    const uint8x16_t picks = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    uint8_t memory[VECTOR_BYTES];
    store_vector(memory, pixels);
    return (vector32)vldrbq_gather_offset_u8(memory, picks);
}

INLINE vector16 shift_rounding(vector16 a, int bits) {
    return (vector16)vrshlq_n_u16((uint16x8_t)a, -bits);
}

INLINE vector16 scale_257(vector16 a) {
    return (vector16)vmulhq_u16((uint16x8_t)a, vdupq_n_u16(257));
}

INLINE vector16 high_halves(vector16 a) {
    return (vector16)vsriq_n_u32((uint32x4_t)a, (uint32x4_t)a, 16);
}

INLINE vector32 join_clamped(struct wide a) {
    uint8x16_t low = vqmovunbq_s16((uint8x16_t)a.first, (int16x8_t)a.first);
    return (vector32)vqmovuntq_s16(low, (int16x8_t)a.second);
}

INLINE vector32 slide_up(vector32 a, vector32 b) {
    return (vector32){a[3], b[0], b[1], b[2]};
}

INLINE vector32 slide_down(vector32 a, vector32 b) {
    return (vector32){a[1], a[2], a[3], b[0]};
}

INLINE vector16 load_weights(const uint8_t *from, int count) {
    uint32x4_t bytes =
        count >= LANES ? vldrbq_u32(from) : vldrbq_z_u32(from, vctp32q((uint32_t)count));
    return (vector16)vsliq_n_u32(bytes, bytes, 16);
}

INLINE vector16 widen_half(vector32 a) {
    uint8_t memory[VECTOR_BYTES];
    store_vector(memory, a);
    return (vector16)vldrbq_u16(memory);
}

/* `to` is aligned to a word. */
INLINE void store_colors(uint8_t *to, vector32 blue, vector32 green, vector32 red) {
    const uint8x16x4_t channels = {
        {(uint8x16_t)blue, (uint8x16_t)green, (uint8x16_t)red, vdupq_n_u8(255)}};
    vst4q_u8(to, channels);
}

#endif
