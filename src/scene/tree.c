/* The life of nodes, and their places in the tree. */
#include "base/argument.h"
#include "scene/pose.h"

static const struct node_details default_details = {
    .corner_power = 2,
    .scale = 1,
    .materialize = 1,
    .pose = {.perspective = DEFAULT_PERSPECTIVE,
             .origin = {0.5F, 0.5F},
             .matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1}}};

bool pel_node_is_plain(const pel_node *node) {
    return node->details == &default_details;
}

struct node_details *pel_node_own_details(pel_node *node) {
    if (!pel_node_is_plain(node)) {
        return (struct node_details *)node->details;
    }
    struct node_details *details = pel_heap_allocate(&node->scene->heap, sizeof *details);
    if (details) {
        *details = default_details;
        list_init(&details->children);
        node->details = details;
    }
    return details;
}

static void release_node(pel_node *node) {
    if (!pel_node_is_plain(node)) {
        pel_heap_release(&node->scene->heap, pel_node_own_details(node), sizeof *node->details);
    }
    pel_heap_release(&node->scene->heap, node, sizeof *node);
}

pel_status pel_node_allocate(pel_scene *scene, pel_node_type type, pel_node **out) {
    pel_node *node = pel_heap_allocate(&scene->heap, sizeof *node);
    if (!node) {
        return PEL_ERROR_MEMORY;
    }
    *node = (pel_node){
        .scene = scene,
        .details = &default_details,
        .type = (uint8_t)type,
        .opacity = 1,
        .snap = true,
        .visible = true,
        .hittable = type != PEL_NODE_GROUP,
    };
    pel_status status = type == PEL_NODE_RECT || pel_node_own_details(node)
                            ? pel_scene_take_slot(scene, node, &node->slot)
                            : PEL_ERROR_MEMORY;
    if (status != PEL_OK) {
        release_node(node);
        return status;
    }
    node->id = (uint32_t)scene_next_id(scene);
    node->inserted = scene->serial;
    list_init(&node->sibling);
    *out = node;
    return PEL_OK;
}

void pel_node_drop_gradient(pel_node *node) {
    struct node_gradient *gradient = &pel_node_own_details(node)->gradient;
    pel_heap_release(&node->scene->heap, gradient->stops,
                     gradient->count * sizeof(struct gradient_stop));
    *gradient = (struct node_gradient){0};
}

/* Counts a node and all within it in the groups around it, once for a `sign` of 1, or takes them
 * out for one of -1. A group that is posed or blurred is drawn otherwise if it holds a pane. */
static void count_within(const pel_node *node, uint32_t sign) {
    uint32_t panes = node->details->panes_within + node_is_pane(node);
    for (pel_node *group = node->parent; group; group = group->parent) {
        struct node_details *details = pel_node_own_details(group);
        bool had_panes = details->panes_within > 0;
        details->nodes_within += sign * (node->details->nodes_within + 1);
        details->panes_within += sign * panes;
        if (had_panes != (details->panes_within > 0) && pel_group_may_be_flattened(group)) {
            pel_scene_touch(group->scene, group->slot);
        }
    }
}

/* `place` is the link of a child, or the head of the children for their end. */
static void join_parent(pel_node *node, pel_node *parent, struct link *place) {
    node->parent = parent;
    list_move_before(place, &node->sibling);
    pel_node_own_details(parent)->child_count++;
    count_within(node, 1);
}

static void leave_parent(pel_node *node) {
    if (!node->parent) {
        return;
    }
    list_remove(&node->sibling);
    pel_node_own_details(node->parent)->child_count--;
    count_within(node, UINT32_MAX);
    /* The panes that stay may have been fused with it. */
    if (node->parent->details->merge > 0) {
        pel_scene_touch(node->scene, node->parent->slot);
    }
}

void pel_node_free(pel_node *node) {
    while (node->details->child_count > 0) {
        pel_node_free(pel_node_first_child(node));
    }
    leave_parent(node);
    if (!pel_node_is_plain(node)) {
        struct node_details *details = pel_node_own_details(node);
        pel_use_set(&details->path, node->slot, NULL);
        pel_use_set(&details->mask, node->slot, NULL);
        pel_use_set(&details->content, node->slot, NULL);
        pel_node_drop_gradient(node);
    }
    pel_scene_free_slot(node->scene, node->slot);
    release_node(node);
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
    if (!parent || !out) {
        return REFUSE_EITHER_NULL(parent, out);
    }
    if (type < PEL_NODE_GROUP || type > PEL_NODE_GLASS) {
        return REFUSE_UNKNOWN(type);
    }
    pel_status status = check_parent(parent, type == PEL_NODE_GROUP);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_node_allocate(parent->scene, type, out);
    if (status == PEL_OK) {
        join_parent(*out, parent, &pel_node_own_details(parent)->children);
    }
    return status;
}

pel_status pel_node_destroy(pel_node *node) {
    if (!node) {
        return PEL_OK;
    }
    pel_status status = node->parent ? scene_editable(node->scene) : refuse("node", "is the root");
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
    if (!node || !parent) {
        return REFUSE_EITHER_NULL(node, parent);
    }
    if (node->scene != parent->scene) {
        return REFUSE_FOREIGN(parent);
    }
    if (holds(node, parent)) {
        return refuse("parent", "is the node itself, or lies within it");
    }
    if (sibling && sibling->parent != parent) {
        return refuse("sibling", "is not a child of the parent");
    }
    pel_status status = check_parent(parent, node->parent == parent ? 0 : height_of(node));
    if (status != PEL_OK) {
        return status;
    }
    struct link *place = sibling ? &sibling->sibling : &pel_node_own_details(parent)->children;
    if (sibling == node || node->sibling.next == place) {
        return PEL_OK;
    }
    leave_parent(node);
    join_parent(node, parent, place);
    pel_scene_touch(node->scene, node->slot);
    node->inserted = node->scene->serial;
    return PEL_OK;
}

pel_node_type pel_node_type_of(const pel_node *node) {
    return node ? (pel_node_type)node->type : PEL_NODE_NONE;
}

pel_node *pel_node_parent(const pel_node *node) {
    return node ? node->parent : NULL;
}

pel_node *pel_node_first_child(const pel_node *node) {
    return node && node->details->child_count > 0 ? node_at_link(node, node->details->children.next)
                                                  : NULL;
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
