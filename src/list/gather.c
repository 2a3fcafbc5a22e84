#include "list/gather.h"

struct finding {
    order cut;
    struct keyed *found;
    size_t count, room;
};

static bool note_found(void *data, struct bin_entry *entry) {
    struct finding *finding = data;
    struct item *item = item_at_entry(entry);
    if (item->order >= finding->cut) {
        return true;
    }
    if (finding->count == finding->room) {
        return false;
    }
    finding->found[finding->count++] = (struct keyed){item->order, item};
    return true;
}

int32_t pel_find_items(const struct draw_list *list, const struct bins *space, order cut,
                       pel_box box, struct keyed *found) {
    struct finding finding = {cut, found, 0, most_found(list)};
    if (!pel_bins_search(space ? space : &list->bins, box, note_found, &finding)) {
        return TOO_MANY;
    }
    pel_sort(found, finding.count);
    return (int32_t)finding.count;
}

struct gathering {
    struct entry *entries;
    int32_t count;
};

/* Below, `open` is the innermost bracket that is open, as the index of its first end. While a
 * bracket is open, that end's `partner` is the next one out. */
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
    while (open != NONE_OPEN && gathering->entries[open].item->details->end < before) {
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

int32_t pel_gather(const struct draw_list *list, const struct bins *space, order cut, pel_box box,
                   struct keyed *found, struct entry *entries) {
    struct gathering gathering = {entries, 0};
    int32_t count = pel_find_items(list, space, cut, box, found);
    if (count == TOO_MANY) {
        /* Demand has made room for every pixel that it asked for, so this one will be covered. */
        return box_area(box) > 1 ? TOO_MANY : 0;
    }
    int32_t open = NONE_OPEN;
    for (int32_t i = 0; i < count; i++) {
        struct item *item = found[i].value;
        const struct item *admitted = item_to_admit(list, item);
        if (admitted && admitted->details->frame != list->cache->frame) {
            continue;
        }
        open = close_brackets(&gathering, open, item->order);
        open = open_brackets(&gathering, open, item->bracket, cut);
        pel_box touched = box_intersect(item_visible(item), box);
        gathering.entries[gathering.count] =
            (struct entry){item, touched, gathering.count, item->look.opacity};
        gathering.count++;
        widen(&gathering, open, touched);
        if (casts_as_bracket(item) && box_overlaps(touched, item_visible(item->details->caster))) {
            open = open_brackets(&gathering, open, item->details->caster, cut);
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
