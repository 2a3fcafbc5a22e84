/* A short way to scale up by 2, 4 or 8, which is the last step of most blurs.
 *
 * The general scaler needs a rounding multiplication for each row, and engines for x86 spend four
 * instructions on WebAssembly's. Here every position is a whole number of sixteenths, so a bilinear
 * sum fits 16 bits exactly, and grows by one addition from each row to the next. */
#ifndef PEL_KERNELS_WASM_ENLARGE_H
#define PEL_KERNELS_WASM_ENLARGE_H

#include "kernels/vector/resample.h"

enum {
    SIXTEENTH_BITS = POSITION_BITS - 4,
    /* Added to a sum in 1/256 level, this makes its high byte what the scalar kernel's two
     * roundings give. */
    ENLARGE_ROUNDING = 129
};

struct enlarging {
    struct taps taps[STRIP_GROUPS];
    struct wide upper[STRIP_GROUPS]; /* a source row, stretched, in 1/16 level */
    int width;
};

/* Output rows that lie at even steps between the same two source rows. */
struct row_run {
    int rows;
    int32_t first, step; /* in sixteenths of the way down */
};

static bool are_sixteenths(const int32_t *positions, int total) {
    vector32 bits = splat32(0);
    EACH_VECTOR(total, bits |= load_pixels(positions, x, count));
    return !any_set(bits & ((1 << SIXTEENTH_BITS) - 1));
}

static struct row_run run_at(const int32_t *ys, int most) {
    const int32_t step = most > 1 ? ys[1] - ys[0] : 0;
    int rows = 1;
    while (rows < most && ys[rows] - ys[rows - 1] == step && (ys[rows] ^ ys[0]) < POSITION_ONE) {
        rows++;
    }
    return (struct row_run){rows, (ys[0] & (POSITION_ONE - 1)) >> SIXTEENTH_BITS,
                            step >> SIXTEENTH_BITS};
}

/* Leaves the lower source row in place of the upper, ready for the next run. */
INLINE void enlarge_rows(struct enlarging *strip, struct rows dst, const uint8_t *lower_texels,
                         struct row_run run, uint32_t alpha) {
    const vector16 first = splat16(run.first), step = splat16(run.step);
    /* Constants would be built again in each turn of the loop. */
    const volatile uint32_t constants[] = {ENLARGE_ROUNDING * 0x10001, 0xff00ff00};
    const vector16 rounding = (vector16)splat32(constants[0]);
    const vector16 high = (vector16)splat32(constants[1]);
    struct wide *kept = strip->upper;
    const struct taps *taps = strip->taps;
    EACH_VECTOR(strip->width, {
        const struct wide upper = *kept, lower = across(taps++, lower_texels);
        *kept++ = lower;
        const struct wide slope = {lower.first - upper.first, lower.second - upper.second};
        const struct wide rise = {slope.first * step, slope.second * step};
        struct wide sum = {(upper.first << 4) + slope.first * first + rounding,
                           (upper.second << 4) + slope.second * first + rounding};
        uint8_t *to = dst.data + x * 4;
        for (int y = 0; y < run.rows; y++, to += dst.stride) {
            store_pixels(to, 0, count, (vector32)(sum.first >> 8 | (sum.second & high)) | alpha);
            sum = (struct wide){sum.first + rise.first, sum.second + rise.second};
        }
    });
}

static void enlarge_run(struct enlarging *strip, struct rows dst, const uint8_t *lower_texels,
                        struct row_run run, uint32_t alpha) {
    /* The usual lengths of a run get loops of their own, which are unrolled. */
    if (run.rows == 8) {
        enlarge_rows(strip, dst, lower_texels, (struct row_run){8, run.first, run.step}, alpha);
    } else if (run.rows == 4) {
        enlarge_rows(strip, dst, lower_texels, (struct row_run){4, run.first, run.step}, alpha);
    } else if (run.rows == 2) {
        enlarge_rows(strip, dst, lower_texels, (struct row_run){2, run.first, run.step}, alpha);
    } else {
        enlarge_rows(strip, dst, lower_texels, run, alpha);
    }
}

static void enlarge_strip(struct rows dst, const struct texture *src, const int32_t *xs,
                          const int32_t *ys, int width, int height) {
    struct enlarging strip;
    strip.width = width;
    EACH_VECTOR(width, {
        struct taps *taps = &strip.taps[x / LANES];
        prepare_group(taps, xs + x, count, src->width);
        /* The general scaler's weights are negated, and in 1/128. */
        taps->weights = (struct wide){-taps->weights.first >> SIXTEENTH_BITS,
                                      -taps->weights.second >> SIXTEENTH_BITS};
    });
    int32_t held = -1;
    for (int y = 0; y < height;) {
        const struct row_run run = run_at(ys + y, height - y);
        const int32_t top = ys[y] >> POSITION_BITS;
        for (int group = 0; held != top && group * LANES < width; group++) {
            strip.upper[group] = across(&strip.taps[group], src->data + top * src->stride);
        }
        held = min_int(top + 1, src->height - 1);
        enlarge_run(&strip, rows_from(dst, 0, y), src->data + held * src->stride, run, src->alpha);
        y += run.rows;
    }
}

static void resample_or_enlarge(struct rows dst, const struct texture *src, const int32_t *xs,
                                const int32_t *ys, int width, int height) {
    const bool grows = height > 1 && ys[height - 1] - ys[0] <= (height - 1) * (POSITION_ONE / 2);
    if (!grows || src->width < WINDOW_TEXELS || !are_sixteenths(ys, height) ||
        !are_sixteenths(xs, width)) {
        resample(dst, src, xs, ys, width, height);
        return;
    }
    for (int x = 0; x < width; x += STRIP_WIDTH) {
        enlarge_strip(rows_from(dst, x, 0), src, xs + x, ys, min_int(width - x, STRIP_WIDTH),
                      height);
    }
}

#endif
