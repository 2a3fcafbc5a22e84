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

enum {
    MOST_STYLE_KEYS = 64
};

struct key style_keys[MOST_STYLE_KEYS + 1] = {
    {"preset", KEY_NAME, .names = preset_names, .apply = set_preset},
};

static enum key_kind kind_of(pel_style_key key) {
    switch (key) {
    case PEL_STYLE_HIGH_PASS:
        return KEY_BOOLEAN;
    case PEL_STYLE_PROFILE:
        return KEY_NAME;
    case PEL_STYLE_TINT:
        return KEY_COLOR;
    default:
        return KEY_NUMBER;
    }
}

/* The library names the parameters, so a new one needs no entry here. Other tables of keys point at
 * this one, which is why it is filled before main. */
__attribute__((constructor)) static void list_parameters(void) {
    struct key *entry = style_keys + 1;
    for (pel_style_key key = 1; (int)key < MOST_STYLE_KEYS && pel_style_key_name(key); key++) {
        *entry++ = (struct key){pel_style_key_name(key), kind_of(key), key,
                                .names = key == PEL_STYLE_PROFILE ? profile_names : NULL,
                                .apply = style_set_parameter};
    }
}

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
