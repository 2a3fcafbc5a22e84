/* A layer of a lean pane, made from rows of RGB565 that come from the top down.
 *
 * The rows are reduced: by boxes of 4 or 8 pixels a side, by [1 3 3 1] to half their size, or not
 * at all. What is left is blurred, and as a rule toned, so that drawing the pane has only to sample
 * it. A texel depends on the backdrop and on its place alone, whichever box of them is made. */
#ifndef PEL_LEAN_LAYER_H
#define PEL_LEAN_LAYER_H

#include "lean/scratch.h"
#include "look/lean.h"

/* All that a layer's colours depend on, besides its filter. It has no padding. */
struct lean_colors {
    struct tone tone;
    /* Saturation clips, so layers that are added up are not toned: their sum is. Each is scaled by
     * its share instead, in 1/32. Negative for a layer that is toned. */
    int32_t share;
};

struct lean_layer {
    struct rows rows;
    pel_box box; /* the texels that `rows` holds */
};

struct lean_task {
    const struct kernels *kernels;
    int32_t size[2]; /* of the screen */
    struct filter filter;
    struct lean_colors colors;
    pel_box texels;
    struct rows dst; /* from the first of those on */
};

struct lean_maker;

struct lean_colors pel_lean_colors(const struct material *material, int layer);

static inline int32_t lean_texel_bytes(const struct filter *filter) {
    return filter->lean == LEAN_565 ? 2 : 4;
}

/* Lays a maker out, and starts it unless the carver only counts. `input` gets the pixels that it
 * has to be given. */
struct lean_maker *pel_lean_maker_create(struct carver *carver, const struct lean_task *task,
                                         pel_box *input);

/* Each takes row y of the input, from its first column on. The second overwrites it. */
void pel_lean_push(struct lean_maker *maker, const uint8_t *row, bool swap, int32_t y);
void pel_lean_push_argb(struct lean_maker *maker, uint8_t *row, int32_t y);

/* Sets up the kernel `tone` to give sums. It will take pixels that are `from` times RGB565, or
 * widened ones if that is 0. */
void pel_lean_tone_init(struct lean_tone *out, const struct tone *tone, int32_t from);

/* The rounding of the eight pixels from (x, y) on, for the kernel `pack`. */
const uint32_t *pel_lean_dither(int32_t x, int32_t y);

/* Whether the tint leaves enough steps between black and white to tell the backdrop by. */
static inline bool lean_shows_luma(const struct lean_colors *colors) {
    return colors->share < 0 ? colors->tone.keep >= 4096 / 16 : colors->share >= 2;
}

/* If so, the luma of the backdrop that gave a texel its colour. Rounding may take it past 0 and 1.
 */
float pel_lean_luma(const struct filter *filter, const struct lean_colors *colors,
                    const uint8_t *texel);

#endif
