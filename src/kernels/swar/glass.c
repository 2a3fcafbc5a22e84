/* The colour terms of glass. Backdrops are nearly always opaque, so a pixel that is not goes to the
 * scalar kernel's arithmetic. */
#include "kernels/swar/swar.h"

enum {
    DETAIL_RUN = 128
};

/* A product of a channel and a factor, over 256 and to the nearest, is one DSP instruction once the
 * channel is in the third byte of its word and the factor is raised by a byte. */
#if HAS_DSP

INLINE int32_t channel_of(uint32_t pixel, int channel) {
    return (int32_t)(pixel << (16 - 8 * channel) & 0xff0000);
}

INLINE int32_t add_product(int32_t sum, int32_t channel, int32_t factor) {
    __asm__("smmlar %0, %1, %2, %3" : "=r"(sum) : "r"(channel), "r"(factor), "r"(sum));
    return sum;
}

INLINE int32_t product(int32_t channel, int32_t factor) {
    __asm__("smmulr %0, %1, %2" : "=r"(channel) : "r"(channel), "r"(factor));
    return channel;
}

INLINE int32_t channel_factor(int32_t factor) {
    return factor * (1 << 8);
}

INLINE int32_t grey_factor(int32_t factor) {
    return factor * (1 << 17);
}

INLINE int32_t grey_product(int32_t grey, int32_t factor) {
    return product(grey, factor);
}

#else

INLINE int32_t channel_of(uint32_t pixel, int channel) {
    return pixel_channel(pixel, channel);
}

INLINE int32_t product(int32_t channel, int32_t factor) {
    return (channel * factor + 128) >> 8;
}

INLINE int32_t add_product(int32_t sum, int32_t channel, int32_t factor) {
    return sum + product(channel, factor);
}

INLINE int32_t channel_factor(int32_t factor) {
    return factor;
}

INLINE int32_t grey_factor(int32_t factor) {
    return factor;
}

INLINE int32_t grey_product(int32_t grey, int32_t factor) {
    return mul_q15(grey, factor);
}

#endif

/* A tone for opaque pixels. Their alpha is one value, so the two clamps of each channel are one. */
struct toner {
    int32_t gain, of_grey;
    int32_t add[3];
    int32_t full; /* what a channel may reach before the tint is added */
    /* The results for black, how far those for white lie below 255, and the sum of the two. */
    uint32_t least, headroom, both;
    const struct tone *settings;
};

static struct toner toner_of(const struct tone *tone) {
    struct toner toner = {channel_factor(tone->gain), grey_factor(tone->keep - tone->gain),
                          .full = mul_q15(255 << 7, tone->keep), .settings = tone};
    for (int channel = 0; channel < 4; channel++) {
        int32_t add = tone->add[channel] + 8;
        uint32_t high = (uint32_t)clamp_int((toner.full + add) >> 4, 0, 255);
        uint32_t low = channel < 3 ? (uint32_t)clamp_int(add >> 4, 0, 255) : high;
        toner.least |= low << (8 * channel);
        toner.headroom |= (255 - high) << (8 * channel);
        if (channel < 3) {
            toner.add[channel] = add;
        }
    }
    toner.both = toner.least + toner.headroom;
    return toner;
}

/* From channels in 1/16 level that are not yet clamped. */
INLINE uint32_t tinted(const int32_t values[3], const struct toner *toner) {
    uint32_t pixel = HAS_DSP ? 0 : toner->least & OPAQUE_ALPHA;
    UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        int32_t value = values[channel];
#if HAS_DSP
        __asm__("usat %0, #8, %1, asr #4" : "=r"(value) : "r"(value + toner->add[channel]));
#else
        if (RARELY((uint32_t)value > (uint32_t)toner->full)) {
            value = value < 0 ? 0 : toner->full;
        }
        value = (value + toner->add[channel]) >> 4;
        if (RARELY((uint32_t)value > 255)) {
            value = value < 0 ? 0 : 255;
        }
#endif
        pixel |= (uint32_t)value << (8 * channel);
    }
#if HAS_DSP
    pixel = dsp_add_saturating(dsp_subtract_saturating(pixel, toner->least), toner->both) -
            toner->headroom;
#endif
    return pixel;
}

