/* A context's pane that adapts to its backdrop, or whose ink does. The backdrop is measured from
 * the caller's pixels, at the same points as a scene's. */
#ifndef PEL_RENDER_MEASURING_H
#define PEL_RENDER_MEASURING_H

#include <pellucid/draw.h>

#include "fill/mean.h"

struct measuring {
    struct look *pane; /* NULL if the last drawing is not measured */
    struct pixel_sum sum;
    struct adaptation adaptation;
};

/* Follows the beginning of a drawing that may write `bounds`. Returns the pixels that it has to be
 * given. */
pel_box pel_measuring_begin(pel_context *context, pel_box bounds);

/* Takes what it needs of some rows of a strip, which have not come before. */
void pel_measuring_feed(pel_context *context, const struct ground *strip, struct span rows);

/* Sets the pane's tone, once all its rows have come. */
void pel_measuring_end(pel_context *context);

#endif
