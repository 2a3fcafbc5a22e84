/* The built-in executor: a pool of threads that work beside the caller's. */
#ifndef PEL_BASE_POOL_H
#define PEL_BASE_POOL_H

#include <pellucid/renderer.h>

#include "base/heap.h"

struct pool;

/* `workers` counts the caller's thread. */
pel_status pel_pool_create(struct heap *heap, uint32_t workers, struct pool **out);
void pel_pool_destroy(struct heap *heap, struct pool *pool);

/* A pel_executor, with the pool as its data. */
void pel_pool_run(void *data, pel_job job, void *context, uint32_t count);

#endif
