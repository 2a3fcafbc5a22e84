/* The CPU back end: passes 4 and 5 of a frame, as batches of jobs with disjoint outputs. */
#ifndef PEL_CPU_CPU_H
#define PEL_CPU_CPU_H

#include <pellucid/renderer.h>

#include "base/pool.h"
#include "cpu/worker.h"
#include "plan/plan.h"

struct executor {
    pel_executor run; /* NULL for a pool of its own, or the calling thread alone */
    void *data;
    uint32_t workers;
};

struct cpu {
    struct kernels kernels;
    struct executor executor;
    struct heap *heap;
    struct pool *pool;
    struct block workers;
    size_t scratch_limit; /* for each worker; 0 to go by the heap's limit */
};

/* Where the upright picture goes. */
struct output {
    struct buffer target;
    int32_t x, y; /* of the target, in the transformed picture */
    pel_transform transform;
    bool dither;
};

/* It must be finished even if this fails. */
pel_status pel_cpu_init(struct cpu *cpu, struct heap *heap, const char *isa,
                        struct executor executor);
void pel_cpu_finish(struct cpu *cpu);

/* Reserves the scratch for a planned frame. What follows allocates nothing. */
bool pel_cpu_admit(struct cpu *cpu, const struct plan *plan);

/* Gives back the scratch. */
void pel_cpu_trim(struct cpu *cpu);

void pel_cpu_fill(struct cpu *cpu, const struct plan *plan);
void pel_cpu_fill_one(struct worker *worker, const struct fill *fill);

/* Stores up to REGION_BOXES upright boxes, which lie within the target and are not empty. */
void pel_cpu_output(struct cpu *cpu, const pel_box *boxes, int count, const struct output *output);

static inline struct worker *cpu_worker(const struct cpu *cpu, uint32_t index) {
    /* Each on cache lines of its own. */
    size_t stride = align_size(sizeof(struct worker), 2 * (size_t)CACHE_LINE);
    return (struct worker *)(void *)((char *)cpu->workers.data + index * stride);
}

void pel_cpu_run(struct cpu *cpu, pel_job job, void *context, uint32_t count);

#endif
