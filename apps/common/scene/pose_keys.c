/* The keys that turn and tilt a node. */
#include "element.h"

static pel_status set_rotate(struct element *element, struct setting setting) {
    element->pose.rotate = setting.number;
    return pel_node_set_rotate(element->node, setting.number);
}

static pel_status set_tilt(struct element *element, struct setting setting) {
    element->pose.tilt = setting.point;
    return pel_node_set_tilt(element->node, setting.point);
}

static pel_status set_perspective(struct element *element, struct setting setting) {
    return pel_node_set_perspective(element->node, setting.number);
}

static pel_status set_origin(struct element *element, struct setting setting) {
    return pel_node_set_origin(element->node, setting.point);
}

static bool read_matrix(struct element *element, const struct value *value) {
    float matrix[9];
    element->pose.has_matrix = true;
    return value_floats(value, G_N_ELEMENTS(matrix),
                        (struct range){-LARGEST_NUMBER, LARGEST_NUMBER}, "nine numbers, row by row",
                        matrix) &&
           value_accepted(value, pel_node_set_matrix(element->node, matrix));
}

const struct key pose_keys[] = {
    {"rotate", KEY_NUMBER, .apply = set_rotate},
    {"tilt", KEY_POINT, .apply = set_tilt},
    {"perspective", KEY_NUMBER, .range = &positive_range, .apply = set_perspective},
    {"origin", KEY_POINT, .apply = set_origin},
    {"matrix", KEY_OTHER, .read = read_matrix},
    {.members = outline_keys},
};

bool element_is_posed(const struct element *element) {
    return element->pose.rotate != 0 || element->pose.tilt.x != 0 || element->pose.tilt.y != 0 ||
           element->pose.has_matrix;
}
