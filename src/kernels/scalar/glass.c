#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

static void merge_channels(uint32_t *dst, const uint32_t *red, const uint32_t *blue, int count) {
    for (int i = 0; i < count; i++) {
        dst[i] = pixel_merge(dst[i], red[i], blue[i]);
    }
}

/* Alpha within 0..255, and no colour above it. */
static uint32_t valid_pixel(const int32_t channels[4]) {
    int32_t alpha = clamp_int(channels[3], 0, 255);
    uint32_t pixel = 0;
    for (int channel = 0; channel < 4; channel++) {
        pixel |= (uint32_t)clamp_int(channels[channel], 0, alpha) << (8 * channel);
    }
    return pixel;
}

uint32_t pel_scalar_detailed(uint32_t fine, uint32_t wide, uint32_t line, int16_t share) {
    int32_t channels[4];
    for (int channel = 0; channel < 4; channel++) {
        int32_t detail = pixel_channel(fine, channel) - pixel_channel(line, channel);
        channels[channel] = pixel_channel(wide, channel) + mul_q15(detail, share);
    }
    return valid_pixel(channels);
}

/* The grey is in 1/128 level, and all after it in 1/16. */
uint32_t pel_scalar_toned(uint32_t pixel, const struct tone *tone) {
    int32_t grey = mul_q15(pixel_channel(pixel, 0) << 7, LUMA_BLUE) +
                   mul_q15(pixel_channel(pixel, 1) << 7, LUMA_GREEN) +
                   mul_q15(pixel_channel(pixel, 2) << 7, LUMA_RED);
    int32_t alpha = mul_q15(pixel_channel(pixel, 3) << 7, tone->keep);
    int32_t of_grey = mul_q15(grey, tone->keep - tone->gain);
    uint32_t result = 0;
    for (int channel = 0; channel < 4; channel++) {
        int32_t value = mul_q15(pixel_channel(pixel, channel) << 7, tone->gain) + of_grey;
        value = channel < 3 ? clamp_int(value, 0, alpha) : alpha;
        result |= (uint32_t)clamp_int((value + tone->add[channel] + 8) >> 4, 0, 255)
                  << (8 * channel);
    }
    return result;
}

void pel_scalar_tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                     int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x,
                        pel_scalar_toned(pixel_load(row_at(src, y), x), settings));
        }
    }
}

void pel_scalar_tone_detail(struct rows dst, struct rows src, const struct detail *detail,
                            const struct tone *settings, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t pixel = pel_scalar_detailed(
                pixel_load(row_at(src, y), x), pixel_load(row_at(detail->wide, y), x),
                pixel_load(row_at(detail->line, y), x), detail->share);
            pixel_store(row_at(dst, y), x, pel_scalar_toned(pixel, settings));
        }
    }
}

void pel_scalar_light(struct rows dst, struct rows src, struct rows shade, struct rows glow,
                      int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t black = (uint32_t)row_at(shade, y)[x] << 24;
            uint32_t shaded = pixel_over(black, pixel_load(row_at(src, y), x));
            pixel_store(row_at(dst, y), x, pixel_add(shaded, row_at(glow, y)[x] * 0x01010101U));
        }
    }
}

void pel_scalar_glass_init(struct kernels *kernels) {
    kernels->merge_channels = merge_channels;
    kernels->tone_detail = pel_scalar_tone_detail;
    kernels->tone = pel_scalar_tone;
    kernels->light = pel_scalar_light;
}
