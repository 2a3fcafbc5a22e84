/* The keys of a style. A node that uses any has a pel_style of its own. */
#include "element.h"

static const struct name profile_names[] = {
    {"edge", PEL_PROFILE_EDGE},
    {"snell", PEL_PROFILE_SNELL},
    {0},
};

static bool is_within_a_style(const struct element *element) {
    const struct element *group = element->parent;
    while (group && !group->style) {
        group = group->parent;
    }
    return group != NULL;
}

/* A new style looks as the node did without one. */
static pel_status ensure_style(struct element *element) {
    if (element->style) {
        return PEL_OK;
    }
    const bool inherits = element->type == ELEMENT_BLUR || is_within_a_style(element);
    const pel_status status = pel_style_create(
        element->file->scene, inherits ? PEL_PRESET_NONE : PEL_PRESET_REGULAR, &element->style);
    return status == PEL_OK ? pel_node_set_style(element->node, element->style) : status;
}

static pel_status set_preset(struct element *element, struct setting setting) {
    const pel_status status = ensure_style(element);
    return status == PEL_OK ? pel_style_set_preset(element->style, (pel_preset)setting.choice)
                            : status;
}

pel_status style_set_parameter(struct element *element, struct setting setting) {
    const struct key *key = setting.key;
    const pel_status status = ensure_style(element);
    if (status != PEL_OK) {
        return status;
    }
    if (key->kind == KEY_COLOR) {
        return pel_style_set_color(element->style, key->style_key, setting.color);
    }
    const float number = key->kind == KEY_NUMBER ? setting.number : (float)setting.choice;
    return pel_style_set_number(element->style, key->style_key, number);
}

const struct key style_keys[] = {
    {"preset", KEY_NAME, .names = preset_names, .apply = set_preset},
    {"blur", KEY_NUMBER, PEL_STYLE_BLUR, .apply = style_set_parameter},
    {"scatter", KEY_NUMBER, PEL_STYLE_SCATTER, .apply = style_set_parameter},
    {"wide", KEY_NUMBER, PEL_STYLE_WIDE, .apply = style_set_parameter},
    {"fine_share", KEY_NUMBER, PEL_STYLE_FINE_SHARE, .apply = style_set_parameter},
    {"high_pass", KEY_BOOLEAN, PEL_STYLE_HIGH_PASS, .apply = style_set_parameter},
    {"profile", KEY_NAME, PEL_STYLE_PROFILE, .names = profile_names, .apply = style_set_parameter},
    {"band", KEY_NUMBER, PEL_STYLE_BAND, .apply = style_set_parameter},
    {"depth", KEY_NUMBER, PEL_STYLE_DEPTH, .apply = style_set_parameter},
    {"ior", KEY_NUMBER, PEL_STYLE_IOR, .apply = style_set_parameter},
    {"dispersion", KEY_NUMBER, PEL_STYLE_DISPERSION, .apply = style_set_parameter},
    {"mirror", KEY_NUMBER, PEL_STYLE_MIRROR, .apply = style_set_parameter},
    {"zoom", KEY_NUMBER, PEL_STYLE_ZOOM, .apply = style_set_parameter},
    {"saturation", KEY_NUMBER, PEL_STYLE_SATURATION, .apply = style_set_parameter},
    {"tint", KEY_COLOR, PEL_STYLE_TINT, .apply = style_set_parameter},
    {"lift", KEY_NUMBER, PEL_STYLE_LIFT, .apply = style_set_parameter},
    {"bevel", KEY_NUMBER, PEL_STYLE_BEVEL, .apply = style_set_parameter},
    {"specular", KEY_NUMBER, PEL_STYLE_SPECULAR, .apply = style_set_parameter},
    {"specular_power", KEY_NUMBER, PEL_STYLE_SPECULAR_POWER, .apply = style_set_parameter},
    {"counter_light", KEY_NUMBER, PEL_STYLE_COUNTER_LIGHT, .apply = style_set_parameter},
    {"light_angle", KEY_NUMBER, PEL_STYLE_LIGHT_ANGLE, .apply = style_set_parameter},
    {"fresnel", KEY_NUMBER, PEL_STYLE_FRESNEL, .apply = style_set_parameter},
    {"contour", KEY_NUMBER, PEL_STYLE_CONTOUR, .apply = style_set_parameter},
    {"shadow_inside", KEY_NUMBER, PEL_STYLE_SHADOW_INSIDE, .apply = style_set_parameter},
    {0},
};

bool style_read(struct element *element, const struct key *keys, const struct value *value) {
    const bool has_parameters = json_is_object(value->json);
    if (!has_parameters && !json_is_string(value->json)) {
        return EXPECTED(value, "a preset's name or an object");
    }
    struct setting preset = {.choice = PEL_PRESET_NONE};
    return (has_parameters || value_name(value, preset_names, &preset.choice)) &&
           value_accepted(value, set_preset(element, preset)) &&
           (!has_parameters || keys_read(keys, value, element));
}
