#include "base/region.h"

#include <string.h>

static void drop(struct region *region, int index) {
    region->boxes[index] = region->boxes[--region->count];
}

/* False if some of the hole had to stay, for lack of room. */
static bool cut_out(struct region *region, pel_box hole) {
    bool exact = true;
    for (int i = region->count - 1; i >= 0; i--) {
        if (!box_overlaps(region->boxes[i], hole)) {
            continue;
        }
        pel_box parts[4];
        int count = pel_box_subtract(region->boxes[i], hole, parts);
        if (region->count - 1 + count > REGION_BOXES) {
            exact = false;
            continue;
        }
        drop(region, i);
        memcpy(region->boxes + region->count, parts, (size_t)count * sizeof *parts);
        region->count += count;
    }
    return exact;
}

/* Takes out every box that `box` overlaps, growing it to hold them. */
static pel_box swallow(struct region *region, pel_box box) {
    for (int i = region->count - 1; i >= 0; i--) {
        if (box_overlaps(region->boxes[i], box)) {
            box = box_union(box, region->boxes[i]);
            drop(region, i);
            i = region->count;
        }
    }
    return box;
}

static pel_box nearest(const struct region *region, pel_box box) {
    pel_box best = region->boxes[0];
    for (int i = 1; i < region->count; i++) {
        if (box_join_waste(region->boxes[i], box) < box_join_waste(best, box)) {
            best = region->boxes[i];
        }
    }
    return best;
}

static bool share_a_side(pel_box a, pel_box b) {
    return (a.y0 == b.y0 && a.y1 == b.y1 && (a.x0 == b.x1 || a.x1 == b.x0)) ||
           (a.x0 == b.x0 && a.x1 == b.x1 && (a.y0 == b.y1 || a.y1 == b.y0));
}

void pel_region_add(struct region *region, pel_box box) {
    if (box_empty(box)) {
        return;
    }
    for (int i = 0; i < region->count; i++) {
        if (box_contains(region->boxes[i], box)) {
            return;
        }
    }
    if (!cut_out(region, box)) {
        box = swallow(region, box);
    }
    if (region->count == REGION_BOXES) {
        box = swallow(region, box_union(box, nearest(region, box)));
    }
    for (int i = region->count - 1; i >= 0; i--) {
        if (share_a_side(region->boxes[i], box)) {
            box = box_union(box, region->boxes[i]);
            drop(region, i);
            i = region->count;
        }
    }
    region->boxes[region->count++] = box;
}

void pel_region_copy(struct region *region, const struct region *other) {
    region->count = other->count;
    memcpy(region->boxes, other->boxes, (size_t)other->count * sizeof(pel_box));
}

void pel_region_add_region(struct region *region, const struct region *other) {
    for (int i = 0; i < other->count; i++) {
        pel_region_add(region, other->boxes[i]);
    }
}

void pel_region_subtract(struct region *region, pel_box hole) {
    (void)cut_out(region, hole);
}

int64_t pel_region_area(const struct region *region) {
    int64_t area = 0;
    for (int i = 0; i < region->count; i++) {
        area += box_area(region->boxes[i]);
    }
    return area;
}
