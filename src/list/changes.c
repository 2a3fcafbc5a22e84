#include "list/changes.h"

enum {
    /* To trace more changes than this takes longer than to draw all that lies between them. */
    MOST_CHANGES = 8192
};

static void absorb(struct change *into, struct change change) {
    into->box = box_union(into->box, change.box);
    into->first = change.first < into->first ? change.first : into->first;
    into->last = change.last > into->last ? change.last : into->last;
    into->by_policy = into->by_policy && change.by_policy;
}

/* Whether two changes are exactly one, as are the two places of a box that slides. */
static bool make_one_box(struct change a, struct change b) {
    int64_t area = box_area(a.box) + box_area(b.box) - box_area(box_intersect(a.box, b.box));
    return a.first == b.first && a.last == b.last && a.by_policy == b.by_policy &&
           box_area(box_union(a.box, b.box)) == area;
}

/* Returns false if the change needs an entry of its own. */
static bool add_to_last(struct changes *changes, struct change change) {
    struct change *entries = changes->entries.data;
    if (changes->count == MOST_CHANGES) {
        changes->lumped = true;
        while (changes->count > 1) {
            absorb(entries, entries[--changes->count]);
        }
    }
    struct change *last = &entries[changes->count - 1];
    if (!changes->lumped && !make_one_box(*last, change)) {
        return false;
    }
    absorb(last, change);
    return true;
}

void pel_changes_add(struct changes *changes, order at, pel_box box) {
    const struct change change = {box, at, at, changes->by_policy};
    if (changes->everything || box_empty(change.box) ||
        (changes->count > 0 && !changes->pinned && add_to_last(changes, change))) {
        return;
    }
    if (pel_block_grow(changes->heap, &changes->entries, (changes->count + 1) * sizeof change)) {
        ((struct change *)changes->entries.data)[changes->count++] = change;
    } else {
        changes->everything = true;
    }
}

void pel_changes_forget_order(struct changes *changes) {
    struct change *entries = changes->entries.data;
    for (size_t i = 0; i < changes->count; i++) {
        entries[i].first = 0;
        entries[i].last = ORDER_LAST;
    }
}

void pel_changes_clear(struct changes *changes) {
    if (changes->oversized) {
        (void)pel_block_fit(changes->heap, &changes->entries, 0);
    }
    *changes = (struct changes){changes->heap, .entries = changes->entries};
}
