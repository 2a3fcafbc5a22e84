/* Memory that is taken from the heap in large chunks, and handed out in blocks. A block that is
 * given back joins its free neighbours, so a load whose sizes keep changing soon stops allocating.
 * Taking a block and giving it back cost the same however many there are. */
#ifndef PEL_BASE_ARENA_H
#define PEL_BASE_ARENA_H

#include "base/heap.h"

enum {
    /* Free blocks are listed by the power of two of their size. */
    ARENA_SIZE_CLASSES = 26
};

struct arena_chunk;
struct arena_header;

/* An empty arena is all zero but for its heap. */
struct arena {
    struct heap *heap;
    struct arena_chunk *chunks;
    struct arena_header *free[ARENA_SIZE_CLASSES];
    size_t bytes;      /* of all its chunks */
    size_t idle_bytes; /* of the chunks from which no block is taken */
};

/* `data` starts on a cache line. */
struct arena_block {
    void *data;
    size_t size;
};

/* The room in a chunk that a block of this size takes. */
size_t pel_arena_room_for(size_t size);

/* Whether pel_arena_take would succeed. */
bool pel_arena_fits(const struct arena *arena, size_t size);

/* Takes a block from the chunks that the arena has. Returns false if none has room. */
bool pel_arena_take(struct arena *arena, size_t size, struct arena_block *block);

/* Does nothing to a block that has no data. */
void pel_arena_give_back(struct arena *arena, struct arena_block *block);

/* `room` is a whole number of cache lines. Returns false if memory runs out. */
bool pel_arena_add_chunk(struct arena *arena, size_t room);

/* Releases idle chunks until `bytes` or fewer are held, or none is left. */
void pel_arena_shrink(struct arena *arena, size_t bytes);

#endif
