/* The CPU back end: its makers of planes, and the threads that run a frame's jobs. */
#ifndef PEL_CPU_CPU_H
#define PEL_CPU_CPU_H

#include <pellucid/renderer.h>

#include "base/pool.h"
#include "fill/crew.h"

struct executor {
    pel_executor run; /* NULL for a pool of its own, or the calling thread alone */
    void *data;
    uint32_t workers;
};

struct cpu {
    struct crew crew;
    struct executor executor;
    struct pool *pool;
    struct block jobs; /* of a batch; only several workers need it */
};

const struct back_end *pel_cpu_back_end(void);

/* It must be finished even if this fails. */
pel_status pel_cpu_init(struct cpu *cpu, struct heap *heap, const char *isa,
                        struct executor executor);
void pel_cpu_finish(struct cpu *cpu);

#endif
