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

#endif
