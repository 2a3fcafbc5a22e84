#include <assert.h>

#include "kernels/pixel.h"
#include "kernels/scalar/scalar.h"

void pel_scalar_halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                      uint32_t alpha, int count) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    uint32_t a = column_binomial(from, before);
    uint32_t b = column_binomial(from, 0);
    for (int i = 0; i < count; i++) {
        uint32_t c = column_binomial(from, 2 * i + 1);
        uint32_t d = column_binomial(from, i + 1 < count ? 2 * i + 2 : after);
        dst[i] = binomial_across(a, b, c, d) | alpha;
        a = c;
        b = d;
    }
}

/* No sum overflows a 16-bit half, so two channels are weighed at once. */
void pel_scalar_convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                         uint32_t alpha, uintptr_t ahead, int count) {
    assert(gauss->radius >= 0 && gauss->radius <= GAUSS_MAX_RADIUS);
    (void)ahead;
    const uint8_t *const *centre = rows + gauss->radius;
    for (int i = 0; i < count; i++) {
        uint32_t own = pixel_load(*centre, i);
        uint32_t even = 0x00800080 + (own & EVEN_BYTES) * gauss->weights[0];
        uint32_t odd = 0x00800080 + (own >> 8 & EVEN_BYTES) * gauss->weights[0];
        for (int tap = 1; tap <= gauss->radius; tap++) {
            uint32_t a = pixel_load(centre[-tap], i);
            uint32_t b = pixel_load(centre[tap], i);
            even += ((a & EVEN_BYTES) + (b & EVEN_BYTES)) * gauss->weights[tap];
            odd += ((a >> 8 & EVEN_BYTES) + (b >> 8 & EVEN_BYTES)) * gauss->weights[tap];
        }
        dst[i] = (even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES) | alpha;
    }
}

void pel_scalar_blur_init(struct kernels *kernels) {
    kernels->halve = pel_scalar_halve;
    kernels->convolve = pel_scalar_convolve;
}
