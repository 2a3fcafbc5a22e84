#include "heap.h"

#include <stdlib.h>
#include <string.h>

#include "check.h"

#ifdef MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#define MARK_UNWRITTEN(memory, size) __msan_allocated_memory(memory, size)
#else
#define MARK_UNWRITTEN(memory, size)
#endif

static void *allocate(void *data, size_t size) {
    struct heap *heap = data;
    heap->calls++;
    if (heap->calls >= heap->first_failure && heap->calls <= heap->last_failure) {
        heap->refusals++;
        return NULL;
    }
    void *memory = must_allocate(size);
    memset(memory, heap->dirt, size);
    MARK_UNWRITTEN(memory, size);
    heap->blocks++;
    heap->bytes += size;
    if (heap->bytes > heap->peak_bytes) {
        heap->peak_bytes = heap->bytes;
    }
    return memory;
}

static void release(void *data, void *memory, size_t size) {
    struct heap *heap = data;
    heap->blocks--;
    heap->bytes -= size;
    free(memory);
}

void heap_init(struct heap *heap, uint8_t dirt) {
    *heap = (struct heap){{sizeof(pel_allocator), allocate, release, heap}, .dirt = dirt};
}

void heap_expect_empty(const struct heap *heap) {
    EXPECT_EQUAL(heap->blocks, 0);
    EXPECT_EQUAL(heap->bytes, 0);
}
