/* The lean kernels in plain C. A spread pixel already does the work of a vector, so this version is
 * both the specification and what most CPUs run. */
#include "kernels/lean.h"

#include "kernels/swar/lanes.h"

/* Runs a body for each `i` below a count, and moves some pointers on by `step` pixels at a time. A
 * build that is optimised for size has only the plain loop. */
#ifdef __OPTIMIZE_SIZE__
#define IN_FOURS 0
#else
#define IN_FOURS 1
#endif
#define EACH_PIXEL(count, advance, ...)                                                            \
    do {                                                                                           \
        for (int fours = IN_FOURS ? (count) >> 2 : 0, step = 4; fours > 0; fours--, advance) {     \
            UNROLLED                                                                               \
            for (ptrdiff_t i = 0; i < 4; i++) {                                                    \
                __VA_ARGS__                                                                        \
                IN_ORDER();                                                                        \
            }                                                                                      \
        }                                                                                          \
        for (int ones = IN_FOURS ? (count) & 3 : (count), step = 1; ones > 0; ones--, advance) {   \
            const ptrdiff_t i = 0;                                                                 \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

/* Has two words that lie side by side loaded together, which takes Arm one instruction. */
#if HAS_DSP
#define KEEP_TOGETHER(words) __asm__ volatile("" : "+r"((words)[0]), "+r"((words)[1]))
#else
#define KEEP_TOGETHER(words) (void)(words)
#endif

/* RGB565 */

INLINE uint32_t other_half(uint32_t bits) {
    return bits >> 16 | bits << 16;
}

INLINE uint32_t reversed_bytes(uint32_t bits) {
#ifdef __GNUC__
    return __builtin_bswap32(bits);
#else
    return other_half((bits & EVEN_BYTES) << 8 | (bits >> 8 & EVEN_BYTES));
#endif
}

/* The high half of one word and the low half of another. */
INLINE uint32_t join_halves(uint32_t high, uint32_t low) {
#if HAS_DSP
    __asm__("pkhbt %0, %1, %2" : "=r"(low) : "r"(low), "r"(high));
    return low;
#else
    return (high & 0xffff0000) | (low & 0xffff);
#endif
}

INLINE uint32_t spread_565(uint32_t pixel) {
    return (pixel | pixel << 16) & SPREAD_565;
}

INLINE uint32_t load_spread(const uint8_t *src, ptrdiff_t x, bool swap) {
    uint16_t pixel;
    memcpy(&pixel, src + 2 * x, sizeof pixel);
    uint32_t twice = pixel | (uint32_t)pixel << 16;
    return (swap ? reversed_bytes(twice) : twice) & SPREAD_565;
}

/* Pixel x and the next. The first is in the high half if they are swapped. */
INLINE uint32_t load_two(const uint8_t *src, ptrdiff_t x, bool swap) {
    uint32_t two;
    memcpy(&two, src + 2 * x, sizeof two);
    return swap ? reversed_bytes(two) : two;
}

/* Each mask takes the green of one and the rest of the other. */
INLINE uint32_t sum_of_two(uint32_t two) {
    return (two & SPREAD_565) + (other_half(two) & SPREAD_565);
}

/* Reducing */

INLINE void box_of(uint32_t *sums, const uint8_t *src, bool swap, int side, int count) {
    for (const uint32_t *end = sums + count; sums != end; sums++, src += 2 * side) {
        uint32_t sum =
            *sums + sum_of_two(load_two(src, 0, swap)) + sum_of_two(load_two(src, 2, swap));
        if (side == 8) {
            sum += sum_of_two(load_two(src, 4, swap)) + sum_of_two(load_two(src, 6, swap));
        }
        *sums = sum;
    }
}

static void lean_box(uint32_t *sums, const uint8_t *src, bool swap, int level, int count) {
    if (level == 0) {
        for (int i = 0; i < count; i++) {
            sums[i] += load_spread(src, i, swap);
        }
    } else if (level == 2) {
        swap ? box_of(sums, src, true, 4, count) : box_of(sums, src, false, 4, count);
    } else {
        swap ? box_of(sums, src, true, 8, count) : box_of(sums, src, false, 8, count);
    }
}

INLINE void soften_as(uint32_t *restrict dst, uint32_t *restrict carried, const uint8_t *src,
                      bool swap, const uint8_t weights[3], int count) {
    const uint32_t centre = weights[0];
    const uint32_t side = weights[1];
    const uint32_t corner = weights[2];
    uint32_t left = load_spread(src, 0, swap);
    uint32_t middle = load_spread(src, 1, swap);
    uint32_t *begun = carried + count;
    EACH_PIXEL(count, (dst += step, carried += step, begun += step, src += 2 * step), {
        uint32_t right = load_spread(src, i + 2, swap);
        uint32_t outer = middle * side + (left + right) * corner;
        dst[i] = carried[i] + outer;
        carried[i] = begun[i] + middle * centre + (left + right) * side;
        begun[i] = outer;
        left = middle;
        middle = right;
    });
}

static void lean_soften(uint32_t *dst, uint32_t *carried, const uint8_t *src, bool swap,
                        const uint8_t weights[3], int count) {
    swap ? soften_as(dst, carried, src, true, weights, count)
         : soften_as(dst, carried, src, false, weights, count);
}

INLINE void halve_across_as(uint32_t *dst, const uint8_t *src, bool swap, int count) {
    uint32_t before = load_spread(src, 0, swap) + 3 * load_spread(src, 1, swap);
    EACH_PIXEL(count, (dst += step, src += 4 * step), {
        uint32_t two = load_two(src, 2 * i + 2, swap);
        uint32_t both = sum_of_two(two);
        uint32_t second = swap ? join_halves(other_half(two), two) : join_halves(two, two >> 16);
        uint32_t after = both + 2 * (second & SPREAD_565);
        dst[i] = before + 4 * both - after;
        before = after;
    });
}

static void lean_halve_across(uint32_t *dst, const uint8_t *src, bool swap, int count) {
    swap ? halve_across_as(dst, src, true, count) : halve_across_as(dst, src, false, count);
}

static void lean_halve_down(uint32_t *dst, uint32_t *carried, const uint32_t *upper,
                            const uint32_t *lower, int count) {
    EACH_PIXEL(count, (dst += step, carried += step, upper += step, lower += step), {
        uint32_t first = upper[i];
        uint32_t second = lower[i];
        dst[i] = spread_mean(carried[i], 3 * first + second);
        carried[i] = first + 3 * second;
    });
}

static void lean_smooth(uint32_t *dst, const uint32_t *before, const uint32_t *middle,
                        const uint32_t *after, int weight, int count) {
    EACH_PIXEL(count, (dst += step, before += step, middle += step, after += step), {
        uint32_t around = (before[i] >> 5 & SPREAD_565) + (after[i] >> 5 & SPREAD_565);
        dst[i] = middle[i] + (around - 2 * (middle[i] >> 5 & SPREAD_565)) * (uint32_t)weight;
    });
}

/* Colour */

static void lean_widen(void *dst, const uint32_t *src, int count) {
    /* 255 / SUM_TOP in 1/1024, and 255 / SUM_TOP_GREEN in 1/2048. */
    uint32_t factor = 263;
    uint32_t green_factor = 259;
    KEEP_IN_REGISTER(factor);
    KEEP_IN_REGISTER(green_factor);
    for (int i = 0; i < count; i++) {
        uint32_t sum = src[i];
        pixel_store(dst, i,
                    OPAQUE_ALPHA | (spread_red(sum) * factor + 512) >> 10 << 16 |
                        (spread_green(sum) * green_factor + 1024) >> 11 << 8 |
                        (spread_blue(sum) * factor + 512) >> 10);
    }
}

INLINE uint32_t tone_level(int32_t value) {
#if HAS_DSP
    uint32_t level;
    __asm__("usat %0, #8, %1, asr %2" : "=r"(level) : "r"(value), "i"(TONE_BITS));
    return level;
#else
    return (uint32_t)clamp_int(value >> TONE_BITS, 0, 255);
#endif
}

INLINE void tone_as(uint32_t *pixels, bool widened, const struct lean_tone *tone, int count) {
    const int32_t own = tone->own[0];
    const int32_t own_green = tone->own[1];
    const int32_t greys[3] = {tone->grey[0], tone->grey[1], tone->grey[2]};
    const uint16_t *blues = tone->tables[0];
    const uint16_t *greens = tone->tables[1];
    const uint16_t *reds = tone->tables[2];
    KEEP_IN_REGISTER(blues);
    KEEP_IN_REGISTER(greens);
    KEEP_IN_REGISTER(reds);
    EACH_PIXEL(count, pixels += step, {
        int32_t blue = (int32_t)(widened ? pixels[i] & 0xff : spread_blue(pixels[i]));
        int32_t green = (int32_t)(widened ? pixels[i] >> 8 & 0xff : spread_green(pixels[i]));
        int32_t red = (int32_t)(widened ? pixels[i] >> 16 & 0xff : spread_red(pixels[i]));
        int32_t grey = blue * greys[0] + green * greys[1] + red * greys[2];
        uint32_t toned =
            SPREAD(reds[tone_level(grey + red * own)], 0, blues[tone_level(grey + blue * own)]);
        KEEP_IN_REGISTER(toned);
        pixels[i] = toned | SPREAD(0, greens[tone_level(grey + green * own_green)], 0);
    });
}

static void lean_tone(uint32_t *pixels, bool widened, const struct lean_tone *tone, int count) {
    widened ? tone_as(pixels, true, tone, count) : tone_as(pixels, false, tone, count);
}

/* A sum times `share` / 32, rounded down. */
INLINE uint32_t scaled_sum(uint32_t sum, uint32_t share) {
    const uint32_t fraction = 31 * SPREAD_ONES;
    return (sum >> 5 & SPREAD_565) * share + ((sum & fraction) * share >> 5 & fraction);
}

static void lean_shrink(uint32_t *dst, const uint32_t *src, int share, int count) {
    EACH_PIXEL(count, (dst += step, src += step), {
        dst[i] = (scaled_sum(src[i], (uint32_t)share) + 4 * SPREAD_ONES) >> 3 & SPREAD_TEXEL;
    });
}

/* RGB565, in both halves. */
INLINE uint32_t packed_twice(uint32_t sum, uint32_t dither) {
    uint32_t pixel = (sum + dither) >> 5 & SPREAD_565;
    return pixel | other_half(pixel);
}

INLINE void pack_as(uint8_t *dst, const uint32_t *src, const uint32_t dither[8], bool swap,
                    int count) {
    for (; count >= 8; count -= 8, src += 8, dst += 16) {
        UNROLLED
        for (int i = 0; i < 8; i += 2) {
            uint32_t sums[2] = {src[i], src[i + 1]};
            uint32_t roundings[2] = {dither[i], dither[i + 1]};
            KEEP_TOGETHER(sums);
            KEEP_TOGETHER(roundings);
            uint32_t first = packed_twice(sums[0], roundings[0]);
            uint32_t second = packed_twice(sums[1], roundings[1]);
            uint32_t two =
                swap ? reversed_bytes(join_halves(first, second)) : join_halves(second, first);
            memcpy(dst + 2 * i, &two, sizeof two);
        }
    }
    for (int i = 0; i < count; i++) {
        uint32_t twice = packed_twice(src[i], dither[i]);
        uint16_t pixel = (uint16_t)(swap ? twice >> 8 : twice);
        memcpy(dst + 2 * i, &pixel, sizeof pixel);
    }
}

static void lean_pack(uint8_t *dst, const uint32_t *src, const uint32_t dither[8], bool swap,
                      int count) {
    swap ? pack_as(dst, src, dither, true, count) : pack_as(dst, src, dither, false, count);
}

static void lean_copy_565(uint8_t *dst, const uint16_t *src, bool swap, int count) {
    if (!swap) {
        memcpy(dst, src, (size_t)count * 2);
        return;
    }
    EACH_PIXEL(count / 2, (dst += 4 * step, src += 2 * step),
               { pixel_store(dst, i, other_half(load_two((const uint8_t *)src, 2 * i, true))); });
    if (count % 2 != 0) {
        dst[0] = (uint8_t)(*src >> 8);
        dst[1] = (uint8_t)*src;
    }
}

/* Sampling */

static void lean_between_565(uint32_t *dst, const uint16_t *upper, const uint16_t *lower,
                             int weight, int count) {
    if (weight == 0) {
        EACH_PIXEL(count, (dst += step, upper += step), { dst[i] = spread_565(upper[i]) << 5; });
        return;
    }
    EACH_PIXEL(count, (dst += step, upper += step, lower += step), {
        dst[i] = spread_565(upper[i]) * (uint32_t)(32 - weight) +
                 spread_565(lower[i]) * (uint32_t)weight;
    });
}

/* The sum that lies `weight` / 16 of the way from one texel to another. There is room only for
 * eighths, so an odd weight gives one of those to the mean of the two. */
INLINE uint32_t weigh_texels(uint32_t from, uint32_t to, uint32_t weight) {
    uint32_t first = weight & 1 ? (from + to) >> 1 & SPREAD_TEXEL : from;
    return first + 7 * from + (to - from) * (weight >> 1);
}

INLINE uint32_t texel_between(uint32_t from, uint32_t to, uint32_t weight) {
    return (weigh_texels(from, to, weight) + 4 * SPREAD_ONES) >> 3 & SPREAD_TEXEL;
}

INLINE void between_as(uint32_t *dst, const uint32_t *upper, const uint32_t *lower, uint32_t weight,
                       bool odd, int count) {
    const uint32_t rest = 8 - odd - weight / 2;
    EACH_PIXEL(count, (dst += step, upper += step, lower += step), {
        uint32_t mean = odd ? (upper[i] + lower[i]) >> 1 & SPREAD_TEXEL : 0;
        uint32_t sum = 4 * SPREAD_ONES + mean + upper[i] * rest + lower[i] * (weight / 2);
        dst[i] = sum >> 3 & SPREAD_TEXEL;
    });
}

/* This is texel_between, with its choice taken out of the loop. */
static void lean_between(uint32_t *dst, const uint32_t *upper, const uint32_t *lower, int weight,
                         int count) {
    weight % 2 ? between_as(dst, upper, lower, (uint32_t)weight, true, count)
               : between_as(dst, upper, lower, (uint32_t)weight, false, count);
}

static void stretch_twice(uint32_t *restrict dst, const uint32_t *src, int count) {
    uint32_t from = *src++;
    EACH_PIXEL(count, (dst += 2 * step, src += step), {
        uint32_t to = src[i];
        uint32_t both = 2 * (from + to);
        dst[2 * i] = both + 4 * from;
        dst[2 * i + 1] = both + 4 * to;
        from = to;
    });
}

/* By forward differences. A channel that falls borrows from the next, which each sum pays back. */
INLINE void stretch_as(uint32_t *restrict dst, const uint32_t *src, int level, bool add,
                       int count) {
    const int side = 1 << level;
    uint32_t from = *src++;
    for (const uint32_t *end = src + count; src != end; src++, dst += side) {
        uint32_t to = *src;
        uint32_t sum = weigh_texels(from, to, 8U >> level);
        uint32_t rise = (to - from) << (3 - level);
        UNROLLED
        for (int i = 0; i < side; i++, sum += rise) {
            dst[i] = add ? dst[i] + sum : sum;
        }
        from = to;
    }
}

static void lean_stretch(uint32_t *dst, const uint32_t *src, int level, bool add, int count) {
    if (level == 0) {
        for (int i = 0; i < count; i++) {
            dst[i] = (add ? dst[i] : 0) + 8 * src[i];
        }
    } else if (level == 1) {
        add ? stretch_as(dst, src, 1, true, count) : stretch_twice(dst, src, count);
    } else if (level == 2) {
        add ? stretch_as(dst, src, 2, true, count) : stretch_as(dst, src, 2, false, count);
    } else {
        add ? stretch_as(dst, src, 3, true, count) : stretch_as(dst, src, 3, false, count);
    }
}

static void lean_place(int32_t *restrict xs, int32_t *restrict ys, const struct lean_run *run,
                       int count) {
    const struct lean_run own = *run;
    const uint8_t *shifts = (const uint8_t *)own.shifts;
    const ptrdiff_t step = (ptrdiff_t)own.shift_step * 4;
    int32_t x = own.x;
    for (const int32_t *last = xs + count - 1;; x += own.step, shifts += step) {
        int16_t shift[2];
        memcpy(&shift[0], shifts, 2);
        memcpy(&shift[1], shifts + 2, 2);
        *xs = (x >> (16 - POSITION_BITS)) + own.origin + shift[0] * own.factors[0];
        *ys++ = own.y + shift[1] * own.factors[1];
        if (xs++ == last) {
            return;
        }
    }
}

static void lean_gather_565(uint32_t *dst, const struct lean_texture *src, const int32_t *xs,
                            const int32_t *ys, int count) {
    const uint16_t *pixels = (const uint16_t *)(const void *)src->data;
    const ptrdiff_t pitch = src->stride / 2;
    for (const uint32_t *end = dst + count; dst != end; dst++, xs++, ys++) {
        uint32_t right = (uint32_t)*xs >> 2 & 31;
        uint32_t down = (uint32_t)*ys >> 2 & 31;
        const uint16_t *at = pixels + (*ys >> POSITION_BITS) * pitch + (*xs >> POSITION_BITS);
        uint32_t both = (right * down + 16) >> 5;
        uint32_t first = spread_565(at[0]);
        uint32_t beside = spread_565(at[1]) - first;
        uint32_t sum = 32 * first + beside * (right - both);
        at += pitch;
        sum += (spread_565(at[0]) - first) * (down - both);
        *dst = sum + (spread_565(at[1]) - first) * both;
    }
}

static void lean_gather(uint32_t *dst, const struct lean_texture *src, const int32_t *xs,
                        const int32_t *ys, int count) {
    const uint32_t *texels = (const uint32_t *)(const void *)src->data;
    const ptrdiff_t pitch = src->stride / 4;
    const int shift = src->level + 3;
    for (const uint32_t *end = dst + count; dst != end; dst++) {
        int32_t x = *xs++ >> shift;
        int32_t y = *ys++ >> shift;
        const uint32_t *at = texels + (y >> 4) * pitch + (x >> 4);
        uint32_t down = (uint32_t)y & 15;
        *dst = weigh_texels(texel_between(at[0], at[pitch], down),
                            texel_between(at[1], at[pitch + 1], down), (uint32_t)x & 15);
    }
}

static void lean_merge(uint32_t *dst, const uint32_t *src, uint32_t mask, int count) {
    EACH_PIXEL(count, (dst += step, src += step), { dst[i] = (dst[i] & ~mask) | (src[i] & mask); });
}

/* Blending */

/* From a byte to a weight in 1/256. */
INLINE uint32_t full_weight(uint32_t byte) {
    return byte + (byte >> 7);
}

INLINE uint32_t at_most(uint32_t value, uint32_t top) {
    return value < top ? value : top;
}

INLINE uint32_t lit_sum(uint32_t sum, uint8_t shade, uint8_t light) {
    uint32_t keep = 256U - shade;
    uint32_t add = light * (uint32_t)(SUM_TOP * 256 / 255) + 128;
    return SPREAD(at_most((spread_red(sum) * keep + add) >> 8, SUM_TOP),
                  at_most((spread_green(sum) * keep + 2 * add) >> 8, SUM_TOP_GREEN),
                  at_most((spread_blue(sum) * keep + add) >> 8, SUM_TOP));
}

static void lean_light(uint32_t *dst, const uint8_t *shade, const uint8_t *light, int step,
                       int count) {
    if (step == 0) {
        const uint8_t own[2] = {*shade, *light};
        for (const uint32_t *end = dst + count; dst != end; dst++) {
            *dst = lit_sum(*dst, own[0], own[1]);
        }
        return;
    }
    for (ptrdiff_t i = 0, at = 0; i < count; i++, at += step) {
        dst[i] = lit_sum(dst[i], shade[at], light[at]);
    }
}

/* `weight` is in 1/256. */
INLINE uint32_t mix_sums(uint32_t from, uint32_t to, uint32_t weight) {
    uint32_t rest = 256 - weight;
    return SPREAD((spread_red(from) * rest + spread_red(to) * weight + 128) >> 8,
                  (spread_green(from) * rest + spread_green(to) * weight + 128) >> 8,
                  (spread_blue(from) * rest + spread_blue(to) * weight + 128) >> 8);
}

static void lean_mix(uint32_t *dst, const uint32_t *src, const uint8_t *weights, int step,
                     int count) {
    for (ptrdiff_t i = 0, at = 0; i < count; i++, at += step) {
        uint32_t share = (weights[at] + 4U) >> 3;
        dst[i] = scaled_sum(dst[i], 32 - share) + scaled_sum(src[i], share);
    }
}

static void lean_cover(uint32_t *dst, const uint8_t *below, bool swap, const uint8_t *coverage,
                       int step, uint8_t opacity, int count) {
    const uint32_t peak = full_weight(opacity);
    for (ptrdiff_t i = 0, at = 0; i < count; i++, at += step) {
        uint32_t weight = full_weight(coverage[at]) * peak >> 8;
        if (weight < 256) {
            dst[i] = mix_sums(load_spread(below, i, swap) << 5, dst[i], weight);
        }
    }
}

void pel_lean_kernels_init(struct lean_kernels *kernels) {
    *kernels = (struct lean_kernels){
        .box = lean_box,
        .soften = lean_soften,
        .halve_across = lean_halve_across,
        .halve_down = lean_halve_down,
        .smooth = lean_smooth,
        .widen = lean_widen,
        .tone = lean_tone,
        .shrink = lean_shrink,
        .pack = lean_pack,
        .copy_565 = lean_copy_565,
        .between_565 = lean_between_565,
        .between = lean_between,
        .stretch = lean_stretch,
        .place = lean_place,
        .gather_565 = lean_gather_565,
        .gather = lean_gather,
        .merge = lean_merge,
        .light = lean_light,
        .mix = lean_mix,
        .cover = lean_cover,
    };
}
