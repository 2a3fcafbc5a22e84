/* What has changed since the last frame, and where in paint order. */
#ifndef PEL_LIST_CHANGES_H
#define PEL_LIST_CHANGES_H

#include "list/item.h"

struct change {
    pel_box box;
    order first; /* cuts after this see it */
    order last;  /* items after this may hide it */
    bool by_policy;
};

/* An empty set is all zero, except for `heap`. */
struct changes {
    struct heap *heap;
    struct block entries;
    size_t count;
    bool everything; /* the whole screen has changed at every cut, so the entries mean nothing */
    bool lumped;     /* there were too many to trace one by one, so the first holds them all */
    bool pinned;     /* they are being read, so those that are there stay as they are */
    bool oversized;  /* their memory was sized for nodes that have gone */
    /* While this is set, what changes is the quality of the picture and not the scene. Such a
     * change is no update to a pane above it. */
    bool by_policy;
};

static inline const struct change *change_at(const struct changes *changes, size_t index) {
    return (const struct change *)changes->entries.data + index;
}

/* Records a change of a box of the screen, to be seen from `at` on. If memory runs out, it records
 * that everything has changed. */
void pel_changes_add(struct changes *changes, order at, pel_box box);

/* Has every change seen by all cuts and hidden by no item, once paint order has been renumbered. */
void pel_changes_forget_order(struct changes *changes);

/* Starts the next frame's. */
void pel_changes_clear(struct changes *changes);

#endif
