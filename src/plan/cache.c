#include "plan/cache_memory.h"

enum {
    /* A grid this small gets all of its window at once, so that it never has to grow. */
    SMALL_GRID_BYTES = 64 * 1024
};

void pel_cache_init(struct cache *cache, struct heap *heap) {
    *cache = (struct cache){.heap = heap, .arena.heap = heap, .frame = 1};
    list_init(&cache->recency);
}

void pel_cache_finish(struct cache *cache) {
    pel_cache_clear(cache);
    pel_block_release(cache->heap, &cache->buckets);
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
    int32_t level = recipe->kind == PLANE_BACKDROP ? recipe->filter.level[1] : 0;
    /* A device has no vectors to fill, and pays for every pixel that a cell reads. */
    plane->cell_bits = max_int(CELL_BITS - level, recipe->device_bytes > 0 ? 0 : LEAST_CELL_BITS);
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
        if ((holds || window_is_near(box, need) || (plane == own && plane->users == 1)) &&
            score > best_score) {
            best = plane;
            best_score = score;
        }
    }
    return best;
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
    if (cost_of(plane, whole) <= min_size(SMALL_GRID_BYTES, cache->budget)) {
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
    if (!pel_cache_obtain(cache, pel_plane_bytes(plane, window.box), &window.memory)) {
        return false;
    }
    struct window before = pel_plane_rehouse(plane, window);
    pel_cache_account(cache, plane, &window, true);
    pel_cache_account(cache, plane, &before, false);
    pel_arena_give_back(&before.memory);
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
    }
    list_move_before(&cache->recency, &plane->recency);
    return fit_window(cache, plane, need, plane->users == 1);
}

bool pel_cache_extend(struct cache *cache, struct plane *plane, pel_box need) {
    return fit_window(cache, plane, need, false);
}
