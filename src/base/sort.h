/* Sorting and queueing that, unlike qsort, never allocate. */
#ifndef PEL_BASE_SORT_H
#define PEL_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

struct keyed {
    uint64_t key;
    void *value;
};

/* Into rising order of key. */
void pel_sort(struct keyed *entries, size_t count);

/* A binary heap in the owner's memory, which has room for all that is pushed. */
struct queue {
    struct keyed *entries;
    size_t count;
};

void pel_queue_push(struct queue *queue, struct keyed entry);

/* Takes out the value of the least key. NULL if it is empty. */
void *pel_queue_pop(struct queue *queue);

#endif
