/* Which node takes input at a point, once corners are round. */
#include "adapter.h"

#include <math.h>

/* Whether the point lies within the outline's box but outside its round corner. What lies past the
 * box keeps its input: clients and compositors put their invisible resize borders there. */
static bool is_in_corner(const struct twin *twin, double x, double y) {
    int left = 0;
    int top = 0;
    wlr_scene_node_coords(twin->node, &left, &top);
    const struct wlr_box box = outline_of(twin);
    const double radius = outline_radius(twin, box);
    x -= (double)left + box.x;
    y -= (double)top + box.y;
    if (x < 0 || y < 0 || x >= box.width || y >= box.height) {
        return false;
    }
    const double across = fmax(radius - fmin(x, box.width - x), 0);
    const double down = fmax(radius - fmin(y, box.height - y), 0);
    return hypot(across, down) > radius;
}

static bool is_cut_away(struct wlr_scene_node *leaf, double x, double y) {
    struct wlr_scene_node *inner = leaf;
    for (struct wlr_scene_node *node = leaf; node; node = graph_parent(node)) {
        const struct twin *twin = twin_find(node);
        if (!twin_has_effect(twin) || outline_is_escaped_by(inner, outline_owner(node))) {
            continue;
        }
        if (twin->effects.radius > 0 && is_in_corner(twin, x, y)) {
            return true;
        }
        inner = node;
    }
    return false;
}

struct search {
    double x, y;
    bool rounded; /* the output there draws effects */
    double node_x, node_y;
};

static struct wlr_scene_node *find(struct wlr_scene_node *node, struct search *search) {
    const struct node_facts facts = graph_facts(node);
    if (!facts.enabled) {
        return NULL;
    }
    if (facts.kind != NODE_TREE) {
        const bool hit =
            graph_accepts_input(node, search->x, search->y, &search->node_x, &search->node_y) &&
            !(search->rounded && is_cut_away(node, search->x, search->y));
        return hit ? node : NULL;
    }
    struct wlr_scene_node *found = NULL;
    for (struct wlr_scene_node *child = graph_previous_child(node, NULL); child && !found;
         child = graph_previous_child(node, child)) {
        found = find(child, search);
    }
    return found;
}

struct wlr_scene_node *pel_wlr_node_at(pel_wlr *adapter, struct wlr_scene_node *node, double x,
                                       double y, double *node_x, double *node_y) {
    if (!adapter || !node || !(fabs(x) < MOST_COORDINATE && fabs(y) < MOST_COORDINATE)) {
        return NULL;
    }
    const struct wlr_box pixel = {(int)floor(x), (int)floor(y), 1, 1};
    struct search search = {.x = x, .y = y, .rounded = screens_meet(adapter, &pixel, true)};
    struct wlr_scene_node *found = find(node, &search);
    if (found && node_x) {
        *node_x = search.node_x;
    }
    if (found && node_y) {
        *node_y = search.node_y;
    }
    return found;
}
