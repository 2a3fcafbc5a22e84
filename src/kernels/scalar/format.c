#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

void pel_scalar_mirror(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, pixel_load(row_at(src, y), width - 1 - x));
        }
    }
}

void pel_scalar_transpose(struct rows dst, struct rows src, int width, int height) {
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++) {
            pixel_store(row_at(dst, x), y, pixel_load(row_at(src, y), x));
        }
    }
}

static uint32_t swapped(uint32_t pixel) {
    return (pixel & ~EVEN_BYTES) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

void pel_scalar_swap_red_blue(struct rows dst, struct rows src, uint32_t alpha, int width,
                              int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, swapped(pixel_load(row_at(src, y), x)) | alpha);
        }
    }
}

void pel_scalar_premultiply(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t pixel = pixel_load(row_at(src, y), x);
            pixel_store(row_at(dst, y), x, pixel_scale(pixel | OPAQUE_ALPHA, pixel >> 24));
        }
    }
}

static uint32_t straightened(uint32_t pixel) {
    int32_t alpha = pixel_channel(pixel, 3);
    if (alpha == 0) {
        return 0;
    }
    uint32_t result = pixel & OPAQUE_ALPHA;
    for (int channel = 0; channel < 3; channel++) {
        int32_t value = (pixel_channel(pixel, channel) * 255 + alpha / 2) / alpha;
        result |= (uint32_t)min_int(value, 255) << (8 * channel);
    }
    return result;
}

void pel_scalar_unpremultiply(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, straightened(pixel_load(row_at(src, y), x)));
        }
    }
}

void pel_scalar_load_888(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        const uint8_t *bytes = row_at(src, y);
        for (int x = 0; x < width; x++, bytes += 3) {
            uint32_t pixel = OPAQUE_ALPHA | (uint32_t)(bytes[2] << 16 | bytes[1] << 8 | bytes[0]);
            pixel_store(row_at(dst, y), x, swap ? swapped(pixel) : pixel);
        }
    }
}

void pel_scalar_store_888(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *bytes = row_at(dst, y);
        for (int x = 0; x < width; x++, bytes += 3) {
            uint32_t pixel = pixel_load(row_at(src, y), x);
            pixel = swap ? swapped(pixel) : pixel;
            memcpy(bytes, &pixel, 3);
        }
    }
}

void pel_scalar_load_565(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        const uint8_t *bytes = row_at(src, y);
        for (int x = 0; x < width; x++, bytes += 2) {
            uint32_t word = (uint32_t)(bytes[!swap] << 8 | bytes[swap]);
            uint32_t red = word >> 11;
            uint32_t green = word >> 5 & 63;
            uint32_t blue = word & 31;
            pixel_store(row_at(dst, y), x,
                        OPAQUE_ALPHA | (red << 3 | red >> 2) << 16 |
                            (green << 2 | green >> 4) << 8 | (blue << 3 | blue >> 2));
        }
    }
}

void pel_scalar_store_565(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                          int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *bytes = row_at(dst, y);
        const uint8_t *pattern = thresholds + (ptrdiff_t)(y % DITHER_SIZE) * DITHER_SIZE;
        for (int x = 0; x < width; x++, bytes += 2) {
            uint32_t pixel = pixel_load(row_at(src, y), x);
            int32_t bias5 = DITHER_LEAST_5 + (pattern[x % DITHER_SIZE] * DITHER_RANGE_5 >> 8);
            int32_t bias6 = DITHER_LEAST_6 + (pattern[x % DITHER_SIZE] * DITHER_RANGE_6 >> 8);
            int32_t word = (pixel_channel(pixel, 2) * 31 + bias5) / 255 << 11 |
                           (pixel_channel(pixel, 1) * 63 + bias6) / 255 << 5 |
                           (pixel_channel(pixel, 0) * 31 + bias5) / 255;
            bytes[swap] = (uint8_t)word;
            bytes[!swap] = (uint8_t)(word >> 8);
        }
    }
}

void pel_scalar_format_init(struct kernels *kernels) {
    kernels->mirror = pel_scalar_mirror;
    kernels->transpose = pel_scalar_transpose;
    kernels->swap_red_blue = pel_scalar_swap_red_blue;
    kernels->premultiply = pel_scalar_premultiply;
    kernels->unpremultiply = pel_scalar_unpremultiply;
    kernels->load_888 = pel_scalar_load_888;
    kernels->store_888 = pel_scalar_store_888;
    kernels->load_565 = pel_scalar_load_565;
    kernels->store_565 = pel_scalar_store_565;
}
