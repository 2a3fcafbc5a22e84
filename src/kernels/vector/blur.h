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
    vector16 odd = binomial(a >> 8, b >> 8, c >> 8, d >> 8);
    return (struct wide){binomial(a, b, c, d) - (odd << 8), odd};
}

/* The next call most likely takes the two rows after these. */
INLINE void prefetch_next_rows(const uint8_t *const rows[4], ptrdiff_t x, int size) {
    uintptr_t next = (uintptr_t)rows[3] - (uintptr_t)rows[1] + (uintptr_t)x * 4;
    for (int line = 0; line < size; line += CACHE_LINE) {
        prefetch(rows[2], next + line);
        prefetch(rows[3], next + line);
    }
}

static void reduce_down(struct split_row dst, const uint8_t *const rows[4], int width) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    EACH_VECTOR(width, {
        prefetch_next_rows(from, x, VECTOR_BYTES);
        store_split(dst, x, binomial_down(from, x, count));
    });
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

/* The sums down the two columns of each of LANES halved pixels, for the two words of a split row.
 * They are zero past `count`. */
struct column_pairs {
    struct pair32 even, odd;
};

INLINE struct column_pairs sum_pairs(const uint8_t *const rows[4], ptrdiff_t x, int count) {
    prefetch_next_rows(rows, 2 * x, 2 * VECTOR_BYTES);
    struct wide near = binomial_down(rows, 2 * x, 2 * count);
    struct wide far = {0};
    if (2 * count > LANES) {
        far = binomial_down(rows, 2 * x + LANES, 2 * count - LANES);
    }
    return (struct column_pairs){unzip((vector32)near.first, (vector32)far.first),
                                 unzip((vector32)near.second, (vector32)far.second)};
}

INLINE vector16 binomial_around(vector32 previous, struct pair32 own, vector32 following) {
    return binomial((vector16)slide_up(previous, own.second), (vector16)own.first,
                    (vector16)own.second, (vector16)following);
}

INLINE vector32 halve_pairs(struct column_pairs previous, struct column_pairs own,
                            vector32 following_even, vector32 following_odd) {
    return narrow_split(
        (struct wide){binomial_around(previous.even.second, own.even, following_even),
                      binomial_around(previous.odd.second, own.odd, following_odd)});
}

static void halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int width) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    struct split_pixel edge = column_binomial(from, before);
    struct column_pairs previous = {.even.second = splat32(edge.even),
                                    .odd.second = splat32(edge.odd)};
    struct column_pairs own = sum_pairs(from, 0, min_int(width, LANES));
    EACH_VECTOR(max_int(width - LANES, 0), {
        struct column_pairs next = sum_pairs(from, x + LANES, count);
        store_vector(dst + x,
                     alpha | halve_pairs(previous, own, slide_down(own.even.first, next.even.first),
                                         slide_down(own.odd.first, next.odd.first)));
        previous = own;
        own = next;
    });
    int last = (width - 1) % LANES;
    vector32 at_last = (vector32)(lane_numbers() == last);
    edge = column_binomial(from, after);
    vector32 even = slide_down(own.even.first, splat32(0)) | (at_last & edge.even);
    vector32 odd = slide_down(own.odd.first, splat32(0)) | (at_last & edge.odd);
    store_pixels(dst, width - 1 - last, last + 1, alpha | halve_pairs(previous, own, even, odd));
}

INLINE struct wide times_64(vector32 pixels) {
    struct wide channels = split_channels(pixels);
    return (struct wide){channels.first << 6, channels.second << 6};
}

static void split(struct split_row dst, const void *src, ptrdiff_t stride, uint32_t alpha,
                  int width) {
    EACH_VECTOR(width, {
        prefetch_below((const uint8_t *)src + x * 4, stride);
        store_split(dst, x, times_64(load_pixels(src, x, count) | alpha));
    });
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

/* Column by column, since the rows together outgrow the first-level cache. */
static void gauss_down(struct rows dst, const struct split_row *rows, const struct gauss *gauss,
                       int width, int height) {
    struct filter filter;
    filter_init(&filter, gauss);
    const struct split_row *centres = rows + filter.radius;
    EACH_VECTOR(width, {
        for (int y = 0; y < height; y++) {
            prefetch(row_at(dst, y) + x * 4, (uintptr_t)(height * dst.stride));
            store_pixels(row_at(dst, y), x, count, filter_down(&filter, centres + y, x));
        }
    });
}

static void blur_init(struct kernels *kernels) {
    kernels->reduce_down = reduce_down;
    kernels->reduce_across = reduce_across;
    kernels->halve = halve;
    kernels->split = split;
    kernels->gauss_across = gauss_across;
    kernels->gauss_down = gauss_down;
}

#endif
