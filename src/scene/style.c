#include "scene/style.h"

#include "base/argument.h"
#include "base/color.h"

_Static_assert(STYLE_KEYS <= 64, "a style has a bit for each key");

static uint64_t bit_of(int key) {
    return (uint64_t)1 << key;
}

static pel_status check_numeric_key(pel_style_key key) {
    float least;
    float greatest;
    return pel_style_key_range(key, &least, &greatest);
}

static pel_status check_color_key(pel_style_key key) {
    return key == PEL_STYLE_TINT ? PEL_OK : refuse("key", "is not that of a colour");
}

static void finish(struct shared *shared) {
    pel_heap_release(&shared->scene->heap, CONTAINER_OF(shared, pel_style, shared),
                     sizeof(pel_style));
}

pel_status pel_style_create(pel_scene *scene, pel_preset preset, pel_style **out) {
    if (!scene || !out) {
        return REFUSE_EITHER_NULL(scene, out);
    }
    if (!pel_preset_valid(preset)) {
        return REFUSE_UNKNOWN(preset);
    }
    if (scene_editable(scene) != PEL_OK) {
        return PEL_ERROR_BUSY;
    }
    pel_style *style = pel_heap_zeroed(&scene->heap, sizeof *style);
    if (!style) {
        return PEL_ERROR_MEMORY;
    }
    style->preset = preset;
    pel_shared_init(&style->shared, scene, finish);
    *out = style;
    return PEL_OK;
}

void pel_style_destroy(pel_style *style) {
    if (style) {
        pel_shared_drop_handle(&style->shared);
    }
}

void pel_style_apply(const pel_style *style, struct style_values *values) {
    for (int key = 0; key < STYLE_KEYS; key++) {
        if (style->set & bit_of(key)) {
            values->numbers[key] = style->values.numbers[key];
        }
    }
    if (style->set & bit_of(PEL_STYLE_TINT)) {
        values->tint = style->values.tint;
    }
}

/* `verdict` is what was found of the key or preset. */
static pel_status check_edit(const pel_style *style, pel_status verdict) {
    if (!style) {
        return REFUSE_NULL(style);
    }
    return verdict == PEL_OK ? scene_editable(style->shared.scene) : verdict;
}

pel_status pel_style_set_preset(pel_style *style, pel_preset preset) {
    pel_status status = check_edit(style, enumerator_status(pel_preset_valid(preset), "preset"));
    if (status == PEL_OK && style->preset != preset) {
        style->preset = preset;
        pel_shared_touch(&style->shared);
    }
    return status;
}

static void mark_set(pel_style *style, pel_style_key key, bool same_value) {
    if (!same_value || !(style->set & bit_of(key))) {
        style->set |= bit_of(key);
        pel_shared_touch(&style->shared);
    }
}

pel_status pel_style_set_number(pel_style *style, pel_style_key key, float value) {
    float least = 0;
    float greatest = 0;
    pel_status status = check_edit(style, pel_style_key_range(key, &least, &greatest));
    if (status != PEL_OK) {
        return status;
    }
    bool whole = pel_style_key_row((int)key)->unit == STYLE_CHOICE;
    if (!(value >= least && value <= greatest) || (whole && value != (float)(int)value)) {
        return PEL_ERROR_NUMBER;
    }
    mark_set(style, key, style->values.numbers[key] == value);
    style->values.numbers[key] = value;
    return PEL_OK;
}

pel_status pel_style_set_color(pel_style *style, pel_style_key key, pel_color value) {
    pel_status status = check_edit(style, check_color_key(key));
    if (status != PEL_OK) {
        return status;
    }
    if (!color_accept(&value)) {
        return PEL_ERROR_NUMBER;
    }
    mark_set(style, key, same_bytes(&style->values.tint, &value, sizeof value));
    style->values.tint = value;
    return PEL_OK;
}

pel_status pel_style_unset(pel_style *style, pel_style_key key) {
    pel_status status = check_edit(style, enumerator_status(pel_style_key_name(key), "key"));
    if (status == PEL_OK && (style->set & bit_of(key))) {
        style->set &= ~bit_of(key);
        pel_shared_touch(&style->shared);
    }
    return status;
}

pel_status pel_style_number(const pel_style *style, pel_style_key key, float *out) {
    pel_status status = style && out ? check_numeric_key(key) : REFUSE_EITHER_NULL(style, out);
    if (status != PEL_OK) {
        return status;
    }
    struct style_values values;
    pel_preset_values(style->preset, false, &values);
    pel_style_apply(style, &values);
    *out = values.numbers[key];
    return PEL_OK;
}

pel_status pel_style_color(const pel_style *style, pel_style_key key, pel_color *out) {
    pel_status status = style && out ? check_color_key(key) : REFUSE_EITHER_NULL(style, out);
    if (status != PEL_OK) {
        return status;
    }
    struct style_values values;
    pel_preset_values(style->preset, false, &values);
    pel_style_apply(style, &values);
    *out = values.tint;
    return PEL_OK;
}
