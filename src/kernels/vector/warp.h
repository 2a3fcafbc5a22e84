/* Sampling at a displacement of each pixel's own. */
#ifndef PEL_KERNELS_VECTOR_WARP_H
#define PEL_KERNELS_VECTOR_WARP_H

#include "kernels/vector/resample.h"

enum {
    /* Offsets are worked out for this many pixels before any is used, so that the gathers read
     * them from memory and not from vector registers, which is slower. */
    WARP_RUN = 128
};

/* Where LANES pixels sample. `lefts` leave room for a texel on their right. */
struct places {
    vector_int lefts, tops;
    vector_int across, down; /* fractions */
};

INLINE vector_int warp_positions(const struct warp_axis *axis, vector_int places) {
    places = max_ints(places, -places);
    places = min_ints(places, 2 * axis->extent - places);
    return clamp_ints((places >> axis->level) - (POSITION_ONE / 2 + axis->origin), 0, axis->last);
}

INLINE struct places warp_places(const struct warp *map, int32_t texels, vector32 xs, int32_t y,
                                 vector32 shifts) {
    const int scale = 1 << (POSITION_BITS - SHIFT_BITS);
    vector_int shifts_x = ((vector_int)(shifts << 16) >> 16) * scale;
    vector_int shifts_y = ((vector_int)shifts >> 16) * scale;
    vector_int columns = warp_positions(&map->x, (vector_int)xs + shifts_x);
    vector_int rows = warp_positions(&map->y, y + shifts_y);
    vector_int lefts = min_ints(columns >> POSITION_BITS, splat_int(texels - 2));
    return (struct places){lefts, rows >> POSITION_BITS, columns - (lefts << POSITION_BITS),
                           rows & (POSITION_ONE - 1)};
}

struct warp_taps {
    vector_int across, down;
    int32_t upper[LANES], lower[LANES]; /* byte offsets */
};

INLINE void warp_taps_init(struct warp_taps *taps, struct places places, int32_t stride) {
    vector_int upper = places.tops * stride + places.lefts * 4;
    store_vector(taps->upper, (vector32)upper);
    store_vector(taps->lower, (vector32)(upper + ((places.down > 0) & stride)));
    taps->across = places.across;
    taps->down = places.down;
}

INLINE struct wide down_weights(vector_int fractions) {
    struct wide weights = for_each_channel(fractions);
    return (struct wide){weights.first << (15 - POSITION_BITS),
                         weights.second << (15 - POSITION_BITS)};
}

INLINE vector32 warp_gathered(const struct warp_taps *taps, const uint8_t *texels) {
    struct wide weights = across_weights(taps->across);
    return blend_down(across_gathered(texels, taps->upper, weights),
                      across_gathered(texels, taps->lower, weights), down_weights(taps->down));
}

/* `map` starts at the run's first pixel. */
INLINE void warp_run(uint32_t *dst, struct texture src, struct warp map, int width) {
    struct warp_taps taps[WARP_RUN / LANES];
    EACH_VECTOR(width, warp_taps_init(&taps[x / LANES],
                                      warp_places(&map, src.width, load_pixels(map.xs, x, count),
                                                  *map.ys, load_pixels(map.shifts, x, count)),
                                      (int32_t)src.stride));
    EACH_VECTOR(width,
                store_pixels(dst, x, count, warp_gathered(&taps[x / LANES], src.data) | src.alpha));
}

static void warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                 int height) {
    if (src->width < 2) {
        pel_scalar_warp(dst, src, map, width, height);
        return;
    }
    struct texture texture = *src;
    struct warp run = *map;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += WARP_RUN) {
            ptrdiff_t first = (ptrdiff_t)y * width + x;
            run.xs = map->xs + x;
            run.ys = map->ys + y;
            run.shifts = map->shifts + first;
            warp_run(dst + first, texture, run, min_int(width - x, WARP_RUN));
        }
    }
}

#endif
