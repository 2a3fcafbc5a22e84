/* Builds one field at a time on a thread of its own, for a path or mask that is being resized. */
#ifndef PEL_LIST_BUILDER_H
#define PEL_LIST_BUILDER_H

#include "base/heap.h"
#include "base/task.h"
#include "shape/field.h"

struct builder {
    struct heap *heap;
    const struct geometry_kernels *kernels;

    /* The build under way, which shares no memory with anything else */
    bool running;
    struct task task;
    struct field_build build;
    struct block result, workspace;

    /* The last that was collected. A frame that needs this field copies it from here. */
    struct field_key collected_key;
    struct block collected;
};

/* No build may be running. Returns false if memory runs out. */
bool pel_builder_start(struct builder *builder, const struct field_key *key,
                       struct field_source source);

static inline bool builder_is_done(const struct builder *builder) {
    return builder->running && pel_task_done(&builder->task);
}

/* Takes the result of a build that is done. */
void pel_builder_collect(struct builder *builder);

/* The bytes of this field, if it is the one that was collected. Otherwise NULL. */
static inline const void *builder_field(const struct builder *builder,
                                        const struct field_key *key) {
    return same_bytes(key, &builder->collected_key, sizeof *key) ? builder->collected.data : NULL;
}

/* Waits for a build that is running, and gives back all memory. */
void pel_builder_clear(struct builder *builder);

#endif
