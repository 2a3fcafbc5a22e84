/* Finds the things that touch a box.
 *
 * There is a grid for each class of width and of height. A thing lies in one bin only: that of its
 * top-left corner, in the grid whose bins are at least its size. So moving it allocates nothing.
 */
#ifndef PEL_PLAN_BINS_H
#define PEL_PLAN_BINS_H

#include "base/box.h"
#include "base/heap.h"
#include "base/sort.h"

enum {
    BIN_CLASSES = 5
};

/* It lives inside the thing. Zero is one that is in no bin. */
struct resident {
    pel_box box;
    struct resident *next, **place;
};

struct bin_grid {
    struct resident **bins;
    int32_t columns;
    uint32_t residents;
};

struct bins {
    struct block memory;
    struct bin_grid grids[BIN_CLASSES][BIN_CLASSES];
};

/* The bins must be empty. */
bool pel_bins_resize(struct bins *bins, struct heap *heap, const int32_t size[2]);

/* The box must be on screen. Removing takes a resident that is in no bin. */
void pel_bins_add(struct bins *bins, struct resident *resident, pel_box box);
void pel_bins_remove(struct bins *bins, struct resident *resident);

/* Writes the residents that overlap a box on screen as the values of `found`, which has room for
 * them all. Returns their count. */
size_t pel_bins_search(const struct bins *bins, pel_box box, struct keyed *found);

#endif
