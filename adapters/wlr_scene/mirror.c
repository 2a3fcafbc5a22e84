/* Restates a wlr_scene as nodes. Trees are flattened, since clients choose how deep they go; only
 * one with an effect becomes a group. */
#include "adapter.h"

#include <math.h>

struct walk {
    pel_wlr *adapter;
    struct wlr_scene_output *output;
    struct wlr_box bounds; /* the output's, from its own corner */
    pixman_region32_t *damage;
    bool complete;
};

/* A group that is being filled from the bottom up. */
struct row {
    pel_node *group;
    int x, y; /* its corner, from the output's */
    pel_node *last;
    uint64_t kept_rank; /* what the last piece that stayed in place had */
    const struct wlr_surface *owner;
    struct row *outer;
};

/* A move damages a node, so those that are still in order stay where they are. Whatever lies
 * between them is moved later in the walk, or put away after it. */
static void place(struct walk *walk, struct row *row, struct piece *piece) {
    if (pel_node_parent(piece->node) == row->group && piece->rank > row->kept_rank) {
        row->kept_rank = piece->rank;
    } else {
        pel_node *next =
            row->last ? pel_node_next_sibling(row->last) : pel_node_first_child(row->group);
        if (next != piece->node && pel_node_place(piece->node, row->group, next) != PEL_OK) {
            walk->complete = false;
            return;
        }
    }
    piece->rank = ++walk->adapter->last_rank;
    row->last = piece->node;
}

static void shape(pel_node *node, struct wlr_box box, const struct effects *effects, bool shaded,
                  float opacity) {
    pel_node_set_rect(node, rect_from_box(box));
    pel_node_set_radius(node, effects->radius);
    pel_node_set_opacity(node, opacity);
    pel_node_set_shadow(node, effects->shadow_sigma, effects->shadow_offset,
                        shaded ? effects->shadow_color : (pel_color){0});
}

/* Places the twin's pane and body on `box`, and returns the row that took them. */
static struct row *place_twin(struct walk *walk, struct row *row, struct twin *twin,
                              struct wlr_box box, float opacity) {
    while (row->outer && outline_is_escaped_by(twin->node, row->owner)) {
        row = row->outer;
    }
    box.x -= row->x;
    box.y -= row->y;
    if (twin->pane.node) {
        place(walk, row, &twin->pane);
        shape(twin->pane.node, box, &twin->effects, true, opacity);
    }
    place(walk, row, &twin->body);
    shape(twin->body.node, box, &twin->effects, !twin->pane.node, opacity);
    return row;
}

static pel_color straight(const float *color) {
    const float alpha = color[3];
    return alpha > 0 ? (pel_color){color[0] / alpha, color[1] / alpha, color[2] / alpha, alpha}
                     : (pel_color){0};
}

/* No event tells of a compositor's own buffer being set again after a change. But it is damaged on
 * the output then, so that is where to compare it with the copy. */
static void suspect_damaged_parts(const struct walk *walk, struct twin *twin,
                                  const struct view *view, struct wlr_box box) {
    const double scale = walk->output->output->scale;
    int count = 0;
    const pixman_box32_t *parts = pixman_region32_rectangles(walk->damage, &count);
    for (int i = 0; i < count; i++) {
        /* One pixel more, for wlr_scene's rounding. */
        const double x0 = fmax((parts[i].x1 - 1) / scale - box.x, 0);
        const double y0 = fmax((parts[i].y1 - 1) / scale - box.y, 0);
        const double x1 = fmin((parts[i].x2 + 1) / scale - box.x, box.width);
        const double y1 = fmin((parts[i].y2 + 1) / scale - box.y, box.height);
        if (x0 < x1 && y0 < y1) {
            const struct wlr_fbox part =
                view_to_buffer(view, (struct wlr_fbox){x0, y0, x1 - x0, y1 - y0});
            pixman_region32_union_rect(&twin->stale, &twin->stale, (int)part.x - 1, (int)part.y - 1,
                                       (unsigned)part.width + 4, (unsigned)part.height + 4);
        }
    }
}

static void show_buffer(struct walk *walk, struct twin *twin, const struct node_facts *facts,
                        struct wlr_box box) {
    view_orient(&facts->view, twin->body.node);
    pel_node_set_filter(twin->body.node, facts->nearest ? PEL_FILTER_NEAREST : PEL_FILTER_SMOOTH);
    struct wlr_box on_output;
    if (!wlr_box_intersection(&on_output, &box, &walk->bounds)) {
        return;
    }
    if (!facts->surface) {
        suspect_damaged_parts(walk, twin, &facts->view, box);
    }
    twin_refresh(twin, facts);
    view_declare_opaque(&facts->view, twin->copy.image, facts->opaque);
    if (facts->seen) {
        graph_sampled(twin->node, walk->output);
    }
}

static void show_leaf(struct walk *walk, struct row *row, struct wlr_scene_node *node,
                      const struct node_facts *facts, struct wlr_box box) {
    struct twin *twin = twin_require(walk->adapter, node);
    if (!twin) {
        walk->complete = false;
        return;
    }
    place_twin(walk, row, twin, box, facts->opacity);
    if (facts->kind == NODE_RECT) {
        pel_node_set_color(twin->body.node, straight(facts->color));
    } else {
        show_buffer(walk, twin, facts, box);
    }
}

static bool has_effect(const struct twin *twin) {
    return twin &&
           (twin->effects.radius > 0 || twin->effects.shadow_color.a > 0 || twin->pane.node);
}

/* (x, y) is the parent's corner, from the output's. */
static void show(struct walk *walk, struct row *row, struct wlr_scene_node *node, int x, int y) {
    const struct node_facts facts = graph_facts(node);
    if (!facts.enabled) {
        return;
    }
    x += facts.x;
    y += facts.y;
    if (facts.kind != NODE_TREE) {
        const struct wlr_box box = {x, y, facts.view.width, facts.view.height};
        if (!wlr_box_empty(&box)) {
            show_leaf(walk, row, node, &facts, box);
        }
        return;
    }
    struct twin *twin = twin_find(node);
    struct row inner = {0};
    if (has_effect(twin)) {
        struct wlr_box box = outline_of_tree(node);
        box.x += x;
        box.y += y;
        inner = (struct row){.group = twin->body.node,
                             .x = box.x,
                             .y = box.y,
                             .owner = outline_owner(node),
                             .outer = place_twin(walk, row, twin, box, 1)};
        pel_node_set_clip(inner.group, twin->effects.radius > 0);
        row = &inner;
    }
    for (struct wlr_scene_node *child = graph_next_child(node, NULL); child;
         child = graph_next_child(node, child)) {
        show(walk, row, child, x, y);
    }
}

bool mirror_restate(pel_wlr *adapter, struct wlr_scene_output *output, pixman_region32_t *damage) {
    struct walk walk = {.adapter = adapter, .output = output, .damage = damage, .complete = true};
    /* That size is rounded down. */
    wlr_output_effective_resolution(output->output, &walk.bounds.width, &walk.bounds.height);
    walk.bounds.width++;
    walk.bounds.height++;
    const uint64_t last_stale_rank = adapter->last_rank;
    struct row row = {.group = adapter->stage};
    show(&walk, &row, graph_root(adapter->graph), -output->x, -output->y);
    struct twin *twin = NULL;
    wl_list_for_each(twin, &adapter->twins, link) {
        twin_put_away(twin, last_stale_rank);
    }
    return walk.complete;
}
