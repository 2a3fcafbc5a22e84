#include "scene/shared.h"

void pel_shared_init(struct shared *shared, pel_scene *scene,
                     void (*finish)(struct shared *shared)) {
    shared->scene = scene;
    shared->finish = finish;
    list_init(&shared->uses);
    list_init(&shared->link);
    list_move_before(&scene->handles, &shared->link);
}

static void finish_if_unused(struct shared *shared) {
    if (list_empty(&shared->link) && list_empty(&shared->uses)) {
        shared->finish(shared);
    }
}

void pel_shared_drop_handle(struct shared *shared) {
    list_remove(&shared->link);
    finish_if_unused(shared);
}

void pel_shared_touch(const struct shared *shared) {
    LIST_EACH (at, &shared->uses) {
        pel_scene_touch(shared->scene, CONTAINER_OF(at, struct use, link)->slot);
    }
}

void pel_use_set(struct use *use, uint32_t slot, struct shared *shared) {
    struct shared *before = use->shared;
    if (before) {
        list_remove(&use->link);
    }
    use->shared = shared;
    use->slot = slot;
    if (shared) {
        list_init(&use->link);
        list_move_before(&shared->uses, &use->link);
    }
    if (before) {
        finish_if_unused(before);
    }
}
