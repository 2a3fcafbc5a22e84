/* Filling, copying and blending. */
#ifndef PEL_KERNELS_VECTOR_BLEND_H
#define PEL_KERNELS_VECTOR_BLEND_H

#include "kernels/vector/pixels.h"

/* How many pixels of a long row to store first, so that no later store straddles cache lines. */
INLINE int pixels_to_align(const uint8_t *row, int width) {
    return width < 8 * LANES ? 0 : (int)(-(uintptr_t)row % VECTOR_BYTES / 4);
}

static void fill(struct rows dst, uint32_t color, int width, int height) {
    vector32 colors = splat32(color);
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        int head = pixels_to_align(to, width);
        if (head) {
            store_pixels(to, 0, head, colors);
        }
        EACH_VECTOR(width - head, store_pixels(to, head + x, count, colors));
    }
}

/* At most a cache line of pixels. */
INLINE void copy_line(uint8_t *to, const uint8_t *from, uint32_t alpha, int width) {
    EACH_VECTOR(width, store_pixels(to, x, count, load_pixels(from, x, count) | alpha));
}

static void copy(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        int head = pixels_to_align(row_at(dst, y), width);
        copy_line(row_at(dst, y), row_at(src, y), alpha, head);
        uint8_t *to = rows_from(dst, head, y).data;
        const uint8_t *from = rows_from(src, head, y).data;
        EACH_STEP(CACHE_LINE / 4, width - head, {
            prefetch_below(from + x * 4, src.stride);
            prefetch_below(to + x * 4, dst.stride);
            copy_line(to + x * 4, from + x * 4, alpha, count);
        });
    }
}

INLINE void lay_over(uint8_t *row, ptrdiff_t x, int count, struct wide top) {
    vector32 below = scale_pixels(load_pixels(row, x, count), high_halves(top.second) ^ 255);
    store_pixels(row, x, count, add_bytes(join_channels(top), below));
}

INLINE void lay_scaled(uint8_t *row, ptrdiff_t x, int count, vector32 top, vector16 weights) {
    lay_over(row, x, count, scale_channels(split_channels(top), weights));
}

static void over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                 int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        if (mask.data) {
            const uint8_t *weights = row_at(mask, y);
            EACH_VECTOR(width, lay_scaled(to, x, count, load_pixels(from, x, count),
                                          load_weights(weights + x, count)));
        } else if (opacity < 255) {
            EACH_VECTOR(width,
                        lay_scaled(to, x, count, load_pixels(from, x, count), splat16(opacity)));
        } else {
            EACH_VECTOR(width, lay_over(to, x, count, split_channels(load_pixels(from, x, count))));
        }
    }
}

INLINE vector32 darken(vector32 pixels, vector16 alphas) {
    return add_bytes(scale_pixels(pixels, alphas ^ 255), (vector32)alphas << 24);
}

INLINE void lay_black(uint8_t *row, ptrdiff_t x, int count, vector16 alpha, vector16 weights) {
    store_pixels(row, x, count, darken(load_pixels(row, x, count), divide_255(alpha * weights)));
}

static void over_color(struct rows dst, uint32_t color, struct rows mask, int width, int height) {
    vector32 colors = splat32(color);
    vector16 alpha = splat16(pixel_channel(color, 3));
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *weights = mask.data ? row_at(mask, y) : NULL;
        if (!weights) {
            EACH_VECTOR(width, lay_over(to, x, count, split_channels(colors)));
        } else if (color & ~OPAQUE_ALPHA) {
            EACH_VECTOR(width, lay_scaled(to, x, count, colors, load_weights(weights + x, count)));
        } else {
            EACH_VECTOR(width, lay_black(to, x, count, alpha, load_weights(weights + x, count)));
        }
    }
}

INLINE vector32 mix_pixels(const uint8_t *from, const uint8_t *to, ptrdiff_t x, int count,
                           vector16 weights) {
    struct wide a = split_channels(load_pixels(from, x, count));
    struct wide b = split_channels(load_pixels(to, x, count));
    vector16 rest = weights ^ 255;
    return join_channels((struct wide){divide_255(a.first * rest + b.first * weights),
                                       divide_255(a.second * rest + b.second * weights)});
}

static void mix(struct rows dst, struct rows from, struct rows to, struct rows mask,
                uint8_t opacity, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *out = row_at(dst, y);
        const uint8_t *a = row_at(from, y);
        const uint8_t *b = row_at(to, y);
        if (mask.data) {
            const uint8_t *weights = row_at(mask, y);
            EACH_VECTOR(width,
                        store_pixels(out, x, count,
                                     mix_pixels(a, b, x, count, load_weights(weights + x, count))));
        } else {
            EACH_VECTOR(width,
                        store_pixels(out, x, count, mix_pixels(a, b, x, count, splat16(opacity))));
        }
    }
}

static void blend_init(struct kernels *kernels) {
    kernels->fill = fill;
    kernels->copy = copy;
    kernels->over = over;
    kernels->over_color = over_color;
    kernels->mix = mix;
}

#endif
