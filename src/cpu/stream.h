/* Fills a box of a backdrop, a shadow or a prefiltered image: draws or reads its source once,
 * through a pyramid. */
#ifndef PEL_CPU_STREAM_H
#define PEL_CPU_STREAM_H

#include "cpu/pyramid.h"

/* All but its `dst` and its `alpha`. */
struct pyramid_task pel_stream_task(const struct fill *fill, const struct view *view);

/* The scratch that a fill takes, besides that for composing. */
size_t pel_stream_scratch(const struct fill *fill, const struct view *view,
                          const struct pieces *pieces);

void pel_stream_fill(struct worker *worker, const struct fill *fill, struct rows dst);

#endif
