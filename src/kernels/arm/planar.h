/* Scaling in NEON with the channels apart, so that an opaque picture's alpha costs nothing. Eight
 * pixels pick their texels from one window of sixteen. As in vector/resample.h, a source row is
 * stretched across once, and kept while output rows blend it down. */
#ifndef PEL_KERNELS_ARM_PLANAR_H
#define PEL_KERNELS_ARM_PLANAR_H

#include "kernels/arm/taps.h"
#include "kernels/vector/resample.h"

enum {
    RUN_PIXELS = 8,
    RUN_TEXELS = 16,
    STRIP_RUNS = STRIP_WIDTH / RUN_PIXELS
};

/* Each array is walked from its start, run by run, so that a load can step its own pointer. */
struct planar_strip {
    /* The picks of the left texels and the right, then the weights of both. */
    uint8x16_t taps[2 * STRIP_RUNS];
    /* In bytes: of the window in its row, then of the pixels in theirs. */
    ptrdiff_t offsets[2 * STRIP_RUNS];
    /* Source row y is kept in slot y % 2: each channel that counts, in 1/128 level. */
    int16x8_t stretched[2][4 * STRIP_RUNS];
    int runs;
};

/* On ARMv7, clang would otherwise turn the steps of several pointers into sums with one index. */
#ifdef __aarch64__
#define KEEP_POINTER(pointer) (void)(pointer)
#else
#define KEEP_POINTER(pointer) __asm__("" : "+r"(pointer))
#endif

INLINE uint8x8_t narrow_positions(int32x4_t first, int32x4_t second) {
    return vqmovun_s16(vcombine_s16(vqmovn_s32(first), vqmovn_s32(second)));
}

/* Returns false if the texels of the pixels from x lie too far apart. */
INLINE bool plan_run(struct planar_strip *strip, const int32_t *xs, int x, int32_t texels) {
    int32x4_t first = vld1q_s32(xs + x);
    int32x4_t second = vld1q_s32(xs + x + LANES);
    int32x4_t lesser = vminq_s32(first, second);
    int32x2_t least = vmin_s32(vget_low_s32(lesser), vget_high_s32(lesser));
    int32_t start =
        min_int(vget_lane_s32(vpmin_s32(least, least), 0) >> POSITION_BITS, texels - RUN_TEXELS);
    int32x4_t origin = vdupq_n_s32(start * POSITION_ONE);
    int32x4_t mask = vdupq_n_s32(POSITION_ONE - 1);
    uint8x8_t fractions = narrow_positions(vandq_s32(first, mask), vandq_s32(second, mask));
    uint8x8_t lefts = narrow_positions(vshrq_n_s32(vsubq_s32(first, origin), POSITION_BITS),
                                       vshrq_n_s32(vsubq_s32(second, origin), POSITION_BITS));
    uint8x8_t rights = vqadd_u8(lefts, vmin_u8(fractions, vdup_n_u8(1)));
    int entry = 2 * strip->runs++;
    strip->taps[entry] = vcombine_u8(lefts, rights);
    strip->taps[entry + 1] = vcombine_u8(vsub_u8(vdup_n_u8(POSITION_ONE), fractions), fractions);
    strip->offsets[entry] = (ptrdiff_t)start * 4;
    strip->offsets[entry + 1] = (ptrdiff_t)x * 4;
    return vget_lane_u64(vreinterpret_u64_u8(vcge_u8(rights, vdup_n_u8(RUN_TEXELS))), 0) == 0;
}

INLINE int16x8_t stretch_channel(uint8x16_t window, uint8x16_t picks, uint8x16_t weights) {
#ifdef __aarch64__
    uint8x16_t texels = vqtbl1q_u8(window, picks);
    uint8x8_t left = vget_low_u8(texels);
    uint8x8_t right = vget_high_u8(texels);
#else
    const uint8x8x2_t table = {{vget_low_u8(window), vget_high_u8(window)}};
    uint8x8_t left = vtbl2_u8(table, vget_low_u8(picks));
    uint8x8_t right = vtbl2_u8(table, vget_high_u8(picks));
#endif
    return vreinterpretq_s16_u16(
        vmlal_u8(vmull_u8(left, vget_low_u8(weights)), right, vget_high_u8(weights)));
}

/* One pass along a strip. It stretches `texels` into `lower`, or blends `upper` and `lower` into
 * `pixels`, or does both. */
