/* Weighted means of rows, by which pictures are shrunk. */
#ifndef PEL_KERNELS_VECTOR_MIX_ROWS_H
#define PEL_KERNELS_VECTOR_MIX_ROWS_H

#include "kernels/vector/pixels.h"

enum {
    /* Vectors that are mixed at once, which share the walk over the rows. */
    MIX_VECTORS = VECTOR_BYTES > 32 ? 2 : 4,
    /* Longer rows are a picture's own and not scratch, so they are worth prefetching. */
    MIX_SHORT_ROW = 64
};

struct mixing {
    uint8_t *dst;
    const uint8_t *top;
    ptrdiff_t stride;
    const struct row_mix *mix;
    int rows;
    uint32_t alpha;
};

INLINE void add_rows(struct wide *sums, const uint8_t *upper, const uint8_t *lower,
                     const uint8_t *weights, int vectors, int count) {
    struct wide both = two_weights(weights);
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        sums[i] = add_two(sums[i], load_pixels(upper, i * LANES, count),
                          load_pixels(lower, i * LANES, count), both);
    }
}

/* `vectors` runs of `count` pixels, from column x. */
INLINE void mix_run(struct mixing mixing, ptrdiff_t x, int vectors, int count) {
    struct wide sums[MIX_VECTORS] = {0};
    int done = 0;
    for (; done + 2 <= mixing.rows; done += 2) {
        const uint8_t *row = mixing.top + done * mixing.stride + x * 4;
        add_rows(sums, row, row + mixing.stride, mixing.mix->weights + done, vectors, count);
    }
    if (done < mixing.rows) {
        const uint8_t *row = mixing.top + done * mixing.stride + x * 4;
        add_rows(sums, row, row, mixing.mix->weights + done, vectors, count);
    }
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        store_pixels(mixing.dst, x + i * LANES, count, round_to_pixels(sums[i]) | mixing.alpha);
    }
}

/* `ahead` are the rows that a later mix will be the first to read. */
INLINE void mix_row(struct mixing mixing, const uint8_t *ahead, int ahead_rows, int width) {
    int x = 0;
    for (; x + MIX_VECTORS * LANES <= width; x += MIX_VECTORS * LANES) {
        for (int row = 0; row < ahead_rows; row++) {
            for (int line = 0; line < MIX_VECTORS * VECTOR_BYTES; line += CACHE_LINE) {
                prefetch(ahead, (uintptr_t)(row * mixing.stride + (ptrdiff_t)x * 4 + line));
            }
        }
        mix_run(mixing, x, MIX_VECTORS, LANES);
    }
    /* The last run goes back over pixels that are done, which is cheaper than part of a vector. */
    for (; x < width; x += LANES) {
        mix_run(mixing, min_int(x, width - LANES), 1, LANES);
    }
}

INLINE void mix_pairs_at(struct mixing mixing, const struct wide *weights, int pairs, ptrdiff_t x) {
    struct wide sums = {0};
#pragma GCC unroll 2
    for (int pair = 0; pair < pairs; pair++) {
        const uint8_t *upper = mixing.top + 2 * mixing.stride * pair;
        const uint8_t *lower = upper + (2 * pair + 1 < mixing.rows ? mixing.stride : 0);
        sums = add_two(sums, load_pixels(upper, x, LANES), load_pixels(lower, x, LANES),
                       weights[pair]);
    }
    store_pixels(mixing.dst, x, LANES, round_to_pixels(sums) | mixing.alpha);
}

/* The same as mix_row for one or two pairs of rows, whose weights stay in registers. */
INLINE void mix_pairs(struct mixing mixing, int pairs, const uint8_t *ahead, int ahead_rows,
                      int width) {
    const struct wide weights[2] = {two_weights(mixing.mix->weights),
                                    two_weights(mixing.mix->weights + 2 * (pairs - 1))};
    const ptrdiff_t last = width - LANES;
    ptrdiff_t x = 0;
    for (; x + LANES <= last; x += 2 * LANES) {
        for (int line = 0; ahead && line < 2 * VECTOR_BYTES; line += CACHE_LINE) {
            prefetch(ahead, (uintptr_t)(x * 4 + line));
            prefetch(ahead, (uintptr_t)((ahead_rows - 1) * mixing.stride + x * 4 + line));
            if (pairs > 1) {
                prefetch(ahead, (uintptr_t)(ahead_rows / 2 * mixing.stride + x * 4 + line));
            }
        }
        mix_pairs_at(mixing, weights, pairs, x);
        mix_pairs_at(mixing, weights, pairs, x + LANES);
    }
    for (; x < width; x += LANES) {
        mix_pairs_at(mixing, weights, pairs, x < last ? x : last);
    }
}

INLINE void mix_any(struct mixing mixing, const uint8_t *ahead, int ahead_rows, int width) {
    if (IS_MICROCONTROLLER || mixing.rows > 4) {
        mix_row(mixing, ahead, ahead_rows, width);
    } else if (mixing.rows > 2) {
        mix_pairs(mixing, 2, ahead, ahead_rows, width);
    } else {
        mix_pairs(mixing, 1, ahead, ahead_rows, width);
    }
}

static void mix_rows(struct rows dst, struct rows src, const struct row_mix *mixes, int32_t origin,
                     uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        const struct row_mix *mix = &mixes[y];
        const struct mixing mixing = {
            row_at(dst, y), row_at(src, mix->first - origin), src.stride, mix, mix->count, alpha};
        if (width < LANES) {
            mix_run(mixing, 0, 1, width);
        } else if (width <= MIX_SHORT_ROW || y + 2 >= height) {
            mix_any(mixing, NULL, 0, width);
        } else {
            int32_t end = mix[2].first + mix[2].count;
            int32_t fresh = clamp_int(end - mix[1].first - mix[1].count, 1, mix[2].count);
            mix_any(mixing, row_at(src, end - fresh - origin), fresh, width);
        }
    }
}

#endif
