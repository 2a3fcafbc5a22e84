#include "list/item.h"

enum {
    LEAST_OCCLUDER = 256 /* pixels */
};

#define PLAIN_ITEM_SIZE (offsetof(struct item, look) + PLAIN_LOOK_SIZE)

/* Any other item is allocated together with its details. */
struct detailed_item {
    struct item item;
    struct item_details details;
};

struct item *pel_item_create(struct heap *heap, bool plain) {
    static const struct item_details none;
    struct item *item =
        pel_heap_zeroed(heap, plain ? PLAIN_ITEM_SIZE : sizeof(struct detailed_item));
    if (item && plain) {
        item->details = (struct item_details *)&none;
    } else if (item) {
        item->details = &CONTAINER_OF(item, struct detailed_item, item)->details;
        list_init(&item->details->link);
    }
    return item;
}

void pel_item_destroy(struct heap *heap, struct item *item) {
    pel_heap_release(heap, item,
                     item_is_plain(item) ? PLAIN_ITEM_SIZE : sizeof(struct detailed_item));
}

struct item *pel_item_at_link(struct link *link) {
    return &CONTAINER_OF(link, struct detailed_item, details.link)->item;
}

/* Cuts two boxes down to where the brackets from this one outward let all through. */
static void keep_unclipped(const struct item *bracket, order cut, pel_box boxes[2]) {
    for (; bracket && !(box_empty(boxes[0]) && box_empty(boxes[1])); bracket = bracket->bracket) {
        pel_box solid[2] = {BOX_NONE, BOX_NONE};
        if (bracket_opacity(bracket, cut) == 255) {
            pel_shape_solid(&bracket->look.shape, solid);
        }
        boxes[0] = box_intersect(boxes[0], solid[0]);
        boxes[1] = box_intersect(boxes[1], solid[1]);
    }
}

void pel_item_hides(const struct item *item, order cut, pel_box boxes[2]) {
    boxes[0] = boxes[1] = BOX_NONE;
    if (!box_empty(item->look.opaque) && item->look.opacity == 255) {
        pel_shape_solid(&item->look.shape, boxes);
        boxes[0] = box_intersect(boxes[0], item->look.opaque);
        boxes[1] = box_intersect(boxes[1], item->look.opaque);
        keep_unclipped(item->bracket, cut, boxes);
    }
}

void pel_item_fence_within(const struct item *item, float inset, struct fence *fence) {
    const struct posed *posed = &item->look.posed;
    struct shape shape = posed->upright;
    if (item->look.paint == PAINT_SPACE) {
        pel_shape_of_box(&shape, item->details->space->solid);
    }
    pel_fence_within(fence, posed, &shape, inset);
}

NEVER_INLINE void occlude_posed(const struct item *item, order cut, struct region *region) {
    struct fence fence;
    pel_item_fence_within(item, 0, &fence);
    pel_box box = item->look.opaque;
    for (int32_t y = box.y0, rows = 2 * coarse_strip_rows(box); y < box.y1 && region->count > 0;) {
        pel_box strip = strip_at(box, y, rows);
        pel_box hidden[2] = {pel_fence_holds(&fence, strip), BOX_NONE};
        keep_unclipped(item->bracket, cut, hidden);
        pel_region_subtract(region, box_area(hidden[0]) >= LEAST_OCCLUDER ? hidden[0] : BOX_NONE);
        y = strip.y1;
    }
}

void pel_item_occlude(const struct item *item, order cut, struct region *region) {
    bool whole = region->count == 1 && box_contains(item->look.opaque, region->boxes[0]);
    if (!whole && box_area(item->look.opaque) < LEAST_OCCLUDER) {
        return;
    }
    if (look_is_posed(&item->look)) {
        occlude_posed(item, cut, region);
        return;
    }
    pel_box hidden[2];
    pel_item_hides(item, cut, hidden);
    pel_region_subtract(region, hidden[0]);
    pel_region_subtract(region, hidden[1]);
}

bool pel_item_shows_alone(const struct item *item, order cut, pel_box box) {
    pel_box hidden[2];
    pel_item_hides(item, cut, hidden);
    return item->look.border_width == 0 &&
           (box_contains(hidden[0], box) || box_contains(hidden[1], box));
}
