/* The cache's memory: its budget, and eviction. */
#ifndef PEL_PLAN_CACHE_MEMORY_H
#define PEL_PLAN_CACHE_MEMORY_H

#include "plan/cache.h"

enum {
    /* Cells are 16 device pixels a side, but never under 4 texels. */
    CELL_BITS = 4,
    LEAST_CELL_BITS = 2
};

/* Memory for a window, for which it may evict. False if memory is short. */
bool pel_cache_obtain(struct cache *cache, size_t size, struct lot *lot);

/* Counts a window that a plane has gained or lost. */
void pel_cache_account(struct cache *cache, const struct plane *plane, const struct window *window,
                       bool gained);

/* Takes a plane's window from it. */
void pel_cache_vacate(struct cache *cache, struct plane *plane);

#endif
