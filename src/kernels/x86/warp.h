/* Plain warps, in whole vectors only: the last of a row goes back over pixels that are done. A tap
 * holds its weights as the bytes that the blends multiply by. */
#ifndef PEL_KERNELS_X86_WARP_H
#define PEL_KERNELS_X86_WARP_H

#include "kernels/vector/warp.h"

enum {
    PLAIN_BATCH = 512,
    PLACE_GAIN = POSITION_BITS - SHIFT_BITS
};

/* The bytes of a weight are those of the left texel and the right, negated, then 0 and that of the
 * lower row, negated. */
struct plain_taps {
    _Alignas(VECTOR_BYTES) int32_t offsets[PLAIN_BATCH];
    uint32_t weights[PLAIN_BATCH];
};

/* Places are in sixteenths of a pixel from the first texel: x in the low half, and y in the high.
 */
struct plain_warp {
    vector16 last_pairs, texel_bytes;
    __m128i fraction_bits, other_bits;
    int32_t starts[2];
};

/* A vector of pixels in which red or blue strays from green. */
struct stray {
    uint16_t x, y;
};

INLINE vector16 column_places(const struct plain_warp *way, const int32_t *xs) {
    return (vector16)((load_vector(xs) - (uint32_t)way->starts[0]) >> PLACE_GAIN & 0xffff);
}

INLINE vector16 row_places(const struct plain_warp *way, int32_t y) {
    return (vector16)splat32((uint32_t)(y - way->starts[1]) >> PLACE_GAIN << 16);
}

INLINE void put_taps(struct plain_taps *taps, ptrdiff_t index, const struct plain_warp *way,
                     vector16 places) {
    const vector16 texels =
        min_shorts((vector16)X86(srl_epi16)((native)places, way->fraction_bits), way->last_pairs);
    const vector16 fractions =
        (vector16)X86(sll_epi16)((native)places, way->other_bits) >> (16 - POSITION_BITS);
    store_vector(taps->offsets + index,
                 (vector32)X86(madd_epi16)((native)texels, (native)way->texel_bytes));
    store_vector(taps->weights + index,
                 (vector32)(fractions * splat_halves(-255, -256) + splat_halves(POSITION_ONE, 0)));
}

INLINE vector32 tapped(const struct plain_taps *taps, ptrdiff_t index, const uint8_t *upper,
                       const uint8_t *lower) {
    const vector32 weights = load_once(taps->weights + index);
    const struct wide across = {
        (vector16)SHUFFLE_BYTES(weights, 0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5),
        (vector16)SHUFFLE_BYTES(weights, 8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13)};
    const struct wide down = {
        (vector16)SHUFFLE_BYTES(weights, 2, 3, 2, 3, 2, 3, 2, 3, 6, 7, 6, 7, 6, 7, 6, 7),
        (vector16)SHUFFLE_BYTES(weights, 10, 11, 10, 11, 10, 11, 10, 11, 14, 15, 14, 15, 14, 15, 14,
                                15)};
    return blend_down(across_gathered(upper, taps->offsets + index, across),
                      across_gathered(lower, taps->offsets + index, across), down);
}

static __attribute__((noinline)) void gather_plain(uint32_t *restrict dst,
                                                   const struct plain_taps *restrict taps,
                                                   const struct texture *src, ptrdiff_t total) {
    const uint8_t *upper = src->data;
    const uint8_t *lower = upper + src->stride;
    const vector32 alpha = splat32(src->alpha);
    const ptrdiff_t last = total - LANES;
    for (ptrdiff_t x = 0; x < last; x += LANES) {
        store_vector(dst + x, tapped(taps, x, upper, lower) | alpha);
    }
    store_vector(dst + last, tapped(taps, last, upper, lower) | alpha);
}

