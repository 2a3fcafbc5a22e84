/* Fills of the planes that are halved or blurred: the input is drawn once, strip by strip, and
 * pushed through a pyramid. */
#ifndef PEL_FILL_FILTERED_H
#define PEL_FILL_FILTERED_H

#include "fill/pyramid.h"

struct filter_input {
    int32_t extent[2];         /* at level 0 */
    const struct plane *finer; /* a plane that holds it already, or NULL */
    uint32_t alpha;            /* to force on it, where its fourth byte may be junk */
    /* Otherwise this draws a box of it. It returns `memory`, or other rows that hold the box. */
    struct rows (*draw)(struct worker *worker, const struct plane *plane, pel_box box,
                        struct rows memory);
};

/* All of a task but its `dst`. */
struct pyramid_task pel_filtered_task(const struct fill *fill, const struct filter_input *input);

/* The scratch that a fill takes, besides what `draw` does. */
size_t pel_filtered_scratch(const struct fill *fill, const struct filter_input *input,
                            const struct pieces *pieces);

/* The plane's filter must not be a plain copy. */
void pel_fill_filtered(struct worker *worker, const struct fill *fill,
                       const struct filter_input *input, struct rows dst);

#endif
