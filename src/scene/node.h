#ifndef PEL_SCENE_NODE_H
#define PEL_SCENE_NODE_H

#include <pellucid/node.h>
#include <pellucid/outline.h>
#include <pellucid/pane.h>
#include <pellucid/theme.h>

#include "base/color.h"
#include "base/sampling.h"
#include "scene/shared.h"

struct node_shadow {
    float sigma;
    pel_point offset;
    pel_color color;
    float spread;
};

struct node_border {
    float width;
    pel_color color;
};

struct node_gradient {
    pel_point from, to;
    struct gradient_stop *stops; /* NULL for a plain colour */
    size_t count;
    uint64_t id; /* new with each change of the stops */
};

/* A bit for each pel_theme_key. */
struct node_theme {
    uint32_t set, values;
};

struct node_press {
    pel_point point;
    float amount;
};

struct node_progression {
    pel_progression kind;
    pel_point from, to;
};

#define DEFAULT_PERSPECTIVE 1000

struct node_pose {
    float rotate;
    pel_point tilt;
    float perspective;
    pel_point origin;
    float matrix[9];
};

/* The fields of a node that a plain rect does not need. */
struct node_details {
    float corner_power;
    struct use path, mask;
    pel_point path_box;
    float stroke;
    pel_fill_rule fill_rule;
    struct sampling sampling;
    bool moving;
    struct node_shadow shadow;
    struct node_border border;
    struct node_pose pose;
    float content_blur;

    /* Groups */
    struct link children;
    uint32_t child_count;
    uint32_t nodes_within, panes_within; /* at any depth */
    float scale;
    float merge;
    struct node_theme theme;
    bool clip, shared_backdrop;

    /* Panes */
    struct node_press press;
    struct node_progression progression;
    float materialize;
    bool contained;

    /* Rects */
    struct node_gradient gradient;
    bool auto_color;

    /* An image node's image, or a pane's or group's style */
    struct use content;
    pel_rect crop;
    pel_transform transform;
    pel_fit fit;
    pel_filter filter;
};

struct pel_node {
    pel_scene *scene;
    pel_node *parent;
    struct link sibling;
    void *data;
    /* A rect shares the defaults, which are constant, until one of them is set. */
    const struct node_details *details;
    uint64_t inserted; /* the scene's serial when it took its place in the tree */
    uint32_t slot;
    uint32_t id; /* tells it from the nodes that had its slot before */

    pel_rect rect;
    float radii[4];
    pel_color color; /* of a rect */
    float opacity;
    uint8_t type; /* a pel_node_type */
    bool snap, visible, hittable;
};

/* Whether it is a rect with the default details. */
bool pel_node_is_plain(const pel_node *node);

/* A node's details, to be changed. Returns NULL if it had none of its own and memory runs out. */
struct node_details *pel_node_own_details(pel_node *node);

static inline bool node_is_pane(const pel_node *node) {
    return node->type == PEL_NODE_BLUR || node->type == PEL_NODE_GLASS;
}

/* Whether it, or a node within it, looks at what lies behind. */
static inline bool node_has_panes(const pel_node *node) {
    return node_is_pane(node) || node->details->panes_within > 0;
}

/* The child of `parent` that holds `link`, or NULL at the end of the list. */
static inline pel_node *node_at_link(const pel_node *parent, struct link *link) {
    return link == &parent->details->children ? NULL : CONTAINER_OF(link, pel_node, sibling);
}

static inline pel_node *node_previous_sibling(const pel_node *node) {
    return node->parent ? node_at_link(node->parent, node->sibling.previous) : NULL;
}

static inline pel_node *node_last_child(const pel_node *node) {
    return node->details->child_count > 0 ? node_at_link(node, node->details->children.previous)
                                          : NULL;
}

/* Makes a node with no parent. */
pel_status pel_node_allocate(pel_scene *scene, pel_node_type type, pel_node **out);

/* Frees a node and its children. */
void pel_node_free(pel_node *node);

void pel_node_drop_gradient(pel_node *node);

pel_status pel_sampling_accept(pel_sampling mode, float fraction, struct sampling *sampling);

/* A node's own sampling, or else that of the nearest group around it that has one. */
struct sampling pel_node_inherited_sampling(const pel_node *node);

#endif
