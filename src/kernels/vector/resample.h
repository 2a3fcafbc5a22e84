/* Scaling. A source row is stretched across once, and kept while output rows blend it down. */
#ifndef PEL_KERNELS_VECTOR_RESAMPLE_H
#define PEL_KERNELS_VECTOR_RESAMPLE_H

#include "kernels/scalar/scalar.h"
#include "kernels/vector/pixels.h"

enum {
    RAMP_SHIFT = RAMP_BITS - POSITION_BITS,
    RAMP_FRACTION = (1 << RAMP_SHIFT) - 1,
    /* The lanes of a ramp lie within this of the first, or it is left to the scalar kernel. */
    RAMP_REACH = 1 << 29,
    /* Wider blocks are cut into strips, whose tables stay in the first-level cache. */
    STRIP_WIDTH = IS_MICROCONTROLLER ? 64 : RESAMPLE_MAX_WIDTH / 2,
    NEAREST_STRIP_WIDTH = IS_MICROCONTROLLER ? 256 : RESAMPLE_MAX_WIDTH,
    STRIP_GROUPS = STRIP_WIDTH / LANES,
    /* Cards take source rows faster than they make output rows. */
    SOURCE_LEAD = ROW_LEAD + 1,
    MOST_SHARING = 4
};

INLINE vector32 ramp_from(int64_t first, vector_int wholes, vector_int fractions, int32_t last) {
    int64_t whole = first >> RAMP_SHIFT;
    whole = whole < -RAMP_REACH ? -RAMP_REACH : whole;
    whole = whole > last ? last : whole;
    vector_int carries = (fractions + (int32_t)(first & RAMP_FRACTION)) >> RAMP_SHIFT;
    return (vector32)clamp_ints(wholes + carries + (int32_t)whole, 0, last);
}

static void ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep, int total) {
    /* Most ramps fit 32 bits with their fractions. */
    if (start >= INT32_MIN && step <= INT32_MAX && start + total * step <= INT32_MAX) {
        vector32 places = (vector32)lane_numbers() * (uint32_t)step + (uint32_t)start;
        EACH_VECTOR(total, {
            vector_int clamped = clamp_ints((vector_int)places >> RAMP_SHIFT, 0, last);
            store_pixels(out, x, count, (vector32)clamped & (uint32_t)keep);
            places += (uint32_t)step * LANES;
        });
        return;
    }
    if (step >> RAMP_SHIFT >= RAMP_REACH / LANES) {
        pel_scalar_ramp(out, start, step, last, keep, total);
        return;
    }
    vector_int wholes = lane_numbers() * (int32_t)(step >> RAMP_SHIFT);
    vector_int fractions = lane_numbers() * (int32_t)(step & RAMP_FRACTION);
    EACH_VECTOR(
        total, store_pixels(out, x, count,
                            ramp_from(start + x * step, wholes, fractions, last) & (uint32_t)keep));
}

/* If the blends across are negated, the two subtractions undo that. */
INLINE vector16 down_channels(vector16 upper, vector16 lower, vector16 weight) {
    return BLENDS_NEGATED ? multiply_q15(lower - upper, weight) - upper
                          : multiply_q15(upper - lower, weight) + upper;
}

/* The weights are those of the lower row, in 1/32768, negated. */
INLINE vector32 blend_down(struct wide upper, struct wide lower, struct wide weights) {
    return round_to_pixels(
        (struct wide){down_channels(upper.first, lower.first, weights.first),
                      down_channels(upper.second, lower.second, weights.second)});
}

struct strip {
    struct taps taps[STRIP_GROUPS];
    /* Source row y, stretched, is kept in slot y % 2. */
    struct wide stretched[2][STRIP_GROUPS];
    /* Copies of rows that are narrower than a window. */
    uint32_t padded[2][WINDOW_TEXELS + LANES];
    int32_t held[2];
};

INLINE void prepare_group(struct taps *taps, const int32_t *xs, int count, int32_t texels) {
    vector_int positions = (vector_int)load_pixels(xs, 0, count);
    if (count < LANES) {
        /* Spare lanes repeat the last, so that they fit its window. */
        positions |= (lane_numbers() >= count) & xs[count - 1];
    }
    vector_int lefts = min_ints(positions >> POSITION_BITS, splat_int(texels - 2));
    taps_init(taps, lefts, positions - (lefts << POSITION_BITS), texels);
}

