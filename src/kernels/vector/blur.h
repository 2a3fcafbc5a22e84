/* Halving and Gaussian filters. Split rows have slack, so they take whole vectors to the end. */
#ifndef PEL_KERNELS_VECTOR_BLUR_H
#define PEL_KERNELS_VECTOR_BLUR_H

#include "kernels/vector/pixels.h"

_Static_assert(2 * LANES + 2 <= SPLIT_SLACK, "reduce_across reads two vectors and two entries");

INLINE struct wide load_split(struct split_row row, ptrdiff_t x) {
    return (struct wide){(vector16)load_vector(row.even + x), (vector16)load_vector(row.odd + x)};
}

INLINE void store_split(struct split_row row, ptrdiff_t x, struct wide channels) {
    store_vector(row.even + x, (vector32)channels.first);
    store_vector(row.odd + x, (vector32)channels.second);
}

INLINE vector32 narrow_split(struct wide sums) {
    return join_channels(
        (struct wide){shift_rounding(sums.first, 6), shift_rounding(sums.second, 6)});
}

INLINE vector16 binomial(vector16 a, vector16 b, vector16 c, vector16 d) {
    return a + d + multiply(b + c, 3);
}

/* The sum of whole 16-bit lanes, less that of their high bytes, is the sum of their low bytes. */
INLINE struct wide binomial_down(const uint8_t *const rows[4], ptrdiff_t x, int count) {
    vector16 a = (vector16)load_pixels(rows[0], x, count);
    vector16 b = (vector16)load_pixels(rows[1], x, count);
    vector16 c = (vector16)load_pixels(rows[2], x, count);
    vector16 d = (vector16)load_pixels(rows[3], x, count);
    /* The next call most likely takes the two rows after these. */
    uintptr_t next = (uintptr_t)rows[3] - (uintptr_t)rows[1] + (uintptr_t)x * 4;
    prefetch(rows[2], next);
    prefetch(rows[3], next);
    vector16 odd = binomial(a >> 8, b >> 8, c >> 8, d >> 8);
    return (struct wide){binomial(a, b, c, d) - (odd << 8), odd};
}

static void reduce_down(struct split_row dst, const uint8_t *const rows[4], int width) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    EACH_VECTOR(width, store_split(dst, x, binomial_down(from, x, count)));
}

INLINE vector16 binomial_across(const uint32_t *from) {
    struct pair32 near = unzip(load_once(from), load_once(from + LANES));
    struct pair32 far = unzip(load_once(from + 2), load_once(from + 2 + LANES));
    return binomial((vector16)near.first, (vector16)near.second, (vector16)far.first,
                    (vector16)far.second);
}

INLINE vector32 halved(struct split_row src, ptrdiff_t x) {
    return narrow_split(
        (struct wide){binomial_across(src.even + 2 * x), binomial_across(src.odd + 2 * x)});
}

static void reduce_across(uint32_t *dst, struct split_row src, uint32_t alpha, int width) {
    EACH_VECTOR(width, store_pixels(dst, x, count, halved(src, x) | alpha));
}

INLINE struct wide times_64(vector32 pixels) {
    struct wide channels = split_channels(pixels);
    return (struct wide){channels.first << 6, channels.second << 6};
}

static void split(struct split_row dst, const void *src, uint32_t alpha, int width) {
    EACH_VECTOR(width, store_split(dst, x, times_64(load_pixels(src, x, count) | alpha)));
}

struct filter {
    vector16 weights[GAUSS_MAX_RADIUS + 1];
    int radius;
};

INLINE void filter_init(struct filter *filter, const struct gauss *gauss) {
    filter->radius = gauss->radius;
    filter->weights[0] = splat16(gauss->weights[0]);
    for (int tap = 1; tap <= gauss->radius; tap++) {
        filter->weights[tap] = splat16(gauss->weights[tap]);
    }
}

INLINE struct wide weigh(struct wide channels, vector16 weight) {
    return (struct wide){multiply_q15(channels.first, weight),
                         multiply_q15(channels.second, weight)};
}

INLINE struct wide add_wide(struct wide a, struct wide b) {
    return (struct wide){a.first + b.first, a.second + b.second};
}

static void gauss_across(struct split_row dst, struct split_row src, const struct gauss *gauss,
                         int width) {
    struct filter filter;
    filter_init(&filter, gauss);
    for (ptrdiff_t x = 0; x < width; x += LANES) {
        ptrdiff_t centre = x + filter.radius;
        struct wide sum = weigh(load_split(src, centre), filter.weights[0]);
        for (int tap = 1; tap <= filter.radius; tap++) {
            struct wide both =
                add_wide(load_split(src, centre - tap), load_split(src, centre + tap));
            sum = add_wide(sum, weigh(both, filter.weights[tap]));
        }
        store_split(dst, x, sum);
    }
}

INLINE vector32 filter_down(const struct filter *filter, const struct split_row *centre,
                            ptrdiff_t x) {
    struct wide sum = weigh(load_split(*centre, x), filter->weights[0]);
    for (int tap = 1; tap <= filter->radius; tap++) {
        struct wide both = add_wide(load_split(centre[-tap], x), load_split(centre[tap], x));
        sum = add_wide(sum, weigh(both, filter->weights[tap]));
    }
    return narrow_split(sum);
}

static void gauss_down(uint32_t *dst, const struct split_row *rows, const struct gauss *gauss,
                       int width) {
    struct filter filter;
    filter_init(&filter, gauss);
    EACH_VECTOR(width, store_pixels(dst, x, count, filter_down(&filter, rows + filter.radius, x)));
}

static void blur_init(struct kernels *kernels) {
    kernels->reduce_down = reduce_down;
    kernels->reduce_across = reduce_across;
    kernels->split = split;
    kernels->gauss_across = gauss_across;
    kernels->gauss_down = gauss_down;
}

#endif
