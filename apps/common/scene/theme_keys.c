/* The keys of a theme, and sampling, which themes and nodes both have. */
#include "element.h"

static const struct range fraction_range = {SMALLEST_NUMBER, 1};
static const struct range linear_scale_range = {0.001, 1};

static pel_status set_fraction(struct element *element, struct setting setting) {
    return pel_node_set_sampling(element->node, PEL_SAMPLING_FIXED, setting.number);
}

static bool read_sampling(struct element *element, const struct value *value) {
    uint32_t sampling = PEL_SAMPLING_FIXED;
    float fraction = 1;
    double number = 0;
    if (value_as_number(value, &number)) {
        if (!value_float(value, fraction_range, &fraction)) {
            return false;
        }
    } else if (!value_name(value, sampling_names, &sampling)) {
        return EXPECTED(value, "adaptive, full or a fraction");
    }
    return value_accepted(value,
                          pel_node_set_sampling(element->node, (pel_sampling)sampling, fraction));
}

const struct key sampled_keys[] = {
    {"sampling", KEY_NUMBER, .range = &fraction_range, .apply = set_fraction,
     .read = read_sampling},
    {.members = node_keys},
};

static pel_status set_render_scale(struct element *element, struct setting setting) {
    setting.number *= setting.number;
    return set_fraction(element, setting);
}

static pel_status set_switch(struct element *element, struct setting setting) {
    return pel_node_set_theme(element->node, setting.key->theme_key, setting.choice);
}

static bool read_style(struct element *element, const struct value *value) {
    return style_read(element, style_keys, value);
}

const struct key theme_keys[] = {
    {"dark", KEY_BOOLEAN, .theme_key = PEL_THEME_DARK, .apply = set_switch},
    {"reduce_transparency", KEY_BOOLEAN, .theme_key = PEL_THEME_REDUCE_TRANSPARENCY,
     .apply = set_switch},
    {"increase_contrast", KEY_BOOLEAN, .theme_key = PEL_THEME_INCREASE_CONTRAST,
     .apply = set_switch},
    {"reduce_motion", KEY_BOOLEAN, .theme_key = PEL_THEME_REDUCE_MOTION, .apply = set_switch},
    {"effects", KEY_BOOLEAN, .theme_key = PEL_THEME_EFFECTS, .apply = set_switch},
    {"style", KEY_OBJECT, .members = style_keys, .read = read_style},
    {"sampling", KEY_NUMBER, .range = &fraction_range, .apply = set_fraction,
     .read = read_sampling},
    {"render_scale", KEY_NUMBER, .range = &linear_scale_range, .apply = set_render_scale},
    {0},
};

bool theme_read(struct element *element, const struct value *theme) {
    if (value_member(theme, "sampling").json && value_member(theme, "render_scale").json) {
        return REFUSE(theme, "a theme takes sampling or render_scale, not both");
    }
    return keys_read(theme_keys, theme, element);
}
