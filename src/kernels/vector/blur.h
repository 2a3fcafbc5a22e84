/* Halving and Gaussian filters. */
#ifndef PEL_KERNELS_VECTOR_BLUR_H
#define PEL_KERNELS_VECTOR_BLUR_H

#include "kernels/vector/pixels.h"

/* A mean of complements rounds the other way. So this is the complement of binomial_down; and given
 * complements, it is binomial_across. */
INLINE vector32 binomial(vector32 a, vector32 b, vector32 c, vector32 d) {
    vector32 inner = mean_bytes(b, c);
    return mean_bytes(~inner, ~mean_bytes(inner, mean_bytes(a, d)));
}

INLINE vector32 filter_columns(const uint8_t *const rows[4], ptrdiff_t x, int count) {
    return binomial(load_pixels(rows[0], x, count), load_pixels(rows[1], x, count),
                    load_pixels(rows[2], x, count), load_pixels(rows[3], x, count));
}

INLINE vector32 filter_one_column(const uint8_t *const rows[4], ptrdiff_t x) {
    return binomial(splat32(pixel_load(rows[0], x)), splat32(pixel_load(rows[1], x)),
                    splat32(pixel_load(rows[2], x)), splat32(pixel_load(rows[3], x)));
}

/* The two columns of each of `count` halved pixels. The next call most likely takes the two rows
 * after these. */
INLINE struct pair32 filter_pairs(const uint8_t *const rows[4], ptrdiff_t x, int count) {
    uintptr_t next = (uintptr_t)rows[3] - (uintptr_t)rows[1] + (uintptr_t)x * 8;
    for (int line = 0; line < 2 * VECTOR_BYTES; line += CACHE_LINE) {
        prefetch(rows[2], next + line);
        prefetch(rows[3], next + line);
    }
    vector32 near = filter_columns(rows, 2 * x, 2 * count);
    return unzip(near,
                 2 * count > LANES ? filter_columns(rows, 2 * x + LANES, 2 * count - LANES) : near);
}

static void halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int width) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    vector32 previous = filter_one_column(from, before);
    struct pair32 own =
        width >= LANES ? filter_pairs(from, 0, LANES) : filter_pairs(from, 0, width);
    EACH_VECTOR(max_int(width - LANES, 0), {
        struct pair32 next = filter_pairs(from, x + LANES, count);
        store_vector(dst + x, alpha | binomial(slide_up(previous, own.second), own.first,
                                               own.second, slide_down(own.first, next.first)));
        previous = own.second;
        own = next;
    });
    int last = (int)((size_t)(width - 1) % LANES);
    vector32 at_last = (vector32)(lane_numbers() == last);
    vector32 following =
        (slide_down(own.first, own.first) & ~at_last) | (filter_one_column(from, after) & at_last);
    store_pixels(dst, width - 1 - last, last + 1,
                 alpha |
                     binomial(slide_up(previous, own.second), own.first, own.second, following));
}

enum {
    /* Vectors that are convolved at once, which share the walk over the taps. */
    CONVOLVE_VECTORS = 4
};

struct convolution {
    vector16 weights[GAUSS_MAX_RADIUS + 1];
    const uint8_t *const *centre;
    int radius;
    uint32_t alpha;
};

/* `vectors` runs of `count` pixels. */
INLINE void convolve_run(uint32_t *dst, const struct convolution *filter, ptrdiff_t x, int vectors,
                         int count) {
    struct wide sums[CONVOLVE_VECTORS];
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        struct wide own = widen(load_pixels(*filter->centre, x + i * LANES, count));
        sums[i] = (struct wide){own.first * filter->weights[0] + GAUSS_ONE / 2,
                                own.second * filter->weights[0] + GAUSS_ONE / 2};
    }
    for (int tap = 1; tap <= filter->radius; tap++) {
        const uint8_t *before = filter->centre[-tap] + x * 4;
        const uint8_t *after = filter->centre[tap] + x * 4;
        vector16 weight = filter->weights[tap];
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++) {
            sums[i] = add_pair(sums[i], load_pixels(before, i * LANES, count),
                               load_pixels(after, i * LANES, count), weight);
        }
    }
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        store_pixels(dst, x + i * LANES, count, high_bytes(sums[i]) | filter->alpha);
    }
}

/* Runs at the end go back over pixels that are done, since whole vectors are cheaper than parts. */
static void convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                     uint32_t alpha, uintptr_t ahead, int width) {
    struct convolution filter;
    filter.centre = rows + gauss->radius;
    filter.radius = gauss->radius;
    filter.alpha = alpha;
    filter.weights[0] = splat16(gauss->weights[0]);
    for (int tap = 1; tap <= gauss->radius; tap++) {
        filter.weights[tap] = pair_weight(gauss->weights[tap]);
    }
    if (width < LANES) {
        convolve_run(dst, &filter, 0, 1, width);
        return;
    }
    int x = 0;
    for (; x + CONVOLVE_VECTORS * LANES <= width; x += CONVOLVE_VECTORS * LANES) {
        for (int line = 0; line < CONVOLVE_VECTORS * VECTOR_BYTES; line += CACHE_LINE) {
            prefetch(NULL, ahead + (uintptr_t)x * 4 + line);
        }
        convolve_run(dst, &filter, x, CONVOLVE_VECTORS, LANES);
    }
    for (; x < width; x += LANES) {
        prefetch(NULL, ahead + (uintptr_t)x * 4);
        convolve_run(dst, &filter, min_int(x, width - LANES), 1, LANES);
    }
}

static void blur_init(struct kernels *kernels) {
    kernels->halve = halve;
    kernels->convolve = convolve;
}

#endif
