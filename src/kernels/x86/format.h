/* Storing RGB565 with AVX2. One multiplication of bytes both takes a channel out and scales it, and
 * pixels are put in order only when they are 16 bits wide. */
#ifndef PEL_KERNELS_X86_FORMAT_H
#define PEL_KERNELS_X86_FORMAT_H

#include "kernels/vector/format.h"

/* The dither is in the order of load_halves. */
INLINE vector32 words_565(const uint8_t *row, ptrdiff_t x, struct dither dither, bool swap) {
    const struct wide halves = load_halves(row, x);
    const vector16 blue = scale_257(dot_bytes(halves.first, splat16(31)) + dither.bias5);
    const vector16 green = scale_257(dot_bytes(halves.first, splat16(63 << 8)) + dither.bias6);
    const vector16 red = scale_257(dot_bytes(halves.second, splat16(31)) + dither.bias5);
    return (vector32)swap_middle_quarters(
        (native)swapped_bytes(red << 11 | green << 5 | blue, swap));
}

INLINE void store_565_rows(struct rows dst, struct rows src, const struct dither *dithers,
                           bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        const struct dither dither = dithers[y % DITHER_SIZE];
#pragma GCC unroll 2
        for (ptrdiff_t x = 0; x < width; x += WORD_LANES) {
            prefetch_below(to + x * 2, dst.stride);
            store_vector(to + x * 2, words_565(from, x, dither, swap));
        }
    }
}

static void store_565_in_halves(struct rows dst, struct rows src, const uint8_t *thresholds,
                                bool swap, int width, int height) {
    const int whole = width - width % WORD_LANES;
    struct dither dithers[DITHER_SIZE];
    for (int y = 0; y < min_int(height, DITHER_SIZE); y++) {
        const struct dither row = dither_row(thresholds + (ptrdiff_t)y * DITHER_SIZE);
        dithers[y] = (struct dither){(vector16)swap_middle_quarters((native)row.bias5),
                                     (vector16)swap_middle_quarters((native)row.bias6)};
    }
    swap ? store_565_rows(dst, src, dithers, true, whole, height)
         : store_565_rows(dst, src, dithers, false, whole, height);
    if (whole < width) {
        dst.data += (ptrdiff_t)whole * 2;
        store_565(dst, rows_from(src, whole, 0), thresholds, swap, width - whole, height);
    }
}

#endif
