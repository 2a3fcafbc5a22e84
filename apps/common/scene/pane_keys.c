/* The keys of blur and glass nodes. */
#include "element.h"

static pel_status set_materialize(struct element *element, struct setting setting) {
    return pel_node_set_materialize(element->node, setting.number);
}

static pel_status set_contained(struct element *element, struct setting setting) {
    return pel_node_set_contained(element->node, setting.choice);
}

static const struct key pane_keys[] = {
    {"contained", KEY_BOOLEAN, .apply = set_contained},
    {"materialize", KEY_NUMBER, .range = &share_range, .apply = set_materialize},
    {.members = sampled_keys},
};

static pel_status set_press_point(struct element *element, struct setting setting) {
    element->press.point = setting.point;
    return pel_node_set_press(element->node, setting.point, element->press.amount);
}

static pel_status set_press_amount(struct element *element, struct setting setting) {
    element->press.amount = setting.number;
    return pel_node_set_press(element->node, element->press.point, setting.number);
}

static const struct key press_keys[] = {
    {"point", KEY_POINT, .apply = set_press_point},
    {"amount", KEY_NUMBER, .range = &share_range, .apply = set_press_amount},
    {0},
};

static const struct key glass_style_keys[] = {
    {"materialize", KEY_NUMBER, .range = &share_range, .apply = set_materialize},
    {.members = style_keys},
};

static bool read_glass_style(struct element *element, const struct value *value) {
    return style_read(element, glass_style_keys, value);
}

const struct key glass_keys[] = {
    {"style", KEY_OBJECT, .members = glass_style_keys, .read = read_glass_style},
    {"press", KEY_OBJECT, .members = press_keys},
    {.members = pane_keys},
};

static pel_status update_progressive(const struct element *element) {
    const struct progressive *progressive = &element->progressive;
    return pel_node_set_progression(element->node, progressive->type, progressive->from,
                                    progressive->to);
}

static pel_status set_progressive_from(struct element *element, struct setting setting) {
    element->progressive.from = setting.point;
    return update_progressive(element);
}

static pel_status set_progressive_to(struct element *element, struct setting setting) {
    element->progressive.to = setting.point;
    return update_progressive(element);
}

static const struct key progressive_keys[] = {
    {.name = "type"},
    {"from", KEY_POINT, .apply = set_progressive_from},
    {"to", KEY_POINT, .apply = set_progressive_to},
    {0},
};

/* The type comes first, since it decides where the points are by default. */
static bool read_progressive(struct element *element, const struct value *value) {
    static const struct name names[] = {
        {"linear", PEL_PROGRESSION_LINEAR},
        {"radial", PEL_PROGRESSION_RADIAL},
        {0},
    };
    const struct value name = value_member(value, "type");
    uint32_t type = PEL_PROGRESSION_LINEAR;
    if (name.json && !value_name(&name, names, &type)) {
        return false;
    }
    if (type == PEL_PROGRESSION_RADIAL) {
        element->progressive = (struct progressive){PEL_PROGRESSION_RADIAL, {0.5F, 0.5F}, {1, 1}};
    }
    return value_accepted(value, update_progressive(element)) &&
           keys_read(progressive_keys, value, element);
}

const struct key blur_keys[] = {
    {"sigma", KEY_NUMBER, PEL_STYLE_BLUR, .apply = style_set_parameter},
    {"tint", KEY_COLOR, PEL_STYLE_TINT, .apply = style_set_parameter},
    {"saturation", KEY_NUMBER, PEL_STYLE_SATURATION, .apply = style_set_parameter},
    {"contrast", KEY_NUMBER, PEL_STYLE_CONTRAST, .apply = style_set_parameter},
    {"noise", KEY_NUMBER, PEL_STYLE_NOISE, .apply = style_set_parameter},
    {"progressive", KEY_OBJECT, .members = progressive_keys, .read = read_progressive},
    {.members = pane_keys},
};
