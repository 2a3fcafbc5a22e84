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

static void mix_rows(struct rows dst, struct rows src, const struct row_mix *mixes, int32_t origin,
                     uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        const struct row_mix *mix = &mixes[y];
        const struct mixing mixing = {
            row_at(dst, y), row_at(src, mix->first - origin), src.stride, mix, mix->count, alpha};
        if (width < LANES) {
            mix_run(mixing, 0, 1, width);
        } else if (width <= MIX_SHORT_ROW || y + 2 >= height) {
            mix_row(mixing, NULL, 0, width);
        } else {
            int32_t end = mix[2].first + mix[2].count;
            int32_t fresh = clamp_int(end - mix[1].first - mix[1].count, 1, mix[2].count);
            mix_row(mixing, row_at(src, end - fresh - origin), fresh, width);
        }
    }
}

#endif
