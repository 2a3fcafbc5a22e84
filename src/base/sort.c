#include "base/sort.h"

/* Shell sort, with Ciura's gaps: on the short lists of most frames it is an insertion sort. */
void pel_sort(struct keyed *entries, size_t count) {
    static const size_t gaps[] = {90000, 40000, 17961, 7983, 3548, 1577, 701,
                                  301,   132,   57,    23,   10,   4,    1};
    for (size_t pass = 0; pass < sizeof gaps / sizeof *gaps; pass++) {
        size_t gap = gaps[pass];
        for (size_t i = gap; i < count; i++) {
            struct keyed entry = entries[i];
            size_t place = i;
            for (; place >= gap && entries[place - gap].key > entry.key; place -= gap) {
                entries[place] = entries[place - gap];
            }
            entries[place] = entry;
        }
    }
}

void pel_queue_push(struct queue *queue, struct keyed entry) {
    size_t place = queue->count++;
    for (; place > 0 && queue->entries[(place - 1) / 2].key > entry.key; place = (place - 1) / 2) {
        queue->entries[place] = queue->entries[(place - 1) / 2];
    }
    queue->entries[place] = entry;
}

void *pel_queue_pop(struct queue *queue) {
    if (queue->count == 0) {
        return NULL;
    }
    struct keyed *entries = queue->entries;
    void *least = entries[0].value;
    struct keyed last = entries[--queue->count];
    size_t place = 0;
    for (size_t child = 1; child < queue->count; place = child, child = 2 * child + 1) {
        child += child + 1 < queue->count && entries[child + 1].key < entries[child].key;
        if (entries[child].key >= last.key) {
            break;
        }
        entries[place] = entries[child];
    }
    entries[place] = last;
    return least;
}
