/* Sampling at a displacement of each pixel's own. */
#ifndef PEL_KERNELS_VECTOR_WARP_H
#define PEL_KERNELS_VECTOR_WARP_H

#include "kernels/vector/resample.h"

enum {
    /* Offsets are worked out for this many rows before any is used, so that the gathers read them
     * from memory and not from vector registers, which is slower. */
    WARP_ROWS = 16
};

/* Where LANES pixels find their pairs of texels, and the fractions between them. */
struct warp_taps {
    vector_int across, down;
    int32_t upper[LANES], lower[LANES]; /* byte offsets */
};

INLINE vector_int warp_positions(const struct warp_axis *axis, vector_int places) {
    places = max_ints(places, -places);
    places = min_ints(places, 2 * axis->extent - places);
    return clamp_ints((places >> axis->level) - (POSITION_ONE / 2 + axis->origin), 0, axis->last);
}

INLINE void warp_taps_init(struct warp_taps *taps, const struct texture *src, vector_int xs,
                           vector_int ys) {
    int32_t stride = (int32_t)src->stride;
    vector_int lefts = min_ints(xs >> POSITION_BITS, splat_int(src->width - 2));
    vector_int upper = (ys >> POSITION_BITS) * stride + lefts * 4;
    taps->across = xs - (lefts << POSITION_BITS);
    taps->down = ys & (POSITION_ONE - 1);
    store_vector(taps->upper, (vector32)upper);
    store_vector(taps->lower, (vector32)(upper + ((taps->down > 0) & stride)));
}

INLINE vector32 warp_pixels(const struct warp_taps *taps, const uint8_t *texels) {
    struct wide weights = across_weights(taps->across);
    return blend_down(across_gathered(texels, taps->upper, weights),
                      across_gathered(texels, taps->lower, weights), down_weights(taps->down));
}

/* The `count` columns from x, of a block of at most WARP_ROWS rows. */
INLINE void warp_columns(uint32_t *dst, struct texture src, struct warp map, ptrdiff_t width,
                         int height, ptrdiff_t x, int count) {
    const int scale = 1 << (POSITION_BITS - SHIFT_BITS);
    struct warp_taps taps[WARP_ROWS];
    vector_int xs = (vector_int)load_pixels(map.xs, x, count);
    for (int y = 0; y < height; y++) {
        vector32 shifts = load_pixels(map.shifts, y * width + x, count);
        vector_int shifts_x = ((vector_int)(shifts << 16) >> 16) * scale;
        vector_int shifts_y = ((vector_int)shifts >> 16) * scale;
        warp_taps_init(&taps[y], &src, warp_positions(&map.x, xs + shifts_x),
                       warp_positions(&map.y, map.ys[y] + shifts_y));
    }
    for (int y = 0; y < height; y++) {
        store_pixels(dst, y * width + x, count, warp_pixels(&taps[y], src.data) | src.alpha);
    }
}

static void warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                 int height) {
    if (src->width < 2) {
        pel_scalar_warp(dst, src, map, width, height);
        return;
    }
    struct warp block = *map;
    for (int y = 0; y < height; y += WARP_ROWS) {
        ptrdiff_t first = (ptrdiff_t)y * width;
        int rows = min_int(height - y, WARP_ROWS);
        block.ys = map->ys + y;
        block.shifts = map->shifts + first;
        EACH_VECTOR(width, warp_columns(dst + first, *src, block, width, rows, x, count));
    }
}

#endif
