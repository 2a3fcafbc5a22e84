/* Restates a wlr_scene as nodes. Trees are flattened, since clients choose how deep they go; only
 * one with an effect becomes a group. */
#include "adapter.h"

#include <math.h>

struct walk {
    pel_wlr *adapter;
    double scale;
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
    bool has_backdrop; /* the compositor has put a pane under it, or under a row around it */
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

/* Makes the piece's node if it has none. Returns false if memory runs out. */
static bool require(struct walk *walk, struct piece *piece, pel_node_type type) {
    const bool exists =
        piece->node || pel_node_create(walk->adapter->attic, type, &piece->node) == PEL_OK;
    walk->complete &= exists;
    return exists;
}

/* `box` is from the output's corner, and `shaded` says whether this piece casts the shadow. */
static void place_shaped(struct walk *walk, struct row *row, struct piece *piece,
                         struct wlr_box box, const struct effects *effects, bool shaded,
                         float opacity) {
    box.x -= row->x;
    box.y -= row->y;
    place(walk, row, piece);
    pel_node_set_rect(piece->node, rect_from_box(box));
    pel_node_set_radius(piece->node, effects->radius);
    pel_node_set_opacity(piece->node, opacity);
    pel_node_set_shadow(piece->node, effects->shadow_sigma, effects->shadow_offset,
                        shaded ? effects->shadow_color : (pel_color){0});
}

/* The row that takes the node: a popup leaves those of its window. */
static struct row *row_for(struct row *row, struct wlr_scene_node *node) {
    while (row->outer && outline_is_escaped_by(node, row->owner)) {
        row = row->outer;
    }
    return row;
}

/* Places the twin's pane on `outline`, and over it `body`, which takes the twin's radius. */
static void place_with_effects(struct walk *walk, struct row *row, struct twin *twin,
                               struct piece *body, struct wlr_box outline, float opacity) {
    if (twin->pane.node) {
        place_shaped(walk, row, &twin->pane, outline, &twin->effects, true, opacity);
    }
    place_shaped(walk, row, body, outline, &twin->effects, !twin->pane.node, opacity);
}

/* Places the twin's pane and group, and makes `inner` the group's row. (x, y) is the node's corner,
 * from the output's. Returns the row for what the node holds. */
static struct row *open_group(struct walk *walk, struct row *row, struct twin *twin, int x, int y,
                              float opacity, struct row *inner) {
    if (!require(walk, &twin->group, PEL_NODE_GROUP)) {
        return row;
    }
    struct wlr_box outline = outline_of(twin);
    outline.x += x;
    outline.y += y;
    row = row_for(row, twin->node);
    place_with_effects(walk, row, twin, &twin->group, outline, opacity);
    pel_node_set_clip(twin->group.node, twin->effects.radius > 0);
    *inner = (struct row){.group = twin->group.node,
                          .x = outline.x,
                          .y = outline.y,
                          .owner = outline_owner(twin->node),
                          .has_backdrop = row->has_backdrop || twin->pane.node,
                          .outer = row};
    return inner;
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
    pixman_region32_t *stale = &twin->source.stale;
    const double scale = walk->scale;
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
            pixman_region32_union_rect(stale, stale, (int)part.x - 1, (int)part.y - 1,
                                       (unsigned)part.width + 4, (unsigned)part.height + 4);
        }
    }
}

static void show_buffer(struct walk *walk, struct twin *twin, const struct node_facts *facts,
                        struct wlr_box box) {
    view_orient(&facts->view, twin->leaf.node);
    pel_node_set_filter(twin->leaf.node, facts->nearest ? PEL_FILTER_NEAREST : PEL_FILTER_SMOOTH);
    struct wlr_box common;
    const bool on_output = wlr_box_intersection(&common, &box, &walk->bounds);
    if (on_output && !facts->surface) {
        suspect_damaged_parts(walk, twin, &facts->view, box);
    }
    source_refresh(twin, facts, on_output);
    if (on_output) {
        view_declare_opaque(&facts->view, twin->source.copy.image, facts->opaque);
    }
}

/* Where the surface has asked for blur, from the output's corner. The compositor's own backdrop
 * takes the place of that. */
