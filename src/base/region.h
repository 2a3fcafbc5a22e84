/* A set of pixels, as disjoint boxes in fixed memory. It is exact until it runs out of boxes, and
 * then errs by holding too much. */
#ifndef PEL_BASE_REGION_H
#define PEL_BASE_REGION_H

#include "base/box.h"

enum {
    REGION_BOXES = 256
};

struct region {
    int count;
    pel_box boxes[REGION_BOXES];
};

static inline void region_set(struct region *region, pel_box box) {
    region->boxes[0] = box;
    region->count = !box_empty(box);
}

void pel_region_copy(struct region *region, const struct region *other);
void pel_region_add(struct region *region, pel_box box);
void pel_region_add_region(struct region *region, const struct region *other);
void pel_region_subtract(struct region *region, pel_box hole);
int64_t pel_region_area(const struct region *region);

/* The area that joining two boxes would add; negative where they overlap enough. */
static inline int64_t box_join_waste(pel_box a, pel_box b) {
    return box_area(box_union(a, b)) - box_area(a) - box_area(b);
}

#endif
