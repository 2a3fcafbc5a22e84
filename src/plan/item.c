#include "plan/item.h"

size_t pel_find_items(const struct bins *bins, pel_box box, order cut, struct keyed *found) {
    size_t near = pel_bins_search(bins, box, found);
    size_t count = 0;
    for (size_t i = 0; i < near; i++) {
        struct item *item = CONTAINER_OF(found[i].value, struct item, resident);
        if (item->order < cut && box_overlaps(item->visible, box)) {
            found[count++] = (struct keyed){item->order, item};
        }
    }
    return count;
}

void pel_item_hides(const struct item *item, order cut, pel_box boxes[2]) {
    boxes[0] = item->look.opaque;
    boxes[1] = item->look.opaque;
    for (const struct item *at = item; at && !(box_empty(boxes[0]) && box_empty(boxes[1]));
         at = at->bracket) {
        pel_box solid[2] = {BOX_NONE, BOX_NONE};
        if ((at == item ? item->look.opacity : bracket_opacity(at, cut)) == 255) {
            pel_shape_solid(&at->look.shape, solid);
        }
        boxes[0] = box_intersect(boxes[0], solid[0]);
        boxes[1] = box_intersect(boxes[1], solid[1]);
    }
}

bool pel_item_shows_alone(const struct item *item, order cut, pel_box box) {
    pel_box hidden[2];
    pel_item_hides(item, cut, hidden);
    return item->look.border_width == 0 &&
           (box_contains(hidden[0], box) || box_contains(hidden[1], box));
}
