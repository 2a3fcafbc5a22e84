/* Orientation, and conversions between pixel formats. */
#include "kernels/swar/swar.h"

enum {
    RUN = 4,
    /* RGB565 pixels in a word, and the words of one period of dither. */
    WORD_PIXELS = WORD_BITS / 16,
    PERIOD_WORDS = DITHER_SIZE / WORD_PIXELS
};

/* `count` pixels that lie `step` bytes apart, into a row. */
static void collect(uint8_t *to, const uint8_t *from, ptrdiff_t step, int count) {
    ptrdiff_t offset = 0;
    for (; count >= RUN; count -= RUN, to += (ptrdiff_t)RUN * 4) {
        UNROLLED
        for (int i = 0; i < RUN; i++, offset += step) {
            put_word(to, i, word_at(from + offset, 0));
        }
    }
    for (; count > 0; count--, to += 4, offset += step) {
        put_word(to, 0, word_at(from + offset, 0));
    }
}

static void mirror(struct rows dst, struct rows src, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_mirror(dst, src, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        collect(row_at(dst, y), rows_from(src, width - 1, y).data, -4, width);
    }
}

static void transpose(struct rows dst, struct rows src, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_transpose(dst, src, width, height);
        return;
    }
    for (int x = 0; x < width; x++) {
        collect(row_at(dst, x), rows_from(src, x, 0).data, src.stride, height);
    }
}

static void swap_red_blue(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_swap_red_blue(dst, src, alpha, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        for (ptrdiff_t x = 0; x < width; x++) {
            uint32_t pixel = word_at(from, x);
            uint32_t even = pixel & EVEN_BYTES;
            put_word(to, x, (pixel ^ even) | even >> 16 | even << 16 | alpha);
        }
    }
}

static void premultiply(struct rows dst, struct rows src, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_premultiply(dst, src, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        for (ptrdiff_t x = 0; x < width; x++) {
            uint32_t pixel = word_at(from, x);
            put_word(to, x,
                     pixel >= OPAQUE_ALPHA ? pixel : scaled(pixel | OPAQUE_ALPHA, pixel >> 24));
        }
    }
}

/* What the low byte and the high byte of RGB565 each give to a pixel. The two bits that green
 * repeats are both in the high byte. */
#define WIDENED_5(value) ((value) << 3 | (value) >> 2)
#define OF_LOW(byte) ((byte) >> 5 << 10 | WIDENED_5((byte) & 31U))
#define OF_HIGH(byte)                                                                              \
    (OPAQUE_ALPHA | WIDENED_5((byte) >> 3) << 16 | ((byte) & 7U) << 13 | ((byte) & 6U) << 7)
#define TABLE_4(entry, at) entry(at), entry((at) + 1), entry((at) + 2), entry((at) + 3)
#define TABLE_16(entry, at)                                                                        \
    TABLE_4(entry, at), TABLE_4(entry, (at) + 4), TABLE_4(entry, (at) + 8),                        \
        TABLE_4(entry, (at) + 12)
#define TABLE_64(entry, at)                                                                        \
    TABLE_16(entry, at), TABLE_16(entry, (at) + 16), TABLE_16(entry, (at) + 32),                   \
        TABLE_16(entry, (at) + 48)
#define TABLE_256(entry)                                                                           \
    TABLE_64(entry, 0U), TABLE_64(entry, 64U), TABLE_64(entry, 128U), TABLE_64(entry, 192U)

static void load_565(struct rows dst, struct rows src, bool swap, int width, int height) {
    static const uint32_t parts[2][256] = {{TABLE_256(OF_LOW)}, {TABLE_256(OF_HIGH)}};
    if (misaligned(address_bits(dst))) {
        pel_scalar_load_565(dst, src, swap, width, height);
        return;
    }
    const uint32_t *first = parts[swap];
    const uint32_t *second = parts[!swap];
    KEEP_IN_REGISTER(first);
    KEEP_IN_REGISTER(second);
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        int left = width;
        for (; left >= 2 * RUN;
             left -= 2 * RUN, to += (ptrdiff_t)RUN * 8, from += (ptrdiff_t)RUN * 4) {
            UNROLLED
            for (int i = 0; i < 2 * RUN; i++) {
                put_word(to, i, first[from[i + i]] | second[from[i + i + 1]]);
            }
        }
        for (; left > 0; left--, to += 4, from += 2) {
            put_word(to, 0, first[from[0]] | second[from[1]]);
        }
    }
}

/* What the pixels of a word add to their products, for 5 bits and for 6. */
struct dither {
    word bias5, bias6;
};

/* ceil(bias * 2^(8 + bits) / 255) in each lane, as NARROW_FACTOR_5 and NARROW_FACTOR_6 need. */
INLINE word raised_bias(word thresholds, uint32_t range, uint32_t least, int bits) {
    word bias = add_high_bytes(IN_EACH_LANE(least), thresholds * range) << bits;
    word rounded = bias + IN_EACH_LANE(255);
    return add_high_bytes(bias, add_high_bytes(rounded, rounded));
}

