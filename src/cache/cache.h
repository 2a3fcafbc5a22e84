/* The planes of one renderer, under one byte budget and one order of eviction. */
#ifndef PEL_CACHE_CACHE_H
#define PEL_CACHE_CACHE_H

#include "cache/plane.h"

struct cache {
    struct heap *heap;
    size_t budget;
    bool thrifty;       /* memory is short, so nothing gets room to spare */
    bool one_off;       /* backdrops are filled once and whole, so their cells are small */
    struct arena arena; /* of windows */
    size_t device_bytes;
    size_t kind_bytes[PLANE_KINDS];
    uint64_t frame; /* planes that it needs are never evicted */

    /* Where stencils are made. It is its own, unless it has been given the scratch of a worker,
     * which is idle while a frame is planned. */
    struct block *workspace, own_workspace;

    /* Told when a plane no longer needs its texture. */
    void (*release_on_device)(void *device, uint32_t texture);
    void *device;

    struct block buckets;
    uint32_t bucket_count, plane_count;
    struct link recency; /* planes with a window, the least recently needed first */

    struct plane *idle; /* for use again, so that animated planes do not allocate */
};

/* The usual budget: so many bytes for each pixel of the screen, but no less than some MiB. */
static inline size_t cache_budget_for(pel_box screen, size_t per_pixel, size_t least_mib) {
    uint64_t bytes = per_pixel * (uint64_t)box_area(screen);
    return max_size(least_mib << 20, bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX);
}

void pel_cache_init(struct cache *cache, struct heap *heap);

/* Makes `*holder` a plane of this recipe whose window holds `need`, and pins it for the frame. It
 * may be one that others hold, one that grew, or a new one. Returns false if memory runs out. */
bool pel_cache_bind(struct cache *cache, struct plane **holder, const struct recipe *recipe,
                    pel_box need);

/* A plane of this recipe that has its first texel in memory, or NULL. */
const struct plane *pel_cache_find(const struct cache *cache, const struct recipe *recipe);

/* Grows a pinned plane's window to hold `need` as well. Returns false if memory runs out. */
bool pel_cache_extend(struct cache *cache, struct plane *plane, pel_box need);

/* Whether one window should serve both, rather than two. */
static inline bool window_is_near(pel_box window, pel_box need) {
    return 2 * box_area(box_union(window, need)) <= 3 * (box_area(window) + box_area(need));
}

/* Lets go of `*holder`, which may be NULL. A plane lasts until its last holder does. */
void pel_cache_unbind(struct cache *cache, struct plane **holder);

/* Whether a scaled copy fits in their share of the budget, once those that the last frame did not
 * need have made way. A copy only saves time, so nothing else is evicted for it. */
bool pel_cache_room_for_copy(struct cache *cache, const struct recipe *recipe);

/* Takes a plane's window from it. */
void pel_cache_vacate(struct cache *cache, struct plane *plane);

/* Evicts until `bytes` or fewer are held, or only pinned planes are left. */
void pel_cache_shrink(struct cache *cache, size_t bytes);

/* Unpins every plane, and gives back all the memory that it can. With no planes left, that is all.
 */
void pel_cache_clear(struct cache *cache);

#endif
