/* The scene, and its record of which nodes changed when. */
#ifndef PEL_SCENE_SCENE_H
#define PEL_SCENE_SCENE_H

#include <pellucid/scene.h>

#include "base/heap.h"
#include "base/list.h"

#define SLOT_NONE UINT32_MAX

/* A node's place in the record. It outlasts the node, which is how a renderer learns of the loss,
 * and is then used again. */
struct slot {
    uint64_t stamp;          /* twice the serial of its last change, and one more if it is free */
    uint32_t earlier, later; /* the slots that changed just before and after it */
    union {
        pel_node *node;
        struct {
            uint32_t next_free, previous_free;
        };
    };
};

/* A renderer's place in the record. */
struct reader {
    struct link link;
    const uint64_t *serial; /* up to which it has read */
};

struct pel_scene {
    struct heap heap;
    uint32_t references; /* the caller's, and one for each renderer */
    uint32_t open_frames;
    uint64_t serial; /* counts edits */
    uint64_t last_id;
    pel_color background;
    pel_node *root;
    struct link handles; /* of images, styles and paths */
    struct link readers;

    struct block slots;
    uint32_t slot_count, node_count;
    uint32_t latest; /* the slot that changed last */
    uint32_t first_free;
};

static inline struct slot *scene_slot(const pel_scene *scene, uint32_t index) {
    return (struct slot *)scene->slots.data + index;
}

/* NULL if the slot is free, or is not there at all. */
static inline pel_node *scene_node(const pel_scene *scene, uint32_t index) {
    bool taken = index < scene->slot_count && scene_slot(scene, index)->stamp % 2 == 0;
    return taken ? scene_slot(scene, index)->node : NULL;
}

static inline bool scene_changed_since(const pel_scene *scene, uint32_t index, uint64_t serial) {
    return scene_slot(scene, index)->stamp / 2 > serial;
}

static inline uint64_t scene_next_serial(pel_scene *scene) {
    return ++scene->serial;
}

static inline uint64_t scene_next_id(pel_scene *scene) {
    return ++scene->last_id;
}

static inline pel_status scene_editable(const pel_scene *scene) {
    return scene->open_frames > 0 ? PEL_ERROR_BUSY : PEL_OK;
}

pel_status pel_scene_take_slot(pel_scene *scene, pel_node *node, uint32_t *index);
void pel_scene_free_slot(pel_scene *scene, uint32_t index);

/* Drops the free slots at the end, once most are free and every reader knows it. */
void pel_scene_compact(pel_scene *scene);

/* Records a change. */
void pel_scene_touch(pel_scene *scene, uint32_t index);

#endif
