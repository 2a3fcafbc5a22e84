#include <assert.h>

#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

/* No sum here overflows a 16-bit half, so both halves of a word are added at once. */
static uint32_t binomial(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return a + d + 3 * (b + c);
}

static uint32_t narrow(uint32_t even, uint32_t odd) {
    return ((even + 0x00200020) >> 6 & EVEN_BYTES) | ((odd + 0x00200020) >> 6 & EVEN_BYTES) << 8;
}

static void reduce_down(struct split_row dst, const uint8_t *const rows[4], int count) {
    for (int i = 0; i < count; i++) {
        uint32_t a = pixel_load(rows[0], i);
        uint32_t b = pixel_load(rows[1], i);
        uint32_t c = pixel_load(rows[2], i);
        uint32_t d = pixel_load(rows[3], i);
        dst.even[i] = binomial(a & EVEN_BYTES, b & EVEN_BYTES, c & EVEN_BYTES, d & EVEN_BYTES);
        dst.odd[i] = binomial(a >> 8 & EVEN_BYTES, b >> 8 & EVEN_BYTES, c >> 8 & EVEN_BYTES,
                              d >> 8 & EVEN_BYTES);
    }
}

static void reduce_across(uint32_t *dst, struct split_row src, uint32_t alpha, int count) {
    const uint32_t *even = src.even;
    const uint32_t *odd = src.odd;
    for (int i = 0; i < count; i++, even += 2, odd += 2) {
        dst[i] = narrow(binomial(even[0], even[1], even[2], even[3]),
                        binomial(odd[0], odd[1], odd[2], odd[3])) |
                 alpha;
    }
}

static void split(struct split_row dst, const void *src, uint32_t alpha, int count) {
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

static void gauss_down(uint32_t *dst, const struct split_row *rows, const struct gauss *gauss,
                       int count) {
    assert(gauss->radius >= 0 && gauss->radius <= GAUSS_MAX_RADIUS);
    const struct split_row *centre = rows + gauss->radius;
    for (int i = 0; i < count; i++) {
        uint32_t even = weigh(centre->even[i], gauss->weights[0]);
        uint32_t odd = weigh(centre->odd[i], gauss->weights[0]);
        for (int tap = 1; tap <= gauss->radius; tap++) {
            even += weigh(centre[-tap].even[i] + centre[tap].even[i], gauss->weights[tap]);
            odd += weigh(centre[-tap].odd[i] + centre[tap].odd[i], gauss->weights[tap]);
        }
        dst[i] = narrow(even, odd);
    }
}

void pel_scalar_blur_init(struct kernels *kernels) {
    kernels->reduce_down = reduce_down;
    kernels->reduce_across = reduce_across;
    kernels->split = split;
    kernels->gauss_across = gauss_across;
    kernels->gauss_down = gauss_down;
}
