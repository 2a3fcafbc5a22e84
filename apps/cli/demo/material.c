#include "material.h"

#include "common/output.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum {
    FIRST_ROW = 732,
    ROW_PITCH = 77,
    CAPTION_HEIGHT = 26,
    CELL_WIDTH = 228,
    SLIDER_HEIGHT = 48,
    SWITCH_WIDTH = 96,
    SWITCH_HEIGHT = 44,
    BUTTON_HEIGHT = 56
};

static const char *const preset_words[] = {"Clear", "Auto", "Regular", "Chrome",
                                           "Thick", "Lens", NULL};
static const pel_preset presets[] = {PEL_PRESET_CLEAR,  PEL_PRESET_AUTO,  PEL_PRESET_REGULAR,
                                     PEL_PRESET_CHROME, PEL_PRESET_THICK, PEL_PRESET_LENS};

/* The tint's slider sets its alpha. The last sets no key, but the group's merge. */
static const struct setting {
    const char *label, *name;
    pel_style_key key;
    float greatest, first;
    int decimals;
} settings[SLIDER_COUNT] = {
    {"Blur", "blur", PEL_STYLE_BLUR, 20, 1.2F, 1},
    {"Tint", "tint", PEL_STYLE_TINT, 1, 0.1F, 2},
    {"Band", "band", PEL_STYLE_BAND, 60, 34, 0},
    {"Depth", "depth", PEL_STYLE_DEPTH, 80, 46, 0},
    {"Dispersion", "dispersion", PEL_STYLE_DISPERSION, 0.4F, 0.06F, 2},
    {"Saturation", "saturation", PEL_STYLE_SATURATION, 3, 1.4F, 2},
    {"Rim light", "specular", PEL_STYLE_SPECULAR, 2, 0.95F, 2},
    {"Merge", .greatest = 100, .first = 56},
};

static pel_color tint_of(const struct material *material) {
    pel_color tint = {0};
    pel_style_color(material->style, PEL_STYLE_TINT, &tint);
    return tint;
}

static void set_value(struct material *material, int index, float value) {
    const struct setting *setting = &settings[index];
    material->values[index] = value;
    if (!setting->name) {
        check(material->kit, pel_node_set_merge(material->panes, value));
    } else if (setting->key == PEL_STYLE_TINT) {
        check(material->kit,
              pel_style_set_color(material->style, setting->key, (pel_color){1, 1, 1, value}));
    } else {
        check(material->kit, pel_style_set_number(material->style, setting->key, value));
    }
}

static void use_preset(struct material *material, uint32_t preset) {
    material->preset = preset;
    check(material->kit, pel_style_set_preset(material->style, presets[preset]));
    for (int i = 0; settings[i].name; i++) {
        float *value = &material->values[i];
        check(material->kit, pel_style_unset(material->style, settings[i].key));
        if (settings[i].key == PEL_STYLE_TINT) {
            *value = tint_of(material).a;
        } else {
            check(material->kit, pel_style_number(material->style, settings[i].key, value));
        }
    }
}

static void reset(struct material *material, int64_t time_ns) {
    check(material->kit, pel_tab_bar_select(material->presets->tabs, time_ns, 0));
    use_preset(material, 0);
    for (int i = 0; i < SLIDER_COUNT; i++) {
        set_value(material, i, settings[i].first);
    }
}

/* The controls lie in two columns. */
static pel_rect cell_of(int index, float drop, float height) {
    const int row = index / 2;
    return (pel_rect){index % 2 ? SCREEN_WIDTH - MARGIN - CELL_WIDTH : MARGIN,
                      (float)(FIRST_ROW + row * ROW_PITCH) + drop, CELL_WIDTH, height};
}

static void add_slider(struct material *material, pel_node *group, pel_node *print, int index) {
    struct kit *kit = material->kit;
    const struct setting *setting = &settings[index];
    const pel_rect caption = cell_of(index, 0, CAPTION_HEIGHT);
    const pel_control_options options = {
        .parent = group,
        .kind = PEL_CONTROL_SLIDER,
        .steps = (uint32_t)lroundf(setting->greatest * powf(10, (float)setting->decimals)),
        .value = setting->first / setting->greatest};
    add_ink_label(kit, print, caption, (struct font){"Medium 19", WHITE, TEXT_START},
                  setting->label);
    material->figures[index] =
        add_ink_label(kit, print, caption, (struct font){"19", MUTED, TEXT_END}, "");
    material->controls[index] =
        add_control(kit, options, cell_of(index, CAPTION_HEIGHT, SLIDER_HEIGHT));
}

static void add_last_row(struct material *material, pel_node *group, pel_node *print) {
    struct kit *kit = material->kit;
    const pel_rect cell = cell_of(CONTROL_DARK, 12, SWITCH_HEIGHT);
    add_ink_label(kit, print, cell, (struct font){"Medium 19", WHITE, TEXT_START}, "Dark");
    material->controls[CONTROL_DARK] = add_control(
        kit, (pel_control_options){.parent = group, .kind = PEL_CONTROL_SWITCH},
        (pel_rect){cell.x + CELL_WIDTH - SWITCH_WIDTH, cell.y, SWITCH_WIDTH, SWITCH_HEIGHT});
    pel_control *button =
        add_control(kit, (pel_control_options){.parent = group, .kind = PEL_CONTROL_BUTTON},
                    cell_of(CONTROL_RESET, 6, BUTTON_HEIGHT));
    add_ink_label(kit, pel_control_node(button, PEL_CONTROL_PART_FACE),
                  (pel_rect){-48, -14, 96, 28}, (struct font){"Semi-Bold 19", WHITE, TEXT_MIDDLE},
                  "Reset");
    material->controls[CONTROL_RESET] = button;
}

