#include "plan/cache.h"

enum {
    /* A grid this small gets all of its window at once, so that it never has to grow. */
    SMALL_GRID_BYTES = 64 * 1024,
    /* Cells are 16 device pixels a side, but never under 4 texels. */
    CELL_BITS = 4,
    LEAST_CELL_BITS = 2
};

void pel_cache_init(struct cache *cache, struct heap *heap) {
    *cache = (struct cache){.heap = heap, .frame = 1};
    list_init(&cache->recency);
}

void pel_cache_finish(struct cache *cache) {
    pel_cache_clear(cache);
    pel_block_release(cache->heap, &cache->buckets);
}

/* Memory */

static void release_block(struct cache *cache, struct block *block) {
    cache->bytes -= block->size;
    pel_block_release(cache->heap, block);
}

static struct block take_spare(struct cache *cache, int index) {
    struct block block = cache->spares[index];
    cache->spare_count--;
    memmove(cache->spares + index, cache->spares + index + 1,
            (size_t)(cache->spare_count - index) * sizeof block);
    return block;
}

static void release_oldest_spare(struct cache *cache) {
    struct block block = take_spare(cache, 0);
    release_block(cache, &block);
}

static void keep_spare(struct cache *cache, struct block block) {
    if (block.size == 0) {
        return;
    }
    if (cache->spare_count == CACHE_SPARES) {
        release_oldest_spare(cache);
    }
    cache->spares[cache->spare_count++] = block;
}

static struct block vacate(struct cache *cache, struct plane *plane) {
    struct block block = plane->window.memory;
    cache->kind_bytes[plane->recipe.kind] -= block.size;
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
        struct block block = vacate(cache, plane);
        release_block(cache, &block);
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

bool pel_cache_room_for_copy(struct cache *cache, const struct recipe *recipe) {
    const struct plane unmade = {.recipe = *recipe, .cell_bits = CELL_BITS};
    size_t share = cache->budget / 4 * 3;
    size_t size = size_class(pel_plane_bytes(&unmade, recipe_box(recipe)));
    const size_t *held = &cache->kind_bytes[PLANE_SCALED];
    struct link *at = cache->recency.next;
    while (size <= share && *held + size > share && at != &cache->recency) {
        struct plane *plane = CONTAINER_OF(at, struct plane, recency);
        at = at->next;
        if (plane->frame + 1 >= cache->frame) {
            break;
        }
        if (plane->recipe.kind == PLANE_SCALED) {
            keep_spare(cache, vacate(cache, plane));
        }
    }
    return size <= share && *held + size <= share;
}

/* A spare block will do if it is at most `largest`. */
static bool obtain(struct cache *cache, size_t size, size_t largest, struct block *block) {
    int best = -1;
    for (int i = 0; i < cache->spare_count; i++) {
        size_t has = cache->spares[i].size;
        if (has >= size && has <= largest && (best < 0 || has < cache->spares[best].size)) {
            best = i;
        }
    }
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
    plane->cell_bits = max_int(CELL_BITS - level, LEAST_CELL_BITS);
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
    pel_cache_unbind(cache, &plane->source);
    keep_spare(cache, vacate(cache, plane));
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

/* Whether one window should serve both, rather than two. */
static bool is_near(pel_box window, pel_box need) {
    return 2 * box_area(box_union(window, need)) <= 3 * (box_area(window) + box_area(need));
}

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
        if ((holds || is_near(box, need) || (plane == own && plane->users == 1)) &&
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

static pel_box next_window(const struct cache *cache, const struct plane *plane, pel_box need) {
    pel_box whole = recipe_box(&plane->recipe);
    pel_box window = plane->window.box;
    if (pel_plane_bytes(plane, whole) <= SMALL_GRID_BYTES) {
        return whole;
    }
    if (box_empty(window)) {
        return pel_plane_align(plane, need);
    }
    pel_box grown = pel_plane_align(plane, with_headroom(box_union(window, need), window));
    if (plane->users > 1 || pel_plane_bytes(plane, grown) <= cache->budget / 2) {
        return grown;
    }
    return pel_plane_align(plane, with_headroom(need, window));
}

static bool fit_window(struct cache *cache, struct plane *plane, pel_box need) {
    struct window window = {.box = next_window(cache, plane, need)};
    size_t size = pel_plane_bytes(plane, window.box);
    /* Scaled copies were admitted by their size, so they take no more. */
    size_t largest =
        plane->recipe.kind == PLANE_SCALED || size > SIZE_MAX / 4 ? size_class(size) : 4 * size;
    if (!obtain(cache, size, largest, &window.memory)) {
        return false;
    }
    struct window before = pel_plane_rehouse(plane, window);
    cache->kind_bytes[plane->recipe.kind] += window.memory.size - before.memory.size;
    if (box_contains(window.box, before.box)) {
        release_block(cache, &before.memory);
    } else {
        keep_spare(cache, before.memory);
    }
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
    return box_contains(plane->window.box, need) || fit_window(cache, plane, need);
}