/* One of the two source rows of an output row. */
struct source_row {
    struct wide *stretched;
    const uint8_t *texels; /* NULL if they are stretched already */
};

INLINE struct source_row claim_row(struct strip *strip, const struct texture *src, int32_t y) {
    struct source_row row = {.stretched = strip->stretched[y & 1]};
    if (strip->held[y & 1] == y) {
        return row;
    }
    strip->held[y & 1] = y;
    row.texels = src->data + y * src->stride;
    if (src->width < WINDOW_TEXELS) {
        uint32_t *padded = strip->padded[y & 1];
        EACH_VECTOR(src->width, store_vector(padded + x, load_pixels(row.texels, x, count)));
        row.texels = (const uint8_t *)padded;
    }
    return row;
}

struct output_row {
    vector16 weight;
    uint8_t *pixels;
    ptrdiff_t stride, source_stride;
    const struct taps *taps;
    struct source_row upper, lower;
    uint32_t alpha;
    int width;
};

INLINE struct wide stretch_afresh(struct source_row source, const struct taps *taps, size_t group) {
    struct wide channels = across(taps + group, source.texels);
    source.stretched[group].first = channels.first;
    source.stretched[group].second = channels.second;
    return channels;
}

INLINE struct wide stretch(struct source_row source, bool fresh, const struct output_row *row,
                           size_t group) {
    if (!fresh) {
        return source.stretched[group];
    }
    /* A group of pixels reads up to two vectors of texels. */
    for (int line = 0; line < 2 * VECTOR_BYTES; line += CACHE_LINE) {
        prefetch(source.texels, (uintptr_t)(SOURCE_LEAD * row->source_stride + line +
                                            row->taps[group].offsets[0]));
    }
    return stretch_afresh(source, row->taps, group);
}

INLINE vector32 resample_group(struct output_row row, size_t group, bool fresh_upper,
                               bool fresh_lower) {
    prefetch_below(row.pixels + group * VECTOR_BYTES, row.stride);
    struct wide upper = stretch(row.upper, fresh_upper, &row, group);
    struct wide lower = stretch(row.lower, fresh_lower, &row, group);
    return blend_down(upper, lower, (struct wide){row.weight, row.weight}) | row.alpha;
}

INLINE void resample_row(struct output_row row, bool fresh_upper, bool fresh_lower) {
    size_t group = 0;
    EACH_VECTOR(row.width, store_pixels(row.pixels, x, count,
                                        resample_group(row, group++, fresh_upper, fresh_lower)));
}

INLINE vector16 lower_weight(int32_t position) {
    return splat16(-((position & (POSITION_ONE - 1)) << (15 - POSITION_BITS)));
}

/* Output rows between the same stretched rows, which they load and subtract only once. Such a
 * source is too small beside the result to be worth prefetching. */
INLINE void resample_rows(struct output_row row, const int32_t *ys, int rows, bool fresh_lower,
                          uint32_t alpha) {
    vector16 weights[MOST_SHARING];
    for (int y = 0; y < rows; y++) {
        weights[y] = lower_weight(ys[y]);
    }
    size_t group = 0;
    EACH_VECTOR(row.width, {
        struct wide upper = row.upper.stretched[group];
        struct wide lower =
            fresh_lower ? stretch_afresh(row.lower, row.taps, group) : row.lower.stretched[group];
        group++;
        for (int y = 0; y < rows; y++) {
            uint8_t *pixels = row.pixels + y * row.stride;
            prefetch(pixels + x * 4, (uintptr_t)(rows * row.stride));
            store_pixels(pixels, x, count,
                         blend_down(upper, lower, (struct wide){weights[y], weights[y]}) | alpha);
        }
    });
}

