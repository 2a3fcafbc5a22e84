/* Where the bend squeezes a pane's fine layer so much that one tap for each pixel would sparkle. */
#ifndef PEL_LOOK_SQUEEZE_H
#define PEL_LOOK_SQUEEZE_H

#include "look/material.h"

/* How many pixels of the layer lie between the two sides of a pixel at this depth in the band. */
float pel_squeeze_span(const struct material *material, float depth);

/* The most of them that one tap may stand for. */
float pel_squeeze_gap(const struct material *material);

/* Fills in a material's `squeeze`, from its bend and its layers. */
void pel_squeeze_init(struct material *material);

/* A float's bits rise about as its logarithm does. */
static inline uint32_t squeeze_rank(float squared) {
    uint32_t rank = 0;
    memcpy(&rank, &squared, sizeof rank);
    return rank;
}

/* For a displacement of at least `least`, by the square of its length in sixteenths of a pixel. */
static inline struct taps squeeze_taps(const struct squeeze *squeeze, int32_t squared) {
    const uint32_t step =
        (squeeze_rank((float)squared) - squeeze->first_rank) >> squeeze->step_bits;
    return squeeze->steps[step < SQUEEZE_STEPS ? step : SQUEEZE_STEPS - 1];
}

#endif
