#include "base/arena.h"

#include "base/number.h"

enum {
    /* A search for the best fit looks at this many blocks of a size class, at most. */
    MOST_LOOKS = 8
};

/* A chunk is one cache line that holds this, and then blocks from end to end. */
struct arena_chunk {
    struct block memory;
    struct arena_chunk *next;
};

/* The cache line before each block's data. */
struct arena_header {
    size_t room;        /* with this header */
    size_t room_before; /* of the block before it in the chunk; 0 for the first */
    bool last;
    struct arena_header *next, **place; /* in a list of free blocks; `place` is NULL if taken */
};

_Static_assert(sizeof(struct arena_header) <= CACHE_LINE, "a header takes one cache line");

static struct arena_header *header_at(void *memory, ptrdiff_t offset) {
    return (struct arena_header *)(void *)((char *)memory + offset);
}

static bool is_whole_chunk(const struct arena_header *header) {
    return header->room_before == 0 && header->last;
}

static int size_class_of(size_t room) {
    int size_class = 0;
    for (room /= CACHE_LINE; room > 1 && size_class < ARENA_SIZE_CLASSES - 1; room /= 2) {
        size_class++;
    }
    return size_class;
}

static void list_as_free(struct arena *arena, struct arena_header *header) {
    header->place = &arena->free[size_class_of(header->room)];
    header->next = *header->place;
    if (header->next) {
        header->next->place = &header->next;
    }
    *header->place = header;
    arena->idle_bytes += is_whole_chunk(header) ? header->room : 0;
}

static void unlist(struct arena *arena, struct arena_header *header) {
    *header->place = header->next;
    if (header->next) {
        header->next->place = header->place;
    }
    header->place = NULL;
    arena->idle_bytes -= is_whole_chunk(header) ? header->room : 0;
}

static void set_room(struct arena_header *header, size_t room, bool last) {
    header->room = room;
    header->last = last;
    if (!last) {
        header_at(header, (ptrdiff_t)room)->room_before = room;
    }
}

size_t pel_arena_room_for(size_t size) {
    const size_t most = SIZE_MAX / 4 / CACHE_LINE * CACHE_LINE;
    return size > most ? most : CACHE_LINE + align_size(size, CACHE_LINE);
}

/* A small free block that has the room, or NULL. */
static struct arena_header *best_fit(const struct arena *arena, size_t room) {
    struct arena_header *best = NULL;
    for (int size_class = size_class_of(room); size_class < ARENA_SIZE_CLASSES && !best;
         size_class++) {
        struct arena_header *at = arena->free[size_class];
        for (int looks = 0; at && looks < MOST_LOOKS; looks++, at = at->next) {
            best = at->room >= room && (!best || at->room < best->room) ? at : best;
        }
    }
    return best;
}

bool pel_arena_fits(const struct arena *arena, size_t size) {
    return best_fit(arena, pel_arena_room_for(size)) != NULL;
}

bool pel_arena_take(struct arena *arena, size_t size, struct arena_block *block) {
    size_t room = pel_arena_room_for(size);
    struct arena_header *header = best_fit(arena, room);
    if (!header) {
        return false;
    }
    unlist(arena, header);
    if (header->room > room) {
        struct arena_header *rest = header_at(header, (ptrdiff_t)room);
        set_room(rest, header->room - room, header->last);
        set_room(header, room, false);
        list_as_free(arena, rest);
    }
    *block = (struct arena_block){header_at(header, CACHE_LINE), room - CACHE_LINE};
    return true;
}

void pel_arena_give_back(struct arena *arena, struct arena_block *block) {
    if (!block->data) {
        return;
    }
    struct arena_header *header = header_at(block->data, -CACHE_LINE);
    struct arena_header *after = header_at(header, (ptrdiff_t)header->room);
    if (!header->last && after->place) {
        unlist(arena, after);
        set_room(header, header->room + after->room, after->last);
    }
    struct arena_header *before = header_at(header, -(ptrdiff_t)header->room_before);
    if (before->place) {
        unlist(arena, before);
        set_room(before, before->room + header->room, header->last);
        header = before;
    }
    list_as_free(arena, header);
    *block = (struct arena_block){0};
}

bool pel_arena_add_chunk(struct arena *arena, size_t room) {
    struct block memory = {0};
    if (!pel_block_reserve(arena->heap, &memory, CACHE_LINE + room)) {
        return false;
    }
    struct arena_chunk *chunk = memory.data;
    *chunk = (struct arena_chunk){memory, arena->chunks};
    arena->chunks = chunk;
    arena->bytes += room;
    struct arena_header *header = header_at(chunk, CACHE_LINE);
    *header = (struct arena_header){.room = room, .last = true};
    list_as_free(arena, header);
    return true;
}

void pel_arena_shrink(struct arena *arena, size_t bytes) {
    struct arena_chunk **link = &arena->chunks;
    while (*link && arena->idle_bytes > 0 && arena->bytes > bytes) {
        struct arena_chunk chunk = **link;
        struct arena_header *first = header_at(*link, CACHE_LINE);
        if (!first->place || !first->last) {
            link = &(*link)->next;
            continue;
        }
        unlist(arena, first);
        arena->bytes -= first->room;
        *link = chunk.next;
        pel_block_release(arena->heap, &chunk.memory);
    }
}
