/* Hit testing. */
#include <float.h>

#include "scene/layout.h"
#include "scene/pose.h"

static bool outline_holds(const pel_node *node, struct placement placement, pel_point point) {
    struct edges edges = pel_node_edges(node, placement);
    if (!(point.x >= edges.x0 && point.x < edges.x1 && point.y >= edges.y0 && point.y < edges.y1)) {
        return false;
    }
    struct field_source source = pel_node_field_source(node);
    struct vertex local = {point.x - edges.x0, point.y - edges.y0};
    struct vertex size = {edges.x1 - edges.x0, edges.y1 - edges.y0};
    if (source.path) {
        pel_point box = node->details->path_box;
        struct vertex scale = box.x > 0 ? (struct vertex){size.x / box.x, size.y / box.y}
                                        : (struct vertex){placement.scale, placement.scale};
        return pel_path_holds(source.path, node_pen(node, scale), local);
    }
    if (source.mask) {
        const struct buffer *mask = &source.mask->buffer;
        int32_t x = min_int(floor_int(local.x / size.x * mask->width), mask->width - 1);
        int32_t y = min_int(floor_int(local.y / size.y * mask->height), mask->height - 1);
        return mask->data && pel_mask_alpha(mask, x, y) > 127;
    }
    struct shape shape;
    return pel_node_shape(node, edges, placement.scale, &shape) &&
           pel_shape_holds(&shape, point.x, point.y);
}

/* Moves a point to where it would lie on the node if that had no pose. Returns false if it lies on
 * no part that is drawn. */
static bool unpose(const pel_node *node, struct placement placement, pel_point *point) {
    struct matrix pose;
    struct matrix inverse;
    if (!pel_node_pose(node, pel_node_rect_edges(node, placement), placement.scale, &pose)) {
        return true;
    }
    double x = point->x;
    double y = point->y;
    if (!pel_matrix_invert(&pose, &inverse) || !pel_matrix_apply(&inverse, &x, &y)) {
        return false;
    }
    *point = (pel_point){(float)clamp_double(x, -FLT_MAX, FLT_MAX),
                         (float)clamp_double(y, -FLT_MAX, FLT_MAX)};
    return true;
}

static pel_node *hit(pel_node *node, struct placement placement, pel_point point,
                     pel_point *local) {
    if (!node->visible || !unpose(node, placement, &point)) {
        return NULL;
    }
    bool inside = outline_holds(node, placement, point);
    if (inside || !node->details->clip) {
        struct placement within = pel_placement_of_children(node, placement);
        for (pel_node *child = node_last_child(node); child; child = node_previous_sibling(child)) {
            pel_node *found = hit(child, within, point, local);
            if (found) {
                return found;
            }
        }
    }
    if (!inside || !node->hittable) {
        return NULL;
    }
    if (local) {
        local->x = (float)((point.x - placement.x) / placement.scale - node->rect.x);
        local->y = (float)((point.y - placement.y) / placement.scale - node->rect.y);
    }
    return node;
}

pel_node *pel_scene_node_at(pel_scene *scene, pel_point point, pel_point *local) {
    return scene ? hit(scene->root, (struct placement){0, 0, 1}, point, local) : NULL;
}
