/* A context's scratch, which several contexts may share. One of them, the lender, holds it for all.
 * It is reserved again at each use, since any of them may have given it back. */
#ifndef PEL_RENDER_SCRATCH_H
#define PEL_RENDER_SCRATCH_H

#include <pellucid/draw.h>

#include "base/heap.h"
#include "base/list.h"

struct scratch {
    struct link sharers; /* a ring of the contexts */
    size_t need;         /* of its own pane */

    /* Of the lender */
    pel_context *feeding; /* whose half-made backdrop lies in `usual`, or NULL */
    struct block usual;
    struct block spare; /* for the others meanwhile, as when their panes are in that backdrop */
};

/* `other` is NULL for a scratch of its own. */
void pel_scratch_join(pel_context *context, pel_context *other);
void pel_scratch_leave(pel_context *context);

/* Ends the context's own pane, and any other that is still being fed. */
void pel_scratch_claim(pel_context *context);

/* Returns NULL if memory runs out. */
const struct block *pel_scratch_reserve(pel_context *context, size_t size);

/* Ends any pane that is still being fed. */
void pel_scratch_release(pel_context *context);

#endif
