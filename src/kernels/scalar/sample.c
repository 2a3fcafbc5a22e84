#include <assert.h>

#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

void pel_scalar_ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep,
                     int count) {
    assert(step >= 0 && last >= 0);
    for (int i = 0; i < count; i++) {
        int64_t position = (start + i * step) >> (RAMP_BITS - POSITION_BITS);
        position = position < 0 ? 0 : position;
        out[i] = (position > last ? last : (int32_t)position) & keep;
    }
}

/* Across with 7-bit weights, exactly; then down, rounded to 1/128 level; then to a level. */
static uint32_t bilinear(const struct texture *src, int32_t x, int32_t y) {
    assert(x >= 0 && x <= (src->width - 1) * POSITION_ONE);
    assert(y >= 0 && y <= (src->height - 1) * POSITION_ONE);
    int32_t across = x % POSITION_ONE;
    int32_t down = y % POSITION_ONE;
    int32_t left = x / POSITION_ONE;
    int32_t right = left + (across != 0);
    const uint8_t *top = src->data + y / POSITION_ONE * src->stride;
    const uint8_t *bottom = down ? top + src->stride : top;
    uint32_t result = src->alpha;
    for (int channel = 0; channel < 4; channel++) {
        int32_t upper =
            top[left * 4 + channel] * (POSITION_ONE - across) + top[right * 4 + channel] * across;
        int32_t lower = bottom[left * 4 + channel] * (POSITION_ONE - across) +
                        bottom[right * 4 + channel] * across;
        int32_t value = upper + mul_q15(lower - upper, down << (15 - POSITION_BITS));
        result |= (uint32_t)(value + POSITION_ONE / 2) >> POSITION_BITS << (8 * channel);
    }
    return result;
}

void pel_scalar_resample(struct rows dst, const struct texture *src, const int32_t *xs,
                         const int32_t *ys, int width, int height) {
    assert(width <= RESAMPLE_MAX_WIDTH);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, bilinear(src, xs[x], ys[y]));
        }
    }
}

void pel_scalar_resample_nearest(struct rows dst, const struct texture *src, const int32_t *xs,
                                 const int32_t *ys, int width, int height) {
    assert(width <= RESAMPLE_MAX_WIDTH);
    uint32_t alpha = src->alpha;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = src->data + (ys[y] >> POSITION_BITS) * src->stride;
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, pixel_load(row, xs[x] >> POSITION_BITS) | alpha);
        }
    }
}

/* No sum overflows a 16-bit half, so two channels are weighed at once. */
void pel_scalar_mix_rows(struct rows dst, struct rows src, const struct row_mix *mixes,
                         int32_t origin, uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        const struct row_mix mix = mixes[y];
        for (int x = 0; x < width; x++) {
            uint32_t even = POSITION_ONE / 2 * 0x00010001;
            uint32_t odd = even;
            for (int i = 0; i < mix.count + mix.count % 2; i++) {
                int row = mix.first - origin + min_int(i, mix.count - 1);
                uint32_t pixel = pixel_load(row_at(src, row), x);
                even += (pixel & EVEN_BYTES) * mix.weights[i];
                odd += (pixel >> 8 & EVEN_BYTES) * mix.weights[i];
            }
            pixel_store(row_at(dst, y), x,
                        (even >> POSITION_BITS & EVEN_BYTES) |
                            (odd >> POSITION_BITS & EVEN_BYTES) << 8 | alpha);
        }
    }
}

static uint32_t shifted(const struct texture *src, const struct warp *map, int x, int y,
                        uint32_t shift) {
    return bilinear(src, pel_warp_position(&map->x, map->xs[x] + shift_x(shift)),
                    pel_warp_position(&map->y, map->ys[y] + shift_y(shift)));
}

void pel_scalar_warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                     int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, dst++) {
            uint32_t green = pixel_load(row_at(map->shifts, y), x);
            uint32_t red = map->red.data ? pixel_load(row_at(map->red, y), x) : green;
            uint32_t blue = map->red.data ? pixel_load(row_at(map->blue, y), x) : green;
            *dst = shifted(src, map, x, y, green);
            if (red != green || blue != green) {
                *dst =
                    pixel_merge(*dst, shifted(src, map, x, y, red), shifted(src, map, x, y, blue));
            }
        }
    }
}

static uint32_t at_sixteenths(const struct texture *src, uint32_t x, uint32_t y) {
    const int gain = POSITION_BITS - SHIFT_BITS;
    assert(x >> SHIFT_BITS < (uint32_t)src->width - 1 &&
           y >> SHIFT_BITS < (uint32_t)src->height - 1);
    return bilinear(src, (int32_t)(x << gain), (int32_t)(y << gain));
}

void pel_scalar_gather(struct rows dst, const struct texture *src, const uint32_t *places,
                       int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, places++) {
            pixel_store(row_at(dst, y), x, at_sixteenths(src, *places & 0xffff, *places >> 16));
        }
    }
}

void pel_scalar_gather_affine(struct rows dst, const struct texture *src,
                              const struct affine_steps *steps, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x,
                        at_sixteenths(src, affine_step(steps, 0, x, y) >> 16,
                                      affine_step(steps, 1, x, y) >> 16));
        }
    }
}

void pel_scalar_sample_init(struct kernels *kernels) {
    kernels->ramp = pel_scalar_ramp;
    kernels->resample = pel_scalar_resample;
    kernels->resample_nearest = pel_scalar_resample_nearest;
    kernels->mix_rows = pel_scalar_mix_rows;
    kernels->warp = pel_scalar_warp;
    kernels->gather = pel_scalar_gather;
    kernels->gather_affine = pel_scalar_gather_affine;
}
