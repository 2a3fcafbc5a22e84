#include "plan/cache_memory.h"

/* After this many frames, memory that has lain unused may go to a scaled copy. */
enum {
    LONG_UNUSED = 1024
};

void pel_cache_release_block(struct cache *cache, struct block *block) {
    cache->bytes -= block->size;
    pel_block_release(cache->heap, block);
}

static struct block take_spare(struct cache *cache, int index) {
    struct block block = cache->spares[index].memory;
    cache->spare_count--;
    memmove(cache->spares + index, cache->spares + index + 1,
            (size_t)(cache->spare_count - index) * sizeof *cache->spares);
    return block;
}

static void release_oldest_spare(struct cache *cache) {
    struct block block = take_spare(cache, 0);
    pel_cache_release_block(cache, &block);
}

void pel_cache_keep_spare(struct cache *cache, struct block block) {
    if (block.size == 0) {
        return;
    }
    if (cache->spare_count == CACHE_SPARES) {
        release_oldest_spare(cache);
    }
    cache->spares[cache->spare_count++] = (struct spare){block, cache->frame};
}

struct block pel_cache_vacate(struct cache *cache, struct plane *plane) {
    struct block block = plane->window.memory;
    cache->kind_bytes[plane->recipe.kind] -= block.size;
    cache->bytes -= plane_device_bytes(plane, plane->window.box);
    cache->kind_bytes[plane->recipe.kind] -= plane_device_bytes(plane, plane->window.box);
    if (plane->on_device) {
        cache->release_on_device(cache->device, plane->on_device);
        plane->on_device = 0;
    }
    plane->window = (struct window){0};
    plane->wanted = BOX_NONE;
    list_remove(&plane->recency);
    return block;
}

void pel_cache_shrink(struct cache *cache, size_t bytes) {
    while (cache->bytes > bytes && cache->spare_count > 0) {
        release_oldest_spare(cache);
    }
    while (cache->bytes > bytes && !list_empty(&cache->recency)) {
        struct plane *plane = CONTAINER_OF(cache->recency.next, struct plane, recency);
        if (plane->frame == cache->frame) {
            return;
        }
        struct block block = pel_cache_vacate(cache, plane);
        pel_cache_release_block(cache, &block);
    }
}

void pel_cache_clear(struct cache *cache) {
    cache->frame++;
    pel_cache_shrink(cache, 0);
    while (cache->idle) {
        struct plane *plane = cache->idle;
        cache->idle = plane->next_alike;
        pel_heap_release(cache->heap, plane, sizeof *plane);
    }
}

/* Sizes go up in eighths of a power of two, so that a block suits its near neighbours. */
static size_t size_class(size_t size) {
    size_t step = 1024;
    while (step < size / 8) {
        step *= 2;
    }
    return size > SIZE_MAX / 2 ? size : align_size(size, step);
}

/* The smallest from `size` to `largest` bytes, or -1. */
static int find_spare(const struct cache *cache, size_t size, size_t largest) {
    int best = -1;
    for (int i = cache->spare_count - 1; i >= 0; i--) {
        size_t has = cache->spares[i].memory.size;
        if (has >= size && has <= largest && (best < 0 || has < cache->spares[best].memory.size)) {
            best = i;
        }
    }
    return best;
}

static size_t copies_share(const struct cache *cache) {
    return cache->budget / 4 * 3;
}

/* The largest block that a plane of `size` bytes may take over. */
static size_t largest_block(const struct cache *cache, enum plane_kind kind, size_t size) {
    size_t largest = size < SIZE_MAX / 4 ? 4 * size : size;
    size_t held = cache->kind_bytes[PLANE_SCALED];
    size_t left = held < copies_share(cache) ? copies_share(cache) - held : 0;
    return kind == PLANE_SCALED && left < largest ? left : largest;
}

static void forget_long_unused(struct cache *cache) {
    while (cache->spare_count > 0 && cache->spares[0].frame + LONG_UNUSED < cache->frame) {
        release_oldest_spare(cache);
    }
    struct link *at = cache->recency.next;
    while (at != &cache->recency) {
        struct plane *plane = CONTAINER_OF(at, struct plane, recency);
        at = at->next;
        if (plane->frame + LONG_UNUSED >= cache->frame) {
            return;
        }
        if (plane->recipe.kind == PLANE_SCALED) {
            struct block block = pel_cache_vacate(cache, plane);
            pel_cache_release_block(cache, &block);
        }
    }
}

bool pel_cache_room_for_copy(struct cache *cache, const struct recipe *recipe) {
    const struct plane unmade = {.recipe = *recipe, .cell_bits = CELL_BITS};
    size_t size = pel_plane_bytes(&unmade, recipe_box(recipe));
    if (size > copies_share(cache)) {
        return false;
    }
    if (find_spare(cache, size, largest_block(cache, PLANE_SCALED, size)) >= 0) {
        return true;
    }
    forget_long_unused(cache);
    if (size_class(size) <= largest_block(cache, PLANE_SCALED, size) &&
        cache->bytes + size_class(size) <= cache->budget) {
        return true;
    }
    LIST_EACH (at, &cache->recency) {
        struct plane *plane = CONTAINER_OF(at, struct plane, recency);
        size_t has = plane->window.memory.size;
        if (plane->frame + 1 >= cache->frame) {
            break;
        }
        if (plane->recipe.kind == PLANE_SCALED && has >= size && has / 4 <= size) {
            pel_cache_keep_spare(cache, pel_cache_vacate(cache, plane));
            return true;
        }
    }
    return false;
}

bool pel_cache_obtain(struct cache *cache, enum plane_kind kind, size_t size, struct block *block) {
    int best = find_spare(cache, size, largest_block(cache, kind, size));
    if (best >= 0) {
        *block = take_spare(cache, best);
        return true;
    }
    size = size_class(size);
    *block = (struct block){0};
    pel_cache_shrink(cache, size < cache->budget ? cache->budget - size : 0);
    if (!pel_block_reserve(cache->heap, block, size)) {
        return false;
    }
    cache->bytes += size;
    return true;
}
