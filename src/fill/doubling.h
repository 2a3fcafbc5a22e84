/* The last step of some blurs: takes their rows from the top down, and stores them doubled. */
#ifndef PEL_FILL_DOUBLING_H
#define PEL_FILL_DOUBLING_H

#include "fill/worker.h"

struct doubling;

/* The scratch that pel_doubling_create takes for boxes of up to these widths. */
size_t pel_doubling_scratch(int32_t from, int32_t to);

/* It will be given the box `from` of the undoubled filter's result, and store the box `to` of this
 * one's in `dst`. */
struct doubling *pel_doubling_create(struct worker *worker, const struct filter *filter,
                                     pel_box from, pel_box to, struct rows dst);

/* The memory for the next row. Call pel_doubling_take once it is written. */
struct rows pel_doubling_next_row(const struct doubling *doubling);
void pel_doubling_take(struct doubling *doubling);

#endif
