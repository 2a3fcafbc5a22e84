/* Fills that are made from a ground which comes strip by strip. They last in a worker's scratch. */
#ifndef PEL_CPU_FEED_H
#define PEL_CPU_FEED_H

#include "fill/worker.h"

struct feed;

size_t pel_feed_scratch(const struct fill *fill, const struct view *view);

/* Adds a fill to a list, which starts as NULL. `input` grows to hold the pixels that it reads. */
struct feed *pel_feed_add(struct worker *worker, struct feed *list, const struct fill *fill,
                          pel_box *input);

/* Gives each fill of the list its part of these rows, which follow those given before. */
void pel_feed_rows(const struct worker *worker, const struct feed *list, const struct ground *strip,
                   struct span rows);

#endif
