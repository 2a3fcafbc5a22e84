/* Carves arrays from one block of memory. */
#ifndef PEL_LEAN_SCRATCH_H
#define PEL_LEAN_SCRATCH_H

#include "base/number.h"

/* With no `memory` it only counts, so the code that lays a block out also measures it. */
struct carver {
    uint8_t *memory;
    size_t used;
};

static inline void *carve(struct carver *carver, size_t size) {
    void *part = carver->memory ? carver->memory + carver->used : NULL;
    carver->used += align_size(size, sizeof(uint64_t));
    return part;
}

static inline void *carve_words(struct carver *carver, int32_t count) {
    return carve(carver, (size_t)count * sizeof(uint32_t));
}

#endif
