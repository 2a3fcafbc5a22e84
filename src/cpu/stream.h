/* Fills a box of a plane by halving and blurring rows as they are pulled from its source, so that
 * the source is read once and the levels in between never leave the cache. */
#ifndef PEL_CPU_STREAM_H
#define PEL_CPU_STREAM_H

#include "cpu/worker.h"

/* The scratch that a fill takes, besides that for composing. */
size_t pel_stream_scratch(const struct fill *fill, const struct view *view,
                          const struct pieces *pieces);

/* For backdrops and shadows. */
void pel_stream_fill(struct worker *worker, const struct fill *fill);

#endif
