#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

static uint32_t weight_at(struct rows mask, uint8_t opacity, int x, int y) {
    return mask.data ? row_at(mask, y)[x] : opacity;
}

void pel_scalar_fill(struct rows dst, uint32_t color, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, color);
        }
    }
}

void pel_scalar_copy(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, pixel_load(row_at(src, y), x) | alpha);
        }
    }
}

void pel_scalar_over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                     int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *row = row_at(dst, y);
        for (int x = 0; x < width; x++) {
            uint32_t weight = weight_at(mask, opacity, x, y);
            uint32_t top = pixel_scale(pixel_load(row_at(src, y), x), weight);
            pixel_store(row, x, pixel_over(top, pixel_load(row, x)));
        }
    }
}

void pel_scalar_over_color(struct rows dst, uint32_t color, struct rows mask, int width,
                           int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *row = row_at(dst, y);
        for (int x = 0; x < width; x++) {
            uint32_t top = pixel_scale(color, weight_at(mask, 255, x, y));
            pixel_store(row, x, pixel_over(top, pixel_load(row, x)));
        }
    }
}

void pel_scalar_mix(struct rows dst, struct rows from, struct rows to, struct rows mask,
                    uint8_t opacity, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t mixed = pixel_mix(pixel_load(row_at(from, y), x), pixel_load(row_at(to, y), x),
                                       weight_at(mask, opacity, x, y));
            pixel_store(row_at(dst, y), x, mixed);
        }
    }
}

void pel_scalar_blend_init(struct kernels *kernels) {
    kernels->fill = pel_scalar_fill;
    kernels->copy = pel_scalar_copy;
    kernels->over = pel_scalar_over;
    kernels->over_color = pel_scalar_over_color;
    kernels->mix = pel_scalar_mix;
}
