#include "cache/cache.h"

enum {
    /* Cells are 16 device pixels a side, but never under 4 texels. */
    CELL_BITS = 4,
    LEAST_CELL_BITS = 2,
    /* A grid this small gets all of its window at once, so that it never has to grow. */
    SMALL_GRID_BYTES = 64 * 1024
};

void pel_cache_init(struct cache *cache, struct heap *heap) {
    *cache = (struct cache){.heap = heap, .arena.heap = heap, .frame = 1};
    cache->workspace = &cache->own_workspace;
    list_init(&cache->recency);
}

/* Memory */

static size_t bytes_held(const struct cache *cache) {
    return cache->arena.bytes + cache->device_bytes;
}

static size_t less(size_t a, size_t b) {
    return a > b ? a - b : 0;
}

/* Counts a window that a plane has gained or lost. */
static void account(struct cache *cache, const struct plane *plane, const struct window *window,
                    bool gained) {
    size_t on_device = plane_device_bytes(plane, window->box);
    size_t all = on_device + window->memory.size;
    cache->device_bytes += gained ? on_device : 0 - on_device;
    cache->kind_bytes[plane->recipe.kind] += gained ? all : 0 - all;
}

void pel_cache_vacate(struct cache *cache, struct plane *plane) {
    account(cache, plane, &plane->window, false);
    pel_arena_give_back(&cache->arena, &plane->window.memory);
    if (plane->on_device) {
        cache->release_on_device(cache->device, plane->on_device);
        plane->on_device = 0;
    }
    plane->window.box = BOX_NONE;
    plane->wanted = BOX_NONE;
    list_remove(&plane->recency);
}

/* Returns false if only pinned planes are left. */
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
    pel_block_release(cache->heap, &cache->own_workspace);
    while (cache->idle) {
        struct plane *plane = cache->idle;
        cache->idle = plane->next_alike;
        pel_heap_release(cache->heap, plane, sizeof *plane);
    }
    if (cache->plane_count == 0) {
        pel_block_release(cache->heap, &cache->buckets);
        cache->bucket_count = 0;
    }
}

/* Whether a window can be had within the budget, with no eviction. */
static bool has_room(const struct cache *cache, size_t size) {
    size_t busy = bytes_held(cache) - cache->arena.idle_bytes;
    return pel_arena_fits(&cache->arena, size) ||
           pel_arena_room_for(size) <= less(cache->budget, busy);
}

/* The room for a new chunk that has to hold `least`, once `released` bytes of idle ones have gone.
 * Those were too small, and become part of it. So chunks only ever get fewer and larger, until they
 * suit every frame of an animation. */
static size_t next_chunk(const struct cache *cache, size_t least, size_t released) {
    size_t held = bytes_held(cache);
    size_t unspent = less(cache->budget, held);
    size_t room = max_size(max_size(least, released) + least / 4, cache->arena.bytes / 8);
    /* A frame that is over the budget anyway still wants room to grow. */
    size_t over = max_size(least + least / 16, less(held, cache->budget) / 8);
    room = least > unspent ? over : min_size(room, unspent);
    return cache->thrifty || cache->one_off ? least : room / CACHE_LINE * CACHE_LINE;
}

/* Memory for a window, for which it may evict. Returns false if memory runs out. */
static bool obtain(struct cache *cache, size_t size, struct arena_block *block) {
    struct arena *arena = &cache->arena;
    while (!has_room(cache, size) && evict_one(cache)) {
    }
    if (pel_arena_take(arena, size, block)) {
        return true;
    }
    size_t idle = arena->idle_bytes;
    pel_arena_shrink(arena, 0);
    return pel_arena_add_chunk(arena, next_chunk(cache, pel_arena_room_for(size), idle)) &&
           pel_arena_take(arena, size, block);
}

