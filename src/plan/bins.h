/* Finds the items that touch a box.
 *
 * There is a grid for each class of width and of height. An item lies in one bin only: that of its
 * top-left corner, in the grid whose bins are at least its size. So moving it allocates nothing.
 */
#ifndef PEL_PLAN_BINS_H
#define PEL_PLAN_BINS_H

#include "base/sort.h"
#include "plan/item.h"

enum {
    BIN_CLASSES = 5
};

struct bin_grid {
    struct item **bins;
    int32_t columns;
    uint32_t items;
};

struct bins {
    struct block memory;
    struct bin_grid grids[BIN_CLASSES][BIN_CLASSES];
};

/* The bins must be empty. */
bool pel_bins_resize(struct bins *bins, struct heap *heap, const int32_t size[2]);

/* The item's bounds must be on screen, and stay as they are until it is removed. */
void pel_bins_add(struct bins *bins, struct item *item);
void pel_bins_remove(struct bins *bins, struct item *item);

/* Writes the items before `cut` that show in `box` from there, keyed by order but not sorted.
 * `found` has room for every item. Returns their count. */
size_t pel_bins_find(const struct bins *bins, pel_box box, order cut, struct keyed *found);

#endif
