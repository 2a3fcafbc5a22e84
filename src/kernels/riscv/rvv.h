/* What the RVV 1.0 kernels share. They hold for any vector length, and never read a tail lane.
 *
 * Cores may trap on a vector element that is not aligned, so the caller's memory is accessed as
 * bytes. Operations that need whole pixels leave an unaligned picture to the scalar kernels. */
#ifndef PEL_KERNELS_RISCV_RVV_H
#define PEL_KERNELS_RISCV_RVV_H

#include <riscv_vector.h>

#include "kernels/pixel.h"

#define INLINE static inline __attribute__((always_inline))
#define NEAREST __RISCV_VXRM_RNU

/* Runs a statement for each run of `total` elements of a `kind` such as e8m2, with the first one's
 * index `x` and their `count` in scope. */
#define EACH_RUN(kind, total, ...)                                                                 \
    do {                                                                                           \
        size_t x = 0;                                                                              \
        size_t remaining = (size_t)(total);                                                        \
        do {                                                                                       \
            const size_t count = __riscv_vsetvl_##kind(remaining);                                 \
            __VA_ARGS__;                                                                           \
            x += count;                                                                            \
            remaining -= count;                                                                    \
        } while (remaining > 0);                                                                   \
    } while (0)

/* One channel of a run of e8m2 pixels, and all four. */
typedef vuint8m2_t channel;
typedef vuint8m2x4_t channels;

#define BLUE(pixels) __riscv_vget_u8m2(pixels, 0)
#define GREEN(pixels) __riscv_vget_u8m2(pixels, 1)
#define RED(pixels) __riscv_vget_u8m2(pixels, 2)
#define ALPHA(pixels) __riscv_vget_u8m2(pixels, 3)

INLINE channels load_channels(const void *row, size_t x, size_t count) {
    return __riscv_vlseg4e8_v_u8m2x4((const uint8_t *)row + x * 4, count);
}

INLINE void store_channels(void *row, size_t x, channel blue, channel green, channel red,
                           channel alpha, size_t count) {
    __riscv_vsseg4e8((uint8_t *)row + x * 4, __riscv_vcreate_v_u8m2x4(blue, green, red, alpha),
                     count);
}

INLINE channel load_channel(const uint8_t *row, size_t x, size_t count) {
    return __riscv_vle8_v_u8m2(row + x, count);
}

INLINE channel splat_channel(uint32_t value, size_t count) {
    return __riscv_vmv_v_x_u8m2((uint8_t)value, count);
}

/* A run of e32m4 pixels. */
INLINE vuint32m4_t load_pixels(const void *row, size_t x, size_t count) {
    return __riscv_vreinterpret_u32m4(__riscv_vle8_v_u8m4((const uint8_t *)row + x * 4, count * 4));
}

INLINE void store_pixels(void *row, size_t x, vuint32m4_t pixels, size_t count) {
    __riscv_vse8((uint8_t *)row + x * 4, __riscv_vreinterpret_u8m4(pixels), count * 4);
}

INLINE vuint8m4_t masked(vuint32m4_t pixels, uint32_t mask, size_t count) {
    return __riscv_vreinterpret_u8m4(__riscv_vand(pixels, mask, count));
}

/* dst = pixel_merge(dst, red, blue) */
INLINE void merge_into(uint32_t *dst, vuint32m4_t red, vuint32m4_t blue, size_t count) {
    vuint8m4_t others =
        __riscv_vmaxu(masked(red, 0xffff0000, count), masked(blue, 0xff0000ff, count), count * 4);
    vuint8m4_t green = masked(__riscv_vle32_v_u32m4(dst, count), 0xff00ff00, count);
    __riscv_vse8((uint8_t *)dst, __riscv_vmaxu(green, others, count * 4), count * 4);
}

INLINE bool words_aligned(const void *data, ptrdiff_t stride) {
    return ((uintptr_t)data | (uintptr_t)stride) % 4 == 0;
}

/* To the nearest, for products of two bytes. */
INLINE channel divide_255(vuint16m4_t product, size_t count) {
    channel estimate = __riscv_vnclipu(product, 8, NEAREST, count);
    return __riscv_vnclipu(__riscv_vwaddu_wv(product, estimate, count), 8, NEAREST, count);
}

INLINE channel scale(channel value, channel weight, size_t count) {
    return divide_255(__riscv_vwmulu(value, weight, count), count);
}

void pel_rvv_blend_init(struct kernels *kernels);
void pel_rvv_format_init(struct kernels *kernels);
void pel_rvv_sample_init(struct kernels *kernels);
void pel_rvv_blur_init(struct kernels *kernels);
void pel_rvv_glass_init(struct kernels *kernels);

#endif
