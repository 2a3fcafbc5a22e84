/* Gaussians across a row. The shared kernel pairs the two texels of each tap anew for every pixel.
 * Here neighbours are paired once, and an even pixel and the odd one after it weigh the same pairs.
 */
#ifndef PEL_KERNELS_X86_CONVOLVE_H
#define PEL_KERNELS_X86_CONVOLVE_H

#include <stdlib.h>

#include "kernels/vector/blur.h"

enum {
    /* Pixels are paired this many at a time. */
    ACROSS_BATCH = 1024,
    ACROSS_RUN = CONVOLVE_VECTORS * LANES,
    /* Texels are made signed, so that no two products can overflow. This undoes that, and rounds.
     */
    ACROSS_BIAS = 128 * GAUSS_ONE + GAUSS_ONE / 2
};

/* The weights of each pair of texels, for an even pixel and for an odd one. */
struct pair_weights {
    uint32_t even[GAUSS_MAX_RADIUS + 1], odd[GAUSS_MAX_RADIUS + 1];
    int count;
};

INLINE void pair_weights_init(struct pair_weights *pairs, const struct gauss *gauss) {
    const int radius = gauss->radius;
    uint32_t before = 0;
    for (int pair = 0; pair <= radius; pair++) {
        const uint32_t first = gauss->weights[abs(2 * pair - radius)];
        const uint32_t second = pair < radius ? gauss->weights[abs(2 * pair + 1 - radius)] : 0;
        pairs->even[pair] = (first | second << 8) * 0x00010001;
        pairs->odd[pair] = (before | first << 8) * 0x00010001;
        before = second;
    }
    pairs->count = radius + 1;
}

INLINE void across_run(uint32_t *dst, const uint32_t *paired, const struct pair_weights *pairs,
                       uint32_t alpha, int vectors) {
    struct wide sums[CONVOLVE_VECTORS];
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        sums[i] = (struct wide){splat16(ACROSS_BIAS), splat16(ACROSS_BIAS)};
    }
    for (ptrdiff_t pair = 0; pair < pairs->count; pair++) {
        const vector16 even = (vector16)splat32(pairs->even[pair]);
        const vector16 odd = (vector16)splat32(pairs->odd[pair]);
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < vectors; i++) {
            const vector16 texels = (vector16)load_once(paired + 2 * pair + i * LANES);
            sums[i].first += dot_bytes(even, texels);
            sums[i].second += dot_bytes(odd, texels);
        }
    }
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < vectors; i++) {
        const vector32 bytes = narrow(sums[i].first >> 8, sums[i].second >> 8);
        store_vector(dst + i * LANES,
                     (vector32)X86(shuffle_epi32)((native)bytes, _MM_SHUFFLE(3, 1, 2, 0)) | alpha);
    }
}

/* The width is even, and at least LANES. */
INLINE void across_batch(uint32_t *dst, const uint8_t *row, const struct pair_weights *pairs,
                         uint32_t alpha, uintptr_t ahead, int width) {
    _Alignas(VECTOR_BYTES) uint32_t paired[ACROSS_BATCH + 2 * GAUSS_MAX_RADIUS];
    const int last = width + 2 * (pairs->count - 1) - LANES;
    for (ptrdiff_t x = 0; x < last; x += LANES) {
        store_vector(paired + x, (vector32)interleave_pairs(load_vector(row + x * 4)) ^ 0x80808080);
    }
    store_vector(paired + last,
                 (vector32)interleave_pairs(load_pixels(row, last, LANES)) ^ 0x80808080);
    int x = 0;
    for (; x + ACROSS_RUN <= width; x += ACROSS_RUN) {
        for (int line = 0; line < ACROSS_RUN * 4; line += CACHE_LINE) {
            prefetch(NULL, ahead + (uintptr_t)x * 4 + line);
        }
        across_run(dst + x, paired + x, pairs, alpha, CONVOLVE_VECTORS);
    }
    for (; x < width; x += LANES) {
        const int at = min_int(x, width - LANES);
        prefetch(NULL, ahead + (uintptr_t)x * 4);
        across_run(dst + at, paired + at, pairs, alpha, 1);
    }
}

static void convolve_by_pairs(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                              uint32_t alpha, uintptr_t ahead, int width) {
    if (width < ACROSS_RUN || gauss->weights[0] == GAUSS_ONE || !goes_across(rows, gauss->radius)) {
        convolve(dst, rows, gauss, alpha, ahead, width);
        return;
    }
    struct pair_weights pairs;
    pair_weights_init(&pairs, gauss);
    for (int next = 0; next < width;) {
        const int x = min_int(next, width - LANES);
        const int count = min_int(width - x, ACROSS_BATCH) & -2;
        across_batch(dst + x, rows[0] + (ptrdiff_t)x * 4, &pairs, alpha, ahead + (uintptr_t)x * 4,
                     count);
        next = x + count;
    }
}

#endif
