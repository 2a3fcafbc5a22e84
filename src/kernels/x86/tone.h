/* Two short ways to the bytes of the shared tone: one for a tone that leaves saturation alone, and
 * one for opaque pixels, which takes two vectors apart into their colours and drops their alpha.
 *
 * Channels are in 1/128 level and negated, since one multiplication of bytes gives that. So the
 * factors that they meet are negated too. */
#ifndef PEL_KERNELS_X86_TONE_H
#define PEL_KERNELS_X86_TONE_H

#include "kernels/vector/glass.h"

enum {
    PAIR_PIXELS = 2 * LANES
};

INLINE vector16 low_levels(vector16 bytes) {
    return dot_bytes(bytes, splat16(0x0080));
}

INLINE vector16 high_levels(vector16 bytes) {
    return dot_bytes(bytes, splat16(0x8000));
}

INLINE vector16 whole_levels(vector16 sixteenths) {
    return (vector16)((vector_short)sixteenths >> 4);
}

/* Without saturation */

INLINE vector32 tinted_pixels(vector32 pixels, vector16 keep, struct wide add) {
    const native alphas =
        SHUFFLE_BYTES(pixels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
    const vector16 valid = (vector16)X86(min_epu8)((native)pixels, alphas);
    return join_clamped(
        (struct wide){whole_levels(multiply_q15(low_levels(valid), keep) + add.first),
                      whole_levels(multiply_q15(high_levels(valid), keep) + add.second)});
}

static void tint(struct rows dst, struct rows src, const struct tone *settings, int width,
                 int height) {
    const vector16 keep = splat16(-settings->keep);
    const struct wide add = vectors_of(settings).add;
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width, {
            prefetch_below(from + x * 4, src.stride);
            prefetch_below(to + x * 4, dst.stride);
            store_pixels(to, x, count, tinted_pixels(load_pixels(from, x, count), keep, add));
        });
    }
}

/* Opaque pixels */

struct colors {
    vector16 blue, green, red;
};

/* A colour is clamped to the tone's alpha by a saturating sum, so it is first raised until that
 * alpha lies at the top of the range. `black` is where 0 then lies, and `add` takes it off again.
 */
struct opaque_tone {
    vector16 gain, of_grey, black, alpha;
    struct colors luma, add;
};

/* Short of registers, GCC would make the luma constants anew in every turn of a loop. */
INLINE struct opaque_tone opaque_tone_of(const struct tone *settings) {
    const int32_t alpha = mul_q15(255 << 7, settings->keep);
    const int32_t black = INT16_MAX - alpha;
    const int16_t *add = settings->add;
    return (struct opaque_tone){
        .gain = splat16(-settings->gain),
        .of_grey = splat16(settings->keep - settings->gain),
        .black = splat16(black),
        .alpha = splat16((alpha + add[3] + 8) >> 4),
        .luma = {hidden_splat16(-LUMA_BLUE), hidden_splat16(-LUMA_GREEN),
                 hidden_splat16(-LUMA_RED)},
        .add = {splat16(add[0] + 8 - black), splat16(add[1] + 8 - black),
                splat16(add[2] + 8 - black)},
    };
}

INLINE bool all_opaque(vector16 red_and_alpha) {
    return !any_set((vector32)(~red_and_alpha & 0xff00));
}

INLINE vector16 toned_color(vector16 color, vector16 grey, const struct opaque_tone *tone,
                            vector16 add) {
    const native sum = X86(adds_epi16)((native)multiply_q15(color, tone->gain), (native)grey);
    return whole_levels(max_shorts((vector16)sum, tone->black) + add);
}