/* Draws as many of the next `most` rows as share their source rows, and returns their count. */
static int resample_sharing(const struct output_row *row, const int32_t *ys, int most) {
    int rows = 1;
    while (rows < min_int(most, MOST_SHARING) && (ys[rows] ^ ys[0]) < POSITION_ONE) {
        rows++;
    }
    /* Blurs and shadows, which are stretched furthest, have an alpha of their own. */
    if (rows == MOST_SHARING && row->alpha == 0) {
        row->lower.texels ? resample_rows(*row, ys, MOST_SHARING, true, 0)
                          : resample_rows(*row, ys, MOST_SHARING, false, 0);
        return rows;
    }
    row->lower.texels ? resample_rows(*row, ys, 2, true, row->alpha)
                      : resample_rows(*row, ys, 2, false, row->alpha);
    return 2;
}

static void resample_strip(struct rows dst, const struct texture *src, const int32_t *xs,
                           const int32_t *ys, int width, int height) {
    struct strip strip;
    strip.held[0] = strip.held[1] = -1;
    if (src->width < WINDOW_TEXELS) {
        memset(strip.padded, 0, sizeof strip.padded);
    }
    int32_t texels = max_int(src->width, WINDOW_TEXELS);
    EACH_VECTOR(width, prepare_group(&strip.taps[x / LANES], xs + x, count, texels));
    for (int y = 0; y < height; y++) {
        int32_t top = ys[y] >> POSITION_BITS;
        int32_t bottom = shift_up(ys[y], POSITION_BITS);
        struct output_row row = {
            .weight = lower_weight(ys[y]),
            .pixels = row_at(dst, y),
            .stride = dst.stride,
            .source_stride = src->stride,
            .taps = strip.taps,
            .alpha = src->alpha,
            .width = width,
        };
        row.upper = claim_row(&strip, src, top);
        row.lower = claim_row(&strip, src, bottom);
        if (row.upper.texels && row.lower.texels) {
            resample_row(row, true, true);
        } else if (row.upper.texels) {
            resample_row(row, true, false);
        } else if (bottom > top && y + 1 < height && (ys[y + 1] ^ ys[y]) < POSITION_ONE) {
            y += resample_sharing(&row, ys + y, height - y) - 1;
        } else if (row.lower.texels) {
            resample_row(row, false, true);
        } else {
            resample_row(row, false, false);
        }
    }
}

static void resample(struct rows dst, const struct texture *src, const int32_t *xs,
                     const int32_t *ys, int width, int height) {
    for (int x = 0; x < width; x += STRIP_WIDTH) {
        resample_strip(rows_from(dst, x, 0), src, xs + x, ys, min_int(width - x, STRIP_WIDTH),
                       height);
    }
}

INLINE vector32 gather_pixels(const uint8_t *row, const uint8_t *ahead, const int32_t *offsets) {
    prefetch(ahead, (uintptr_t)offsets[0]);
    vector32 pixels = {0};
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        pixels[lane] = pixel_load(row + offsets[lane], 0);
    }
    return pixels;
}

INLINE void nearest_strip(struct rows dst, const struct texture *src, const int32_t *xs,
                          const int32_t *ys, int width, int height) {
    int32_t offsets[NEAREST_STRIP_WIDTH];
    EACH_VECTOR(width, store_vector(offsets + x, (load_pixels(xs, x, count) >> POSITION_BITS) * 4));
    uint32_t alpha = src->alpha;
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = src->data + (ys[y] >> POSITION_BITS) * src->stride;
        const uint8_t *ahead =
            src->data + (ys[min_int(y + ROW_LEAD, height - 1)] >> POSITION_BITS) * src->stride;
        EACH_VECTOR(width,
                    store_pixels(to, x, count, gather_pixels(from, ahead, offsets + x) | alpha));
    }
}

static void resample_nearest(struct rows dst, const struct texture *src, const int32_t *xs,
                             const int32_t *ys, int width, int height) {
    for (int x = 0; x < width; x += NEAREST_STRIP_WIDTH) {
        nearest_strip(rows_from(dst, x, 0), src, xs + x, ys,
                      min_int(width - x, NEAREST_STRIP_WIDTH), height);
    }
}

static void resample_init(struct kernels *kernels) {
    kernels->ramp = ramp;
    kernels->resample = resample;
    kernels->resample_nearest = resample_nearest;
}

#endif
