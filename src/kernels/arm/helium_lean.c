/* The lean kernels for Helium, four spread pixels at a time. */
#include <arm_mve.h>

#include "kernels/float_math.h"
#include "kernels/pixel.h"

typedef uint32x4_t words;

/* Which lanes are at work. Whole vectors go without a predicate, which takes instructions. */
struct lanes {
    bool all;
    mve_pred16_t mask;
};

/* Runs a body for each vector of `count` pixels, with `i` at its first and `on` for its lanes. */
#define EACH_FOUR(count, ...)                                                                      \
    do {                                                                                           \
        ptrdiff_t i = 0;                                                                           \
        for (int fours = (count) >> 2; fours > 0; fours--, i += 4) {                               \
            const struct lanes on = {true, 0};                                                     \
            __VA_ARGS__                                                                            \
        }                                                                                          \
        if ((count) & 3) {                                                                         \
            const struct lanes on = {false, vctp32q((uint32_t)(count) & 3)};                       \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

ALWAYS_INLINE words get(const void *from, struct lanes on) {
    return on.all ? vldrwq_u32(from) : vldrwq_z_u32(from, on.mask);
}

ALWAYS_INLINE void put(void *to, words value, struct lanes on) {
    on.all ? vstrwq_u32(to, value) : vstrwq_p_u32(to, value, on.mask);
}

ALWAYS_INLINE words get_halves(const void *from, struct lanes on) {
    return on.all ? vldrhq_u32(from) : vldrhq_z_u32(from, on.mask);
}

/* Four bytes of any alignment for each lane. */
ALWAYS_INLINE words get_bytes(const uint8_t *from, struct lanes on) {
    return (words)(on.all ? vldrbq_u8(from) : vldrbq_z_u8(from, on.mask));
}

ALWAYS_INLINE words pick_halves(const void *table, words indices, struct lanes on) {
    return on.all ? vldrhq_gather_shifted_offset_u32(table, indices)
                  : vldrhq_gather_shifted_offset_z_u32(table, indices, on.mask);
}

ALWAYS_INLINE words pick_words(const void *table, words indices, struct lanes on) {
    return on.all ? vldrwq_gather_shifted_offset_u32(table, indices)
                  : vldrwq_gather_shifted_offset_z_u32(table, indices, on.mask);
}

/* The lanes' offsets among entries that lie `step` apart, from the lowest that a vector has. */
ALWAYS_INLINE words offsets_of(int step) {
    return vmlaq_n_u32(vdupq_n_u32(step < 0 ? 3 : 0), vidupq_n_u32(0, 1), (uint32_t)step);
}

/* That lowest entry may lie before the array, so it is not formed as a pointer into it. */
ALWAYS_INLINE const void *lowest_entry(const void *first, ptrdiff_t i, int step, ptrdiff_t size) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (const void *)((uintptr_t)first + (uintptr_t)((i * step - (step < 0 ? 3 : 0)) * size));
}

ALWAYS_INLINE words get_stepped(const uint8_t *bytes, ptrdiff_t i, int step, struct lanes on) {
    const uint8_t *lowest = lowest_entry(bytes, i, step, 1);
    return on.all ? vldrbq_gather_offset_u32(lowest, offsets_of(step))
                  : vldrbq_gather_offset_z_u32(lowest, offsets_of(step), on.mask);
}

ALWAYS_INLINE words swapped(words pixels, bool swap) {
    return swap ? (words)vrev16q_u8((uint8x16_t)pixels) : pixels;
}

/* From the low half of each lane. */
ALWAYS_INLINE words spread_low(words pixels) {
    return vsliq_n_u32(pixels, pixels, 16) & SPREAD_565;
}

ALWAYS_INLINE words sum_of_halves(words pairs) {
    return (pairs & SPREAD_565) + ((words)vrev32q_u16((uint16x8_t)pairs) & SPREAD_565);
}

ALWAYS_INLINE words reds(words sums) {
    return sums >> SPREAD_RED & 0x3ff;
}

ALWAYS_INLINE words joined(words red, words green, words blue) {
    return vsliq_n_u32(vsliq_n_u32(blue, red, SPREAD_RED), green, SPREAD_GREEN);
}

/* Loads of RGB565 by halves must be aligned. */
ALWAYS_INLINE bool is_odd(const void *pointer) {
    return (uintptr_t)pointer % 2 != 0;
}

static struct lean_kernels portable(void) {
    struct lean_kernels kernels;
    pel_lean_kernels_init(&kernels);
    return kernels;
}

/* Reducing */

ALWAYS_INLINE void box_of_eight(uint32_t *sums, const uint8_t *src, bool swap, int count) {
    const struct lanes on = {true, 0};
    for (const uint32_t *end = sums + count; sums != end; sums++, src += 16) {
        *sums += vaddvq_u32(sum_of_halves(swapped(get_bytes(src, on), swap)));
    }
}

static void helium_box(uint32_t *sums, const uint8_t *src, bool swap, int level, int count) {
    if (level == 3) {
        swap ? box_of_eight(sums, src, true, count) : box_of_eight(sums, src, false, count);
    } else {
        portable().box(sums, src, swap, level, count);
    }
}

ALWAYS_INLINE void soften_as(uint32_t *dst, uint32_t *carried, const uint8_t *src, bool swap,
                             const uint8_t weights[3], int count) {
    const uint32_t centre = weights[0];
    const uint32_t side = weights[1];
    const uint32_t corner = weights[2];
    EACH_FOUR(count, {
        words sides = spread_low(swapped(get_halves(src + 2 * i, on), swap)) +
                      spread_low(swapped(get_halves(src + 2 * i + 4, on), swap));
        words middle = spread_low(swapped(get_halves(src + 2 * i + 2, on), swap));
        words outer = vmlaq_n_u32(middle * side, sides, corner);
        words begun = vmlaq_n_u32(get(carried + count + i, on), middle, centre);
        put(dst + i, get(carried + i, on) + outer, on);
        put(carried + i, vmlaq_n_u32(begun, sides, side), on);
        put(carried + count + i, outer, on);
    });
}

static void helium_soften(uint32_t *dst, uint32_t *carried, const uint8_t *src, bool swap,
                          const uint8_t weights[3], int count) {
    if (is_odd(src)) {
        portable().soften(dst, carried, src, swap, weights, count);
    } else if (swap) {
        soften_as(dst, carried, src, true, weights, count);
    } else {
        soften_as(dst, carried, src, false, weights, count);
    }
}

ALWAYS_INLINE void halve_across_as(uint32_t *dst, const uint8_t *src, bool swap, int count) {
    /* [1 3 3 1] is the outer pairs, and twice the middle one. */
    EACH_FOUR(count, {
        words outer = sum_of_halves(swapped(get_bytes(src + 4 * i, on), swap)) +
                      sum_of_halves(swapped(get_bytes(src + 4 * i + 4, on), swap));
        words middle = sum_of_halves(swapped(get_bytes(src + 4 * i + 2, on), swap));
        put(dst + i, vmlaq_n_u32(outer, middle, 2), on);
    });
}

static void helium_halve_across(uint32_t *dst, const uint8_t *src, bool swap, int count) {
    swap ? halve_across_as(dst, src, true, count) : halve_across_as(dst, src, false, count);
}

static void helium_halve_down(uint32_t *dst, uint32_t *carried, const uint32_t *upper,
                              const uint32_t *lower, int count) {
    EACH_FOUR(count, {
        words first = get(upper + i, on);
        words second = get(lower + i, on);
        words a = get(carried + i, on);
        words b = vmlaq_n_u32(second, first, 3);
        put(dst + i, (a & b) + (((a ^ b) & ~SPREAD_ONES) >> 1), on);
        put(carried + i, vmlaq_n_u32(first, second, 3), on);
    });
}

static void helium_smooth(uint32_t *dst, const uint32_t *before, const uint32_t *middle,
                          const uint32_t *after, int weight, int count) {
    EACH_FOUR(count, {
        words own = get(middle + i, on);
        words around =
            (get(before + i, on) >> 5 & SPREAD_565) + (get(after + i, on) >> 5 & SPREAD_565);
        own = vmlaq_n_u32(own, own >> 5 & SPREAD_565, (uint32_t)(-2 * weight));
        put(dst + i, vmlaq_n_u32(own, around, (uint32_t)weight), on);
    });
}

/* Colour */

static void helium_widen(void *dst, const uint32_t *src, int count) {
    EACH_FOUR(count, {
        words sum = get(src + i, on);
        words pixel = vrshrq_n_u32((sum & 0x3ff) * 263U, 10);
        pixel = vsliq_n_u32(pixel, vrshrq_n_u32((sum >> SPREAD_GREEN) * 259U, 11), 8);
        pixel = vsliq_n_u32(pixel, vrshrq_n_u32(reds(sum) * 263U, 10), 16) | OPAQUE_ALPHA;
        uint8_t *to = (uint8_t *)dst + 4 * i;
        on.all ? vstrbq_u8(to, (uint8x16_t)pixel) : vstrbq_p_u8(to, (uint8x16_t)pixel, on.mask);
    });
}

/* It saturates at both ends as it shifts the level up to the top byte. */
ALWAYS_INLINE words toned(const uint16_t *table, words grey, words channel, int32_t own) {
    const struct lanes every = {true, 0};
    int32x4_t value = (int32x4_t)vmlaq_n_u32(grey, channel, (uint32_t)own);
    return pick_halves(table, vqshluq_n_s32(value, 24 - TONE_BITS) >> 24, every);
}

ALWAYS_INLINE void tone_as(uint32_t *pixels, bool widened, const struct lean_tone *tone,
                           int count) {
    const int32_t own[2] = {tone->own[0], tone->own[1]};
    const int32_t greys[3] = {tone->grey[0], tone->grey[1], tone->grey[2]};
    EACH_FOUR(count, {
        words pixel = get(pixels + i, on);
        words blue = pixel & (widened ? 0xffU : 0x3ffU);
        words green = widened ? pixel >> 8 & 0xff : pixel >> SPREAD_GREEN;
        words red = widened ? pixel >> 16 & 0xff : reds(pixel);
        words grey = vmlaq_n_u32(blue * (uint32_t)greys[0], green, (uint32_t)greys[1]);
        grey = vmlaq_n_u32(grey, red, (uint32_t)greys[2]);
        put(pixels + i,
            joined(toned(tone->tables[2], grey, red, own[0]),
                   toned(tone->tables[1], grey, green, own[1]),
                   toned(tone->tables[0], grey, blue, own[0])),
            on);
    });
}

static void helium_tone(uint32_t *pixels, bool widened, const struct lean_tone *tone, int count) {
    widened ? tone_as(pixels, true, tone, count) : tone_as(pixels, false, tone, count);
}

static void helium_shrink(uint32_t *dst, const uint32_t *src, int share, int count) {
    const uint32_t fraction = 31 * SPREAD_ONES;
    EACH_FOUR(count, {
        words own = get(src + i, on);
        words sum = vmlaq_n_u32((own & fraction) * (uint32_t)share >> 5 & fraction,
                                own >> 5 & SPREAD_565, (uint32_t)share);
        put(dst + i, (sum + 4 * SPREAD_ONES) >> 3 & SPREAD_TEXEL, on);
    });
}

ALWAYS_INLINE void pack_four(uint8_t *dst, words sums, bool swap, struct lanes on) {
    words pixels = sums >> 5 & SPREAD_565;
    pixels = swapped(pixels | pixels >> 16, swap);
    uint16_t *to = (uint16_t *)(void *)dst;
    on.all ? vstrhq_u32(to, pixels) : vstrhq_p_u32(to, pixels, on.mask);
}

ALWAYS_INLINE void pack_as(uint8_t *dst, const uint32_t *src, const uint32_t dither[8], bool swap,
                           int count) {
    const struct lanes every = {true, 0};
    const words first = get(dither, every);
    const words second = get(dither + 4, every);
    for (int eights = count >> 3; eights > 0; eights--, src += 8, dst += 16) {
        pack_four(dst, get(src, every) + first, swap, every);
        pack_four(dst + 8, get(src + 4, every) + second, swap, every);
    }
    EACH_FOUR(count & 7,
              { pack_four(dst + 2 * i, get(src + i, on) + get(dither + i, on), swap, on); });
}

static void helium_pack(uint8_t *dst, const uint32_t *src, const uint32_t dither[8], bool swap,
                        int count) {
    if (is_odd(dst)) {
        portable().pack(dst, src, dither, swap, count);
    } else {
        swap ? pack_as(dst, src, dither, true, count) : pack_as(dst, src, dither, false, count);
    }
}

static void helium_copy_565(uint8_t *dst, const uint16_t *src, bool swap, int count) {
    for (; count > 0; count -= 8, dst += 16, src += 8) {
        mve_pred16_t mask = vctp16q((uint32_t)count);
        vstrbq_p_u8(dst, (uint8x16_t)swapped((words)vldrhq_z_u16(src, mask), swap), mask);
    }
}

/* Sampling */

static void helium_between_565(uint32_t *dst, const uint16_t *upper, const uint16_t *lower,
                               int weight, int count) {
    if (weight == 0) {
        EACH_FOUR(count, { put(dst + i, spread_low(get_halves(upper + i, on)) << 5, on); });
        return;
    }
    EACH_FOUR(count, {
        words sum = spread_low(get_halves(upper + i, on)) * (uint32_t)(32 - weight);
        put(dst + i, vmlaq_n_u32(sum, spread_low(get_halves(lower + i, on)), (uint32_t)weight), on);
    });
}

ALWAYS_INLINE words texel_of(words sum) {
    return (sum + 4 * SPREAD_ONES) >> 3 & SPREAD_TEXEL;
}

ALWAYS_INLINE words texel_mean(words a, words b) {
    return vhaddq_u32(a, b) & SPREAD_TEXEL;
}

static void helium_between(uint32_t *dst, const uint32_t *upper, const uint32_t *lower, int weight,
                           int count) {
    const uint32_t odd = (uint32_t)weight & 1;
    const uint32_t eighths = (uint32_t)weight / 2;
    EACH_FOUR(count, {
        words from = get(upper + i, on);
        words to = get(lower + i, on);
        words sum = vmlaq_n_u32(texel_mean(from, to) * odd, from, 8 - odd - eighths);
        put(dst + i, texel_of(vmlaq_n_u32(sum, to, eighths)), on);
    });
}

static void stretch_twice(uint32_t *dst, const uint32_t *src, int count) {
    const words even = vidupq_n_u32(0, 2);
    EACH_FOUR(count, {
        words from = get(src + i, on);
        words to = get(src + i + 1, on);
        words both = (from + to) << 1;
        const uint32x4x2_t sums = {{vmlaq_n_u32(both, from, 4), vmlaq_n_u32(both, to, 4)}};
        if (on.all) {
            vst2q_u32(dst + 2 * i, sums);
        } else {
            vstrwq_scatter_shifted_offset_p_u32(dst + 2 * i, even, sums.val[0], on.mask);
            vstrwq_scatter_shifted_offset_p_u32(dst + 2 * i + 1, even, sums.val[1], on.mask);
        }
    });
}

ALWAYS_INLINE void stretch_by_vectors(uint32_t *dst, const uint32_t *src, int level, bool add,
                                      int count) {
    const struct lanes every = {true, 0};
    const words lane = vidupq_n_u32(0, 1);
    uint32_t from = *src++;
    for (const uint32_t *end = src + count; src != end; src++, dst += 1 << level) {
        uint32_t to = *src;
        uint32_t first = 7 * from + (level == 3 ? (from + to) >> 1 & SPREAD_TEXEL : to);
        uint32_t rise = (to - from) << (3 - level);
        words sums = lane * rise + first;
        put(dst, add ? sums + get(dst, every) : sums, every);
        if (level == 3) {
            sums += 4 * rise;
            put(dst + 4, add ? sums + get(dst + 4, every) : sums, every);
        }
        from = to;
    }
}

static void helium_stretch(uint32_t *dst, const uint32_t *src, int level, bool add, int count) {
    if (level == 3) {
        add ? stretch_by_vectors(dst, src, 3, true, count)
            : stretch_by_vectors(dst, src, 3, false, count);
    } else if (level == 2) {
        stretch_by_vectors(dst, src, 2, add, count);
    } else if (level == 1 && !add) {
        stretch_twice(dst, src, count);
    } else {
        portable().stretch(dst, src, level, add, count);
    }
}

static void helium_place(int32_t *xs, int32_t *ys, const struct lean_run *run, int count) {
    const struct lean_run own = *run;
    const words offsets = offsets_of(own.shift_step);
    words x = vidupq_n_u32(0, 1) * (uint32_t)own.step + (uint32_t)own.x;
    EACH_FOUR(count, {
        int16x8_t shifts =
            (int16x8_t)pick_words(lowest_entry(own.shifts, i, own.shift_step, 4), offsets, on);
        int32x4_t unbent = ((int32x4_t)x >> (16 - POSITION_BITS)) + own.origin;
        put(xs + i, (words)vmlaq_n_s32(unbent, vmovlbq_s16(shifts), own.factors[0]), on);
        put(ys + i, (words)(vmovltq_s16(shifts) * own.factors[1] + own.y), on);
        x += 4 * (uint32_t)own.step;
    });
}

static void helium_gather_565(uint32_t *dst, const struct lean_texture *src, const int32_t *xs,
                              const int32_t *ys, int count) {
    const uint8_t *upper = src->data;
    const uint8_t *lower = upper + src->stride;
    const uint32_t pitch = (uint32_t)src->stride / 2;
    EACH_FOUR(count, {
        words x = get(xs + i, on);
        words y = get(ys + i, on);
        words at = vmlaq_n_u32(x >> POSITION_BITS, y >> POSITION_BITS, pitch);
        words right = x >> 2 & 31;
        words down = y >> 2 & 31;
        words both = vrshrq_n_u32(right * down, 5);
        words first = spread_low(pick_halves(upper, at, on));
        words sum = (spread_low(pick_halves(upper + 2, at, on)) - first) * (right - both);
        sum += (spread_low(pick_halves(lower, at, on)) - first) * (down - both);
        sum += (spread_low(pick_halves(lower + 2, at, on)) - first) * both;
        put(dst + i, vmlaq_n_u32(sum, first, 32), on);
    });
}

/* The weights are in 1/16. */
ALWAYS_INLINE words weigh_texels(words from, words to, words weights) {
    words first = from + (texel_mean(from, to) - from) * (weights & 1);
    return vmlaq_n_u32(first + (to - from) * (weights >> 1), from, 7);
}

static void helium_gather(uint32_t *dst, const struct lean_texture *src, const int32_t *xs,
                          const int32_t *ys, int count) {
    const uint8_t *upper = src->data;
    const uint8_t *lower = upper + src->stride;
    const uint32_t pitch = (uint32_t)src->stride / 4;
    const int32_t shift = -(src->level + 3);
    EACH_FOUR(count, {
        words x = vshlq_r_u32(get(xs + i, on), shift);
        words y = vshlq_r_u32(get(ys + i, on), shift);
        words at = vmlaq_n_u32(x >> 4, y >> 4, pitch);
        words left = weigh_texels(pick_words(upper, at, on), pick_words(lower, at, on), y & 15);
        words right =
            weigh_texels(pick_words(upper + 4, at, on), pick_words(lower + 4, at, on), y & 15);
        put(dst + i, weigh_texels(texel_of(left), texel_of(right), x & 15), on);
    });
}

static void helium_merge(uint32_t *dst, const uint32_t *src, uint32_t mask, int count) {
    EACH_FOUR(count, { put(dst + i, (get(dst + i, on) & ~mask) | (get(src + i, on) & mask), on); });
}

/* Blending */

static void helium_light(uint32_t *dst, const uint8_t *shade, const uint8_t *light, int step,
                         int count) {
    EACH_FOUR(count, {
        words sum = get(dst + i, on);
        words keep = 256 - get_stepped(shade, i, step, on);
        words add = get_stepped(light, i, step, on) * (uint32_t)(SUM_TOP * 256 / 255) + 128;
        words red = vminq_u32((reds(sum) * keep + add) >> 8, vdupq_n_u32(SUM_TOP));
        words blue = vminq_u32(((sum & 0x3ff) * keep + add) >> 8, vdupq_n_u32(SUM_TOP));
        words green = vmlaq_n_u32((sum >> SPREAD_GREEN) * keep, add, 2) >> 8;
        put(dst + i, joined(red, vminq_u32(green, vdupq_n_u32(SUM_TOP_GREEN)), blue), on);
    });
}

ALWAYS_INLINE words scaled_sums(words sums, words shares) {
    const uint32_t fraction = 31 * SPREAD_ONES;
    return (sums >> 5 & SPREAD_565) * shares + ((sums & fraction) * shares >> 5 & fraction);
}

static void helium_mix(uint32_t *dst, const uint32_t *src, const uint8_t *weights, int step,
                       int count) {
    EACH_FOUR(count, {
        words shares = (get_stepped(weights, i, step, on) + 4) >> 3;
        put(dst + i,
            scaled_sums(get(dst + i, on), 32 - shares) + scaled_sums(get(src + i, on), shares), on);
    });
}

void pel_helium_lean_init(struct lean_kernels *kernels) {
    pel_lean_kernels_init(kernels);
    kernels->box = helium_box;
    kernels->soften = helium_soften;
    kernels->halve_across = helium_halve_across;
    kernels->halve_down = helium_halve_down;
    kernels->smooth = helium_smooth;
    kernels->widen = helium_widen;
    kernels->tone = helium_tone;
    kernels->shrink = helium_shrink;
    kernels->pack = helium_pack;
    kernels->copy_565 = helium_copy_565;
    kernels->between_565 = helium_between_565;
    kernels->between = helium_between;
    kernels->stretch = helium_stretch;
    kernels->place = helium_place;
    kernels->gather_565 = helium_gather_565;
    kernels->gather = helium_gather;
    kernels->merge = helium_merge;
    kernels->light = helium_light;
    kernels->mix = helium_mix;
}
