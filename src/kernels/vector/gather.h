/* Sampling a turned or tilted picture, where no place needs clamping. As in warp.h, the taps of a
 * batch are stored before any is used. */
#ifndef PEL_KERNELS_VECTOR_GATHER_H
#define PEL_KERNELS_VECTOR_GATHER_H

#include "kernels/vector/warp.h"

enum {
    /* A turned walk crosses rows in a way that no CPU foresees, so prefetches go this many ahead.
     */
    GATHER_LEAD = 12
};

struct gatherer {
    uintptr_t ahead; /* from a pixel's texels to those of the pixel GATHER_LEAD rows below it */
    int32_t offsets[WARP_BATCH];
    uint32_t fractions[WARP_BATCH]; /* across in the low half, and down in the high */
};

INLINE void set_place(struct gatherer *taps, ptrdiff_t x, vector32 places, int32_t stride) {
    vector_int texels = (vector_int)((vector16)places >> SHIFT_BITS);
    store_vector(taps->offsets + x, (vector32)((texels >> 16) * stride + (texels & 0xffff) * 4));
    store_vector(taps->fractions + x,
                 (vector32)((vector16)places << (16 - SHIFT_BITS) >> (16 - POSITION_BITS)));
}

INLINE vector32 gathered(const struct gatherer *taps, ptrdiff_t x, const struct texture *src) {
    prefetch(src->data, taps->ahead + (uint32_t)taps->offsets[x]);
    vector_int fractions = (vector_int)load_vector(taps->fractions + x);
    struct wide weights = across_weights(fractions & 0xffff);
    return src->alpha |
           blend_down(across_gathered(src->data, taps->offsets + x, weights),
                      across_gathered(src->data + src->stride, taps->offsets + x, weights),
                      down_weights(fractions >> 16));
}

static __attribute__((noinline)) void gather_batch(uint8_t *restrict dst,
                                                   const struct gatherer *restrict taps,
                                                   const struct texture *src, int total) {
    const struct texture own = *src;
    EACH_VECTOR(total, store_pixels(dst, x, count, gathered(taps, x, &own)));
}

/* The step from row to row is in sixteenths of a texel. */
INLINE uintptr_t lead_of(int32_t right, int32_t down, ptrdiff_t stride) {
    return (uintptr_t)(down * GATHER_LEAD >> SHIFT_BITS) * (uintptr_t)stride +
           (uintptr_t)(right * GATHER_LEAD >> SHIFT_BITS) * 4;
}

/* The lanes past a row's end repeat the first, since any other texel may be one that another thread
 * is writing. */
INLINE vector32 first_lanes(vector32 places, int count) {
    if (count == LANES) {
        return places;
    }
    const vector32 wanted = (vector32)(lane_numbers() < count);
    return (places & wanted) | (splat32(places[0]) & ~wanted);
}

static void gather(struct rows dst, const struct texture *src, const uint32_t *places, int width,
                   int height) {
    const int32_t stride = (int32_t)src->stride;
    const uint32_t below = places[height > 1 ? width : 0];
    struct gatherer taps;
    taps.ahead = lead_of((int32_t)(below & 0xffff) - (int32_t)(places[0] & 0xffff),
                         (int32_t)(below >> 16) - (int32_t)(places[0] >> 16), stride);
    for (int y = 0; y < height; y++) {
        for (int left = 0; left < width; left += WARP_BATCH) {
            int total = min_int(width - left, WARP_BATCH);
            EACH_VECTOR(
                total,
                set_place(&taps, x, first_lanes(load_pixels(places, x, count), count), stride));
            gather_batch(row_at(dst, y) + (ptrdiff_t)left * 4, &taps, src, total);
            places += total;
        }
    }
}

static void gather_affine(struct rows dst, const struct texture *src,
                          const struct affine_steps *steps, int width, int height) {
    const int32_t stride = (int32_t)src->stride;
    const struct affine_steps own = *steps;
    const vector32 lanes_u = (vector32)lane_numbers() * (uint32_t)own.across[0];
    const vector32 lanes_v = (vector32)lane_numbers() * (uint32_t)own.across[1];
    struct gatherer taps;
    taps.ahead = lead_of(own.down[0] >> 16, own.down[1] >> 16, stride);
    for (int y = 0; y < height; y++) {
        for (int left = 0; left < width; left += WARP_BATCH) {
            int total = min_int(width - left, WARP_BATCH);
            vector32 u = lanes_u + affine_step(&own, 0, left, y);
            vector32 v = lanes_v + affine_step(&own, 1, left, y);
            EACH_VECTOR(total, {
                set_place(&taps, x, first_lanes(u >> 16 | (v & 0xffff0000), count), stride);
                u += LANES * (uint32_t)own.across[0];
                v += LANES * (uint32_t)own.across[1];
            });
            gather_batch(row_at(dst, y) + (ptrdiff_t)left * 4, &taps, src, total);
        }
    }
}

#endif
