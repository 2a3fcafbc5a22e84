#include "plan/changes.h"

static order earlier(order a, order b) {
    return a < b ? a : b;
}

static order later(order a, order b) {
    return a > b ? a : b;
}

static struct change *nearest(struct changes *changes, pel_box box) {
    struct change *best = changes->entries;
    int64_t least = INT64_MAX;
    for (int i = 0; i < changes->count && least > 0; i++) {
        pel_box other = changes->entries[i].box;
        int64_t growth = box_area(box_union(other, box)) - box_area(other);
        if (growth < least) {
            least = growth;
            best = &changes->entries[i];
        }
    }
    return best;
}

void pel_changes_add(struct changes *changes, const struct item *item, order at, pel_box box) {
    box = box_intersect(box, item->look.bounds);
    if (changes->everything || box_empty(box)) {
        return;
    }
    struct change change = {box, box_intersect(box, item->visible), item->clip_end, at, at};
    int count = changes->count;
    if (count > 0 && same_bytes(&changes->entries[count - 1], &change, sizeof change)) {
        return;
    }
    if (count < changes->capacity) {
        changes->entries[changes->count++] = change;
        return;
    }
    struct change *joined = nearest(changes, box);
    *joined = (struct change){
        .box = box_union(joined->box, box),
        .visible = box_union(joined->visible, change.visible),
        .clip_end = later(joined->clip_end, change.clip_end),
        .first = earlier(joined->first, at),
        .last = later(joined->last, at),
    };
}

void pel_changes_add_everything(struct changes *changes, pel_box screen) {
    changes->everything = true;
    changes->count = 1;
    changes->entries[0] = (struct change){screen, screen, ORDER_LAST, 0, ORDER_LAST};
}

void pel_changes_forget_order(struct changes *changes) {
    for (int i = 0; i < changes->count; i++) {
        struct change *change = &changes->entries[i];
        *change = (struct change){change->box, change->box, ORDER_LAST, 0, ORDER_LAST};
    }
}
