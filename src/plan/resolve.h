/* From nodes to looks. */
#ifndef PEL_PLAN_RESOLVE_H
#define PEL_PLAN_RESOLVE_H

#include "plan/look.h"
#include "scene/layout.h"

/* The items that one node may have, in paint order. */
enum part {
    PART_FADE, /* a bracket for opacity, where that spans more than the body */
    PART_SHADOW,
    PART_BODY,   /* of a group, the bracket around its children */
    PART_BORDER, /* of a group; others draw theirs with the body */
    PART_COUNT
};

/* A node, placed in a view. */
struct subject {
    const pel_node *node;
    const struct view *view;
    double scale;
    struct edges edges; /* snapped, if the node snaps */
    struct shape shape; /* with an empty box if it has no area */
    uint64_t cut;       /* the id of a pane's backdrop */
};

void pel_subject_init(struct subject *subject, const pel_node *node, const struct view *view,
                      struct placement placement);

/* Whether neither the node nor its children can show. */
bool pel_subject_hidden(const struct subject *subject);

void pel_resolve(const struct subject *subject, enum part part, struct look *look);

/* These fill in the paint of a zeroed look. */
void pel_resolve_shadow(const struct subject *subject, struct look *look);
void pel_resolve_image(const struct subject *subject, struct look *look);
void pel_resolve_pane(const struct subject *subject, struct look *look);

/* A length in device pixels, no larger than filters take. */
static inline double subject_length(const struct subject *subject, double length) {
    return clamp_double(length * subject->scale, 0, FILTER_MAX_SIGMA);
}

static inline double edges_start(struct edges edges, int axis) {
    return axis == 0 ? edges.x0 : edges.y0;
}

static inline double edges_length(struct edges edges, int axis) {
    return axis == 0 ? edges.x1 - edges.x0 : edges.y1 - edges.y0;
}

/* A pixel near both the shape's start and the screen, from which a mapping loses no precision. */
static inline int32_t shape_anchor(const struct shape *shape, int axis) {
    return clamp_int(box_span(shape->box, axis).start, -2 * PEL_MAX_OUTPUT_SIDE,
                     2 * PEL_MAX_OUTPUT_SIDE);
}

#endif
