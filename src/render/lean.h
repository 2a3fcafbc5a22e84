/* A context's lean pane. One pane with no shadow or border leaves nothing to plan, so it goes from
 * its look straight to the caller's pixels, in one call just as in bands. */
#ifndef PEL_RENDER_LEAN_H
#define PEL_RENDER_LEAN_H

#include "lean/pane.h"
#include "list/draw_list.h"

struct pel_context;

struct lean_drawing {
    struct look look;
    int32_t size[2];
    struct block relief, texels;
    struct relief filled; /* what `relief` was made for */
    struct lean_layer layers[LEAN_LAYERS];
    pel_box screens[LEAN_LAYERS]; /* what their makers take for the screen */
    /* While it is being fed, in the context's scratch */
    struct lean_maker *makers[LEAN_LAYERS];
    pel_box inputs[LEAN_LAYERS];
    uint32_t *loaded; /* a row of ARGB */
};

/* Works out the look of the staged node for a view, whose size alone is read. Returns false if it
 * cannot be drawn in this way. A look that shows nowhere has empty bounds. */
bool pel_lean_resolve(const struct pel_context *context, struct view view, struct look *look);

/* Reserves all that drawing a box of that look takes. `backdrop` gets the pixels to feed. */
pel_status pel_lean_begin(struct pel_context *context, const struct look *look,
                          const int32_t size[2], pel_box box, pel_box *backdrop);

/* The strip spans the backdrop in these rows, which come in order. */
void pel_lean_feed(const struct pel_context *context, const struct ground *strip, struct span rows);

pel_status pel_lean_draw(struct pel_context *context, const struct ground *strip, pel_box box);

/* Gives back all of its memory. Takes a context that has none. */
void pel_lean_release(struct pel_context *context);

#endif