INLINE void dither_row(struct dither *dithers, const uint8_t *pattern) {
    for (int i = 0; i < PERIOD_WORDS; i++) {
        word thresholds = 0;
        UNROLLED
        for (int lane = 0; lane < WORD_PIXELS; lane++) {
            thresholds |= (word)*pattern++ << (16 * lane);
        }
        dithers[i] = (struct dither){raised_bias(thresholds, DITHER_RANGE_5, DITHER_LEAST_5, 3),
                                     raised_bias(thresholds, DITHER_RANGE_6, DITHER_LEAST_6, 2)};
    }
}

/* The low halves of WORD_PIXELS pixels side by side, and their high halves. */
struct halves {
    word low, high;
};

INLINE struct halves load_halves(const uint8_t *from) {
    struct halves halves;
    word even = word_at(from, 0);
    word odd = word_at(from, 1);
#if HAS_DSP
    __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(halves.low) : "r"(even), "r"(odd));
    __asm__("pkhtb %0, %1, %2, asr #16" : "=r"(halves.high) : "r"(odd), "r"(even));
#else
#if WORD_BITS == 64
    even |= (word)word_at(from, 2) << 32;
    odd |= (word)word_at(from, 3) << 32;
#endif
    word exchanged = (even >> 16 ^ odd) & ~(word)0 / 0xffffffff * 0xffff;
    halves.low = even ^ exchanged << 16;
    halves.high = odd ^ exchanged;
#endif
    return halves;
}

INLINE void store_halves(uint8_t *to, word halves, bool swap) {
#if HAS_DSP
    if (swap) {
        __asm__("rev16 %0, %1" : "=r"(halves) : "r"(halves));
    }
#else
    halves = swap ? low_bytes(halves) << 8 | high_bytes(halves) : halves;
#endif
    const size_t piece = NEEDS_ALIGNMENT ? 2 : sizeof halves;
    UNROLLED
    for (size_t at = 0; at < sizeof halves; at += piece) {
        word rest = halves >> (8 * at);
        memcpy(ASSUME_ALIGNED(to + at, 2), &rest, piece);
    }
}

/* `periods` times DITHER_SIZE pixels. */
INLINE void narrow(uint8_t *to, const uint8_t *from, const struct dither *dithers, bool swap,
                   int periods) {
    word factor5 = NARROW_FACTOR_5;
    word factor6 = NARROW_FACTOR_6;
    KEEP_IN_REGISTER(factor5);
    KEEP_IN_REGISTER(factor6);
    for (; periods > 0; periods--) {
        UNROLLED
        for (int i = 0; i < PERIOD_WORDS; i++, to += sizeof(word), from += 2 * sizeof(word)) {
            const struct halves in = load_halves(from);
            const struct dither dither = dithers[i];
            word red = (low_bytes(in.high) * factor5 + dither.bias5) & IN_EACH_LANE(0xf800);
            word green = (high_bytes(in.low) * factor6 + dither.bias6) & IN_EACH_LANE(0xfc00);
            word blue = (low_bytes(in.low) * factor5 + dither.bias5) & IN_EACH_LANE(0xf800);
            KEEP_IN_REGISTER(green);
            KEEP_IN_REGISTER(blue);
            store_halves(to, red | green >> 5 | blue >> 11, swap);
        }
    }
}

NEVER_INLINE void narrow_periods(uint8_t *to, const uint8_t *from, const struct dither *dithers,
                                 bool swap, int periods) {
    if (swap) {
        narrow(to, from, dithers, true, periods);
    } else {
        narrow(to, from, dithers, false, periods);
    }
}

static void store_565(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                      int width, int height) {
    if (misaligned(address_bits(dst) * 2 | address_bits(src))) {
        pel_scalar_store_565(dst, src, thresholds, swap, width, height);
        return;
    }
    const int rest = width % DITHER_SIZE;
    const ptrdiff_t whole = width - rest;
    for (int y = 0; y < height; y++) {
        struct dither dithers[PERIOD_WORDS];
        dither_row(dithers, thresholds + (ptrdiff_t)(y % DITHER_SIZE) * DITHER_SIZE);
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        narrow_periods(to, from, dithers, swap, width / DITHER_SIZE);
        if (rest > 0) {
            uint32_t pixels[DITHER_SIZE] = {0};
            uint16_t narrowed[DITHER_SIZE];
            memcpy(pixels, from + whole * 4, (size_t)rest * 4);
            narrow_periods((uint8_t *)narrowed, (const uint8_t *)pixels, dithers, swap, 1);
            memcpy(to + whole * 2, narrowed, (size_t)rest * 2);
        }
    }
}

void pel_swar_format_init(struct kernels *kernels) {
    kernels->mirror = mirror;
    kernels->transpose = transpose;
    kernels->swap_red_blue = swap_red_blue;
    kernels->premultiply = premultiply;
    kernels->unpremultiply = pel_scalar_unpremultiply;
    kernels->load_888 = pel_scalar_load_888;
    kernels->store_888 = pel_scalar_store_888;
    kernels->load_565 = load_565;
    kernels->store_565 = store_565;
}