static struct wlr_box client_blur(const struct walk *walk, const struct row *row,
                                  const struct twin *twin, const struct node_facts *facts,
                                  struct wlr_box box) {
    if (!walk->adapter->client_blur || row->has_backdrop || twin->pane.node) {
        return (struct wlr_box){0};
    }
    const struct wlr_box blur = graph_client_blur(facts);
    return (struct wlr_box){box.x + blur.x, box.y + blur.y, blur.width, blur.height};
}

static void place_leaf(struct walk *walk, struct row *row, struct twin *twin,
                       const struct node_facts *facts, struct wlr_box box) {
    static const struct effects no_effects = {0};
    row = row_for(row, twin->node);
    const struct wlr_box blur = client_blur(walk, row, twin, facts, box);
    const bool blurred = !wlr_box_empty(&blur) && require(walk, &twin->client_pane, PEL_NODE_BLUR);
    if (!blurred && !twin->effects.has_outline) {
        place_with_effects(walk, row, twin, &twin->leaf, box, facts->opacity);
        return;
    }
    struct row inner;
    float opacity = facts->opacity;
    if (twin_has_effect(twin)) {
        row = open_group(walk, row, twin, box.x, box.y, opacity, &inner);
        opacity = 1;
    }
    if (blurred) {
        place_shaped(walk, row, &twin->client_pane, blur, &no_effects, false, opacity);
        pel_node_set_style(twin->client_pane.node, walk->adapter->client_blur);
    }
    place_shaped(walk, row, &twin->leaf, box, &no_effects, false, opacity);
}

static void show_leaf(struct walk *walk, struct row *row, struct wlr_scene_node *node,
                      const struct node_facts *facts, struct wlr_box box) {
    struct twin *twin = twin_require(walk->adapter, node);
    if (!twin) {
        walk->complete = false;
        return;
    }
    place_leaf(walk, row, twin, facts, box);
    if (facts->kind == NODE_RECT) {
        pel_node_set_color(twin->leaf.node, straight(facts->color));
    } else {
        show_buffer(walk, twin, facts, box);
    }
}

/* A surface that is not shown has a twin too, which answers its requests for feedback. */
static void watch_surfaces(pel_wlr *adapter, struct wlr_scene_node *node) {
    const struct node_facts facts = graph_facts(node);
    if (facts.surface) {
        twin_require(adapter, node);
    } else if (facts.kind == NODE_TREE) {
        for (struct wlr_scene_node *child = graph_next_child(node, NULL); child;
             child = graph_next_child(node, child)) {
            watch_surfaces(adapter, child);
        }
    }
}

/* (x, y) is the parent's corner, from the output's. */
static void show(struct walk *walk, struct row *row, struct wlr_scene_node *node, int x, int y) {
    const struct node_facts facts = graph_facts(node);
    const struct wlr_box box = {x + facts.x, y + facts.y, facts.view.width, facts.view.height};
    if (!facts.enabled || (facts.kind != NODE_TREE && wlr_box_empty(&box))) {
        watch_surfaces(walk->adapter, node);
        return;
    }
    if (facts.kind != NODE_TREE) {
        show_leaf(walk, row, node, &facts, box);
        return;
    }
    struct twin *twin = twin_find(node);
    struct row inner;
    if (twin_has_effect(twin)) {
        row = open_group(walk, row, twin, box.x, box.y, 1, &inner);
    }
    for (struct wlr_scene_node *child = graph_next_child(node, NULL); child;
         child = graph_next_child(node, child)) {
        show(walk, row, child, box.x, box.y);
    }
}

bool mirror_restate(pel_wlr *adapter, struct wlr_scene_output *output,
                    const struct geometry *geometry, pixman_region32_t *damage) {
    const struct wlr_box bounds = geometry_bounds(geometry, output);
    struct walk walk = {.adapter = adapter,
                        .scale = geometry->scale,
                        .bounds = {0, 0, bounds.width, bounds.height},
                        .damage = damage,
                        .complete = true};
    const uint64_t last_stale_rank = adapter->last_rank;
    struct row row = {.group = adapter->stage};
    show(&walk, &row, graph_root(adapter->graph), -output->x, -output->y);
    struct twin *twin = NULL;
    wl_list_for_each(twin, &adapter->twins, link) {
        twin_put_away(twin, last_stale_rank);
    }
    return walk.complete;
}
