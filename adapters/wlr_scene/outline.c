/* The outline of a tree, and what escapes it. */
#include "adapter.h"

#include "shared/xdg.h"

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

static void add_children(pixman_region32_t *shape, struct wlr_scene_node *tree, int x, int y,
                         const struct wlr_surface *owner) {
    for (struct wlr_scene_node *child = graph_next_child(tree, NULL); child;
         child = graph_next_child(tree, child)) {
        const struct node_facts facts = graph_facts(child);
        if (facts.enabled && facts.kind == NODE_TREE) {
            add_children(shape, child, x + facts.x, y + facts.y, owner);
        } else if (facts.enabled && !outline_is_escaped_by(child, owner)) {
            const struct wlr_box box = share_of_leaf(&facts);
            if (!wlr_box_empty(&box)) {
                pixman_region32_union_rect(shape, shape, x + facts.x + box.x, y + facts.y + box.y,
                                           (unsigned)box.width, (unsigned)box.height);
            }
        }
    }
}

struct wlr_box outline_of_tree(struct wlr_scene_node *tree) {
    pixman_region32_t shape;
    pixman_region32_init(&shape);
    add_children(&shape, tree, 0, 0, outline_owner(tree));
    const pixman_box32_t bounds = *pixman_region32_extents(&shape);
    pixman_region32_fini(&shape);
    return (struct wlr_box){bounds.x1, bounds.y1, bounds.x2 - bounds.x1, bounds.y2 - bounds.y1};
}
