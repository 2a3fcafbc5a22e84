/* The life of nodes, and their places in the tree. */
#include "scene/node.h"

pel_status pel_node_allocate(pel_scene *scene, pel_node_type type, pel_node **out) {
    pel_node *node = pel_heap_allocate(&scene->heap, sizeof *node);
    if (!node) {
        return PEL_ERROR_MEMORY;
    }
    *node = (pel_node){
        .scene = scene,
        .type = type,
        .opacity = 1,
        .snap = true,
        .visible = true,
        .hittable = type != PEL_NODE_GROUP,
        .corner_power = 2,
        .scale = 1,
        .materialize = 1,
    };
    pel_status status = pel_scene_take_slot(scene, node, &node->slot);
    if (status != PEL_OK) {
        pel_heap_release(&scene->heap, node, sizeof *node);
        return status;
    }
    node->id = scene_next_id(scene);
    node->placed = scene->serial;
    list_init(&node->sibling);
    list_init(&node->children);
    *out = node;
    return PEL_OK;
}

void pel_node_drop_gradient(pel_node *node) {
    pel_heap_release(&node->scene->heap, node->gradient.stops,
                     node->gradient.count * sizeof(struct gradient_stop));
    node->gradient = (struct node_gradient){0};
}

static void leave_parent(pel_node *node) {
    list_remove(&node->sibling);
    /* The panes that stay may have been fused with it. */
    if (node->parent && node->parent->merge > 0) {
        pel_scene_touch(node->scene, node->parent->slot);
    }
}

void pel_node_free(pel_node *node) {
    while (!list_empty(&node->children)) {
        pel_node_free(pel_node_first_child(node));
    }
    leave_parent(node);
    pel_use_set(&node->path, node->slot, NULL);
    pel_use_set(&node->mask, node->slot, NULL);
    pel_use_set(&node->content, node->slot, NULL);
    pel_node_drop_gradient(node);
    pel_scene_free_slot(node->scene, node->slot);
    pel_heap_release(&node->scene->heap, node, sizeof *node);
}

/* The groups from the root, which does not count, down to and including `group`. */
static int depth_of(const pel_node *group) {
    int depth = 0;
    for (; group->parent; group = group->parent) {
        depth++;
    }
    return depth;
}

/* The longest chain of groups that starts with `node`. */
static int height_of(const pel_node *node) {
    int tallest = 0;
    for (pel_node *child = pel_node_first_child(node); child;
         child = pel_node_next_sibling(child)) {
        tallest = max_int(tallest, height_of(child));
    }
    return tallest + (node->type == PEL_NODE_GROUP);
}

static pel_status check_parent(const pel_node *parent, int height) {
    if (parent->type != PEL_NODE_GROUP) {
        return PEL_ERROR_NODE_TYPE;
    }
    if (depth_of(parent) + height > PEL_MAX_DEPTH) {
        return PEL_ERROR_LIMIT;
    }
    return scene_editable(parent->scene);
}

pel_status pel_node_create(pel_node *parent, pel_node_type type, pel_node **out) {
    if (!parent || !out || type < PEL_NODE_GROUP || type > PEL_NODE_GLASS) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_status status = check_parent(parent, type == PEL_NODE_GROUP);
    status = status == PEL_OK ? pel_node_allocate(parent->scene, type, out) : status;
    if (status == PEL_OK) {
        (*out)->parent = parent;
        list_move_before(&parent->children, &(*out)->sibling);
    }
    return status;
}

pel_status pel_node_destroy(pel_node *node) {
    if (!node) {
        return PEL_OK;
    }
    pel_status status = node->parent ? scene_editable(node->scene) : PEL_ERROR_ARGUMENT;
    if (status == PEL_OK) {
        pel_scene *scene = node->scene;
        pel_node_free(node);
        pel_scene_compact(scene);
    }
    return status;
}

static bool holds(const pel_node *ancestor, const pel_node *node) {
    while (node && node != ancestor) {
        node = node->parent;
    }
    return node != NULL;
}

pel_status pel_node_place(pel_node *node, pel_node *parent, pel_node *sibling) {
    if (!node || !parent || node->scene != parent->scene || holds(node, parent) ||
        (sibling && sibling->parent != parent)) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_status status = check_parent(parent, node->parent == parent ? 0 : height_of(node));
    struct link *place = sibling ? &sibling->sibling : &parent->children;
    if (status != PEL_OK || sibling == node || node->sibling.next == place) {
        return status;
    }
    leave_parent(node);
    node->parent = parent;
    list_move_before(place, &node->sibling);
    pel_scene_touch(node->scene, node->slot);
    node->placed = node->scene->serial;
    return PEL_OK;
}

pel_node_type pel_node_type_of(const pel_node *node) {
    return node ? node->type : PEL_NODE_NONE;
}

pel_node *pel_node_parent(const pel_node *node) {
    return node ? node->parent : NULL;
}

pel_node *pel_node_first_child(const pel_node *node) {
    return node ? node_at_link(node, node->children.next) : NULL;
}

pel_node *pel_node_next_sibling(const pel_node *node) {
    return node && node->parent ? node_at_link(node->parent, node->sibling.next) : NULL;
}

void pel_node_set_data(pel_node *node, void *data) {
    if (node) {
        node->data = data;
    }
}

void *pel_node_data(const pel_node *node) {
    return node ? node->data : NULL;
}
