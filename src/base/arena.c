#include "base/arena.h"

#include "base/number.h"

/* A free range, described in its own first bytes. */
struct gap {
    struct gap *next; /* at a higher address */
    size_t size;
};

/* It lies in the first cache line of its own memory. */
struct chunk {
    struct block memory;
    struct chunk *next;
    struct gap *gaps;
    size_t size, taken;
};

_Static_assert(sizeof(struct chunk) <= CACHE_LINE, "a chunk's header takes one cache line");

size_t pel_arena_size(size_t size) {
    return size > SIZE_MAX / 2 ? SIZE_MAX / 2 : align_size(max_size(size, 1), CACHE_LINE);
}

/* The link to the smallest gap that is large enough, or NULL. */
static struct gap **best_gap(const struct arena *arena, size_t size, struct chunk **owner) {
    struct gap **best = NULL;
    for (struct chunk *chunk = arena->chunks; chunk; chunk = chunk->next) {
        for (struct gap **link = &chunk->gaps; *link; link = &(*link)->next) {
            if ((*link)->size >= size && (!best || (*link)->size < (*best)->size)) {
                best = link;
                *owner = chunk;
            }
        }
    }
    return best;
}

bool pel_arena_fits(const struct arena *arena, size_t size) {
    struct chunk *chunk = NULL;
    return best_gap(arena, pel_arena_size(size), &chunk) != NULL;
}

bool pel_arena_take(struct arena *arena, size_t size, struct lot *lot) {
    struct chunk *chunk = NULL;
    size = pel_arena_size(size);
    struct gap **link = best_gap(arena, size, &chunk);
    if (!link) {
        return false;
    }
    struct gap *gap = *link;
    gap->size -= size;
    *link = gap->size > 0 ? gap : gap->next;
    chunk->taken += size;
    *lot = (struct lot){(char *)gap + gap->size, size, chunk};
    return true;
}

static void join_next(struct gap *gap) {
    if (gap->next && (char *)gap + gap->size == (char *)gap->next) {
        *gap = (struct gap){gap->next->next, gap->size + gap->next->size};
    }
}

void pel_arena_give_back(struct lot *lot) {
    struct gap *gap = lot->data;
    if (!gap) {
        return;
    }
    struct gap *before = NULL;
    struct gap **link = &lot->chunk->gaps;
    for (; *link && *link < gap; link = &(*link)->next) {
        before = *link;
    }
    *gap = (struct gap){*link, lot->size};
    *link = gap;
    join_next(gap);
    if (before) {
        join_next(before);
    }
    lot->chunk->taken -= lot->size;
    *lot = (struct lot){0};
}

bool pel_arena_add_chunk(struct arena *arena, size_t size) {
    struct block memory = {0};
    size = pel_arena_size(size);
    if (!pel_block_reserve(arena->heap, &memory, CACHE_LINE + size)) {
        return false;
    }
    struct chunk *chunk = memory.data;
    struct gap *gap = (struct gap *)(void *)((char *)memory.data + CACHE_LINE);
    *gap = (struct gap){NULL, size};
    *chunk = (struct chunk){memory, arena->chunks, gap, size, 0};
    arena->chunks = chunk;
    arena->bytes += size;
    return true;
}

size_t pel_arena_idle_bytes(const struct arena *arena) {
    size_t bytes = 0;
    for (const struct chunk *chunk = arena->chunks; chunk; chunk = chunk->next) {
        bytes += chunk->taken == 0 ? chunk->size : 0;
    }
    return bytes;
}

void pel_arena_shrink(struct arena *arena, size_t bytes) {
    struct chunk **link = &arena->chunks;
    while (*link && arena->bytes > bytes) {
        struct chunk chunk = **link;
        if (chunk.taken > 0) {
            link = &(*link)->next;
            continue;
        }
        *link = chunk.next;
        arena->bytes -= chunk.size;
        pel_block_release(arena->heap, &chunk.memory);
    }
}
