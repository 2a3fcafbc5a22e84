/* Extents let a group that moves visit only the children that are in view.
 *
 * A node's extent is in its parent's units, so it holds wherever the parent goes. An extent that is
 * too large only costs a visit, since each node's look is still worked out exactly. */
#include "list/record.h"
#include "scene/pose.h"

enum {
    /* Device pixels that snapping, and the rounding up of a shadow's tail, may add to a node. */
    SLACK = 4
};

/* A shadow is cut off within this many sigmas. */
#define SHADOW_SIGMAS 3.0

/* A box that holds the edges with a unit to spare. It is never empty, even where it is clamped. */
static pel_box box_around(struct edges edges) {
    const double limit = BOX_ALL.x1 - 2;
    pel_box box = {floor_int(clamp_double(edges.x0, -limit, limit)),
                   floor_int(clamp_double(edges.y0, -limit, limit)),
                   ceil_int(clamp_double(edges.x1, -limit, limit)),
                   ceil_int(clamp_double(edges.y1, -limit, limit))};
    box.x1 = max_int(box.x1, box.x0);
    box.y1 = max_int(box.y1, box.y0);
    return box_grow(box, 1);
}

static pel_box own_extent(const pel_node *node) {
    pel_rect rect = node->rect;
    const struct edges edges = {rect.x, rect.y, (double)rect.x + rect.width,
                                (double)rect.y + rect.height};
    const struct node_shadow *shadow = &node->details->shadow;
    if (shadow->color.a == 0) {
        return box_around(edges);
    }
    double tail = SHADOW_SIGMAS * shadow->sigma + max_float(shadow->spread, 0);
    pel_point offset = shadow->offset;
    const struct edges shadowed = {edges.x0 + offset.x - tail, edges.y0 + offset.y - tail,
                                   edges.x1 + offset.x + tail, edges.y1 + offset.y + tail};
    return box_union(box_around(edges), box_around(shadowed));
}

/* Where the edges of a box of a group's own units lie in its parent's. */
static struct edges edges_outside(const pel_node *group, pel_box box) {
    const double endless = 1e300;
    double scale = group->details->scale;
    /* A box that was clamped may go on for ever. */
    pel_box limit = box_grow(BOX_ALL, -2);
    return (struct edges){box.x0 < limit.x0 ? -endless : group->rect.x + box.x0 * scale,
                          box.y0 < limit.y0 ? -endless : group->rect.y + box.y0 * scale,
                          box.x1 > limit.x1 ? endless : group->rect.x + box.x1 * scale,
                          box.y1 > limit.y1 ? endless : group->rect.y + box.y1 * scale};
}

pel_box pel_upright_extent(const pel_node *node, const struct record *record) {
    if (node->type != PEL_NODE_GROUP || node->details->clip) {
        return own_extent(node);
    }
    /* Panes that fuse swell past their own rects, and take on each other's shadows. */
    if (node->details->merge > 0) {
        return BOX_ALL;
    }
    return box_union(own_extent(node), box_around(edges_outside(node, record->details->content)));
}

static pel_box extent_of(const pel_node *node, const struct record *record) {
    const double blur_sigmas = 6;
    double blur = clamp_double(blur_sigmas * node->details->content_blur, 0, BOX_ALL.x1);
    pel_box extent =
        box_intersect(box_grow(pel_upright_extent(node, record), ceil_int(blur)), BOX_ALL);
    struct matrix pose;
    if (!pel_node_pose(node, pel_node_rect_edges(node, (struct placement){0, 0, 1}), 1, &pose)) {
        return extent;
    }
    /* One that was clamped may go on for ever, and any other gets a unit to spare. */
    bool endless = !box_contains(box_grow(BOX_ALL, -2), extent);
    return endless ? BOX_ALL : box_intersect(box_grow(pel_matrix_box(&pose, extent), 1), BOX_ALL);
}

void pel_measure_node(struct draw_list *list, const pel_node *node) {
    for (; node->parent; node = node->parent) {
        struct record *record = record_of(list, node);
        struct record_details *parent = record_of(list, node->parent)->details;
        pel_bins_remove(&record->extent);
        record->extent.box = extent_of(node, record);
        record->dirty = record->dirty || !record->in_view;
        pel_bins_fit(&parent->children, list->heap, node->parent->details->child_count);
        pel_bins_add(&parent->children, &record->extent);
        if (box_contains(parent->content, record->extent.box)) {
            return;
        }
        parent->content = box_union(parent->content, record->extent.box);
        /* The look of a space goes by that. */
        record_of(list, node->parent)->dirty |= parent->space != NULL;
    }
}

pel_box pel_reach_of(const pel_node *group, const struct inherited *inner) {
    struct placement placement = inner->placement;
    if (group->details->merge > 0) {
        return BOX_ALL;
    }
    if (box_empty(inner->clip) || placement.scale == 0) {
        return BOX_NONE;
    }
    pel_box clip = box_grow(inner->clip, SLACK);
    if (inner->pose) {
        struct matrix back;
        clip = pel_matrix_invert(inner->pose, &back) ? pel_matrix_box(&back, clip) : BOX_ALL;
        clip = box_grow(clip, SLACK);
    }
    return box_around((struct edges){
        (clip.x0 - placement.x) / placement.scale, (clip.y0 - placement.y) / placement.scale,
        (clip.x1 - placement.x) / placement.scale, (clip.y1 - placement.y) / placement.scale});
}
