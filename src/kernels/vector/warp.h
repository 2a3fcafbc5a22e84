/* Sampling at a displacement of each pixel's own. Taps are worked out for a batch before any is
 * used, so that the gathers read them from memory and not from vector registers, which is slower.
 */
#ifndef PEL_KERNELS_VECTOR_WARP_H
#define PEL_KERNELS_VECTOR_WARP_H

#include "kernels/vector/glass.h"
#include "kernels/vector/resample.h"

enum {
    WARP_BATCH = IS_MICROCONTROLLER ? 64 : 256,
    /* Rows are short, so prefetches go this many ahead. */
    WARP_LEAD = 8,
    FRINGE_VECTORS = WARP_BATCH / LANES / 2
};

/* The constants of one axis. */
struct warp_way {
    vector_int far_edge, start, last, last_pair;
    int32_t level;
};

struct warper {
    struct warp_way x, y;
    vector_int strides;
    vector16 last_pairs; /* of both axes */
    int32_t starts[2];   /* the places of the first texel */
    vector32 alpha;
    const uint8_t *upper, *lower; /* the texture's first two rows */
    /* Rows are packed, so that no gather is wasted on their ends. */
    int32_t offsets[WARP_BATCH + 2 * LANES];
    int32_t fractions[WARP_BATCH + 2 * LANES]; /* across in the low half, and down in the high */
};

INLINE struct warp_way way_of(const struct warp_axis *axis, int32_t texels) {
    return (struct warp_way){splat_int(2 * axis->extent),
                             splat_int(POSITION_ONE / 2 + axis->origin), splat_int(axis->last),
                             splat_int(max_int(texels - 2, 0)), axis->level};
}

/* The place of the centre of the texture's first texel. */
INLINE int32_t first_texel_place(const struct warp_axis *axis) {
    return (axis->origin + POSITION_ONE / 2) * (1 << axis->level);
}

INLINE vector_int warp_positions(const struct warp_way *way, vector_int places) {
    places = max_ints(places, -places);
    places = min_ints(places, way->far_edge - places);
    return min_ints(max_ints((places >> way->level) - way->start, splat_int(0)), way->last);
}

/* A plain warp does both axes at once, in the halves of each lane. */
INLINE void set_plain_taps(struct warper *warper, int index, vector_int xs, int32_t y,
                           vector32 shifts) {
    const int gain = POSITION_BITS - SHIFT_BITS;
    vector16 places =
        (vector16)shifts + (vector16)(((vector32)(xs - warper->starts[0]) >> gain & 0xffff) |
                                      (uint32_t)(y - warper->starts[1]) >> gain << 16);
    int32_t fraction_bits = SHIFT_BITS + warper->x.level;
    vector_int texels = (vector_int)min_shorts(places >> fraction_bits, warper->last_pairs);
    store_vector(warper->offsets + index,
                 (vector32)((texels >> 16) * warper->strides + (texels & 0xffff) * 4));
    store_vector(warper->fractions + index,
                 (vector32)(places << (16 - fraction_bits) >> (16 - POSITION_BITS)));
}

/* Stores the taps of LANES pixels from `index` on. */
INLINE void set_taps(struct warper *warper, int index, vector_int xs, int32_t y, vector32 shifts,
                     bool plain) {
    if (plain) {
        set_plain_taps(warper, index, xs, y, shifts);
        return;
    }
    const int gain = POSITION_BITS - SHIFT_BITS;
    xs = warp_positions(&warper->x, xs + ((vector_int)(shifts << 16) >> (16 - gain)));
    vector_int ys =
        warp_positions(&warper->y, y + ((vector_int)(shifts & 0xffff0000) >> (16 - gain)));
    vector_int lefts = min_ints(xs >> POSITION_BITS, warper->x.last_pair);
    vector_int tops = min_ints(ys >> POSITION_BITS, warper->y.last_pair);
    store_vector(warper->offsets + index, (vector32)(tops * warper->strides + lefts * 4));
    store_vector(warper->fractions + index, (vector32)((xs - (lefts << POSITION_BITS)) |
                                                       (ys - (tops << POSITION_BITS)) << 16));
}

INLINE vector32 warp_pixels(const struct warper *warper, ptrdiff_t index) {
    vector_int fractions = (vector_int)load_vector(warper->fractions + index);
    struct wide weights = across_weights(fractions & 0xffff);
    const int32_t *offsets = warper->offsets + index;
    return warper->alpha | blend_down(across_gathered(warper->upper, offsets, weights),
                                      across_gathered(warper->lower, offsets, weights),
                                      down_weights(fractions >> 16));
}

/* The lanes from `end` on are not wanted. They repeat the tap at `first`, since any other texel may
 * be one that another thread is writing. */
