/* What the setters of nodes share. */
#ifndef PEL_SCENE_SETTER_H
#define PEL_SCENE_SETTER_H

#include <float.h>

#include "base/argument.h"
#include "scene/node.h"

enum {
    GROUPS = 1 << PEL_NODE_GROUP,
    RECTS = 1 << PEL_NODE_RECT,
    IMAGES = 1 << PEL_NODE_IMAGE,
    BLURS = 1 << PEL_NODE_BLUR,
    GLASSES = 1 << PEL_NODE_GLASS,
    PANES = BLURS | GLASSES,
    ALL = GROUPS | RECTS | IMAGES | PANES
};

static inline bool is_length(float value) {
    return value >= 0 && value <= FLT_MAX;
}

static inline bool is_point(pel_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static inline bool is_rect(pel_rect rect) {
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.width) && isfinite(rect.height);
}

static inline pel_status number_status(bool valid) {
    return valid ? PEL_OK : PEL_ERROR_NUMBER;
}

/* `verdict` is what was found of the value. */
static inline pel_status check_edit(const pel_node *node, unsigned types, pel_status verdict) {
    if (!node) {
        return REFUSE_NULL(node);
    }
    if (!(types & 1U << node->type)) {
        return PEL_ERROR_NODE_TYPE;
    }
    return verdict == PEL_OK ? scene_editable(node->scene) : verdict;
}

static inline pel_status set_member(pel_node *node, unsigned types, pel_status verdict,
                                    size_t offset, const void *value, size_t size) {
    pel_status status = check_edit(node, types, verdict);
    if (status == PEL_OK && !same_bytes((char *)node + offset, value, size)) {
        memcpy((char *)node + offset, value, size);
        pel_scene_touch(node->scene, node->slot);
    }
    return status;
}

static inline pel_status set_detail(pel_node *node, unsigned types, pel_status verdict,
                                    size_t offset, const void *value, size_t size) {
    pel_status status = check_edit(node, types, verdict);
    if (status != PEL_OK || same_bytes((const char *)node->details + offset, value, size)) {
        return status;
    }
    struct node_details *details = pel_node_own_details(node);
    if (!details) {
        return PEL_ERROR_MEMORY;
    }
    memcpy((char *)details + offset, value, size);
    pel_scene_touch(node->scene, node->slot);
    return PEL_OK;
}

/* Each checks an edit and, if the value is new, makes it and records the change. The first sets a
 * member of the node, and the second one of its details. */
#define SET(node, types, verdict, member, value)                                                   \
    set_member(node, types, verdict, offsetof(pel_node, member), &(value), sizeof(value))
#define SET_DETAIL(node, types, verdict, member, value)                                            \
    set_detail(node, types, verdict, offsetof(struct node_details, member), &(value), sizeof(value))

/* `offset` is that of one of the uses among the node's details. */
static inline pel_status set_use(pel_node *node, unsigned types, pel_status verdict, size_t offset,
                                 struct shared *shared, const char *argument) {
    bool foreign = node && shared && shared->scene != node->scene;
    pel_status status = check_edit(node, types, foreign ? refuse_foreign(argument) : verdict);
    if (status != PEL_OK || (!shared && pel_node_is_plain(node))) {
        return status;
    }
    struct node_details *details = pel_node_own_details(node);
    if (!details) {
        return PEL_ERROR_MEMORY;
    }
    struct use *use = (struct use *)(void *)((char *)details + offset);
    if (use->shared != shared) {
        pel_use_set(use, node->slot, shared);
        pel_scene_touch(node->scene, node->slot);
    }
    return PEL_OK;
}

#define USE(node, types, verdict, member, handle, name)                                            \
    set_use(node, types, verdict, offsetof(struct node_details, member),                           \
            (handle) ? &(handle)->shared : NULL, name)

#endif
