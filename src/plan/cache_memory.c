#include "plan/cache_memory.h"

static size_t bytes_held(const struct cache *cache) {
    return cache->arena.bytes + cache->device_bytes;
}

static size_t less(size_t a, size_t b) {
    return a > b ? a - b : 0;
}

void pel_cache_account(struct cache *cache, const struct plane *plane, const struct window *window,
                       bool gained) {
    size_t on_device = plane_device_bytes(plane, window->box);
    size_t all = on_device + window->memory.size;
    cache->device_bytes += gained ? on_device : 0 - on_device;
    cache->kind_bytes[plane->recipe.kind] += gained ? all : 0 - all;
}

void pel_cache_vacate(struct cache *cache, struct plane *plane) {
    pel_cache_account(cache, plane, &plane->window, false);
    pel_arena_give_back(&plane->window.memory);
    if (plane->on_device) {
        cache->release_on_device(cache->device, plane->on_device);
        plane->on_device = 0;
    }
    plane->window.box = BOX_NONE;
    plane->wanted = BOX_NONE;
    list_remove(&plane->recency);
}

/* False if only pinned planes are left. */
static bool evict_one(struct cache *cache) {
    struct plane *plane = CONTAINER_OF(cache->recency.next, struct plane, recency);
    if (list_empty(&cache->recency) || plane->frame == cache->frame) {
        return false;
    }
    pel_cache_vacate(cache, plane);
    return true;
}

void pel_cache_shrink(struct cache *cache, size_t bytes) {
    do {
        pel_arena_shrink(&cache->arena, less(bytes, cache->device_bytes));
    } while (bytes_held(cache) > bytes && evict_one(cache));
}

void pel_cache_clear(struct cache *cache) {
    cache->frame++;
    while (evict_one(cache)) {
    }
    pel_arena_shrink(&cache->arena, 0);
    while (cache->idle) {
        struct plane *plane = cache->idle;
        cache->idle = plane->next_alike;
        pel_heap_release(cache->heap, plane, sizeof *plane);
    }
}

/* Whether a window can be had within the budget, with no eviction. */
static bool has_room(const struct cache *cache, size_t size) {
    size_t busy = bytes_held(cache) - pel_arena_idle_bytes(&cache->arena);
    return pel_arena_fits(&cache->arena, size) || pel_arena_size(size) <= less(cache->budget, busy);
}

bool pel_cache_obtain(struct cache *cache, size_t size, struct lot *lot) {
    struct arena *arena = &cache->arena;
    while (!has_room(cache, size) && evict_one(cache)) {
    }
    if (pel_arena_take(arena, size, lot)) {
        return true;
    }
    /* Idle chunks, which were too small, become part of the new one. So chunks only ever get fewer
     * and larger, until they suit every frame of an animation. */
    size_t idle = pel_arena_idle_bytes(arena);
    size = pel_arena_size(size);
    size_t roomy = max_size(size + size / 4, max_size(idle + size / 4, arena->bytes / 8));
    pel_arena_shrink(arena, 0);
    size_t unspent = less(cache->budget, bytes_held(cache)) / CACHE_LINE * CACHE_LINE;
    /* A frame that is over the budget anyway still wants room to grow. */
    size_t wanted = size > unspent ? size + size / 16 : min_size(roomy, unspent);
    return pel_arena_add_chunk(arena, wanted) && pel_arena_take(arena, size, lot);
}

bool pel_cache_room_for_copy(struct cache *cache, const struct recipe *recipe) {
    const struct plane unmade = {.recipe = *recipe, .cell_bits = CELL_BITS};
    size_t size = pel_arena_size(pel_plane_bytes(&unmade, recipe_box(recipe)));
    size_t share = cache->budget / 4 * 3;
    struct link *at = cache->recency.next;
    while (size <= share) {
        if (cache->kind_bytes[PLANE_SCALED] + size <= share && has_room(cache, size)) {
            return true;
        }
        struct plane *plane = CONTAINER_OF(at, struct plane, recency);
        if (at == &cache->recency || plane->frame + 1 >= cache->frame) {
            break;
        }
        at = at->next;
        if (plane->recipe.kind == PLANE_SCALED) {
            pel_cache_vacate(cache, plane);
        }
    }
    return false;
}