INLINE void pad_taps(struct warper *warper, int first, int end) {
    store_vector(warper->offsets + end, splat32((uint32_t)warper->offsets[first]));
}

static __attribute__((noinline)) void gather_taps(uint32_t *restrict dst,
                                                  struct warper *restrict warper, int total) {
    if (total == 0) {
        return;
    }
    pad_taps(warper, 0, total);
    store_vector(warper->fractions + total, splat32(0));
    EACH_VECTOR(total, store_pixels(dst, x, count, warp_pixels(warper, x)));
}

/* A vector's worth of a row in which red or blue strays from green. */
struct fringe {
    int32_t x, y, count;
};

static __attribute__((noinline)) void add_fringes(uint32_t *dst, struct warper *restrict warper,
                                                  const struct warp *map, ptrdiff_t width,
                                                  const struct fringe *fringes, int total) {
    for (int i = 0; i < total; i++) {
        struct fringe at = fringes[i];
        vector_int xs = (vector_int)load_pixels(map->xs, at.x, at.count);
        set_taps(warper, 2 * i * LANES, xs, map->ys[at.y],
                 load_pixels(row_at(map->red, at.y), at.x, at.count), map->plain);
        pad_taps(warper, 2 * i * LANES, 2 * i * LANES + at.count);
        set_taps(warper, (2 * i + 1) * LANES, xs, map->ys[at.y],
                 load_pixels(row_at(map->blue, at.y), at.x, at.count), map->plain);
        pad_taps(warper, (2 * i + 1) * LANES, (2 * i + 1) * LANES + at.count);
    }
    uint32_t samples[WARP_BATCH];
    gather_taps(samples, warper, 2 * total * LANES);
    for (int i = 0; i < total; i++) {
        struct fringe at = fringes[i];
        ptrdiff_t x = at.y * width + at.x;
        store_pixels(dst, x, at.count,
                     merged(load_pixels(dst, x, at.count),
                            load_pixels(samples, 2 * i * LANES, LANES),
                            load_pixels(samples, (2 * i + 1) * LANES, LANES)));
    }
}

INLINE bool strays(const struct warp *map, int y, ptrdiff_t x, int count) {
    vector32 green = load_pixels(row_at(map->shifts, y), x, count);
    return any_set((load_pixels(row_at(map->red, y), x, count) ^ green) |
                   (load_pixels(row_at(map->blue, y), x, count) ^ green));
}

/* Most of a band has no fringe, so the vectors that have are listed, without a branch. */
static void warp_fringe(uint32_t *dst, struct warper *warper, const struct warp *map, int width,
                        int height) {
    struct fringe fringes[FRINGE_VECTORS];
    int total = 0;
    for (int y = 0; y < height; y++) {
        EACH_VECTOR(width, {
            fringes[total] = (struct fringe){(int32_t)x, y, count};
            total += strays(map, y, x, count);
            if (total == FRINGE_VECTORS) {
                add_fringes(dst, warper, map, width, fringes, total);
                total = 0;
            }
        });
    }
    add_fringes(dst, warper, map, width, fringes, total);
}

static void warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                 int height) {
    if (src->width < 2) {
        pel_scalar_warp(dst, src, map, width, height);
        return;
    }
    struct warper warper;
    warper.x = way_of(&map->x, src->width);
    warper.y = way_of(&map->y, src->height);
    warper.strides = splat_int((int32_t)src->stride);
    warper.last_pairs = splat_halves(warper.x.last_pair[0], warper.y.last_pair[0]);
    warper.starts[0] = first_texel_place(&map->x);
    warper.starts[1] = first_texel_place(&map->y);
    warper.alpha = splat32(src->alpha);
    warper.upper = src->data;
    warper.lower = src->data + (src->height > 1 ? src->stride : 0);
    const struct warp own = *map;
    uint32_t *next = dst;
    int taps = 0;
    for (int y = 0; y < height; y++) {
        EACH_VECTOR(width, {
            prefetch(own.shifts.data, (uintptr_t)((y + WARP_LEAD) * own.shifts.stride + x * 4));
            prefetch(own.red.data, (uintptr_t)(y * own.red.stride + x * 4));
            prefetch(own.blue.data, (uintptr_t)(y * own.blue.stride + x * 4));
            set_taps(&warper, taps, (vector_int)load_pixels(own.xs, x, count), own.ys[y],
                     load_pixels(row_at(own.shifts, y), x, count), own.plain);
            taps += count;
            if (taps >= WARP_BATCH) {
                gather_taps(next, &warper, taps);
                next += taps;
                taps = 0;
            }
        });
    }
    gather_taps(next, &warper, taps);
    if (own.red.data) {
        warp_fringe(dst, &warper, &own, width, height);
    }
}

#endif
