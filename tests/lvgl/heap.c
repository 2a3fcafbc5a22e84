/* LVGL's heap, counted and with a limit. */
#include <stdlib.h>

#include "panel.h"

struct lvgl_heap lvgl_heap;

typedef union {
    size_t size;
    max_align_t alignment;
} header;

void *lv_malloc_core(size_t size) {
    header *block = lvgl_heap.limit == 0 || lvgl_heap.bytes + size <= lvgl_heap.limit
                        ? malloc(sizeof *block + size)
                        : NULL;
    if (!block) {
        return NULL;
    }
    block->size = size;
    lvgl_heap.bytes += size;
    return block + 1;
}

void lv_free_core(void *memory) {
    header *block = (header *)memory - 1;
    lvgl_heap.bytes -= block->size;
    free(block);
}
