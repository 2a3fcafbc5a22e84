/* Turning and tilting nodes, and blurring their own content.
 *
 * A node is laid out upright, and then posed as by CSS's
 * `perspective(P) rotateX(x) rotateY(y) rotateZ(r)` about its origin. A group takes its children
 * with it. Paint order stays the order of the tree, and the back of a node shows it mirrored.
 *
 * A node that is seen edge on, or whose matrix has no inverse, is neither drawn nor hit. Nor is any
 * part of one that lies behind the viewer, or over 64 times as far away as its origin.
 */
#ifndef PELLUCID_POSE_H
#define PELLUCID_POSE_H

#include <pellucid/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Clockwise, in degrees. 0 at first. A node that snaps is copied exactly at quarter turns. */
PEL_API pel_status pel_node_set_rotate(pel_node *node, float degrees);

/* Degrees about the x axis, which takes the top away, and about the y axis, which takes the right
 * side away. (0, 0) at first. */
PEL_API pel_status pel_node_set_tilt(pel_node *node, pel_point degrees);

/* The viewer's distance, which is above 0. 1000 at first. */
PEL_API pel_status pel_node_set_perspective(pel_node *node, float distance);

/* The point that stays where it is, in fractions of the rect. (0.5, 0.5) at first. */
PEL_API pel_status pel_node_set_origin(pel_node *node, pel_point origin);

/* Nine numbers, row by row, that are applied after the turn and the tilt. They take a point
 * (x, y, 1), measured from the origin, to (X, Y, W), which is drawn at (X / W, Y / W) if W is above
 * 0. NULL, as at first, is the identity. The numbers are copied.
 *
 * A group is drawn at its own size and then posed, so to enlarge one sharply use its scale. */
PEL_API pel_status pel_node_set_matrix(pel_node *node, const float matrix[9]);

/* Blurs the node itself, with its shadow and its children, by `sigma`. 0 at first. A group that
 * holds a pane instead blurs all that shows within its own outline. Not for panes. */
PEL_API pel_status pel_node_set_content_blur(pel_node *node, float sigma);

#ifdef __cplusplus
}
#endif

#endif
