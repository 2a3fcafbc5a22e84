/* Sorting that, unlike qsort, never allocates. */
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

#endif
