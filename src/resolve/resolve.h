/* From nodes to looks. */
#ifndef PEL_RESOLVE_RESOLVE_H
#define PEL_RESOLVE_RESOLVE_H

#include <pellucid/stats.h>

#include "resolve/placed.h"

/* The items that one node may have, in paint order. */
enum part {
    PART_WRAP, /* a bracket for opacity, where that spans more than the body; or the node's space */
    PART_SHADOW,
    PART_BODY,   /* of a group, the bracket around its children */
    PART_VEIL,   /* a blur over a group that holds panes, in place of its content blur */
    PART_BORDER, /* of a group; others draw theirs with the body */
    PART_COUNT
};

/* Works out the look of one part. Returns false, with a zeroed look, if the node has no such part
 * on screen. */
bool pel_resolve(const struct placed_node *placed, enum part part, struct look *look);

/* Whether a node is drawn upright into a space of its own, which is then posed and blurred. The
 * other nodes that have a pose are drawn straight to the screen. */
bool pel_needs_space(const struct placed_node *placed);

/* The placement in its own space of a node that has one. */
struct placement pel_placement_in_space(const struct placed_node *placed, struct placement outside);

/* The look of a node's space, as pel_resolve. `extent` holds all that the node draws, in its
 * parent's units. */
bool pel_resolve_space(const struct placed_node *placed, struct placement outside, pel_box extent,
                       struct look *look);

/* A step of pel_resolve, which poses a look that has been worked out upright. If that cannot be
 * drawn, it leaves the shape empty. */
void pel_resolve_pose(const struct placed_node *placed, struct look *look);

/* These fill in the paint of a zeroed look. */
void pel_resolve_shadow(const struct placed_node *placed, struct look *look);
void pel_resolve_image(const struct placed_node *placed, struct look *look);
void pel_resolve_pane(const struct placed_node *placed, struct look *look);

/* A step of pel_resolve_pane, which takes from a style what the rung gives up. Returns that, as
 * PEL_DEGRADED_ bits. */
uint8_t pel_simplify_style(const struct placed_node *placed, struct style_values *style);

/* Moves the shadow that a pane shows inside itself into its tint, where it costs nothing. */
void pel_even_out_contact(const struct placed_node *placed, struct style_values *style);

/* A step of pel_resolve_pane, which picks the blurs. `style` has been scaled for how far the pane
 * has materialized, and for the governor's rung. */
void pel_resolve_layers(const struct placed_node *placed, const float *style,
                        struct material *material);

/* Its last step, which folds the relief. That of a posed pane has no folds. */
void pel_resolve_folds(const struct placed_node *placed, const struct shape *shape,
                       struct material *material);

/* The device pixels of a node's look that a box of its field bears on. */
pel_box pel_field_box_shown(const struct placed_node *placed, const struct look *look, pel_box box);

/* Shrinks a look's bounds to the part of the node that its path, if it has one, can reach. A pane
 * keeps its own, since its sampling follows from them. */
void pel_crop_to_path(const struct placed_node *placed, struct look *look);

/* The sigma that a radius of scatter stands for. */
#define SCATTER_SIGMA 0.6

static inline double quadrature(double a, double b) {
    return sqrt(a * a + b * b);
}

static inline int16_t unit_to_q15(float unit) {
    return (int16_t)min_int(round_int(unit * 32768.0), INT16_MAX);
}

/* The node's shadow, faded by how far the node has materialized. */
static inline struct node_shadow placed_shadow(const struct placed_node *placed) {
    struct node_shadow shadow = *placed_given_shadow(placed);
    shadow.color.a *= placed->node->details->materialize;
    return shadow;
}

/* A pixel near both the shape's start and the screen, from which a mapping loses no precision. */
static inline int32_t shape_anchor(const struct shape *shape, int axis) {
    return clamp_int(box_span(shape->box, axis).start, -2 * PEL_MAX_OUTPUT_SIDE,
                     2 * PEL_MAX_OUTPUT_SIDE);
}

#endif
