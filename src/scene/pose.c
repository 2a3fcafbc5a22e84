#include "scene/pose.h"

#include <pellucid/pose.h>

#include "scene/setter.h"

static const float identity[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

pel_status pel_node_set_rotate(pel_node *node, float degrees) {
    return SET_DETAIL(node, ALL, number_status(isfinite(degrees)), pose.rotate, degrees);
}

pel_status pel_node_set_tilt(pel_node *node, pel_point degrees) {
    return SET_DETAIL(node, ALL, number_status(is_point(degrees)), pose.tilt, degrees);
}

pel_status pel_node_set_perspective(pel_node *node, float distance) {
    return SET_DETAIL(node, ALL, number_status(is_length(distance) && distance > 0),
                      pose.perspective, distance);
}

pel_status pel_node_set_origin(pel_node *node, pel_point origin) {
    return SET_DETAIL(node, ALL, number_status(is_point(origin)), pose.origin, origin);
}

pel_status pel_node_set_matrix(pel_node *node, const float matrix[9]) {
    float copy[9];
    memcpy(copy, matrix ? matrix : identity, sizeof copy);
    bool valid = true;
    for (size_t i = 0; i < COUNT_OF(copy); i++) {
        valid = valid && isfinite(copy[i]);
    }
    return SET_DETAIL(node, ALL, number_status(valid), pose.matrix, copy);
}

pel_status pel_node_set_content_blur(pel_node *node, float sigma) {
    return SET_DETAIL(node, ALL & ~PANES, number_status(is_length(sigma)), content_blur, sigma);
}

bool pel_node_has_pose(const pel_node *node) {
    const struct node_pose *pose = &node->details->pose;
    return !pel_node_is_plain(node) &&
           (pose->rotate != 0 || pose->tilt.x != 0 || pose->tilt.y != 0 ||
            !same_bytes(pose->matrix, identity, sizeof identity));
}

bool pel_group_may_be_flattened(const pel_node *group) {
    const bool blurs = group->details->content_blur > 0;
    const pel_node *posed = group;
    while (posed && !pel_node_has_pose(posed)) {
        posed = posed->parent;
    }
    return posed || blurs;
}

/* The turn, the tilt and the node's own matrix, about (0, 0) and in the node's units. */
static struct matrix pose_about_origin(const struct node_pose *pose) {
    double sines[3];
    double cosines[3];
    pel_sin_cos(pose->tilt.x, &sines[0], &cosines[0]);
    pel_sin_cos(pose->tilt.y, &sines[1], &cosines[1]);
    pel_sin_cos(pose->rotate, &sines[2], &cosines[2]);
    const struct matrix turn = {{cosines[2], -sines[2], 0, sines[2], cosines[2], 0, 0, 0, 1}};
    /* The last row is how far a point recedes, over the viewer's distance. */
    const struct matrix tilt = {{cosines[1], 0, 0, sines[0] * sines[1], cosines[0], 0,
                                 cosines[0] * sines[1] / pose->perspective,
                                 -sines[0] / pose->perspective, 1}};
    struct matrix own;
    for (size_t i = 0; i < COUNT_OF(own.at); i++) {
        own.at[i] = pose->matrix[i];
    }
    return pel_matrix_chain(pel_matrix_chain(turn, tilt), own);
}

bool pel_node_pose(const pel_node *node, struct edges rect, double scale, struct matrix *pose) {
    const struct node_pose *given = &node->details->pose;
    if (!pel_node_has_pose(node) || scale == 0) {
        return false;
    }
    struct matrix own = pose_about_origin(given);
    bool moves = false;
    for (size_t i = 0; i < COUNT_OF(own.at); i++) {
        moves = moves || own.at[i] != identity[i];
    }
    double x = rect.x0 + given->origin.x * (rect.x1 - rect.x0);
    double y = rect.y0 + given->origin.y * (rect.y1 - rect.y0);
    own.at[2] *= scale;
    own.at[5] *= scale;
    own.at[6] /= scale;
    own.at[7] /= scale;
    *pose = pel_matrix_chain(pel_matrix_chain(matrix_moving(-x, -y), own), matrix_moving(x, y));
    return moves;
}
