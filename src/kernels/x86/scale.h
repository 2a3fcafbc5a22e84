/* Scaling in bands of rows, one vector of columns at a time. The taps of those columns and the two
 * rows of texels then stay in registers, where the shared kernel loads them for every row. With
 * AVX-512 the shared kernel is the faster. */
#ifndef PEL_KERNELS_X86_SCALE_H
#define PEL_KERNELS_X86_SCALE_H

#include "kernels/x86/stretch.h"

enum {
    BAND_ROWS = 8,
    /* A strip has a vector more at each end, since it stores no part of one. */
    SCALE_GROUPS = STRIP_GROUPS + 2
};

struct scale_strip {
    struct taps taps[SCALE_GROUPS];
    int32_t columns[SCALE_GROUPS];
    int count;
};

/* A row of pixels, and its two rows of texels. */
struct band_row {
    const uint8_t *upper; /* NULL if it is the last row's `lower`, or has no weight */
    const uint8_t *lower;
    uint32_t weight; /* as lower_weight gives it, twice */
};

/* Groups overlap at the ends, so that all the stores between are aligned if the stride allows.
 * Returns false if some group's texels do not fit its windows. */
INLINE bool scale_strip_init(struct scale_strip *strip, const uint8_t *dst, const int32_t *xs,
                             int width, int32_t texels) {
    const int head = pixels_to_align(dst, width);
    strip->count = 0;
    for (int next = head ? head - LANES : 0; next < width; next += LANES) {
        const int x = clamp_int(next, 0, width - LANES);
        prepare_group(&strip->taps[strip->count], xs + x, LANES, texels);
        if (strip->taps[strip->count].offsets[0] < 0) {
            return false;
        }
        strip->columns[strip->count++] = x;
    }
    return true;
}

INLINE void band_init(struct band_row *band, const struct texture *src, const int32_t *ys,
                      int rows) {
    int32_t held = -1;
    for (int y = 0; y < rows; y++) {
        const int32_t top = ys[y] >> POSITION_BITS;
        const int32_t bottom = shift_up(ys[y], POSITION_BITS);
        const int32_t share = ys[y] - (bottom - 1) * POSITION_ONE;
        band[y] =
            (struct band_row){top == held || top == bottom ? NULL : src->data + top * src->stride,
                              src->data + bottom * src->stride,
                              (uint16_t)-(share << (15 - POSITION_BITS)) * 0x00010001U};
        held = bottom;
    }
}

INLINE struct wide across_ahead(const struct taps *taps, const uint8_t *texels, uintptr_t ahead) {
    for (int line = 0; line < 2 * VECTOR_BYTES; line += CACHE_LINE) {
        prefetch(texels, ahead + line);
    }
    return weigh_pairs(permute_windows(texels, taps->offsets, taps->picks.bytes), taps->weights);
}

INLINE void scale_band(struct rows dst, const struct scale_strip *strip,
                       const struct band_row *band, int rows, uintptr_t source_ahead,
                       uint32_t alpha) {
    for (int group = 0; group < strip->count; group++) {
        const struct taps taps = strip->taps[group];
        const uintptr_t texels_ahead = source_ahead + (uintptr_t)taps.offsets[0];
        uint8_t *to = dst.data + (ptrdiff_t)strip->columns[group] * 4;
        struct wide held = {0};
#pragma GCC unroll 8
        for (int y = 0; y < rows; y++, to += dst.stride) {
            const struct wide upper =
                band[y].upper ? across_ahead(&taps, band[y].upper, texels_ahead) : held;
            const vector16 weight = (vector16)splat32(band[y].weight);
            held = across_ahead(&taps, band[y].lower, texels_ahead);
            store_vector(to, blend_down(upper, held, (struct wide){weight, weight}) | alpha);
        }
    }
}

static __attribute__((noinline)) bool scale_strip(struct rows dst, const struct texture *src,
                                                  const int32_t *xs, const int32_t *ys, int width,
                                                  int height) {
    struct scale_strip strip;
    if (width < LANES || src->width < WINDOW_TEXELS ||
        !scale_strip_init(&strip, dst.data, xs, width, src->width)) {
        return false;
    }
    for (int y = 0; y < height; y += BAND_ROWS) {
        const int rows = min_int(height - y, BAND_ROWS);
        struct band_row band[BAND_ROWS];
        band_init(band, src, ys + y, rows);
        const uintptr_t ahead =
            (uintptr_t)band[rows - 1].lower - (uintptr_t)band[0].lower + 2 * (uintptr_t)src->stride;
        if (rows == BAND_ROWS) {
            scale_band(rows_from(dst, 0, y), &strip, band, BAND_ROWS, ahead, src->alpha);
        } else {
            scale_band(rows_from(dst, 0, y), &strip, band, rows, ahead, src->alpha);
        }
    }
    return true;
}

/* A block of few rows, such as a chunk of a pane, is slower in bands. */
static void resample_in_bands(struct rows dst, const struct texture *src, const int32_t *xs,
                              const int32_t *ys, int width, int height) {
    if (height <= 2 * BAND_ROWS || stretches_down(ys, height)) {
        resample_or_stretch(dst, src, xs, ys, width, height);
        return;
    }
    for (int x = 0; x < width; x += STRIP_WIDTH) {
        const int count = min_int(width - x, STRIP_WIDTH);
        if (!scale_strip(rows_from(dst, x, 0), src, xs + x, ys, count, height)) {
            resample(rows_from(dst, x, 0), src, xs + x, ys, count, height);
        }
    }
}

#endif
