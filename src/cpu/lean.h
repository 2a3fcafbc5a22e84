/* Lean panes in a planned frame. Their layers and their relief are planes like any other, and what
 * is painted is composed like any other paint. */
#ifndef PEL_CPU_LEAN_H
#define PEL_CPU_LEAN_H

#include "fill/worker.h"
#include "lean/pane.h"

/* Starts on a fill of a lean layer in the worker's scratch. `input` gets the pixels to push. */
struct lean_maker *pel_start_lean_layer(struct worker *worker, const struct fill *fill,
                                        pel_box *input);

/* What that takes. */
size_t pel_lean_maker_scratch(const struct fill *fill, const struct view *view, pel_box *input);

/* The makers of the two planes. */
size_t pel_lean_layer_scratch(const struct fill *fill, const struct view *view,
                              const struct pieces *pieces);
void pel_fill_lean_layer(struct worker *worker, const struct fill *fill);
void pel_fill_lean_relief(struct worker *worker, const struct fill *fill);

void pel_paint_lean(struct worker *worker, const struct item *pane, pel_box box, struct rows dst);

/* The coverage of a box of the pane. */
void pel_lean_mask(const struct item *pane, pel_box box, struct rows mask);

#endif
