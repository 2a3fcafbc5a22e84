/* What has changed since the last frame, and where in paint order. */
#ifndef PEL_PLAN_CHANGES_H
#define PEL_PLAN_CHANGES_H

#include "base/region.h"
#include "plan/item.h"

struct change {
    pel_box box;
    pel_box visible; /* what is left of it for cuts after `clip_end` */
    order clip_end;
    order first; /* cuts after this see it */
    order last;  /* items after this may hide it */
};

/* When it is full, changes are joined into ones that say more. */
struct changes {
    int count, capacity;
    bool everything;
    struct change *entries;
};

static inline void changes_init(struct changes *changes, struct change *entries, int capacity) {
    *changes = (struct changes){.capacity = capacity, .entries = entries};
}

/* Records a change of `box` within an item, to be seen from `at` on. */
void pel_changes_add(struct changes *changes, const struct item *item, order at, pel_box box);

/* Records a change of the whole screen, below everything and hidden by nothing. */
void pel_changes_add_everything(struct changes *changes, pel_box screen);

/* For when the labels in them no longer mean anything. */
void pel_changes_forget_order(struct changes *changes);

#endif