INLINE void store_toned(uint8_t *row, ptrdiff_t x, struct colors in,
                        const struct opaque_tone *tone) {
    const vector16 luma = multiply_q15(in.blue, tone->luma.blue) +
                          multiply_q15(in.green, tone->luma.green) +
                          multiply_q15(in.red, tone->luma.red);
    const vector16 grey = multiply_q15(luma, tone->of_grey) + tone->black;
    const struct wide halves =
        interleave_bytes(narrow(toned_color(in.blue, grey, tone, tone->add.blue),
                                toned_color(in.red, grey, tone, tone->add.red)),
                         narrow(toned_color(in.green, grey, tone, tone->add.green), tone->alpha));
    store_vector(row + x * 4,
                 (vector32)X86(unpacklo_epi16)((native)halves.first, (native)halves.second));
    store_vector(row + x * 4 + VECTOR_BYTES,
                 (vector32)X86(unpackhi_epi16)((native)halves.first, (native)halves.second));
}

INLINE vector16 detailed_color(vector16 fine, vector16 wide, vector16 share) {
    return multiply(wide + multiply_q15(fine - wide, share), -128);
}

/* Tones pairs of vectors until one is not opaque, and returns how many pixels it has done. `wide`
 * is NULL where there is no detail to replace. */
INLINE int tone_opaque_row(uint8_t *to, uintptr_t ahead, const uint8_t *from, const uint8_t *wide,
                           vector16 share, const struct opaque_tone *tone, int width) {
    ptrdiff_t x = 0;
    for (; x < width; x += PAIR_PIXELS) {
        for (int line = 0; line < 2 * VECTOR_BYTES; line += CACHE_LINE) {
            prefetch(to + x * 4, ahead + line);
        }
        const struct wide own = load_halves(from, x);
        const struct wide base = wide ? load_halves(wide, x) : own;
        if (!all_opaque(own.second & base.second)) {
            break;
        }
        const struct colors in =
            wide ? (struct colors){detailed_color(own.first & 0xff, base.first & 0xff, share),
                                   detailed_color(own.first >> 8, base.first >> 8, share),
                                   detailed_color(own.second & 0xff, base.second & 0xff, share)}
                 : (struct colors){low_levels(own.first), high_levels(own.first),
                                   low_levels(own.second)};
        store_toned(to, x, in, tone);
    }
    return (int)x;
}

/* Leaves a part of the block to the shared kernels. `detail` may be NULL. */
static void tone_part(struct rows dst, struct rows src, const struct detail *detail,
                      const struct tone *settings, int x, int y, int width, int height) {
    if (width == 0 || height == 0) {
        return;
    }
    dst = rows_from(dst, x, y);
    src = rows_from(src, x, y);
    if (!detail) {
        tone(dst, src, settings, width, height);
        return;
    }
    const struct rows wide = rows_from(detail->wide, x, y);
    tone_detail(dst, src, &(struct detail){wide, wide, detail->share}, settings, width, height);
}

INLINE void tone_while_opaque(struct rows dst, struct rows src, const struct detail *detail,
                              const struct tone *settings, int width, int height) {
    const struct opaque_tone vectors = opaque_tone_of(settings);
    const vector16 share = splat16(detail ? detail->share : 0);
    const int paired = width - width % PAIR_PIXELS;
    for (int y = 0; y < height; y++) {
        const int done =
            tone_opaque_row(row_at(dst, y), (uintptr_t)(ROW_LEAD * dst.stride), row_at(src, y),
                            detail ? row_at(detail->wide, y) : NULL, share, &vectors, paired);
        if (done < paired) {
            tone_part(dst, src, detail, settings, done, y, paired - done, 1);
        }
    }
    tone_part(dst, src, detail, settings, paired, 0, width - paired, height);
}

static void tone_by_shortcuts(struct rows dst, struct rows src, const struct tone *settings,
                              int width, int height) {
    if (settings->gain == settings->keep) {
        tint(dst, src, settings, width, height);
    } else {
        tone_while_opaque(dst, src, NULL, settings, width, height);
    }
}

static __attribute__((nonnull)) void tone_detail_by_shortcut(struct rows dst, struct rows src,
                                                             const struct detail *detail,
                                                             const struct tone *settings, int width,
                                                             int height) {
    if (detail->line.data == detail->wide.data && detail->line.stride == detail->wide.stride) {
        tone_while_opaque(dst, src, detail, settings, width, height);
    } else {
        tone_detail(dst, src, detail, settings, width, height);
    }
}

#endif
