/* Hit testing. */
#include "scene/layout.h"

static bool outline_holds(const pel_node *node, struct placement placement, pel_point point) {
    struct edges edges = pel_node_edges(node, placement);
    if (!(point.x >= edges.x0 && point.x < edges.x1 && point.y >= edges.y0 && point.y < edges.y1)) {
        return false;
    }
    struct shape shape;
    return pel_node_shape(node, edges, placement.scale, &shape) &&
           pel_shape_holds(&shape, point.x, point.y);
}

static pel_node *hit(pel_node *node, struct placement placement, pel_point point,
                     pel_point *local) {
    bool inside = node->visible && outline_holds(node, placement, point);
    if (node->visible && (inside || !node->clip)) {
        struct placement within = pel_placement_of_children(node, placement);
        for (pel_node *child = node_at_link(node, node->children.previous); child;
             child = node_previous_sibling(child)) {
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
