/* The outline of a node, and what escapes it. */
#include "adapter.h"

#include "shared/xdg.h"

#include <math.h>

struct wlr_surface *outline_owner(struct wlr_scene_node *node) {
    const struct node_facts facts = graph_facts(node);
    if (facts.kind != NODE_TREE) {
        return facts.surface ? wlr_surface_get_root_surface(facts.surface) : NULL;
    }
    struct wlr_surface *owner = NULL;
    for (struct wlr_scene_node *child = graph_next_child(node, NULL); child && !owner;
         child = graph_next_child(node, child)) {
        owner = outline_owner(child);
    }
    return owner;
}

bool outline_is_escaped_by(struct wlr_scene_node *node, const struct wlr_surface *owner) {
    struct wlr_surface *root = outline_owner(node);
    const struct wlr_xdg_surface *xdg = root && root != owner ? xdg_from_surface(root) : NULL;
    return xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP;
}

/* A window's geometry already takes in those of its subsurfaces that belong to its shape. */
static struct wlr_box share_of_leaf(const struct node_facts *facts) {
    struct wlr_surface *surface = facts->surface;
    struct wlr_surface *root =
        surface && facts->buffer ? wlr_surface_get_root_surface(surface) : NULL;
    struct wlr_xdg_surface *xdg = root ? xdg_from_surface(root) : NULL;
    const struct wlr_box whole = {0, 0, facts->view.width, facts->view.height};
    if (!xdg) {
        return whole;
    }
    if (surface != root) {
        return (struct wlr_box){0};
    }
    /* A compositor that clips a surface has itself chosen what to show. */
    const bool clipped =
        whole.width != surface->current.width || whole.height != surface->current.height;
    return clipped ? whole : xdg_geometry(xdg);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void add_box(struct wlr_box *bounds, struct wlr_box box) {
    if (wlr_box_empty(bounds)) {
        *bounds = box;
        return;
    }
    *bounds = box_from_corners((pixman_box32_t){
        box.x < bounds->x ? box.x : bounds->x, box.y < bounds->y ? box.y : bounds->y,
        larger(bounds->x + bounds->width, box.x + box.width),
        larger(bounds->y + bounds->height, box.y + box.height)});
}

/* Compositors catch the pointer around a window with clear rects, which are no part of its shape.
 */
static bool draws_nothing(struct wlr_scene_node *leaf, const struct node_facts *facts) {
    if (facts->kind == NODE_BUFFER) {
        return facts->opacity <= 0;
    }
    const struct twin *twin = facts->color[3] > 0 ? NULL : twin_find(leaf);
    return facts->color[3] <= 0 && !(twin && twin->pane.node);
}

static void add_children(struct wlr_box *bounds, struct wlr_scene_node *tree, int x, int y,
                         const struct wlr_surface *owner) {
    for (struct wlr_scene_node *child = graph_next_child(tree, NULL); child;
         child = graph_next_child(tree, child)) {
        const struct node_facts facts = graph_facts(child);
        if (facts.enabled && facts.kind == NODE_TREE) {
            add_children(bounds, child, x + facts.x, y + facts.y, owner);
        } else if (facts.enabled && !draws_nothing(child, &facts) &&
                   !outline_is_escaped_by(child, owner)) {
            struct wlr_box box = share_of_leaf(&facts);
            box.x += x + facts.x;
            box.y += y + facts.y;
            if (!wlr_box_empty(&box)) {
                add_box(bounds, box);
            }
        }
    }
}

struct wlr_box outline_of(const struct twin *twin) {
    if (twin->effects.has_outline) {
        return twin->effects.outline;
    }
    const struct node_facts facts = graph_facts(twin->node);
    struct wlr_box bounds = {0, 0, larger(facts.view.width, 0), larger(facts.view.height, 0)};
    if (facts.kind == NODE_TREE) {
        add_children(&bounds, twin->node, 0, 0, outline_owner(twin->node));
    }
    return bounds;
}

float outline_radius(const struct twin *twin, struct wlr_box outline) {
    return fminf(twin->effects.radius, fminf((float)outline.width, (float)outline.height) / 2);
}