void material_init(struct material *material, struct kit *kit, pel_node *group, pel_node *print,
                   pel_node *panes) {
    *material = (struct material){.kit = kit, .panes = panes, .focus = -1};
    check(kit, pel_style_create(kit->show.scene, presets[0], &material->style));
    material->presets =
        add_chooser(kit, group, (pel_rect){24, MATERIAL_TOP, SCREEN_WIDTH - 48, 56}, preset_words);
    for (int i = 0; i < SLIDER_COUNT; i++) {
        add_slider(material, group, print, i);
    }
    add_last_row(material, group, print);
    material->darkness = add_spring(kit, (pel_spring_options){.duration_ms = 260});
    reset(material, INT64_MIN);
}

/* Does what the user has asked of the controls. */
static void obey(struct material *material, int64_t time_ns) {
    if (bar_selected(material->presets) != material->preset) {
        use_preset(material, bar_selected(material->presets));
    }
    for (int i = 0; i < SLIDER_COUNT; i++) {
        pel_control *slider = material->controls[i];
        if (pel_control_take_change(slider)) {
            set_value(material, i, control_state(slider).value * settings[i].greatest);
        }
    }
    pel_control *dark = material->controls[CONTROL_DARK];
    if (pel_control_take_change(dark)) {
        spring_aim(material->kit, material->darkness, time_ns, control_state(dark).value);
    }
    if (pel_control_take_change(material->controls[CONTROL_RESET])) {
        reset(material, time_ns);
    }
}

bool material_touch(struct material *material, struct touch touch) {
    bool taken = bar_touch(material->presets, touch);
    for (int i = 0; i < CONTROL_COUNT && !taken; i++) {
        taken = control_touch(material->controls[i], touch);
        material->focus = taken ? i : material->focus;
    }
    material->keyed = false;
    obey(material, touch.time_ns);
    return taken;
}

void material_stroke(struct material *material, int64_t time_ns, int stroke) {
    const int focus = material->focus;
    const int step = (stroke == STROKE_RIGHT || stroke == STROKE_WHEEL_UP) -
                     (stroke == STROKE_LEFT || stroke == STROKE_WHEEL_DOWN);
    if (focus < 0 && step != 0) {
        /* The bar refuses a tab past either end. */
        pel_tab_bar_select(material->presets->tabs, time_ns,
                           bar_selected(material->presets) + (uint32_t)step);
    } else if (focus < 0 || !control_stroke(material->controls[focus], time_ns, stroke)) {
        const int next = focus + (stroke == STROKE_DOWN) - (stroke == STROKE_UP);
        material->focus = CLAMP(next, -1, CONTROL_COUNT - 1);
    }
    material->keyed = true;
    obey(material, time_ns);
}

int64_t material_update(struct material *material, int64_t time_ns) {
    struct kit *kit = material->kit;
    for (int i = 0; i < SLIDER_COUNT; i++) {
        const float value = material->values[i];
        char figure[16];
        g_snprintf(figure, sizeof figure, "%.*f", settings[i].decimals, (double)value);
        label_set(material->figures[i], figure);
        check(kit,
              pel_control_set_value(material->controls[i], time_ns, value / settings[i].greatest));
    }
    int64_t due_ns = bar_update(kit, material->presets, time_ns);
    for (int i = 0; i < CONTROL_COUNT; i++) {
        pel_control *control = material->controls[i];
        check(kit, pel_control_set_focused(control, material->keyed && i == material->focus));
        const int64_t control_ns = control_update(kit, control, time_ns);
        due_ns = MIN(due_ns, control_ns);
    }
    return due_ns;
}

static char *style_text(const struct material *material) {
    g_autofree char *preset = g_ascii_strdown(preset_words[material->preset], -1);
    json_t *json = json_pack("{ss}", "preset", preset);
    for (int i = 0; settings[i].name; i++) {
        const float value = material->values[i];
        char tint[16];
        g_snprintf(tint, sizeof tint, "#ffffff%02x", (unsigned)lroundf(value * UINT8_MAX));
        json_object_set_new(json, settings[i].name,
                            settings[i].key == PEL_STYLE_TINT ? json_string(tint)
                                                              : json_real(value));
    }
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    char *line = g_strconcat(text ? text : "", "\n", NULL);
    free(text);
    json_decref(json);
    return line;
}

void material_save(const struct material *material) {
    struct problem problem;
    g_autofree char *name = unused_file_name("pellucid-style", "json");
    g_autofree char *text = style_text(material);
    struct output *output = output_open(name, &problem);
    const bool saved = output && output_write(output, text, strlen(text), &problem) &&
                       output_commit(output, &problem);
    output_close(output);
    show_notify(&material->kit->show, saved ? "Saved %s" : "%s", saved ? name : problem.text);
}
