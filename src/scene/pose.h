/* The matrix of a node's pose, which drawing and hit testing share. */
#ifndef PEL_SCENE_POSE_H
#define PEL_SCENE_POSE_H

#include "base/matrix.h"
#include "scene/node.h"
#include "shape/shape.h"

/* Whether any of its settings may move it. */
bool pel_node_has_pose(const pel_node *node);

/* Whether a group has a content blur, or it or a group around it has a pose. */
bool pel_group_may_be_flattened(const pel_node *group);

/* The pose of a node whose rect lies at these edges, in units that are `scale` to one of its own.
 * Returns false if that moves nothing. */
bool pel_node_pose(const pel_node *node, struct edges rect, double scale, struct matrix *pose);

#endif
