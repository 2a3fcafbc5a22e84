/* What has changed since the last frame, and where in paint order. */
#ifndef PEL_PLAN_CHANGES_H
#define PEL_PLAN_CHANGES_H

#include "plan/item.h"

struct change {
    pel_box box;
    order first; /* cuts after this see it */
    order last;  /* items after this may hide it */
};

/* Zero but for the heap is none. */
struct changes {
    struct heap *heap;
    struct block entries;
    size_t count;
    bool everything; /* the whole screen has changed at every cut, so entries mean nothing */
    bool oversized;  /* their memory was sized for nodes that have gone */
};

static inline const struct change *change_at(const struct changes *changes, size_t index) {
    return (const struct change *)changes->entries.data + index;
}

/* Records a change of `box` within an item, to be seen from `at` on. Short of memory, it
 * records that everything has changed. */
void pel_changes_add(struct changes *changes, const struct item *item, order at, pel_box box);

/* For when the labels in them no longer mean anything. */
void pel_changes_forget_order(struct changes *changes);

/* Starts the next frame's. */
void pel_changes_clear(struct changes *changes);

#endif
