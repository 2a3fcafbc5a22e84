/* The part of the draw list that a back end draws in one box. */
#ifndef PEL_PLAN_GATHER_H
#define PEL_PLAN_GATHER_H

#include "plan/draw_list.h"

/* An item, or one of the two ends of a bracket. */
struct entry {
    const struct item *item;
    pel_box box;     /* what it can touch of the box */
    int32_t partner; /* the other end; its own index if it is no bracket */
    uint8_t opacity; /* as seen from the cut */
};

static inline size_t gather_most(const struct draw_list *list) {
    return list->census.items + 2 * (size_t)list->census.brackets;
}

/* Writes, in paint order, the items that show in a box at a cut, with the brackets around them, and
 * returns their count. `found` has room for every item, and `entries` for the most. */
int32_t pel_gather(const struct draw_list *list, order cut, pel_box box, struct keyed *found,
                   struct entry *entries);

/* The last of some entries that is no bracket, or NULL. */
const struct item *pel_topmost_item(const struct entry *entries, int32_t count);

#endif
