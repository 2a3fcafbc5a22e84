/* Mirroring and transposing. */
#ifndef PEL_KERNELS_VECTOR_ORIENT_H
#define PEL_KERNELS_VECTOR_ORIENT_H

#include "kernels/vector/pixels.h"

static void mirror(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        int x = 0;
        for (; x + LANES <= width; x += LANES) {
            store_pixels(to, x, LANES, reverse(load_pixels(from, width - LANES - x, LANES)));
        }
        for (; x < width; x++) {
            pixel_store(to, x, pixel_load(from, width - 1 - x));
        }
    }
}

/* Each round of unzipping rotates the bits of (row, column) by one place. The loops must unroll
 * for the square to stay in registers. */
INLINE void transpose_square(struct rows dst, struct rows src, int width, int height) {
    vector32 square[LANES];
#pragma GCC unroll 16
    for (int y = 0; y < LANES; y++) {
        square[y] = load_pixels(row_at(src, min_int(y, height - 1)), 0, width);
    }
#pragma GCC unroll 4
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        struct pair32 pairs[LANES / 2];
#pragma GCC unroll 8
        for (int y = 0; y < LANES; y += 2) {
            pairs[y / 2] = transposing_unzip(square[y], square[y + 1], round);
        }
#pragma GCC unroll 8
        for (int y = 0; y < LANES / 2; y++) {
            square[y] = pairs[y].first;
            square[y + LANES / 2] = pairs[y].second;
        }
    }
#pragma GCC unroll 16
    for (int x = 0; x < LANES; x++) {
        if (x < width) {
            store_pixels(row_at(dst, x), 0, height, square[x]);
        }
    }
}

static void transpose(struct rows dst, struct rows src, int width, int height) {
    for (int x = 0; x < width; x += LANES) {
        for (int y = 0; y < height; y += LANES) {
            struct rows to = rows_from(dst, y, x);
            struct rows from = rows_from(src, x, y);
            if (x + LANES <= width && y + LANES <= height) {
                transpose_square(to, from, LANES, LANES);
            } else {
                transpose_square(to, from, min_int(width - x, LANES), min_int(height - y, LANES));
            }
        }
    }
}

static void orient_init(struct kernels *kernels) {
    kernels->mirror = mirror;
    kernels->transpose = transpose;
}

#endif
