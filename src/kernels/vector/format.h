/* Conversions between pixel formats. */
#ifndef PEL_KERNELS_VECTOR_FORMAT_H
#define PEL_KERNELS_VECTOR_FORMAT_H

#include "kernels/vector/pixels.h"

enum {
    /* RGB565 pixels in a vector. */
    WORD_LANES = 2 * LANES
};

INLINE vector32 swapped(vector32 pixels, bool swap) {
    if (!swap) {
        return pixels;
    }
    return (pixels & ~EVEN_BYTES) | ((pixels >> 16 | pixels << 16) & EVEN_BYTES);
}

static void swap_red_blue(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width,
                    store_pixels(to, x, count, swapped(load_pixels(from, x, count), true) | alpha));
    }
}

INLINE vector32 premultiplied(vector32 pixels) {
    return scale_pixels(pixels | OPAQUE_ALPHA, high_halves((vector16)pixels >> 8));
}

static void premultiply(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width, store_pixels(to, x, count, premultiplied(load_pixels(from, x, count))));
    }
}

/* The quotient of such small whole numbers never rounds up to the next whole float. */
INLINE vector32 straightened(vector32 pixels) {
    vector_int alpha = (vector_int)(pixels >> 24);
    vector_float divisor = __builtin_convertvector(alpha - (alpha == 0), vector_float);
    vector32 result = pixels & OPAQUE_ALPHA;
    for (int shift = 0; shift < 24; shift += 8) {
        vector_int value = min_ints((vector_int)(pixels >> shift & 0xff), alpha);
        value = (value << 8) - value + (alpha >> 1);
        vector_float quotient = __builtin_convertvector(value, vector_float) / divisor;
        result |= (vector32) __builtin_convertvector(quotient, vector_int) << shift;
    }
    return result;
}

static void unpremultiply(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width, store_pixels(to, x, count, straightened(load_pixels(from, x, count))));
    }
}

INLINE vector32 from_888(const uint8_t *row, ptrdiff_t x, int count, bool swap) {
    return swapped(spread_triples(load_bytes(row + x * 3, count * 3)), swap) | OPAQUE_ALPHA;
}

static void load_888(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width, store_pixels(to, x, count, from_888(from, x, count, swap)));
    }
}

static void store_888(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width, store_bytes(to + x * 3,
                                       pack_triples(swapped(load_pixels(from, x, count), swap)),
                                       count * 3));
    }
}

INLINE vector16 swapped_bytes(vector16 words, bool swap) {
    return swap ? words >> 8 | words << 8 : words;
}

INLINE void widen_565(uint8_t *to, const uint8_t *from, int count, bool swap) {
    vector16 words = swapped_bytes((vector16)load_bytes(from, count * 2), swap);
    vector16 red = multiply(words >> 11, 33) >> 2;
    vector16 green = multiply(words >> 5 & 63, 65) >> 4;
    vector16 blue = multiply(words & 31, 33) >> 2;
    struct pair32 pixels = exchange_halves((vector32)(blue | green << 8), (vector32)(red | 0xff00));
    pixels = zip(pixels.first, pixels.second);
    store_pixels(to, 0, count, pixels.first);
    if (count > LANES) {
        store_pixels(to, LANES, count - LANES, pixels.second);
    }
}

static void load_565(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_STEP(WORD_LANES, width, widen_565(to + x * 4, from + x * 2, count, swap));
    }
}

/* What a row's pixels add before they are divided, for 5 bits and for 6, plus scale_257's one. */
struct dither {
    vector16 bias5, bias6;
};

INLINE struct dither dither_row(const uint8_t *pattern) {
    uint32_t pairs[DITHER_SIZE / 2];
    for (ptrdiff_t i = 0; i < DITHER_SIZE / 2; i++) {
        pairs[i] = pattern[2 * i] | (uint32_t)pattern[2 * i + 1] << 16;
    }
    vector32 repeated = {0};
    for (int lane = 0; lane < LANES; lane++) {
        repeated[lane] = pairs[lane % (DITHER_SIZE / 2)];
    }
    vector16 thresholds = (vector16)repeated;
    return (struct dither){(thresholds * DITHER_RANGE_5 >> 8) + (DITHER_LEAST_5 + 1),
                           (thresholds * DITHER_RANGE_6 >> 8) + (DITHER_LEAST_6 + 1)};
}

INLINE void narrow_565(uint8_t *to, const uint8_t *from, int count, struct dither dither,
                       bool swap) {
    vector32 more = count > LANES ? load_pixels(from, LANES, count - LANES) : splat32(0);
    struct pair32 pixels = unzip_halves(load_pixels(from, 0, count), more);
    vector16 blue = scale_257(multiply((vector16)pixels.first & 0xff, 31) + dither.bias5);
    vector16 green = scale_257(multiply((vector16)pixels.first >> 8, 63) + dither.bias6);
    vector16 red = scale_257(multiply((vector16)pixels.second & 0xff, 31) + dither.bias5);
    store_bytes(to, (vector32)swapped_bytes(red << 11 | green << 5 | blue, swap), count * 2);
}

static void store_565(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                      int width, int height) {
    struct dither dithers[DITHER_SIZE];
    for (int y = 0; y < min_int(height, DITHER_SIZE); y++) {
        dithers[y] = dither_row(thresholds + (ptrdiff_t)y * DITHER_SIZE);
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        struct dither dither = dithers[y % DITHER_SIZE];
        EACH_STEP(WORD_LANES, width, {
            prefetch_below(to + x * 2, dst.stride);
            narrow_565(to + x * 2, from + x * 4, count, dither, swap);
        });
    }
}

static void format_init(struct kernels *kernels) {
    kernels->swap_red_blue = swap_red_blue;
    kernels->premultiply = premultiply;
    kernels->unpremultiply = unpremultiply;
    kernels->load_888 = load_888;
    kernels->store_888 = store_888;
    kernels->load_565 = load_565;
    kernels->store_565 = store_565;
}

#endif
