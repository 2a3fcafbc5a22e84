/* The lean quality of a pane: the same material, in the steps that are cheapest for RGB565 on a CPU
 * without vectors. This decides those steps, and the folder `lean` takes them. */
#ifndef PEL_LOOK_LEAN_H
#define PEL_LOOK_LEAN_H

#include "look/look.h"

enum {
    LEAN_MAX_LEVEL = 3,
    /* Every level has two texels each way. */
    LEAN_LEAST_SCREEN = 2 << LEAN_MAX_LEVEL,
    /* A lean pane has no layer past the wide one. */
    LEAN_LAYERS = LAYER_WIDE + 1
};

/* Marks a pane whose look is otherwise complete as lean, unless it has something that lean panes
 * lack. */
void pel_make_lean(struct look *look, const struct view *view);

void pel_lean_set_filters(struct material *material);

static inline bool look_is_lean(const struct look *look) {
    return look->paint == PAINT_PANE && look->material.relief.lean;
}

#endif
