/* The mean of some pixels. */
#ifndef PEL_FILL_MEAN_H
#define PEL_FILL_MEAN_H

#include "fill/worker.h"

enum {
    /* A backdrop's mean is taken from this many of its rows, and one in so many of their pixels. */
    MEAN_ROWS = 16,
    MEAN_STEP = 3,
    /* That of a pane which covers its backdrop is measured once, and shows, so it takes more. */
    COVER_ROWS = 64
};

/* Zero is the sum of no pixels. It has room for 16 million. */
struct pixel_sum {
    uint32_t channels[4];
    uint32_t count;
};

/* One of the rows of a box that its mean is taken from. Steps of the golden ratio cover the height
 * evenly, and keep time with no lines of text. */
static inline int32_t mean_row(pel_box box, uint32_t index) {
    const uint32_t golden = 40503;
    return box.y0 + (int32_t)(((index + 1) * golden & 0xffff) * (uint32_t)box_height(box) >> 16);
}

/* Adds the first of `count` pixels, and every `step`-th after it. */
static inline void pixel_sum_add(struct pixel_sum *sum, const uint8_t *pixels, int32_t count,
                                 int32_t step) {
    struct pixel_sum own = *sum;
    for (int32_t i = 0; i < count; i += step, own.count++) {
        const uint32_t pixel = pixel_load(pixels, i);
        own.channels[0] += pixel & 0xff;
        own.channels[1] += pixel >> 8 & 0xff;
        own.channels[2] += pixel >> 16 & 0xff;
        own.channels[3] += pixel >> 24;
    }
    *sum = own;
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
