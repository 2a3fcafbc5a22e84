/* The caller's allocator, with a count of what is held and a limit on it. */
#ifndef PEL_BASE_HEAP_H
#define PEL_BASE_HEAP_H

#include <pellucid/base.h>

enum {
    CACHE_LINE = 64
};

struct heap {
    pel_allocator allocator;
    size_t bytes;
    size_t limit;         /* 0 for none */
    size_t refused;       /* what it would have held, had the last failure succeeded */
    uint64_t allocations; /* ever made */
};

/* NULL means malloc and free. */
pel_status pel_heap_init(struct heap *heap, const pel_allocator *allocator);

void *pel_heap_allocate(struct heap *heap, size_t size);
void *pel_heap_zeroed(struct heap *heap, size_t size);

/* Takes NULL. The heap itself may lie in `memory`. */
void pel_heap_release(struct heap *heap, void *memory, size_t size);

/* Memory that grows on demand, and starts on a cache line. */
struct block {
    void *data;
    size_t size;
    void *allocation;
};

/* Makes room for `size` bytes. The contents are lost if it has to grow. */
bool pel_block_reserve(struct heap *heap, struct block *block, size_t size);

/* Makes room for `size` bytes, with some to spare. It keeps the contents, and zeroes the rest. */
bool pel_block_grow(struct heap *heap, struct block *block, size_t size);

/* As pel_block_grow, but it also gives memory back once `size` is a small part of what it has. */
bool pel_block_fit(struct heap *heap, struct block *block, size_t size);

/* Gives back what a block has beyond `size` bytes and some to spare, if it can. */
void pel_block_shrink(struct heap *heap, struct block *block, size_t size);

void pel_block_release(struct heap *heap, struct block *block);

#endif
