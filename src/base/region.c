#include "base/region.h"

#include <string.h>

/* `touch` and `encloses` are asked of every box of a region, so each has one branch and not four.
 */

/* Whether two boxes overlap, or meet at a side or a corner. */
static bool touch(pel_box a, pel_box b) {
    return ((b.x1 - a.x0) | (a.x1 - b.x0) | (b.y1 - a.y0) | (a.y1 - b.y0)) >= 0;
}

static bool encloses(pel_box outer, pel_box inner) {
    return ((inner.x0 - outer.x0) | (inner.y0 - outer.y0) | (outer.x1 - inner.x1) |
            (outer.y1 - inner.y1)) >= 0;
}

static void drop(struct region *region, int index) {
    region->boxes[index] = region->boxes[--region->count];
}

/* Returns false if some of the hole had to stay, for lack of room. */
static bool take_out(struct region *region, pel_box hole) {
    bool exact = true;
    for (int i = region->count - 1; i >= 0; i--) {
        if (!touch(region->boxes[i], hole) || !box_overlaps(region->boxes[i], hole)) {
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

static bool share_a_side(pel_box a, pel_box b) {
    return (a.y0 == b.y0 && a.y1 == b.y1 && (a.x0 == b.x1 || a.x1 == b.x0)) ||
           (a.x0 == b.x0 && a.x1 == b.x1 && (a.y0 == b.y1 || a.y1 == b.y0));
}

/* The box overlaps none of the region, which has room for it. */
static void join(struct region *region, pel_box box) {
    for (int i = region->count - 1; i >= 0; i--) {
        if (touch(region->boxes[i], box) && share_a_side(region->boxes[i], box)) {
            box = box_union(box, region->boxes[i]);
            drop(region, i);
            i = region->count;
        }
    }
    region->boxes[region->count++] = box;
}

struct tiling {
    pel_box whole;
    int32_t side, width, height;
    pel_box tiles[COARSE_SIDE * COARSE_SIDE]; /* the least box around what each holds */
};

static void lay_on_tiles(struct tiling *tiling, pel_box box) {
    pel_box whole = tiling->whole;
    int32_t width = tiling->width, height = tiling->height;
    for (int32_t y = (box.y0 - whole.y0) / height; whole.y0 + y * height < box.y1; y++) {
        for (int32_t x = (box.x0 - whole.x0) / width; whole.x0 + x * width < box.x1; x++) {
            pel_box tile = box_move((pel_box){0, 0, width, height}, whole.x0 + x * width,
                                    whole.y0 + y * height);
            pel_box *held = &tiling->tiles[y * tiling->side + x];
            *held = box_union(*held, box_intersect(box, tile));
        }
    }
}

void pel_region_coarsen(struct region *region, pel_box extra, int32_t side) {
    struct tiling tiling = {extra, .side = side};
    for (int i = 0; i < region->count; i++) {
        tiling.whole = box_union(tiling.whole, region->boxes[i]);
    }
    tiling.width = max_int((box_width(tiling.whole) + side - 1) / side, 1);
    tiling.height = max_int((box_height(tiling.whole) + side - 1) / side, 1);
    for (int i = 0; i < region->count; i++) {
        lay_on_tiles(&tiling, region->boxes[i]);
    }
    if (!box_empty(extra)) {
        lay_on_tiles(&tiling, extra);
    }
    region->count = 0;
    for (int32_t i = 0; i < side * side; i++) {
        if (!box_empty(tiling.tiles[i])) {
            join(region, tiling.tiles[i]);
        }
    }
}

void pel_region_add(struct region *region, pel_box box) {
    if (box_empty(box)) {
        return;
    }
    bool alone = true;
    for (int i = region->count - 1; i >= 0; i--) {
        if (touch(region->boxes[i], box)) {
            if (encloses(region->boxes[i], box)) {
                return;
            }
            alone = false;
        }
    }
    if ((!alone && !take_out(region, box)) || region->count == REGION_BOXES) {
        pel_region_coarsen(region, box, COARSE_SIDE);
    } else if (alone) {
        region->boxes[region->count++] = box;
    } else {
        join(region, box);
    }
}

void pel_region_subtract(struct region *region, pel_box hole) {
    (void)take_out(region, hole);
}