/* Tones pixels up to `end` or the first that is not opaque, and returns how many bytes it did. */
NEVER_INLINE ptrdiff_t tone_opaque(uint8_t *to, const uint8_t *from, const uint8_t *end,
                                   const struct toner *shared) {
    const struct toner toner = *shared;
    const uint8_t *start = from;
    for (; from != end; from += 4, to += 4) {
        uint32_t pixel = word_at(from, 0);
        if (RARELY(pixel < OPAQUE_ALPHA)) {
            break;
        }
        int32_t blue = channel_of(pixel, 0);
        int32_t green = channel_of(pixel, 1);
        int32_t red = channel_of(pixel, 2);
        int32_t grey = product(blue, channel_factor(LUMA_BLUE));
        grey = add_product(grey, green, channel_factor(LUMA_GREEN));
        grey = grey_product(add_product(grey, red, channel_factor(LUMA_RED)), toner.of_grey);
        const int32_t values[3] = {add_product(grey, blue, toner.gain),
                                   add_product(grey, green, toner.gain),
                                   add_product(grey, red, toner.gain)};
        put_word(to, 0, tinted(values, &toner));
    }
    return from - start;
}

static void tone_row(uint8_t *to, const uint8_t *from, const struct toner *toner, int width) {
    const ptrdiff_t size = (ptrdiff_t)width * 4;
    for (ptrdiff_t at = 0; at < size;) {
        at += tone_opaque(to + at, from + at, from + size, toner);
        for (; at < size && word_at(from + at, 0) < OPAQUE_ALPHA; at += 4) {
            put_word(to + at, 0, pel_scalar_toned(word_at(from + at, 0), toner->settings));
        }
    }
}

static void tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                 int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_tone(dst, src, settings, width, height);
        return;
    }
    const struct toner toner = toner_of(settings);
    for (int y = 0; y < height; y++) {
        tone_row(row_at(dst, y), row_at(src, y), &toner, width);
    }
}

/* Where the line is the wide blur itself, each result lies between two bytes, and needs no clamp.
 */
INLINE void detail_row(uint8_t *to, const uint8_t *fine, const uint8_t *wide, const uint8_t *line,
                       bool own_line, int16_t share, int width) {
    for (const uint8_t *end = to + (ptrdiff_t)width * 4; to != end;
         to += 4, fine += 4, wide += 4, line += 4) {
        const uint8_t *base = own_line ? line : wide;
        if (RARELY((fine[3] & wide[3] & base[3]) != 255)) {
            put_word(
                to, 0,
                pel_scalar_detailed(word_at(fine, 0), word_at(wide, 0), word_at(base, 0), share));
            continue;
        }
        UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            int32_t value = wide[channel] +
                            ((int32_t)multiply_add(1 << 14, (word)(fine[channel] - base[channel]),
                                                   (word)share) >>
                             15);
            to[channel] = (uint8_t)(own_line ? clamp_int(value, 0, 255) : value);
        }
        to[3] = 255;
    }
}

static void tone_detail(struct rows dst, struct rows src, const struct detail *detail,
                        const struct tone *settings, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src) | address_bits(detail->wide) |
                   address_bits(detail->line))) {
        pel_scalar_tone_detail(dst, src, detail, settings, width, height);
        return;
    }
    const struct toner toner = toner_of(settings);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += DETAIL_RUN) {
            uint32_t pixels[DETAIL_RUN];
            int count = min_int(width - x, DETAIL_RUN);
            const uint8_t *fine = rows_from(src, x, y).data;
            const uint8_t *wide = rows_from(detail->wide, x, y).data;
            const uint8_t *line = rows_from(detail->line, x, y).data;
            if (line == wide) {
                detail_row((uint8_t *)pixels, fine, wide, wide, false, detail->share, count);
            } else {
                detail_row((uint8_t *)pixels, fine, wide, line, true, detail->share, count);
            }
            tone_row(rows_from(dst, x, y).data, (const uint8_t *)pixels, &toner, count);
        }
    }
}

static void light(struct rows dst, struct rows src, struct rows shade, struct rows glow, int width,
                  int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_light(dst, src, shade, glow, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        const uint8_t *shades = row_at(shade, y);
        const uint8_t *glows = row_at(glow, y);
        for (const uint8_t *end = shades + width; shades != end; to += 4, from += 4) {
            uint32_t pixel = word_at(from, 0);
            uint32_t dark = *shades++;
            if (RARELY(dark != 0)) {
                pixel = laid_over(dark << 24, pixel);
            }
            uint32_t bright = *glows++;
            put_word(to, 0, HAS_DSP || bright != 0 ? added(pixel, bright * 0x01010101U) : pixel);
        }
    }
}

static void merge_channels(uint32_t *dst, const uint32_t *red, const uint32_t *blue, int count) {
    for (const uint32_t *end = dst + count; dst != end; dst++, red++, blue++) {
        *dst = RARELY(*dst < OPAQUE_ALPHA)
                   ? pixel_merge(*dst, *red, *blue)
                   : (*dst & ~EVEN_BYTES) | (*red & 0xff0000) | (*blue & 0xff);
    }
}

void pel_swar_glass_init(struct kernels *kernels) {
    kernels->merge_channels = merge_channels;
    kernels->tone = tone;
    kernels->tone_detail = tone_detail;
    kernels->light = light;
}