bool pel_cache_room_for_copy(struct cache *cache, const struct recipe *recipe) {
    const struct plane unmade = {.recipe = *recipe, .cell_bits = CELL_BITS};
    size_t size = pel_arena_room_for(pel_plane_bytes(&unmade, recipe_box(recipe)));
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

/* The index */

static struct plane **bucket_of(const struct cache *cache, uint32_t hash) {
    return (struct plane **)cache->buckets.data + hash % cache->bucket_count;
}

static void index_add(struct cache *cache, struct plane *plane) {
    struct plane **bucket = bucket_of(cache, plane->hash);
    plane->next_alike = *bucket;
    *bucket = plane;
}

static bool index_make_room(struct cache *cache) {
    if (cache->plane_count < cache->bucket_count) {
        return true;
    }
    struct block before = cache->buckets;
    uint32_t count_before = cache->bucket_count;
    struct block grown = {0};
    if (!pel_block_grow(cache->heap, &grown, max_size(2 * before.size, 1))) {
        return false;
    }
    cache->buckets = grown;
    cache->bucket_count = (uint32_t)(grown.size / sizeof(struct plane *));
    for (uint32_t i = 0; i < count_before; i++) {
        struct plane *next = ((struct plane **)before.data)[i];
        while (next) {
            struct plane *plane = next;
            next = plane->next_alike;
            index_add(cache, plane);
        }
    }
    pel_block_release(cache->heap, &before);
    return true;
}

static struct plane *plane_create(struct cache *cache, const struct recipe *recipe, uint32_t hash) {
    struct plane *plane = cache->idle;
    if (plane) {
        cache->idle = plane->next_alike;
    } else {
        plane = pel_heap_allocate(cache->heap, sizeof *plane);
    }
    if (!plane) {
        return NULL;
    }
    memset(plane, 0, sizeof *plane);
    memcpy(&plane->recipe, recipe, sizeof *recipe);
    int32_t level = kind_is_backdrop(recipe->kind) ? recipe->filter.level[1] : 0;
    /* A device has no vectors to fill, and pays for every pixel that a cell reads. */
    plane->cell_bits = max_int(CELL_BITS - level, recipe->device_bytes > 0 ? 0 : LEAST_CELL_BITS);
    if (cache->one_off && kind_is_backdrop(recipe->kind)) {
        plane->cell_bits = LEAST_CELL_BITS - 1;
    }
    plane->hash = hash;
    list_init(&plane->recency);
    list_init(&plane->link);
    index_add(cache, plane);
    cache->plane_count++;
    return plane;
}

void pel_cache_unbind(struct cache *cache, struct plane **holder) {
    struct plane *plane = *holder;
    *holder = NULL;
    if (!plane || --plane->users > 0) {
        return;
    }
    for (int i = 0; i < SOURCE_WINDOWS; i++) {
        pel_cache_unbind(cache, &plane->sources[i]);
    }
    pel_cache_vacate(cache, plane);
    list_remove(&plane->link);
    struct plane **place = bucket_of(cache, plane->hash);
    while (*place != plane) {
        place = &(*place)->next_alike;
    }
    *place = plane->next_alike;
    cache->plane_count--;
    plane->next_alike = cache->idle;
    cache->idle = plane;
}

/* Windows */

/* The largest window that holds the need, so that holders gather on one; failing that, the largest
 * that is near it or that only this holder has. */
static struct plane *find(const struct cache *cache, const struct plane *own,
                          const struct recipe *recipe, uint32_t hash, pel_box need) {
    struct plane *best = NULL;
    int64_t best_score = -1;
    for (struct plane *plane = *bucket_of(cache, hash); plane; plane = plane->next_alike) {
        if (plane->hash != hash || !same_bytes(&plane->recipe, recipe, sizeof *recipe)) {
            continue;
        }
        pel_box box = plane->window.box;
        bool holds = box_contains(box, need);
        int64_t score = ((int64_t)holds << 60) + 2 * box_area(box) + (plane == own);
        if ((holds || (window_is_near(box, need) && !cache->thrifty) ||
             (plane == own && plane->users == 1)) &&
            score > best_score) {
            best = plane;
            best_score = score;
        }
    }
    return best;
}

const struct plane *pel_cache_find(const struct cache *cache, const struct recipe *recipe) {
    const pel_box first = {0, 0, 1, 1};
    uint32_t hash = (uint32_t)hash_bytes(0, recipe, sizeof *recipe);
    const struct plane *plane =
        cache->plane_count > 0 ? find(cache, NULL, recipe, hash, first) : NULL;
    return plane && box_contains(plane->window.box, first) ? plane : NULL;
}

/* The window has proved too small, so it goes on past the need on the sides where it did. */
static pel_box with_headroom(pel_box box, pel_box window) {
    enum {
        LEAST = 16
    };
    int32_t dx = max_int(box_width(box) / 2, LEAST);
    int32_t dy = max_int(box_height(box) / 2, LEAST);
    return (pel_box){box.x0 - (box.x0 < window.x0) * dx, box.y0 - (box.y0 < window.y0) * dy,
                     box.x1 + (box.x1 > window.x1) * dx, box.y1 + (box.y1 > window.y1) * dy};
}

static size_t cost_of(const struct plane *plane, pel_box window) {
    return max_size(pel_plane_bytes(plane, window), plane_device_bytes(plane, window));
}

static pel_box next_window(const struct cache *cache, const struct plane *plane, pel_box need,
                           bool may_slide) {
    pel_box whole = recipe_box(&plane->recipe);
    pel_box window = plane->window.box;
    if (!cache->thrifty && cost_of(plane, whole) <= min_size(SMALL_GRID_BYTES, cache->budget)) {
        return whole;
    }
    /* Within its first frame it grows because it is shared, and not because something moves. */
    if (plane->housed == cache->frame) {
        return pel_plane_align(plane, box_union(window, need));
    }
    pel_box grown = pel_plane_align(plane, with_headroom(box_union(window, need), window));
    if (!may_slide || cost_of(plane, grown) <= cache->budget / 2) {
        return grown;
    }
    return pel_plane_align(plane, with_headroom(need, window));
}

static bool fit_window(struct cache *cache, struct plane *plane, pel_box need, bool may_slide) {
    if (box_contains(plane->window.box, need)) {
        return true;
    }
    plane->housed = box_empty(plane->window.box) ? cache->frame : plane->housed;
    struct window window = {.box = next_window(cache, plane, need, may_slide)};
    if (!obtain(cache, pel_plane_bytes(plane, window.box), &window.memory)) {
        return false;
    }
    /* Within its first frame, nothing has been drawn into it yet. */
    struct window before = pel_plane_rehouse(plane, window, plane->housed != cache->frame);
    account(cache, plane, &window, true);
    account(cache, plane, &before, false);
    pel_arena_give_back(&cache->arena, &before.memory);
    return true;
}

bool pel_cache_bind(struct cache *cache, struct plane **holder, const struct recipe *recipe,
                    pel_box need) {
    if (!index_make_room(cache)) {
        return false;
    }
    uint32_t hash = (uint32_t)hash_bytes(0, recipe, sizeof *recipe);
    struct plane *plane = find(cache, *holder, recipe, hash, need);
    if (!plane) {
        pel_cache_unbind(cache, holder);
        plane = plane_create(cache, recipe, hash);
    }
    if (!plane) {
        return false;
    }
    plane->users++;
    pel_cache_unbind(cache, holder);
    *holder = plane;
    if (plane->frame != cache->frame) {
        plane->frame = cache->frame;
        plane->source_level = FILTER_MAX_LEVEL;
        plane->shown_in = BOX_NONE;
        plane->stray = 0;
    }
    list_move_before(&cache->recency, &plane->recency);
    return fit_window(cache, plane, need, plane->users == 1);
}

bool pel_cache_extend(struct cache *cache, struct plane *plane, pel_box need) {
    return fit_window(cache, plane, need, false);
}
