/* Finding the part of the draw list that shows in one box.
 *
 * There is room for a few hundred items at a time, so that memory does not grow with the scene.
 * Whoever finds more halves the box. Demand makes more room wherever halving does not help. */
#ifndef PEL_LIST_GATHER_H
#define PEL_LIST_GATHER_H

#include "base/sort.h"
#include "list/draw_list.h"

enum {
    TOO_MANY = -1
};

static inline size_t most_found(const struct draw_list *list) {
    return min_size(list->counts.items, list->gather_room);
}

/* Writes the items before `cut` that show in `box`, in paint order, and returns their count, or
 * TOO_MANY. `found` has room for most_found of them. `space` is NULL for the screen's items. */
int32_t pel_find_items(const struct draw_list *list, const struct bins *space, order cut,
                       pel_box box, struct keyed *found);

/* An item, or one of the two ends of a bracket. */
struct entry {
    const struct item *item;
    pel_box box;     /* what it can touch of the box */
    int32_t partner; /* the other end; its own index if it is no bracket */
    uint8_t opacity; /* as seen from the cut */
};

static inline size_t most_entries(const struct draw_list *list) {
    size_t brackets = most_found(list) * (size_t)list->bracket_depth;
    return most_found(list) + 2 * min_size(list->counts.brackets, brackets);
}

/* Writes, in paint order, the items that the frame draws in a box at a cut, with the brackets
 * around them. Returns their count, or TOO_MANY if the box has to be halved. `found` is scratch as
 * for pel_find_items, and `entries` has room for most_entries. */
int32_t pel_gather(const struct draw_list *list, const struct bins *space, order cut, pel_box box,
                   struct keyed *found, struct entry *entries);

/* The last of some entries that is no bracket, or NULL. */
const struct item *pel_topmost_item(const struct entry *entries, int32_t count);

#endif
