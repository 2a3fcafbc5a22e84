/* The workers of one renderer, their kernels and their scratch. */
#ifndef PEL_FILL_CREW_H
#define PEL_FILL_CREW_H

#include "fill/worker.h"
#include "plan/plan.h"

struct crew {
    struct kernels kernels;
    bool lean_pays; /* with those kernels */
    struct heap *heap;
    uint32_t count;
    struct block workers;
    size_t scratch_limit; /* for each worker; 0 to go by the heap's limit */
    size_t workspace;     /* the most of its scratch that a worker has needed to build a field */
    /* The owner of the crew may see to the first worker's scratch. It then needs this much. */
    bool first_is_lent;
    size_t first_need;
};

static inline struct worker *crew_worker(const struct crew *crew, uint32_t index) {
    /* Each on cache lines of its own. */
    size_t stride = align_size(sizeof(struct worker), 2 * (size_t)CACHE_LINE);
    return (struct worker *)(void *)((char *)crew->workers.data + index * stride);
}

/* `isa` is NULL for the best. The crew must be finished even if this fails. */
pel_status pel_crew_init(struct crew *crew, struct heap *heap, const char *isa, uint32_t count);
void pel_crew_finish(struct crew *crew);

/* Reserves the scratch for a planned frame, and at least `least` bytes for each worker. Returns
 * false if memory runs out. */
bool pel_crew_admit(struct crew *crew, const struct plan *plan, size_t least);

/* Gives back scratch that only an unusually large field needed, once its frame is over. */
void pel_crew_rest(struct crew *crew);

/* Gives back all scratch. */
void pel_crew_trim(struct crew *crew);

#endif
