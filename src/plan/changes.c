#include "plan/changes.h"

void pel_changes_add(struct changes *changes, const struct item *item, order at, pel_box box) {
    box = box_intersect(box, item->visible);
    if (changes->everything || box_empty(box)) {
        return;
    }
    struct change change = {box, at, at};
    size_t count = changes->count;
    if (count > 0 && same_bytes(change_at(changes, count - 1), &change, sizeof change)) {
        return;
    }
    if (pel_block_grow(changes->heap, &changes->entries, (count + 1) * sizeof change)) {
        ((struct change *)changes->entries.data)[changes->count++] = change;
    } else {
        changes->everything = true;
    }
}

void pel_changes_forget_order(struct changes *changes) {
    struct change *entries = changes->entries.data;
    for (size_t i = 0; i < changes->count; i++) {
        entries[i] = (struct change){entries[i].box, 0, ORDER_LAST};
    }
}

void pel_changes_clear(struct changes *changes) {
    if (changes->oversized) {
        (void)pel_block_fit(changes->heap, &changes->entries, 0);
    }
    *changes = (struct changes){changes->heap, changes->entries, 0, false, false};
}
