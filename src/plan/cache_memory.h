/* The cache's memory: its budget, its spare blocks, and eviction. */
#ifndef PEL_PLAN_CACHE_MEMORY_H
#define PEL_PLAN_CACHE_MEMORY_H

#include "plan/cache.h"

enum {
    /* Cells are 16 device pixels a side, but never under 4 texels. */
    CELL_BITS = 4,
    LEAST_CELL_BITS = 2
};

/* A spare block if one fits, or else a new one, for which it evicts. False if memory is short. */
bool pel_cache_obtain(struct cache *cache, enum plane_kind kind, size_t size, struct block *block);

/* Takes a plane's window from it. The block is then either kept or released. */
struct block pel_cache_vacate(struct cache *cache, struct plane *plane);
void pel_cache_keep_spare(struct cache *cache, struct block block);
void pel_cache_release_block(struct cache *cache, struct block *block);

#endif
