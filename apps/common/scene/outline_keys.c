/* The keys that shape a node. */
#include "element.h"
#include "sources.h"

#include <string.h>

static const struct range power_range = {2, 16};

static pel_status set_radius(struct element *element, struct setting setting) {
    const float *radii = setting.numbers;
    return pel_node_set_radii(element->node, radii[0], radii[1], radii[2], radii[3]);
}

static pel_status set_corner_power(struct element *element, struct setting setting) {
    return pel_node_set_corner_power(element->node, setting.number);
}

static bool parse_path(pel_path *path, const char *data, const struct value *value) {
    size_t offset = 0;
    const pel_status status = pel_path_set_svg(path, data, &offset);
    if (status == PEL_ERROR_LIMIT) {
        return REFUSE(value, "offset %zu: past the limit of %d segments", offset,
                      PEL_MAX_PATH_SEGMENTS);
    }
    if (status != PEL_ERROR_SYNTAX && status != PEL_ERROR_NUMBER) {
        return value_accepted(value, status);
    }
    if (offset >= strlen(data)) {
        return REFUSE(value, "offset %zu: the path data ends too soon", offset);
    }
    return REFUSE(value, "offset %zu: %s, at \"%.20s\"", offset, pel_status_text(status),
                  data + offset);
}

/* Equal strings share a path, and so its distance fields. */
static bool read_path(struct element *element, const struct value *value) {
    const struct scene_file *file = element->file;
    const char *data = NULL;
    if (!value_string(value, &data)) {
        return false;
    }
    element->path = g_hash_table_lookup(file->paths, data);
    if (!element->path) {
        if (!value_accepted(value, pel_path_create(file->scene, &element->path)) ||
            !parse_path(element->path, data, value)) {
            return false;
        }
        g_hash_table_insert(file->paths, g_strdup(data), element->path);
    }
    return value_accepted(value,
                          pel_node_set_path(element->node, element->path, element->path_box));
}

static pel_status set_path_box(struct element *element, struct setting setting) {
    element->path_box = setting.point;
    return pel_node_set_path(element->node, element->path, setting.point);
}

static pel_status set_stroke(struct element *element, struct setting setting) {
    return pel_node_set_stroke(element->node, setting.number);
}

static pel_status set_fill_rule(struct element *element, struct setting setting) {
    return pel_node_set_fill_rule(element->node, (pel_fill_rule)setting.choice);
}

static bool read_mask(struct element *element, const struct value *value) {
    element->mask = sources_read_still(element->file->sources, value);
    return element->mask &&
           value_accepted(value, pel_node_set_mask(element->node, reel_image(element->mask)));
}

static const struct name fill_rule_names[] = {
    {"nonzero", PEL_FILL_NONZERO},
    {"evenodd", PEL_FILL_EVENODD},
    {0},
};

const struct key outline_keys[] = {
    {"radius", KEY_CORNERS, .range = &length_range, .apply = set_radius},
    {"corner_power", KEY_NUMBER, .range = &power_range, .apply = set_corner_power},
    {"path", .read = read_path},
    {"path_box", KEY_POINT, .range = &positive_range, .apply = set_path_box},
    {"stroke", KEY_NUMBER, .range = &length_range, .apply = set_stroke},
    {"fill_rule", KEY_NAME, .names = fill_rule_names, .apply = set_fill_rule},
    {"mask", .read = read_mask},
    {0},
};
