#include <assert.h>

#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

static uint32_t narrow(uint32_t even, uint32_t odd) {
    return ((even + 0x00200020) >> 6 & EVEN_BYTES) | ((odd + 0x00200020) >> 6 & EVEN_BYTES) << 8;
}

static void reduce_down(struct split_row dst, const uint8_t *const rows[4], int count) {
    for (int i = 0; i < count; i++) {
        struct split_pixel sum = column_binomial(rows, i);
        dst.even[i] = sum.even;
        dst.odd[i] = sum.odd;
    }
}

static void reduce_across(uint32_t *dst, struct split_row src, uint32_t alpha, int count) {
    const uint32_t *even = src.even;
    const uint32_t *odd = src.odd;
    for (int i = 0; i < count; i++, even += 2, odd += 2) {
        dst[i] = narrow(halves_binomial(even[0], even[1], even[2], even[3]),
                        halves_binomial(odd[0], odd[1], odd[2], odd[3])) |
                 alpha;
    }
}

static void halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int count) {
    struct split_pixel a = column_binomial(rows, before);
    struct split_pixel b = column_binomial(rows, 0);
    for (int i = 0; i < count; i++) {
        struct split_pixel c = column_binomial(rows, 2 * i + 1);
        struct split_pixel d = column_binomial(rows, i + 1 < count ? 2 * i + 2 : after);
        dst[i] = narrow(halves_binomial(a.even, b.even, c.even, d.even),
                        halves_binomial(a.odd, b.odd, c.odd, d.odd)) |
                 alpha;
        a = c;
        b = d;
    }
}

static void split(struct split_row dst, const void *src, ptrdiff_t stride, uint32_t alpha,
                  int count) {
    (void)stride;
    for (int i = 0; i < count; i++) {
        uint32_t pixel = pixel_load(src, i) | alpha;
        dst.even[i] = (pixel & EVEN_BYTES) << 6;
        dst.odd[i] = (pixel >> 8 & EVEN_BYTES) << 6;
    }
}

static uint32_t weigh(uint32_t halves, int32_t weight) {
    return (uint32_t)mul_q15((int32_t)(halves & 0xffff), weight) |
           (uint32_t)mul_q15((int32_t)(halves >> 16), weight) << 16;
}

static uint32_t filter_across(const uint32_t *centre, const struct gauss *gauss) {
    uint32_t sum = weigh(*centre, gauss->weights[0]);
    for (int tap = 1; tap <= gauss->radius; tap++) {
        sum += weigh(centre[-tap] + centre[tap], gauss->weights[tap]);
    }
    return sum;
}

static void gauss_across(struct split_row dst, struct split_row src, const struct gauss *gauss,
                         int count) {
    assert(gauss->radius >= 0 && gauss->radius <= GAUSS_MAX_RADIUS);
    for (int i = 0; i < count; i++) {
        dst.even[i] = filter_across(src.even + i + gauss->radius, gauss);
        dst.odd[i] = filter_across(src.odd + i + gauss->radius, gauss);
    }
}

static uint32_t filter_down(const struct split_row *centre, int x, const struct gauss *gauss) {
    uint32_t even = weigh(centre->even[x], gauss->weights[0]);
    uint32_t odd = weigh(centre->odd[x], gauss->weights[0]);
    for (int tap = 1; tap <= gauss->radius; tap++) {
        even += weigh(centre[-tap].even[x] + centre[tap].even[x], gauss->weights[tap]);
        odd += weigh(centre[-tap].odd[x] + centre[tap].odd[x], gauss->weights[tap]);
    }
    return narrow(even, odd);
}

static void gauss_down(struct rows dst, const struct split_row *rows, const struct gauss *gauss,
                       int width, int height) {
    assert(gauss->radius >= 0 && gauss->radius <= GAUSS_MAX_RADIUS);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, filter_down(rows + y + gauss->radius, x, gauss));
        }
    }
}

void pel_scalar_blur_init(struct kernels *kernels) {
    kernels->reduce_down = reduce_down;
    kernels->reduce_across = reduce_across;
    kernels->halve = halve;
    kernels->split = split;
    kernels->gauss_across = gauss_across;
    kernels->gauss_down = gauss_down;
}
