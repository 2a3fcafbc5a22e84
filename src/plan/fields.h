/* Builds the fields of paths and masks into the cache: at once, or for a resize, on a thread. */
#ifndef PEL_PLAN_FIELDS_H
#define PEL_PLAN_FIELDS_H

#include "base/task.h"
#include "plan/cache.h"

/* 262,144 pixels of four bytes. A build that needs more has memory of its own. */
#define FIELD_WORKSPACE_LIMIT ((size_t)1 << 20)

struct fields {
    struct cache *cache;
    const struct geometry_kernels *kernels;
    struct block workspace;
    uint64_t built; /* ever, not counting those of coverage alone */

    /* The one build in the background, which shares no memory with anything else. */
    bool running;
    struct task task;
    struct field_build build;
    struct block result, own_workspace;
    struct plane *adopted; /* holds its result until an item does */
};

/* Waits for the background build, and gives back all memory. */
void pel_fields_finish(struct fields *fields);

/* Makes `*holder` the plane of a field, building that if need be. False if memory is short. */
bool pel_fields_bind(struct fields *fields, struct plane **holder, const struct field_key *key,
                     struct field_source source, struct field *field);

/* None may be running. False if memory is short. */
bool pel_fields_start(struct fields *fields, const struct field_key *key,
                      struct field_source source);

static inline bool fields_ready(const struct fields *fields) {
    return fields->running && pel_task_done(&fields->task);
}

/* Puts a build that is ready into the cache, if there is room. */
void pel_fields_adopt(struct fields *fields);

#endif