static __attribute__((noinline)) void
gather_strays(uint32_t *restrict dst, struct plain_taps *restrict taps, const struct texture *src,
              const struct warp *map, const struct plain_warp *restrict way, ptrdiff_t width,
              const struct stray *strays, ptrdiff_t total) {
    for (ptrdiff_t i = 0; i < total; i++) {
        const struct stray at = strays[i];
        const vector16 places = column_places(way, map->xs + at.x) + row_places(way, map->ys[at.y]);
        put_taps(taps, 2 * i * LANES, way,
                 places + (vector16)load_pixels(row_at(map->red, at.y), at.x, LANES));
        put_taps(taps, (2 * i + 1) * LANES, way,
                 places + (vector16)load_pixels(row_at(map->blue, at.y), at.x, LANES));
    }
    /* As in the shared kernel, offsets are to come from memory and not from vector registers. */
    __asm__("" : "+m"(*taps));
    const uint8_t *upper = src->data;
    const uint8_t *lower = upper + src->stride;
    for (ptrdiff_t i = 0; i < total; i++) {
        uint32_t *to = dst + strays[i].y * width + strays[i].x;
        store_vector(to, merged(load_vector(to), tapped(taps, 2 * i * LANES, upper, lower),
                                tapped(taps, (2 * i + 1) * LANES, upper, lower)));
    }
}

/* Stores the taps of some rows, and returns how many vectors it has listed in `strays`. */
INLINE ptrdiff_t tap_rows(struct plain_taps *restrict taps, struct stray *restrict strays,
                          const struct warp *restrict map, const struct plain_warp *restrict way,
                          ptrdiff_t width, int top, int rows, bool fringed) {
    const ptrdiff_t last = width - LANES;
    ptrdiff_t listed = 0;
    for (ptrdiff_t next = 0; next < width; next += LANES) {
        const ptrdiff_t x = next < last ? next : last;
        const vector16 columns = column_places(way, map->xs + x);
        const uint8_t *green = row_at(map->shifts, top) + x * 4;
        const uint8_t *red = fringed ? row_at(map->red, top) + x * 4 : NULL;
        const uint8_t *blue = fringed ? row_at(map->blue, top) + x * 4 : NULL;
        ptrdiff_t index = x;
        for (int y = top; y < top + rows; y++, index += width) {
            const vector32 shifts = load_once(green);
            prefetch(green, (uintptr_t)(rows * map->shifts.stride));
            put_taps(taps, index, way, columns + row_places(way, map->ys[y]) + (vector16)shifts);
            green += map->shifts.stride;
            if (fringed) {
                prefetch(red, (uintptr_t)(rows * map->red.stride));
                prefetch(blue, (uintptr_t)(rows * map->blue.stride));
                strays[listed] = (struct stray){(uint16_t)x, (uint16_t)y};
                listed += any_set((load_vector(red) ^ shifts) | (load_vector(blue) ^ shifts));
                red += map->red.stride;
                blue += map->blue.stride;
            }
        }
    }
    return listed;
}

INLINE struct plain_warp plain_warp_of(const struct texture *src, const struct warp *map) {
    const int32_t level = map->x.level;
    return (struct plain_warp){
        .last_pairs = splat_halves(src->width - 2, src->height - 2),
        .texel_bytes = splat_halves(4, (int32_t)src->stride),
        .fraction_bits = _mm_cvtsi32_si128(SHIFT_BITS + level),
        .other_bits = _mm_cvtsi32_si128(16 - SHIFT_BITS - level),
        .starts = {first_texel_place(&map->x), first_texel_place(&map->y)},
    };
}

static void warp_in_whole_vectors(uint32_t *dst, const struct texture *src, const struct warp *map,
                                  int width, int height) {
    if (!map->plain || width < LANES || width > PLAIN_BATCH || height > UINT16_MAX ||
        src->width < 2 || src->height < 2 || src->stride > INT16_MAX) {
        warp(dst, src, map, width, height);
        return;
    }
    const struct plain_warp way = plain_warp_of(src, map);
    const struct warp own = *map;
    struct plain_taps taps;
    /* A row has at most twice as many vectors as its pixels would fill. */
    struct stray strays[2 * PLAIN_BATCH / LANES + 1];
    const ptrdiff_t most_strays = PLAIN_BATCH / LANES / 2;
    const int most_rows = PLAIN_BATCH / width;
    for (int top = 0; top < height; top += most_rows) {
        const int rows = min_int(height - top, most_rows);
        const ptrdiff_t listed = own.red.data
                                     ? tap_rows(&taps, strays, &own, &way, width, top, rows, true)
                                     : tap_rows(&taps, strays, &own, &way, width, top, rows, false);
        gather_plain(dst + (ptrdiff_t)top * width, &taps, src, (ptrdiff_t)rows * width);
        for (ptrdiff_t first = 0; first < listed; first += most_strays) {
            gather_strays(dst, &taps, src, &own, &way, width, strays + first,
                          listed - first < most_strays ? listed - first : most_strays);
        }
    }
}

#endif
