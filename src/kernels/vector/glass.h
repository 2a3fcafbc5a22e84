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

INLINE vector32 valid_pixels(struct wide channels) {
    vector16 alpha = min_shorts(high_halves(channels.second), splat16(255));
    return join_channels(
        (struct wide){clamp_shorts(channels.first, alpha), clamp_shorts(channels.second, alpha)});
}

INLINE vector32 detailed(vector32 fine_pixels, vector32 wide_pixels, vector32 line_pixels,
                         vector16 share) {
    struct wide fine = split_channels(fine_pixels);
    struct wide base = split_channels(wide_pixels);
    struct wide line = split_channels(line_pixels);
    base.first += multiply_q15(fine.first - line.first, share);
    base.second += multiply_q15(fine.second - line.second, share);
    return valid_pixels(base);
}

static void add_detail(uint32_t *dst, const uint32_t *wide, const uint32_t *line, int16_t share,
                       int width) {
    EACH_VECTOR(width,
                store_pixels(dst, x, count,
                             detailed(load_pixels(dst, x, count), load_pixels(wide, x, count),
                                      load_pixels(line, x, count), splat16(share))));
}

struct tone_vectors {
    struct wide boost, add;
    vector16 keep;
};

INLINE vector16 saturated(vector16 values, vector16 grey, vector16 alpha, vector16 boost) {
    return clamp_shorts((values << 4) + multiply_q15((values << 7) - grey, boost), alpha);
}

INLINE vector16 tinted(vector16 values, vector16 keep, vector16 add) {
    return (vector16)((vector_short)(multiply_q15(values, keep) + add) >> 4);
}

INLINE vector32 toned(vector32 pixels, const struct tone_vectors *tone) {
    struct wide in = split_channels(pixels);
    vector16 grey = multiply_q15(in.first << 7, splat_halves(LUMA_BLUE, LUMA_RED)) +
                    multiply_q15(in.second << 7, splat_halves(LUMA_GREEN, 0));
    grey += swap_halves(grey);
    vector16 alpha = high_halves(in.second << 4);
    vector16 even = saturated(in.first, grey, alpha, tone->boost.first);
    vector16 odd = saturated(in.second, grey, alpha, tone->boost.second);
    return valid_pixels((struct wide){tinted(even, tone->keep, tone->add.first),
                                      tinted(odd, tone->keep, tone->add.second)});
}

static void tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                 int height) {
    const int16_t *add = settings->add;
    int32_t boost = settings->saturation - 4096;
    struct tone_vectors vectors = {
        .boost = {splat16(boost), splat_halves(boost, 0)},
        .add = {splat_halves(add[0], add[2]) + 8, splat_halves(add[1], add[3]) + 8},
        .keep = splat16(settings->keep),
    };
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_VECTOR(width,
                    store_pixels(to, x, count, toned(load_pixels(from, x, count), &vectors)));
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
        EACH_VECTOR(width,
                    store_pixels(to, x, count,
                                 lit(load_pixels(from, x, count), load_weights(shades + x, count),
                                     load_weights(glows + x, count))));
    }
}

static void glass_init(struct kernels *kernels) {
    kernels->merge_channels = merge_channels;
    kernels->add_detail = add_detail;
    kernels->tone = tone;
    kernels->light = light;
}

#endif
