/* The one drawing operation: the items before a cut, in a box. */
#ifndef PEL_CPU_COMPOSE_H
#define PEL_CPU_COMPOSE_H

#include "fill/worker.h"

/* The scratch that composing takes, besides that for painting each item. */
size_t pel_compose_scratch(const struct draw_list *list, const struct pieces *pieces);

/* Draws a box of any size into `dst`, which it also reads. */
void pel_compose(struct worker *worker, order cut, pel_box box, struct rows dst);

/* As pel_compose for one tile, unless a single image shows there as it lies in memory. Returns the
 * rows that hold the result. The fourth byte may be junk if the scene is opaque. */
struct rows pel_compose_or_borrow(struct worker *worker, order cut, pel_box box, struct rows dst);

/* Draws one tile of the output, storing each pixel of `target` once and reading none. */
void pel_compose_direct(struct worker *worker, pel_box box, struct rows target);

#endif
