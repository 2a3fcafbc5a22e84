/* Something that many nodes may use at once, and that lives until its handle and they are gone. */
#ifndef PEL_SCENE_SHARED_H
#define PEL_SCENE_SHARED_H

#include "scene/scene.h"

struct shared {
    pel_scene *scene;
    struct link link; /* in the scene, while the caller holds the handle */
    struct link uses;
    void (*finish)(struct shared *shared); /* frees whatever holds it */
};

/* One node's hold on one shared thing. */
struct use {
    struct shared *shared;
    struct link link;
    uint32_t slot;
};

void pel_shared_init(struct shared *shared, pel_scene *scene,
                     void (*finish)(struct shared *shared));
void pel_shared_drop_handle(struct shared *shared);

/* Records a change of every node that uses it. */
void pel_shared_touch(const struct shared *shared);

/* Lets go of what was used before. `shared` may be NULL. */
void pel_use_set(struct use *use, uint32_t slot, struct shared *shared);

#endif
