#include "base/pool.h"

#include "base/atomic.h"
#include "base/clock.h"
#include "base/thread.h"

#ifdef PEL_HAVE_THREADS

/* Waking a thread takes tens of microseconds, and a frame's batches follow each other more closely
 * than that. So a thread that has to wait polls before it sleeps, for about as long as a tile
 * takes. */
#define POLL_NS 200000

struct worker {
    struct pool *pool;
    struct thread thread;
    uint32_t index;
};

/* Where threads sleep. The lock is taken only to sleep, and to wake those that do. */
struct bed {
    system_condition woken;
    atomic_word sleepers;
};

struct pool {
    system_lock lock;
    struct bed for_work, for_end;

    /* These three may be read only while a job that was claimed is unfinished. */
    pel_job job;
    void *context;
    uint32_t count;

    atomic_word unclaimed, unfinished;
    atomic_word stopping;
    uint32_t started;
    struct worker workers[PEL_MAX_THREADS];
};

static bool has_work(struct pool *pool) {
    return atomic_word_load(&pool->unclaimed) > 0 || atomic_word_load(&pool->stopping);
}

static bool has_ended(struct pool *pool) {
    return atomic_word_load(&pool->unfinished) == 0;
}

static void wait_until(struct pool *pool, struct bed *bed, bool (*ready)(struct pool *)) {
    int64_t end = pel_clock_ns() + POLL_NS;
    do {
        if (ready(pool)) {
            return;
        }
    } while (pel_clock_ns() < end);
    pel_lock_take(&pool->lock);
    atomic_word_add(&bed->sleepers, 1);
    while (!ready(pool)) {
        pel_condition_wait(&bed->woken, &pool->lock);
    }
    atomic_word_add(&bed->sleepers, -1);
    pel_lock_release(&pool->lock);
}

/* One that has counted itself a sleeper holds the lock until it really is one. */
static void wake(struct pool *pool, struct bed *bed) {
    if (atomic_word_load(&bed->sleepers) > 0) {
        pel_lock_take(&pool->lock);
        pel_lock_release(&pool->lock);
        pel_condition_wake_all(&bed->woken);
    }
}

static void work(struct pool *pool, uint32_t worker) {
    uint32_t left = atomic_word_load(&pool->unclaimed);
    while (left > 0) {
        uint32_t found = atomic_word_replace(&pool->unclaimed, left, left - 1);
        if (found != left) {
            left = found;
            continue;
        }
        pool->job(pool->context, pool->count - left, worker);
        if (atomic_word_add(&pool->unfinished, -1) == 1) {
            wake(pool, &pool->for_end);
        }
        left = atomic_word_load(&pool->unclaimed);
    }
}

static void worker_main(void *data) {
    struct worker *worker = data;
    struct pool *pool = worker->pool;
    while (!atomic_word_load(&pool->stopping)) {
        work(pool, worker->index);
        wait_until(pool, &pool->for_work, has_work);
    }
}

void pel_pool_run(void *data, pel_job job, void *context, uint32_t count) {
    struct pool *pool = data;
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_word_store(&pool->unfinished, count);
    atomic_word_store(&pool->unclaimed, count);
    wake(pool, &pool->for_work);
    work(pool, 0);
    wait_until(pool, &pool->for_end, has_ended);
}

pel_status pel_pool_create(struct heap *heap, uint32_t workers, struct pool **out) {
    struct pool *pool = pel_heap_zeroed(heap, sizeof *pool);
    if (!pool) {
        return PEL_ERROR_MEMORY;
    }
    pel_lock_init(&pool->lock);
    pel_condition_init(&pool->for_work.woken);
    pel_condition_init(&pool->for_end.woken);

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
    atomic_word_store(&pool->stopping, true);
    wake(pool, &pool->for_work);
    for (uint32_t i = 0; i < pool->started; i++) {
        pel_thread_join(&pool->workers[i].thread);
    }
    pel_condition_destroy(&pool->for_end.woken);
    pel_condition_destroy(&pool->for_work.woken);
    pel_lock_destroy(&pool->lock);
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
