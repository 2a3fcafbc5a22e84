/* What the vector kernels share: the walk along a row, and the arithmetic of kernels/pixel.h. */
#ifndef PEL_KERNELS_VECTOR_PIXELS_H
#define PEL_KERNELS_VECTOR_PIXELS_H

#include "kernels/vector/types.h"

enum {
    CACHE_LINE = 64,
    /* How many rows ahead to prefetch. Hardware loses track at the end of each short row. */
    ROW_LEAD = 4
};

/* Runs a statement for each `step` of `total` pixels, with `x` and `count` in scope. It is expanded
 * twice, so that `count` is a constant in all but the tail. */
#define EACH_STEP(step, total, ...)                                                                \
    do {                                                                                           \
        const ptrdiff_t end = (total);                                                             \
        ptrdiff_t x = 0;                                                                           \
        for (; x + (step) <= end; x += (step)) {                                                   \
            const int count = (step);                                                              \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        if (x < end) {                                                                             \
            const int count = (int)((size_t)end % (step));                                         \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

#define EACH_VECTOR(total, ...) EACH_STEP(LANES, total, __VA_ARGS__)

/* A prefetch never faults, so it may guess at memory past the kernel's own. */
INLINE void prefetch(const void *near, uintptr_t offset) {
    if (IS_MICROCONTROLLER) {
        return;
    }
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its object. */
    __builtin_prefetch((const void *)((uintptr_t)near + offset));
}

INLINE void prefetch_below(const void *pixel, ptrdiff_t stride) {
    prefetch(pixel, (uintptr_t)(ROW_LEAD * stride));
}

INLINE vector32 load_bytes(const uint8_t *from, int size) {
    return size >= VECTOR_BYTES ? load_once(from) : load_part(from, (size_t)size);
}

INLINE void store_bytes(uint8_t *to, vector32 value, int size) {
    if (size >= VECTOR_BYTES) {
        store_vector(to, value);
    } else {
        store_part(to, value, (size_t)size);
    }
}

/* `count` pixels from column x, or LANES if that is fewer. */
INLINE vector32 load_pixels(const void *row, ptrdiff_t x, int count) {
    return load_bytes((const uint8_t *)row + x * 4, count * 4);
}

INLINE void store_pixels(void *row, ptrdiff_t x, int count, vector32 pixels) {
    store_bytes((uint8_t *)row + x * 4, pixels, count * 4);
}

INLINE vector_int lane_numbers(void) {
    vector_int numbers = {0};
    for (int lane = 0; lane < LANES; lane++) {
        numbers[lane] = lane;
    }
    return numbers;
}

INLINE vector_int clamp_ints(vector_int value, int32_t low, int32_t high) {
    return min_ints(max_ints(value, splat_int(low)), splat_int(high));
}

/* As splat16, but compilers do not learn the value. */
INLINE vector16 hidden_splat16(int32_t value) {
    vector16 values = splat16(value);
    KEEP_IN_REGISTER(values);
    return values;
}

/* Hides the factor from compilers, which would spend two instructions on a shift and an add. */
INLINE vector16 multiply(vector16 a, int32_t factor) {
    return a * hidden_splat16(factor);
}

INLINE vector16 both_halves(vector_int low) {
    return (vector16)((vector32)low | (vector32)low << 16);
}

/* Blue and red first, then green and alpha. */
INLINE struct wide split_channels(vector32 pixels) {
    return (struct wide){(vector16)pixels & 0xff, (vector16)pixels >> 8};
}

INLINE vector32 join_channels(struct wide channels) {
    return (vector32)(channels.first | channels.second << 8);
}

INLINE vector16 divide_255(vector16 a) {
    return scale_257(a + 128);
}

INLINE struct wide scale_channels(struct wide channels, vector16 weights) {
    return (struct wide){divide_255(channels.first * weights),
                         divide_255(channels.second * weights)};
}

INLINE vector32 scale_pixels(vector32 pixels, vector16 weights) {
    return join_channels(scale_channels(split_channels(pixels), weights));
}

#endif
