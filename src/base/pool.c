#include "base/pool.h"

#ifdef PEL_HAVE_THREADS

#include "base/task.h"

/* A frame's batches follow each other within microseconds, and waking a thread takes tens of them,
 * so a thread polls this many times before it sleeps. */
enum {
    POLLS = 20000
};

struct worker {
    struct pool *pool;
    pthread_t thread;
    uint32_t index;
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t opened, drained;
    pel_job job;
    void *context;
    uint32_t count;
    bool open, stopping;
    atomic_uint batch;  /* counts up; changed under the lock */
    atomic_uint joined; /* threads inside the batch; changed under the lock */
    atomic_uint next;
    uint32_t started;
    struct worker workers[PEL_MAX_THREADS];
};

static void work(struct pool *pool, uint32_t worker) {
    for (uint32_t i = atomic_fetch_add(&pool->next, 1); i < pool->count;
         i = atomic_fetch_add(&pool->next, 1)) {
        pool->job(pool->context, i, worker);
    }
}

/* Waits for a batch after `*seen` and joins it. False when the pool is stopping. */
static bool join_batch(struct pool *pool, unsigned *seen) {
    for (int i = 0; i < POLLS && atomic_load(&pool->batch) == *seen; i++) {
    }
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping && (!pool->open || atomic_load(&pool->batch) == *seen)) {
        pthread_cond_wait(&pool->opened, &pool->lock);
    }
    bool joined = !pool->stopping;
    *seen = atomic_load(&pool->batch);
    atomic_fetch_add(&pool->joined, joined);
    pthread_mutex_unlock(&pool->lock);
    return joined;
}

static void *worker_main(void *data) {
    struct worker *worker = data;
    struct pool *pool = worker->pool;
    unsigned seen = 0;
    while (join_batch(pool, &seen)) {
        work(pool, worker->index);
        pthread_mutex_lock(&pool->lock);
        atomic_fetch_sub(&pool->joined, 1);
        pthread_cond_signal(&pool->drained);
        pthread_mutex_unlock(&pool->lock);
    }
    return NULL;
}

void pel_pool_run(void *data, pel_job job, void *context, uint32_t count) {
    struct pool *pool = data;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->open = true;
    atomic_store(&pool->next, 0);
    atomic_fetch_add(&pool->batch, 1);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->opened);

    work(pool, 0);

    for (int i = 0; i < POLLS && atomic_load(&pool->joined) > 0; i++) {
    }
    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    while (atomic_load(&pool->joined) > 0) {
        pthread_cond_wait(&pool->drained, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

pel_status pel_pool_create(struct heap *heap, uint32_t workers, struct pool **out) {
    struct pool *pool = pel_heap_zeroed(heap, sizeof *pool);
    if (!pool) {
        return PEL_ERROR_MEMORY;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->opened, NULL);
    pthread_cond_init(&pool->drained, NULL);

    for (; pool->started + 1 < workers; pool->started++) {
        struct worker *worker = &pool->workers[pool->started];
        worker->pool = pool;
        worker->index = pool->started + 1;
        if (!pel_thread_start(&worker->thread, worker_main, worker)) {
            break;
        }
    }

    if (pool->started + 1 < workers) {
        pel_pool_destroy(heap, pool);
        return PEL_ERROR_MEMORY;
    }
    *out = pool;
    return PEL_OK;
}

void pel_pool_destroy(struct heap *heap, struct pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->opened);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->drained);
    pthread_cond_destroy(&pool->opened);
    pthread_mutex_destroy(&pool->lock);
    pel_heap_release(heap, pool, sizeof *pool);
}

#else

pel_status pel_pool_create(struct heap *heap, uint32_t workers, struct pool **out) {
    (void)heap;
    (void)workers;
    (void)out;
    return PEL_ERROR_UNSUPPORTED;
}

void pel_pool_destroy(struct heap *heap, struct pool *pool) {
    (void)heap;
    (void)pool;
}

void pel_pool_run(void *data, pel_job job, void *context, uint32_t count) {
    (void)data;
    for (uint32_t i = 0; i < count; i++) {
        job(context, i, 0);
    }
}

#endif
