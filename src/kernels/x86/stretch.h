/* Scaling up, as blurs are. Several rows lie between the same two rows of texels, so each column of
 * them is drawn from registers; and neighbouring pixels lie so close that one load serves them all.
 *
 * The including header has these primitives:
 *   NEAR_TEXELS    the size of a window, which serves as many lanes
 *   near_minimum   the least of the lanes that share a window, in each of them
 *   load_near      the windows at the byte offsets of the first lane and of the middle one
 *   pick_near      bytes from those */
#ifndef PEL_KERNELS_X86_STRETCH_H
#define PEL_KERNELS_X86_STRETCH_H

#include "kernels/vector/resample.h"

enum {
    /* Vectors that are drawn at once. */
    STRETCH_VECTORS = 2,
    /* A strip has a vector more at each end, since it stores no part of one. */
    STRETCH_GROUPS = STRIP_GROUPS + 2 * STRETCH_VECTORS,
    STRETCH_ROWS = 8
};

/* LANES pixels of each row. */
struct stretch_group {
    struct wide picks, weights;
    struct wide upper; /* the last row of texels that was stretched, negated */
};

struct stretch_strip {
    struct stretch_group groups[STRETCH_GROUPS];
    struct {
        int32_t to, from[2];
    } offsets[STRETCH_GROUPS];
    int count;
};

/* Returns false if the pixels from column x do not fit their windows. */
INLINE bool add_group(struct stretch_strip *strip, const int32_t *xs, int x, int32_t texels) {
    const vector_int positions = (vector_int)load_vector(xs + x);
    const vector_int lefts = min_ints(positions >> POSITION_BITS, splat_int(texels - 2));
    const vector_int starts = min_ints(near_minimum(lefts), splat_int(texels - NEAR_TEXELS));
    const vector32 bytes = four_times((lefts - starts) << 2) + 0x03020100;
    struct stretch_group *group = &strip->groups[strip->count];
    group->picks = interleave_bytes(bytes, bytes + 0x04040404);
    group->weights = across_weights(positions - (lefts << POSITION_BITS));
    strip->offsets[strip->count].to = x * 4;
    strip->offsets[strip->count].from[0] = starts[0] * 4;
    strip->offsets[strip->count++].from[1] = starts[LANES / 2] * 4;
    return !any_above(lefts - starts, NEAR_TEXELS - 2);
}

/* Groups overlap at the ends, so that all the stores between are aligned if the stride allows. */
INLINE bool stretch_strip_init(struct stretch_strip *strip, const uint8_t *dst, const int32_t *xs,
                               int width, int32_t texels) {
    const int head = pixels_to_align(dst, width);
    strip->count = 0;
    for (int x = head ? head - LANES : 0; x < width || strip->count % STRETCH_VECTORS; x += LANES) {
        if (!add_group(strip, xs, clamp_int(x, 0, width - LANES), texels)) {
            return false;
        }
    }
    return true;
}

INLINE struct wide stretched(const struct stretch_strip *strip, int group, const uint8_t *texels) {
    const struct stretch_group *taps = &strip->groups[group];
    const vector32 near = load_near(texels, strip->offsets[group].from);
    return weigh_pairs(
        (struct wide){pick_near(near, taps->picks.first), pick_near(near, taps->picks.second)},
        taps->weights);
}

/* As blend_down, but with the rounding in `base`, which leaves the multipliers half the work. */
INLINE vector32 blend_from(struct wide base, struct wide rise, vector16 weight) {
    return narrow((base.first + multiply_q15(rise.first, weight)) >> POSITION_BITS,
                  (base.second + multiply_q15(rise.second, weight)) >> POSITION_BITS);
}

