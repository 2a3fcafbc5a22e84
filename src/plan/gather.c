#include "plan/gather.h"

struct gathering {
    struct entry *entries;
    int32_t count;
};

/* The innermost bracket that is open, by the index of its first end. While
 * a bracket is open, that end's `partner` is the next one out. */
enum {
    NONE_OPEN = -1
};

static int32_t open_brackets(struct gathering *gathering, int32_t open, const struct item *bracket,
                             order cut) {
    if (!bracket || (open != NONE_OPEN && gathering->entries[open].item == bracket)) {
        return open;
    }
    int32_t outer = open_brackets(gathering, open, bracket->bracket, cut);
    gathering->entries[gathering->count] =
        (struct entry){bracket, BOX_NONE, outer, bracket_opacity(bracket, cut)};
    return gathering->count++;
}

static void widen(struct gathering *gathering, int32_t open, pel_box box) {
    if (open != NONE_OPEN) {
        gathering->entries[open].box = box_union(gathering->entries[open].box, box);
    }
}

static int32_t close_brackets(struct gathering *gathering, int32_t open, order before) {
    while (open != NONE_OPEN && gathering->entries[open].item->end < before) {
        struct entry *first = &gathering->entries[open];
        int32_t outer = first->partner;
        first->box = box_intersect(first->box, first->item->look.bounds);
        first->partner = gathering->count;
        gathering->entries[gathering->count++] =
            (struct entry){first->item, first->box, open, first->opacity};
        widen(gathering, outer, first->box);
        open = outer;
    }
    return open;
}

int32_t pel_gather(const struct draw_list *list, order cut, pel_box box, struct keyed *found,
                   struct entry *entries) {
    struct gathering gathering = {entries, 0};
    size_t count = pel_find_items(&list->bins, box, cut, found);
    pel_sort(found, count);
    int32_t open = NONE_OPEN;
    for (size_t i = 0; i < count; i++) {
        const struct item *item = found[i].value;
        if (item_needs_admission(list, item) && item->frame != list->cache->frame) {
            continue;
        }
        open = close_brackets(&gathering, open, item->order);
        open = open_brackets(&gathering, open, item->bracket, cut);
        pel_box touched = box_intersect(item->visible, box);
        gathering.entries[gathering.count] =
            (struct entry){item, touched, gathering.count, item->look.opacity};
        gathering.count++;
        widen(&gathering, open, touched);
        if (casts_as_bracket(item) && box_overlaps(touched, item->caster->visible)) {
            open = open_brackets(&gathering, open, item->caster, cut);
            widen(&gathering, open, touched);
        }
    }
    close_brackets(&gathering, open, ORDER_LAST);
    return gathering.count;
}

const struct item *pel_topmost_item(const struct entry *entries, int32_t count) {
    while (count > 0 && entries[count - 1].partner != count - 1) {
        count--;
    }
    return count > 0 ? entries[count - 1].item : NULL;
}
