/* The keys of every node, and those of groups, rects and images. */
#include "element.h"

pel_status element_set_rect(struct element *element, pel_rect rect) {
    element->rect = rect;
    return element->label ? PEL_OK : pel_node_set_rect(element->node, rect);
}

static pel_status set_rect(struct element *element, struct setting setting) {
    element->has_rect = true;
    return element_set_rect(element, setting.rect);
}

static pel_status set_snap(struct element *element, struct setting setting) {
    element->snaps = setting.choice;
    return pel_node_set_snap(element->node, setting.choice);
}

static pel_status set_moving(struct element *element, struct setting setting) {
    return pel_node_set_moving(element->node, setting.choice);
}

static pel_status set_opacity(struct element *element, struct setting setting) {
    element->opacity = setting.number;
    return pel_node_set_opacity(element->node, setting.number);
}

static pel_status update_shadow(struct element *element) {
    element->has_shadow = true;
    return pel_node_set_shadow(element->node, element->shadow.sigma, element->shadow.offset,
                               element->shadow.color);
}

static pel_status set_shadow_sigma(struct element *element, struct setting setting) {
    element->shadow.sigma = setting.number;
    return update_shadow(element);
}

static pel_status set_shadow_offset(struct element *element, struct setting setting) {
    element->shadow.offset = setting.point;
    return update_shadow(element);
}

static pel_status set_shadow_color(struct element *element, struct setting setting) {
    element->shadow.color = setting.color;
    return update_shadow(element);
}

static pel_status set_shadow_spread(struct element *element, struct setting setting) {
    element->shadow.spread = setting.number;
    const pel_status status = pel_node_set_shadow_spread(element->node, setting.number);
    return status == PEL_OK ? update_shadow(element) : status;
}

static const struct key shadow_keys[] = {
    {"spread", KEY_NUMBER, .apply = set_shadow_spread},
    {"sigma", KEY_NUMBER, .range = &length_range, .apply = set_shadow_sigma},
    {"offset", KEY_POINT, .apply = set_shadow_offset},
    {"color", KEY_COLOR, .apply = set_shadow_color},
    {0},
};

static pel_status set_border_width(struct element *element, struct setting setting) {
    element->border.width = setting.number;
    return pel_node_set_border(element->node, setting.number, element->border.color);
}

static pel_status set_border_color(struct element *element, struct setting setting) {
    element->border.color = setting.color;
    return pel_node_set_border(element->node, element->border.width, setting.color);
}

static const struct key border_keys[] = {
    {"width", KEY_NUMBER, .range = &length_range, .apply = set_border_width},
    {"color", KEY_COLOR, .apply = set_border_color},
    {0},
};

const struct key node_keys[] = {
    {.name = "type"},
    {.name = "id"},
    {"rect", KEY_RECT, .apply = set_rect},
    {"snap", KEY_BOOLEAN, .apply = set_snap},
    {"moving", KEY_BOOLEAN, .apply = set_moving},
    {"opacity", KEY_NUMBER, .range = &share_range, .apply = set_opacity},
    {"shadow", KEY_OBJECT, .members = shadow_keys},
    {"border", KEY_OBJECT, .members = border_keys},
    {.name = "animate"},
    {.members = pose_keys},
};

static pel_status set_content_blur(struct element *element, struct setting setting) {
    element->content_blur = setting.number;
    return pel_node_set_content_blur(element->node, setting.number);
}

const struct key content_keys[] = {
    {"content_blur", KEY_NUMBER, .range = &length_range, .apply = set_content_blur},
    {.members = node_keys},
};

static pel_status set_clip(struct element *element, struct setting setting) {
    element->clips = setting.choice;
    return pel_node_set_clip(element->node, setting.choice);
}

static pel_status set_scale(struct element *element, struct setting setting) {
    element->scale = setting.number;
    return pel_node_set_scale(element->node, setting.number);
}

static pel_status set_backdrop(struct element *element, struct setting setting) {
    return pel_node_set_shared_backdrop(element->node, setting.choice);
}

static pel_status set_merge(struct element *element, struct setting setting) {
    element->merge = setting.number;
    return pel_node_set_merge(element->node, setting.number);
}

static const struct name backdrop_names[] = {{"through", false}, {"shared", true}, {0}};

const struct key group_keys[] = {
    {.name = "children"},
    {"clip", KEY_BOOLEAN, .apply = set_clip},
    {"scale", KEY_NUMBER, .range = &length_range, .apply = set_scale},
    {"backdrop", KEY_NAME, .names = backdrop_names, .apply = set_backdrop},
    {"merge", KEY_NUMBER, .range = &length_range, .apply = set_merge},
    {"content_blur", KEY_NUMBER, .range = &length_range, .apply = set_content_blur},
    {"theme", KEY_OBJECT, .members = theme_keys, .read = theme_read},
    {.members = sampled_keys},
};

static pel_status set_color(struct element *element, struct setting setting) {
    element->has_color = true;
    return pel_node_set_color(element->node, setting.color);
}

bool color_is_auto(const struct value *value) {
    return json_is_string(value->json) && name_matches("auto", json_string_value(value->json));
}

bool color_read(struct element *element, const struct value *value,
                pel_status (*apply)(struct element *, struct setting)) {
    struct setting setting = {.color = {1, 1, 1, 1}};
    element->has_auto_color = color_is_auto(value);
    if (element->has_auto_color) {
        return value_accepted(value, apply(element, setting)) &&
               value_accepted(value, pel_node_set_auto_color(element->node, true));
    }
    return value_color(value, &setting.color) && value_accepted(value, apply(element, setting));
}

static bool read_color(struct element *element, const struct value *value) {
    return color_read(element, value, set_color);
}

const struct key rect_keys[] = {
    {"color", KEY_COLOR, .apply = set_color, .read = read_color},
    {"gradient", KEY_OBJECT, .members = gradient_keys, .read = gradient_read},
    {.members = content_keys},
};

static pel_status set_crop(struct element *element, struct setting setting) {
    element->image.has_crop = true;
    return pel_node_set_crop(element->node, setting.rect);
}

static pel_status set_transform(struct element *element, struct setting setting) {
    element->image.is_sideways = setting.choice & PEL_TRANSFORM_90;
    return pel_node_set_transform(element->node, (pel_transform)setting.choice);
}

static pel_status set_fit(struct element *element, struct setting setting) {
    return pel_node_set_fit(element->node, (pel_fit)setting.choice);
}

static pel_status set_filter(struct element *element, struct setting setting) {
    element->image.is_nearest = setting.choice == PEL_FILTER_NEAREST;
    return pel_node_set_filter(element->node, (pel_filter)setting.choice);
}

static const struct name fit_names[] = {
    {"fill", PEL_FIT_FILL},
    {"cover", PEL_FIT_COVER},
    {"contain", PEL_FIT_CONTAIN},
    {0},
};

const struct key image_keys[] = {
    {.name = "source"},
    {.name = "interval"},
    {"crop", KEY_RECT, .range = &length_range, .apply = set_crop},
    {"transform", KEY_NAME, .names = transform_names, .apply = set_transform},
    {"fit", KEY_NAME, .names = fit_names, .apply = set_fit},
    {"filter", KEY_NAME, .names = filter_names, .apply = set_filter},
    {.members = content_keys},
};
