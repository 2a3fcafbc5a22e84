/* An allocator that counts, dirties what it hands out, and fails on request. */
#ifndef TESTS_HEAP_H
#define TESTS_HEAP_H

#include <pellucid/pellucid.h>

struct heap {
    pel_allocator allocator;
    uint8_t dirt;
    size_t calls, refusals;
    size_t blocks, bytes, peak_bytes;
    /* Calls are numbered from 1, and those from the first to the last of these fail. */
    size_t first_failure, last_failure;
};

void heap_init(struct heap *heap, uint8_t dirt);

/* Fails unless all was given back, with the sizes that were asked for. */
void heap_expect_empty(const struct heap *heap);

#endif
