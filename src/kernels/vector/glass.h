/* The colour terms of glass. */
#ifndef PEL_KERNELS_VECTOR_GLASS_H
#define PEL_KERNELS_VECTOR_GLASS_H

#include "kernels/vector/blend.h"

INLINE vector32 merged(vector32 green, vector32 red, vector32 blue) {
    return max_bytes(green & 0xff00ff00, max_bytes(red & 0xffff0000, blue & 0xff0000ff));
}

static void merge_channels(uint32_t *dst, const uint32_t *red, const uint32_t *blue, int width) {
    EACH_VECTOR(width, store_pixels(dst, x, count,
                                    merged(load_pixels(dst, x, count), load_pixels(red, x, count),
                                           load_pixels(blue, x, count))));
}

INLINE vector16 clamp_shorts(vector16 value, vector16 high) {
    return max_shorts(min_shorts(value, high), splat16(0));
}

/* Alpha's lanes keep their share, and take none of the grey. */
struct tone_vectors {
    struct wide gain, of_grey, add;
};

INLINE vector16 tinted(vector16 values, vector16 alpha, vector16 add) {
    return (vector16)((vector_short)(clamp_shorts(values, alpha) + add) >> 4);
}

/* `in` is split channels, in 1/128 level. */
INLINE vector32 toned_channels(struct wide in, const struct tone_vectors *tone) {
    vector32 parts = (vector32)(multiply_q15(in.first, splat_halves(LUMA_BLUE, LUMA_RED)) +
                                multiply_q15(in.second, splat_halves(LUMA_GREEN, 0)));
    vector16 grey = high_halves((vector16)(parts + (parts << 16)));
    vector16 even =
        multiply_q15(in.first, tone->gain.first) + multiply_q15(grey, tone->of_grey.first);
    vector16 odd =
        multiply_q15(in.second, tone->gain.second) + multiply_q15(grey, tone->of_grey.second);
    vector16 alpha = high_halves(odd);
    return join_clamped(
        (struct wide){tinted(even, alpha, tone->add.first), tinted(odd, alpha, tone->add.second)});
}

INLINE vector32 toned(vector32 pixels, const struct tone_vectors *tone) {
    return toned_channels(
        (struct wide){(vector16)pixels << 8 >> 1, ((vector16)pixels & 0xff00) >> 1}, tone);
}

INLINE struct tone_vectors vectors_of(const struct tone *settings) {
    const int16_t *add = settings->add;
    int32_t of_grey = settings->keep - settings->gain;
    return (struct tone_vectors){
        .gain = {splat16(settings->gain), splat_halves(settings->gain, settings->keep)},
        .of_grey = {splat16(of_grey), splat_halves(of_grey, 0)},
        .add = {splat_halves(add[0], add[2]) + 8, splat_halves(add[1], add[3]) + 8},
    };
}

static void tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                 int height) {
    const struct tone_vectors vectors = vectors_of(settings);
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width, {
            prefetch_below(from + x * 4, src.stride);
            prefetch_below(to + x * 4, dst.stride);
            store_pixels(to, x, count, toned(load_pixels(from, x, count), &vectors));
        });
    }
}

/* Where the line is the wide blur itself, the result lies between two bytes. */
INLINE struct wide detailed(vector32 fine_pixels, vector32 wide_pixels, vector32 line_pixels,
                            bool own_line, vector16 share) {
    struct wide fine = split_channels(fine_pixels);
    struct wide base = split_channels(wide_pixels);
    struct wide line = own_line ? split_channels(line_pixels) : base;
    base.first += multiply_q15(fine.first - line.first, share);
    base.second += multiply_q15(fine.second - line.second, share);
    if (own_line) {
        base = (struct wide){clamp_shorts(base.first, splat16(255)),
                             clamp_shorts(base.second, splat16(255))};
    }
    vector16 alpha = high_halves(base.second);
    return (struct wide){min_shorts(base.first, alpha) << 7, min_shorts(base.second, alpha) << 7};
}

INLINE void tone_detail_rows(struct rows dst, struct rows src, struct detail detail, bool own_line,
                             struct tone_vectors tone, int width, int height) {
    vector16 share = splat16(detail.share);
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        const uint8_t *wide = row_at(detail.wide, y);
        const uint8_t *line = row_at(detail.line, y);
        EACH_VECTOR(width, {
            prefetch_below(from + x * 4, src.stride);
            prefetch_below(to + x * 4, dst.stride);
            vector32 along = own_line ? load_pixels(line, x, count) : splat32(0);
            struct wide mixed = detailed(load_pixels(from, x, count), load_pixels(wide, x, count),
                                         along, own_line, share);
            store_pixels(to, x, count, toned_channels(mixed, &tone));
        });
    }
}

static void tone_detail(struct rows dst, struct rows src, const struct detail *detail,
                        const struct tone *settings, int width, int height) {
    if (detail->line.data == detail->wide.data && detail->line.stride == detail->wide.stride) {
        tone_detail_rows(dst, src, *detail, false, vectors_of(settings), width, height);
    } else {
        tone_detail_rows(dst, src, *detail, true, vectors_of(settings), width, height);
    }
}

INLINE vector32 lit(vector32 pixels, vector16 shade, vector16 glow) {
    return add_bytes(darken(pixels, shade), join_channels((struct wide){glow, glow}));
}

static void light(struct rows dst, struct rows src, struct rows shade, struct rows glow, int width,
                  int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        const uint8_t *shades = row_at(shade, y);
        const uint8_t *glows = row_at(glow, y);
        prefetch_below(shades, 2 * shade.stride);
        prefetch_below(glows, 2 * glow.stride);
        EACH_VECTOR(width, {
            prefetch_below(to + x * 4, dst.stride);
            store_pixels(to, x, count,
                         lit(load_pixels(from, x, count), load_weights(shades + x, count),
                             load_weights(glows + x, count)));
        });
    }
}

static void glass_init(struct kernels *kernels) {
    kernels->merge_channels = merge_channels;
    kernels->tone_detail = tone_detail;
    kernels->tone = tone;
    kernels->light = light;
}

#endif
