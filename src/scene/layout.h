/* Where nodes lie: the geometry that drawing and hit testing share. */
#ifndef PEL_SCENE_LAYOUT_H
#define PEL_SCENE_LAYOUT_H

#include "base/features.h"
#include "scene/node.h"
#include "shape/shape.h"

/* The way from a group's units to those of the output. */
struct placement {
    double x, y, scale;
};

struct placement pel_placement_of_children(const pel_node *group, struct placement own);

/* The edges of a node's rect, before snapping. */
struct edges pel_node_rect_edges(const pel_node *node, struct placement placement);

/* The edges of a node's outline, before snapping. */
struct edges pel_node_edges(const pel_node *node, struct placement placement);

/* The part of its buffer that an image node shows. Returns false if there is none. */
bool pel_node_shown_crop(const pel_node *node, struct edges *crop);

/* The node's path or its mask. Both are NULL if it has neither. */
struct field_source pel_node_field_source(const pel_node *node);

static inline struct pen node_pen(const pel_node *node, struct vertex scale) {
    const struct node_details *details = node->details;
    return (struct pen){scale, details->stroke,
                        details->stroke == 0 && details->fill_rule == PEL_FILL_EVENODD};
}

static inline bool node_has_field(const pel_node *node) {
    return HAS_SCENES && (node->details->path.shared || node->details->mask.shared);
}

/* The node's rounded rectangle, with no radii if it has a path or mask. Returns false if it has no
 * area. */
bool pel_node_shape(const pel_node *node, struct edges edges, double scale, struct shape *shape);

#endif
