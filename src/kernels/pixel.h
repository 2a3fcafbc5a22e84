/* The arithmetic of single pixels: the one rounding rule that every kernel follows. */
#ifndef PEL_KERNELS_PIXEL_H
#define PEL_KERNELS_PIXEL_H

#include <string.h>

#include "base/number.h"
#include "kernels/kernels.h"

#define EVEN_BYTES 0x00ff00ffU

/* A 565 value widened to 8 bits lies up to 21/255 of a 5-bit step, or 45/255 of a 6-bit step, from
 * its ideal. Thresholds are squeezed to keep clear of that, so that such a value is unchanged. */
enum {
    DITHER_LEAST_5 = 23,
    DITHER_RANGE_5 = 209,
    DITHER_LEAST_6 = 47,
    DITHER_RANGE_6 = 161
};

/* The rank of a pixel in Bayer's matrix of 8 by 8: the bits of x ^ y and of y, interleaved and
 * reversed. */
#define DITHER_RANK(x, y)                                                                          \
    ((((x) ^ (y)) & 1) << 5 | ((y) & 1) << 4 | (((x) ^ (y)) & 2) << 2 | ((y) & 2) << 1 |           \
     (((x) ^ (y)) & 4) >> 1 | ((y) & 4) >> 2)
#define DITHER_THRESHOLD(x, y) ((uint8_t)(DITHER_RANK(x, y) * 4 + 2))

/* For every byte c, (31 c + bias) / 255 is (249 c + ceil(bias * 2048 / 255)) >> 11, and
 * (63 c + bias) / 255 is (253 c + ceil(bias * 1024 / 255)) >> 10. So the bits that RGB565 wants are
 * the highest of a 16-bit sum. */
enum {
    NARROW_FACTOR_5 = 249,
    NARROW_FACTOR_6 = 253
};

static inline uint8_t *row_at(struct rows rows, int y) {
    return rows.data + y * rows.stride;
}

/* The block of 32-bit pixels that starts at (x, y) of another. */
static inline struct rows rows_from(struct rows rows, int x, int y) {
    return (struct rows){row_at(rows, y) + (ptrdiff_t)x * 4, rows.stride};
}

/* For reading only. */
static inline struct rows texture_rows(struct texture texture) {
    return (struct rows){(uint8_t *)texture.data, texture.stride};
}

static inline uint32_t pixel_load(const uint8_t *row, ptrdiff_t x) {
    uint32_t pixel;
    memcpy(&pixel, row + x * 4, sizeof pixel);
    return pixel;
}

static inline void pixel_store(uint8_t *row, ptrdiff_t x, uint32_t pixel) {
    memcpy(row + x * 4, &pixel, sizeof pixel);
}

/* Channel 0 is blue and 3 is alpha. */
static inline int32_t pixel_channel(uint32_t pixel, int channel) {
    return (int32_t)(pixel >> (8 * channel) & 0xff);
}

/* Each 16-bit half, at most 255 * 255, divided by 255 to the nearest. */
static inline uint32_t halves_div255(uint32_t halves) {
    halves += 0x00800080;
    return (halves + (halves >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES;
}

static inline uint32_t pixel_scale(uint32_t pixel, uint32_t weight) {
    return halves_div255((pixel & EVEN_BYTES) * weight) |
           halves_div255((pixel >> 8 & EVEN_BYTES) * weight) << 8;
}

static inline uint32_t pixel_mix(uint32_t from, uint32_t to, uint32_t weight) {
    uint32_t rest = 255 - weight;
    uint32_t even = (from & EVEN_BYTES) * rest + (to & EVEN_BYTES) * weight;
    uint32_t odd = (from >> 8 & EVEN_BYTES) * rest + (to >> 8 & EVEN_BYTES) * weight;
    return halves_div255(even) | halves_div255(odd) << 8;
}

static inline uint32_t halves_saturate(uint32_t halves) {
    return (halves | (0x01000100 - (halves >> 8 & EVEN_BYTES))) & EVEN_BYTES;
}

/* Channel by channel, stopping at 255. */
static inline uint32_t pixel_add(uint32_t a, uint32_t b) {
    return halves_saturate((a & EVEN_BYTES) + (b & EVEN_BYTES)) |
           halves_saturate((a >> 8 & EVEN_BYTES) + (b >> 8 & EVEN_BYTES)) << 8;
}

static inline uint32_t pixel_over(uint32_t top, uint32_t below) {
    return pixel_add(top, pixel_scale(below, 255 - (top >> 24)));
}

/* The green of one, the red and blue of two others, and the greatest alpha of the three. */
static inline uint32_t pixel_merge(uint32_t green, uint32_t red, uint32_t blue) {
    int32_t alpha = max_int(pixel_channel(red, 3), pixel_channel(blue, 3));
    alpha = max_int(alpha, pixel_channel(green, 3));
    return (uint32_t)alpha << 24 | (red & 0xff0000) | (green & 0xff00) | (blue & 0xff);
}

/* The mean of each channel, rounded up and rounded down. */
static inline uint32_t pixel_mean_up(uint32_t a, uint32_t b) {
    return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f);
}

static inline uint32_t pixel_mean_down(uint32_t a, uint32_t b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

/* (a + 3 b + 3 c + d) / 8 from means of bytes, which vector units take without widening. The one
 * errs upward by 1/8 level on average, and the other as much downward. */
static inline uint32_t binomial_down(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    uint32_t inner = pixel_mean_up(b, c);
    return pixel_mean_down(inner, pixel_mean_up(inner, pixel_mean_up(a, d)));
}

static inline uint32_t binomial_across(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    uint32_t inner = pixel_mean_down(b, c);
    return pixel_mean_up(inner, pixel_mean_down(inner, pixel_mean_down(a, d)));
}

static inline uint32_t column_binomial(const uint8_t *const rows[4], ptrdiff_t x) {
    return binomial_down(pixel_load(rows[0], x), pixel_load(rows[1], x), pixel_load(rows[2], x),
                         pixel_load(rows[3], x));
}

/* Whether the rows of a convolution each start one pixel after the last. */
static inline bool goes_across(const uint8_t *const *rows, int radius) {
    bool across = true;
    for (int i = 0; i < 2 * radius && across; i++) {
        across = (uintptr_t)rows[i + 1] - (uintptr_t)rows[i] == 4;
    }
    return across;
}

/* a * b / 32768 to the nearest, as x86's pmulhrsw, Arm's sqrdmulh and RISC-V's vsmul give it. */
static inline int32_t mul_q15(int32_t a, int32_t b) {
    return (a * b + 0x4000) >> 15;
}

/* The sample position for a `place` in 1/128 device pixel, where pixel i spans 128 i to
 * 128 (i + 1). */
static inline int32_t pel_warp_position(const struct warp_axis *axis, int32_t place) {
    place = place < 0 ? -place : place;
    place = min_int(place, 2 * axis->extent - place);
    return clamp_int((place >> axis->level) - POSITION_ONE / 2 - axis->origin, 0, axis->last);
}

/* The parts of a displacement, in 1/128 device pixel. */
static inline int32_t shift_x(uint32_t shift) {
    return (int16_t)(shift & 0xffff) * (1 << (POSITION_BITS - SHIFT_BITS));
}

static inline int32_t shift_y(uint32_t shift) {
    return (int16_t)(shift >> 16) * (1 << (POSITION_BITS - SHIFT_BITS));
}

#endif
