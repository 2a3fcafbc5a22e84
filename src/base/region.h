/* A set of pixels, as disjoint boxes in fixed memory. It is exact until it runs out of boxes, and
 * then errs by holding too much. */
#ifndef PEL_BASE_REGION_H
#define PEL_BASE_REGION_H

#include "base/box.h"

enum {
    REGION_BOXES = 256,
    /* A full region is coarsened to this many tiles a side, which leaves room to go on. */
    COARSE_SIDE = 12
};

struct region {
    int count;
    pel_box boxes[REGION_BOXES];
};

static inline void region_set(struct region *region, pel_box box) {
    region->boxes[0] = box;
    region->count = !box_empty(box);
}

void pel_region_add(struct region *region, pel_box box);
void pel_region_subtract(struct region *region, pel_box hole);

/* Adds `extra`, which may be empty, and leaves one box or none in each tile of a grid over the
 * whole. The grid is at most COARSE_SIDE a side. */
void pel_region_coarsen(struct region *region, pel_box extra, int32_t side);

#endif
