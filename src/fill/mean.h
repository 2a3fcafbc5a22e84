/* The mean of some pixels. */
#ifndef PEL_FILL_MEAN_H
#define PEL_FILL_MEAN_H

#include "fill/worker.h"

enum {
    /* A backdrop's mean is taken from about this many of its rows. */
    MEAN_ROWS = 64
};

/* Zero is the sum of no pixels. It has room for 16 million. */
struct pixel_sum {
    uint32_t channels[4];
    uint32_t count;
};

static inline void pixel_sum_add(struct pixel_sum *sum, const uint8_t *pixels, int32_t count) {
    for (int32_t i = 0; i < 4 * count; i++) {
        sum->channels[i % 4] += pixels[i];
    }
    sum->count += (uint32_t)count;
}

/* Transparent if there were no pixels. */
static inline uint32_t pixel_sum_mean(const struct pixel_sum *sum) {
    uint32_t mean = 0;
    for (int channel = 0; channel < 4 && sum->count > 0; channel++) {
        mean |= (sum->channels[channel] + sum->count / 2) / sum->count << 8 * channel;
    }
    return mean;
}

#endif
