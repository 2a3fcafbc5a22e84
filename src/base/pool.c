#include "base/pool.h"

#ifdef PEL_HAVE_THREADS

#include <time.h>

#include "base/task.h"

/* Waking a thread takes tens of microseconds, and a frame's batches follow each other more closely
 * than that. So a thread that has to wait polls before it sleeps, for about as long as a tile
 * takes. */
#define POLL_NS 200000

struct worker {
    struct pool *pool;
    pthread_t thread;
    uint32_t index;
};

/* Where threads sleep. The lock is taken only to sleep, and to wake those that do. */
struct bed {
    pthread_cond_t woken;
    atomic_uint sleepers;
};

struct pool {
    pthread_mutex_t lock;
    struct bed for_work, for_end;

    /* These three may be read only while a job that was claimed is unfinished. */
    pel_job job;
    void *context;
    uint32_t count;

    atomic_uint unclaimed, unfinished;
    atomic_bool stopping;
    uint32_t started;
    struct worker workers[PEL_MAX_THREADS];
};

static bool has_work(struct pool *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static bool has_ended(struct pool *pool) {
    return atomic_load(&pool->unfinished) == 0;
}

static int64_t monotonic_ns(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void wait_until(struct pool *pool, struct bed *bed, bool (*ready)(struct pool *)) {
    int64_t end = monotonic_ns() + POLL_NS;
    do {
        if (ready(pool)) {
            return;
        }
    } while (monotonic_ns() < end);
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&bed->sleepers, 1);
    while (!ready(pool)) {
        pthread_cond_wait(&bed->woken, &pool->lock);
    }
    atomic_fetch_sub(&bed->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

/* One that has counted itself a sleeper holds the lock until it really is one. */
static void wake(struct pool *pool, struct bed *bed) {
    if (atomic_load(&bed->sleepers) > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_mutex_unlock(&pool->lock);
        pthread_cond_broadcast(&bed->woken);
    }
}

static void work(struct pool *pool, uint32_t worker) {
    unsigned left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) {
            continue;
        }
        pool->job(pool->context, pool->count - left, worker);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1) {
            wake(pool, &pool->for_end);
        }
        left = atomic_load(&pool->unclaimed);
    }
}

static void *worker_main(void *data) {
    struct worker *worker = data;
    struct pool *pool = worker->pool;
    while (!atomic_load(&pool->stopping)) {
        work(pool, worker->index);
        wait_until(pool, &pool->for_work, has_work);
    }
    return NULL;
}

void pel_pool_run(void *data, pel_job job, void *context, uint32_t count) {
    struct pool *pool = data;
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    wake(pool, &pool->for_work);
    work(pool, 0);
    wait_until(pool, &pool->for_end, has_ended);
}

pel_status pel_pool_create(struct heap *heap, uint32_t workers, struct pool **out) {
    struct pool *pool = pel_heap_zeroed(heap, sizeof *pool);
    if (!pool) {
        return PEL_ERROR_MEMORY;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->for_work.woken, NULL);
    pthread_cond_init(&pool->for_end.woken, NULL);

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
    atomic_store(&pool->stopping, true);
    wake(pool, &pool->for_work);
    for (uint32_t i = 0; i < pool->started; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->for_end.woken);
    pthread_cond_destroy(&pool->for_work.woken);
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
