/* The keys of blur and glass nodes. Each such node has a pel_style of its own. */
#include "element.h"

static const struct name preset_names[] = {
    {"regular", PEL_PRESET_REGULAR}, {"regular-dark", PEL_PRESET_REGULAR_DARK},
    {"clear", PEL_PRESET_CLEAR},     {"chrome", PEL_PRESET_CHROME},
    {"thick", PEL_PRESET_THICK},     {"lens", PEL_PRESET_LENS},
    {"none", PEL_PRESET_NONE},       {0},
};

static const struct name profile_names[] = {
    {"edge", PEL_PROFILE_EDGE},
    {"snell", PEL_PROFILE_SNELL},
    {0},
};

static pel_status set_preset(struct element *element, struct setting setting) {
    return pel_style_set_preset(element->style, (pel_preset)setting.choice);
}

static pel_status set_parameter(struct element *element, struct setting setting) {
    const struct key *key = setting.key;
    if (key->kind == KEY_COLOR) {
        return pel_style_set_color(element->style, key->style_key, setting.color);
    }
    const float number = key->kind == KEY_NUMBER ? setting.number : (float)setting.choice;
    return pel_style_set_number(element->style, key->style_key, number);
}

static const struct key style_keys[] = {
    {"preset", KEY_NAME, .names = preset_names, .apply = set_preset},
    {"blur", KEY_NUMBER, PEL_STYLE_BLUR, .apply = set_parameter},
    {"scatter", KEY_NUMBER, PEL_STYLE_SCATTER, .apply = set_parameter},
    {"wide", KEY_NUMBER, PEL_STYLE_WIDE, .apply = set_parameter},
    {"fine_share", KEY_NUMBER, PEL_STYLE_FINE_SHARE, .apply = set_parameter},
    {"high_pass", KEY_BOOLEAN, PEL_STYLE_HIGH_PASS, .apply = set_parameter},
    {"profile", KEY_NAME, PEL_STYLE_PROFILE, .names = profile_names, .apply = set_parameter},
    {"band", KEY_NUMBER, PEL_STYLE_BAND, .apply = set_parameter},
    {"depth", KEY_NUMBER, PEL_STYLE_DEPTH, .apply = set_parameter},
    {"ior", KEY_NUMBER, PEL_STYLE_IOR, .apply = set_parameter},
    {"dispersion", KEY_NUMBER, PEL_STYLE_DISPERSION, .apply = set_parameter},
    {"mirror", KEY_NUMBER, PEL_STYLE_MIRROR, .apply = set_parameter},
    {"zoom", KEY_NUMBER, PEL_STYLE_ZOOM, .apply = set_parameter},
    {"saturation", KEY_NUMBER, PEL_STYLE_SATURATION, .apply = set_parameter},
    {"tint", KEY_COLOR, PEL_STYLE_TINT, .apply = set_parameter},
    {"lift", KEY_NUMBER, PEL_STYLE_LIFT, .apply = set_parameter},
    {"bevel", KEY_NUMBER, PEL_STYLE_BEVEL, .apply = set_parameter},
    {"specular", KEY_NUMBER, PEL_STYLE_SPECULAR, .apply = set_parameter},
    {"specular_power", KEY_NUMBER, PEL_STYLE_SPECULAR_POWER, .apply = set_parameter},
    {"counter_light", KEY_NUMBER, PEL_STYLE_COUNTER_LIGHT, .apply = set_parameter},
    {"light_angle", KEY_NUMBER, PEL_STYLE_LIGHT_ANGLE, .apply = set_parameter},
    {"fresnel", KEY_NUMBER, PEL_STYLE_FRESNEL, .apply = set_parameter},
    {"contour", KEY_NUMBER, PEL_STYLE_CONTOUR, .apply = set_parameter},
    {"shadow_inside", KEY_NUMBER, PEL_STYLE_SHADOW_INSIDE, .apply = set_parameter},
    {0},
};

static bool read_style(struct element *element, const struct value *value) {
    const bool has_parameters = json_is_object(value->json);
    if (!has_parameters && !json_is_string(value->json)) {
        return EXPECTED(value, "a preset's name or an object");
    }
    uint32_t preset = PEL_PRESET_NONE;
    return (has_parameters || value_name(value, preset_names, &preset)) &&
           value_accepted(value, pel_style_set_preset(element->style, (pel_preset)preset)) &&
           (!has_parameters || keys_read(style_keys, value, element));
}

const struct key glass_keys[] = {
    {"style", KEY_OBJECT, .members = style_keys, .read = read_style},
    {.members = node_keys},
};

const struct key blur_keys[] = {
    {"sigma", KEY_NUMBER, PEL_STYLE_BLUR, .apply = set_parameter},
    {"tint", KEY_COLOR, PEL_STYLE_TINT, .apply = set_parameter},
    {"saturation", KEY_NUMBER, PEL_STYLE_SATURATION, .apply = set_parameter},
    {.members = node_keys},
};
