/* Memory that is taken from the heap in chunks and handed out in lots. Free lots join up again, so
 * a load whose sizes keep changing soon stops allocating. */
#ifndef PEL_BASE_ARENA_H
#define PEL_BASE_ARENA_H

#include "base/heap.h"

struct chunk;

/* Zero but for the heap is an empty one. */
struct arena {
    struct heap *heap;
    struct chunk *chunks;
    size_t bytes; /* of all its chunks */
};

/* It starts on a cache line. */
struct lot {
    void *data;
    size_t size;
    struct chunk *chunk;
};

/* The room that a lot of this size takes. */
size_t pel_arena_size(size_t size);

bool pel_arena_fits(const struct arena *arena, size_t size);

/* From the chunks that it has; false if none has room. */
bool pel_arena_take(struct arena *arena, size_t size, struct lot *lot);

/* Takes one with no data. */
void pel_arena_give_back(struct lot *lot);

bool pel_arena_add_chunk(struct arena *arena, size_t size);

/* The bytes of the chunks of which no lot is taken. */
size_t pel_arena_idle_bytes(const struct arena *arena);

/* Releases such chunks until `bytes` or fewer are held. */
void pel_arena_shrink(struct arena *arena, size_t bytes);

#endif