struct pass {
    const uint8_t *texels;
    uintptr_t lead; /* how far ahead of them to prefetch */
    const int16x8_t *upper;
    int16x8_t *lower;
    int16_t weight;
    uint8_t *pixels;
};

INLINE void run_pass(const struct planar_strip *strip, struct pass pass, bool stretches,
                     bool blends, int channels) {
    const uint8x16_t *taps = strip->taps;
    const ptrdiff_t *offsets = strip->offsets;
    const ptrdiff_t *end = offsets + (ptrdiff_t)strip->runs * 2;
    do {
        int16x8_t lower[4];
        if (stretches) {
            const uint8_t *from = pass.texels + offsets[0];
            prefetch(from, pass.lead);
            const uint8x16x4_t window = vld4q_u8(from);
            const uint8x16_t picks = *taps++;
            const uint8x16_t weights = *taps++;
            KEEP_POINTER(taps);
#pragma GCC unroll 4
            for (int i = 0; i < channels; i++) {
                lower[i] = stretch_channel(window.val[i], picks, weights);
                *pass.lower++ = lower[i];
                KEEP_POINTER(pass.lower);
            }
        }
        if (blends) {
            uint8x8x4_t pixels;
            pixels.val[3] = vdup_n_u8(255);
#pragma GCC unroll 4
            for (int i = 0; i < channels; i++) {
                int16x8_t upper = *pass.upper++;
                KEEP_POINTER(pass.upper);
                int16x8_t step = vsubq_s16(stretches ? lower[i] : *pass.lower++, upper);
                step = vqrdmulhq_n_s16(step, pass.weight);
                pixels.val[i] = vqrshrun_n_s16(vaddq_s16(upper, step), POSITION_BITS);
            }
            vst4_u8(pass.pixels + offsets[1], pixels);
        }
        KEEP_POINTER(pass.lower);
        offsets += 2;
        KEEP_POINTER(offsets);
    } while (offsets != end);
}

INLINE void draw_planar(struct rows dst, struct planar_strip *strip, struct texture src,
                        const int32_t *ys, int height, int channels) {
    int32_t held[2] = {-1, -1};
    for (int y = 0; y < height; y++) {
        int32_t top = ys[y] >> POSITION_BITS;
        int32_t bottom = shift_up(ys[y], POSITION_BITS);
        struct pass pass = {
            .texels = src.data + top * src.stride,
            .lead = (uintptr_t)(SOURCE_LEAD * src.stride),
            .upper = strip->stretched[top & 1],
            .lower = strip->stretched[top & 1],
            .weight = (int16_t)((ys[y] & (POSITION_ONE - 1)) << (15 - POSITION_BITS)),
            .pixels = row_at(dst, y),
        };
        if (held[top & 1] != top) {
            held[top & 1] = top;
            run_pass(strip, pass, true, false, channels);
        }
        pass.lower = strip->stretched[bottom & 1];
        if (held[bottom & 1] != bottom) {
            held[bottom & 1] = bottom;
            pass.texels += src.stride;
            run_pass(strip, pass, true, true, channels);
        } else {
            run_pass(strip, pass, false, true, channels);
        }
    }
}

/* Returns false, having drawn nothing, if the strip does not suit. The last run goes back over
 * pixels that are done. */
NEVER_INLINE bool resample_planar_strip(struct rows dst, const struct texture *src,
                                        const int32_t *xs, const int32_t *ys, int width,
                                        int height) {
    struct planar_strip strip;
    if (width < RUN_PIXELS || src->width < RUN_TEXELS) {
        return false;
    }
    strip.runs = 0;
    for (int x = 0; x < width; x += RUN_PIXELS) {
        if (!plan_run(&strip, xs, min_int(x, width - RUN_PIXELS), src->width)) {
            return false;
        }
    }
    if (src->alpha) {
        draw_planar(dst, &strip, *src, ys, height, 3);
    } else {
        draw_planar(dst, &strip, *src, ys, height, 4);
    }
    return true;
}

static void resample_planar(struct rows dst, const struct texture *src, const int32_t *xs,
                            const int32_t *ys, int width, int height) {
    for (int x = 0; x < width; x += STRIP_WIDTH) {
        struct rows to = rows_from(dst, x, 0);
        int part = min_int(width - x, STRIP_WIDTH);
        if (!resample_planar_strip(to, src, xs + x, ys, part, height)) {
            resample(to, src, xs + x, ys, part, height);
        }
    }
}

#endif