/* Draws rows between the strip's upper row and `lower`, which with `advance` takes its place. */
INLINE void stretch_rows(struct rows dst, struct stretch_strip *strip, const uint8_t *lower,
                         const int32_t *ys, int rows, bool advance, uint32_t alpha) {
    vector16 weights[STRETCH_ROWS];
    for (int y = 0; y < rows; y++) {
        weights[y] = lower_weight(ys[y]);
    }
    const uintptr_t ahead = (uintptr_t)(rows * dst.stride);
    for (int first = 0, count = strip->count; first < count; first += STRETCH_VECTORS) {
        struct wide base[STRETCH_VECTORS], rise[STRETCH_VECTORS];
        ptrdiff_t to[STRETCH_VECTORS];
#pragma GCC unroll 2
        for (int i = 0; i < STRETCH_VECTORS; i++) {
            struct wide *upper = &strip->groups[first + i].upper;
            const struct wide below = stretched(strip, first + i, lower);
            base[i] =
                (struct wide){POSITION_ONE / 2 - upper->first, POSITION_ONE / 2 - upper->second};
            rise[i] = (struct wide){below.first - upper->first, below.second - upper->second};
            if (advance) {
                upper->first = below.first;
                upper->second = below.second;
            }
            to[i] = strip->offsets[first + i].to;
        }
        uint8_t *row = dst.data;
#pragma GCC unroll 4
        for (int y = 0; y < rows; y++, row += dst.stride) {
#pragma GCC unroll 2
            for (int i = 0; i < STRETCH_VECTORS; i++) {
                if (i * VECTOR_BYTES % CACHE_LINE == 0) {
                    prefetch(row + to[i], ahead);
                }
                store_vector(row + to[i], blend_from(base[i], rise[i], weights[y]) | alpha);
            }
        }
    }
}

static void stretch_some_rows(struct rows dst, struct stretch_strip *strip, const uint8_t *lower,
                              const int32_t *ys, int rows, bool advance, uint32_t alpha) {
    if (alpha) {
        stretch_rows(dst, strip, lower, ys, rows, advance, alpha);
    } else if (rows == 2 && advance) {
        stretch_rows(dst, strip, lower, ys, 2, true, 0);
    } else if (rows == 4 && advance) {
        stretch_rows(dst, strip, lower, ys, 4, true, 0);
    } else if (rows == 8) {
        stretch_rows(dst, strip, lower, ys, 8, advance, 0);
    } else {
        stretch_rows(dst, strip, lower, ys, rows, advance, 0);
    }
}

/* Returns false, and draws nothing, if the columns are too far apart. */
static __attribute__((noinline)) bool stretch_strip(struct rows dst, const struct texture *src,
                                                    const int32_t *xs, const int32_t *ys, int width,
                                                    int height) {
    struct stretch_strip strip;
    if (!stretch_strip_init(&strip, dst.data, xs, width, src->width)) {
        return false;
    }
    int32_t held = -1;
    for (int y = 0, rows = 0; y < height; y += rows) {
        const int32_t top = ys[y] >> POSITION_BITS;
        for (int group = 0; top != held && group < strip.count; group++) {
            strip.groups[group].upper = stretched(&strip, group, src->data + top * src->stride);
        }
        /* A row of texels that has no weight may be past the texture, or not yet written. */
        int32_t fractions = 0;
        for (rows = 0;
             rows < min_int(height - y, STRETCH_ROWS) && ys[y + rows] >> POSITION_BITS == top;
             rows++) {
            fractions |= ys[y + rows] & (POSITION_ONE - 1);
        }
        const int32_t bottom = top + (fractions != 0);
        const bool advance = y + rows == height || ys[y + rows] >> POSITION_BITS != top;
        stretch_some_rows(rows_from(dst, 0, y), &strip, src->data + bottom * src->stride, ys + y,
                          rows, advance, src->alpha);
        held = advance ? bottom : top;
    }
    return true;
}

/* Whether rows go down through the texture, and on average two or more to a row of it. */
INLINE bool stretches_down(const int32_t *ys, int height) {
    const int32_t span = ys[height - 1] - ys[0];
    return height >= 4 && span >= 0 && span <= height * (POSITION_ONE / 2);
}

static void resample_or_stretch(struct rows dst, const struct texture *src, const int32_t *xs,
                                const int32_t *ys, int width, int height) {
    if (width < LANES || src->width < NEAR_TEXELS || !stretches_down(ys, height)) {
        resample(dst, src, xs, ys, width, height);
        return;
    }
    const int most = width > STRIP_WIDTH ? (width / 2 + 2 * LANES - 1) & -(2 * LANES) : width;
    for (int x = 0; x < width; x += most) {
        const int count = min_int(width - x, most);
        if (!stretch_strip(rows_from(dst, x, 0), src, xs + x, ys, count, height)) {
            resample(rows_from(dst, x, 0), src, xs + x, ys, count, height);
        }
    }
}

#endif
