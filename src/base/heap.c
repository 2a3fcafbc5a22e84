#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#include "base/argument.h"
#include "base/number.h"
#include "base/sized.h"

enum {
    LEAST_BLOCK = 256,
    LEAST_SHRUNK = 16 * 1024,
    /* From this size on, a block grows by less at a time. */
    LARGE_BLOCK = 128 * 1024
};

#ifndef PEL_NO_MALLOC
static void *system_allocate(void *data, size_t size) {
    (void)data;
    return malloc(size);
}

static void system_release(void *data, void *memory, size_t size) {
    (void)data;
    (void)size;
    free(memory);
}
#endif

pel_status pel_heap_init(struct heap *heap, const pel_allocator *allocator) {
    *heap = (struct heap){0};
    if (!allocator) {
#ifndef PEL_NO_MALLOC
        heap->allocator = (pel_allocator){sizeof *allocator, system_allocate, system_release, NULL};
        return PEL_OK;
#else
        return PEL_ERROR_UNSUPPORTED;
#endif
    }
    pel_status status =
        pel_sized_read(&heap->allocator, sizeof heap->allocator, allocator, "allocator");
    if (status == PEL_OK && (!heap->allocator.allocate || !heap->allocator.release)) {
        return refuse("allocator", "lacks a function");
    }
    return status;
}

void *pel_heap_allocate(struct heap *heap, size_t size) {
    size_t total = size > SIZE_MAX - heap->bytes ? SIZE_MAX : heap->bytes + size;
    bool allowed = total < SIZE_MAX && (heap->limit == 0 || total <= heap->limit);
    void *memory = allowed ? heap->allocator.allocate(heap->allocator.data, size) : NULL;
    if (!memory) {
        heap->refused = total;
        return NULL;
    }
    heap->bytes = total;
    heap->allocations++;
    return memory;
}

void *pel_heap_zeroed(struct heap *heap, size_t size) {
    void *memory = pel_heap_allocate(heap, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void pel_heap_release(struct heap *heap, void *memory, size_t size) {
    if (memory) {
        heap->bytes -= size;
        heap->allocator.release(heap->allocator.data, memory, size);
    }
}

static bool block_allocate(struct heap *heap, struct block *block, size_t size) {
    size_t padded = size > SIZE_MAX - CACHE_LINE ? SIZE_MAX : size + CACHE_LINE;
    char *memory = pel_heap_allocate(heap, padded);
    if (!memory) {
        return false;
    }
    *block = (struct block){memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE, size, memory};
    return true;
}

bool pel_block_reserve(struct heap *heap, struct block *block, size_t size) {
    if (size <= block->size) {
        return true;
    }
    pel_block_release(heap, block);
    return block_allocate(heap, block, size);
}

static bool block_move(struct heap *heap, struct block *block, size_t size) {
    struct block moved;
    size_t spare = size < LARGE_BLOCK ? size / 2 : size / 8;
    if (!block_allocate(heap, &moved, max_size(size + spare, LEAST_BLOCK))) {
        return false;
    }
    size_t kept = min_size(block->size, moved.size);
    if (block->data) {
        memcpy(moved.data, block->data, kept);
    }
    memset((char *)moved.data + kept, 0, moved.size - kept);
    pel_block_release(heap, block);
    *block = moved;
    return true;
}

bool pel_block_grow(struct heap *heap, struct block *block, size_t size) {
    return size <= block->size || block_move(heap, block, size);
}

void pel_block_shrink(struct heap *heap, struct block *block, size_t size) {
    if (block->size > max_size(2 * size, LEAST_BLOCK)) {
        /* If there is no memory to move to, it stays as it is. */
        (void)block_move(heap, block, size);
    }
}

bool pel_block_fit(struct heap *heap, struct block *block, size_t size) {
    if (block->size > LEAST_SHRUNK && size < block->size / 8) {
        pel_block_shrink(heap, block, size);
    }
    return pel_block_grow(heap, block, size);
}

void pel_block_release(struct heap *heap, struct block *block) {
    pel_heap_release(heap, block->allocation, block->size + CACHE_LINE);
    *block = (struct block){0};
}
