#ifndef PEL_SCENE_PATH_H
#define PEL_SCENE_PATH_H

#include <pellucid/outline.h>

#include "scene/shared.h"
#include "shape/path.h"

struct pel_path {
    struct shared shared;
    struct block memory;
    struct path path; /* in that memory */
    uint64_t id;      /* new with each edit */
};

/* The path that a node uses, or NULL. */
static inline pel_path *path_in_use(const struct use *use) {
    return use->shared ? CONTAINER_OF(use->shared, pel_path, shared) : NULL;
}

#endif
