#include "material.h"

#include "common/output.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum {
    FIRST_ROW = 792,
    ROW_PITCH = 80,
    TRACK_DROP = 44,
    TRACK_WIDTH = 228,
    TRACK_HEIGHT = 6,
    KNOB = 24,
    REACH = 20, /* beside a track, a touch still takes its knob */
    KEY_STEPS = 20
};

static const char *const preset_words[] = {"Clear", "Regular", "Chrome", "Thick", "Lens", NULL};
static const pel_preset presets[] = {PEL_PRESET_CLEAR, PEL_PRESET_REGULAR, PEL_PRESET_CHROME,
                                     PEL_PRESET_THICK, PEL_PRESET_LENS};

/* The tint's slider sets its alpha. The last sets no key, but the group's merge. */
static const struct control {
    const char *label, *name;
    pel_style_key key;
    float greatest, first;
    int decimals;
} controls[SLIDER_COUNT] = {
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
    const struct control *control = &controls[index];
    const float steps = powf(10, (float)control->decimals);
    value = CLAMP(roundf(value * steps) / steps, 0, control->greatest);
    material->sliders[index].value = value;
    if (!control->name) {
        check(material->kit, pel_node_set_merge(material->panes, value));
    } else if (control->key == PEL_STYLE_TINT) {
        check(material->kit,
              pel_style_set_color(material->style, control->key, (pel_color){1, 1, 1, value}));
    } else {
        check(material->kit, pel_style_set_number(material->style, control->key, value));
    }
}

static void use_preset(struct material *material, uint32_t preset) {
    material->preset = preset;
    check(material->kit, pel_style_set_preset(material->style, presets[preset]));
    for (int i = 0; controls[i].name; i++) {
        float *value = &material->sliders[i].value;
        check(material->kit, pel_style_unset(material->style, controls[i].key));
        if (controls[i].key == PEL_STYLE_TINT) {
            *value = tint_of(material).a;
        } else {
            check(material->kit, pel_style_number(material->style, controls[i].key, value));
        }
    }
}

void material_init(struct material *material, struct kit *kit, pel_node *group, pel_node *panes) {
    *material = (struct material){.kit = kit, .panes = panes, .focus = -1};
    check(kit, pel_style_create(kit->show.scene, PEL_PRESET_CLEAR, &material->style));
    material->presets =
        add_chooser(kit, group, (pel_rect){24, MATERIAL_TOP, SCREEN_WIDTH - 48, 56}, preset_words);
    for (int i = 0; i < SLIDER_COUNT; i++) {
        struct slider *slider = &material->sliders[i];
        const int row = i / 2;
        const pel_rect words = {i % 2 ? SCREEN_WIDTH - MARGIN - TRACK_WIDTH : MARGIN,
                                (float)(FIRST_ROW + row * ROW_PITCH), TRACK_WIDTH, 28};
        add_label(kit, group, words, (struct font){"Medium 19", WHITE, TEXT_START},
                  controls[i].label);
        slider->figure = add_label(kit, group, words, (struct font){"19", MUTED, TEXT_END}, "");
        slider->track = (pel_rect){words.x, words.y + TRACK_DROP, TRACK_WIDTH, TRACK_HEIGHT};
        add_box(kit, group, slider->track, TRACK_HEIGHT, 0xffffff2cU);
        slider->fill = add_box(kit, group, slider->track, TRACK_HEIGHT, ACCENT);
        slider->knob = add_box(kit, group, slider->track, KNOB, WHITE);
        check(kit, pel_node_set_shadow(slider->knob, 3, (pel_point){0, 2}, color_of(0x00000080U)));
        set_value(material, i, controls[i].first);
    }
}

static int slider_at(const struct material *material, pel_point point) {
    for (int i = 0; i < SLIDER_COUNT; i++) {
        const pel_rect track = material->sliders[i].track;
        if (point.x >= track.x - REACH && point.x < track.x + track.width + REACH &&
            point.y >= track.y - TRACK_DROP && point.y < track.y - TRACK_DROP + ROW_PITCH) {
            return i;
        }
    }
    return -1;
}

bool material_touch(struct material *material, struct touch touch) {
    if (bar_touch(material->presets, touch)) {
        return true;
    }
    const int touched = slider_at(material, touch.point);
    if ((touch.phase == TOUCH_DOWN && touched < 0) || !drag_follow(&material->drag, touch)) {
        return false;
    }
    material->focus = touch.phase == TOUCH_DOWN ? touched : material->focus;
    if (material->drag.held) {
        const struct control *control = &controls[material->focus];
        const pel_rect track = material->sliders[material->focus].track;
        const float share = (touch.point.x - track.x - KNOB / 2.0F) / (track.width - KNOB);
        set_value(material, material->focus, share * control->greatest);
    }
    return touch.phase != TOUCH_CANCEL;
}

void material_stroke(struct material *material, int64_t time_ns, int stroke) {
    const int focus = material->focus;
    const int step = (stroke == STROKE_RIGHT || stroke == STROKE_WHEEL_UP) -
                     (stroke == STROKE_LEFT || stroke == STROKE_WHEEL_DOWN);
    material->drag.held = false;
    if (step == 0) {
        const int next = focus + (stroke == STROKE_DOWN) - (stroke == STROKE_UP);
        material->focus = CLAMP(next, -1, SLIDER_COUNT - 1);
    } else if (focus < 0) {
        /* The bar refuses a tab past either end. */
        pel_tab_bar_select(material->presets->tabs, time_ns,
                           bar_selected(material->presets) + (uint32_t)step);
    } else {
        const float span = controls[focus].greatest;
        set_value(material, focus, material->sliders[focus].value + (float)step * span / KEY_STEPS);
    }
}

int64_t material_update(struct material *material, int64_t time_ns) {
    struct kit *kit = material->kit;
    if (bar_selected(material->presets) != material->preset) {
        use_preset(material, bar_selected(material->presets));
    }
    for (int i = 0; i < SLIDER_COUNT; i++) {
        const struct control *control = &controls[i];
        const struct slider *slider = &material->sliders[i];
        const pel_rect track = slider->track;
        const float share = slider->value / control->greatest;
        const float way = share * (track.width - KNOB);
        const pel_rect fill = {track.x, track.y, way + KNOB / 2.0F, track.height};
        const pel_rect knob = {track.x + way, track.y + (track.height - KNOB) / 2, KNOB, KNOB};
        check(kit, pel_node_set_rect(slider->fill, fill));
        check(kit, pel_node_set_rect(slider->knob, knob));
        check(kit,
              pel_node_set_border(slider->knob, i == material->focus ? 5 : 0, color_of(ACCENT)));
        char figure[16];
        g_snprintf(figure, sizeof figure, "%.*f", control->decimals, (double)slider->value);
        label_set(slider->figure, figure);
    }
    check(kit, pel_tab_bar_update(material->presets->tabs, time_ns));
    return pel_tab_bar_next_due(material->presets->tabs);
}

static char *style_text(const struct material *material) {
    g_autofree char *preset = g_ascii_strdown(preset_words[material->preset], -1);
    json_t *json = json_pack("{ss}", "preset", preset);
    for (int i = 0; controls[i].name; i++) {
        const float value = material->sliders[i].value;
        char tint[16];
        g_snprintf(tint, sizeof tint, "#ffffff%02x", (unsigned)lroundf(value * UINT8_MAX));
        json_object_set_new(json, controls[i].name,
                            controls[i].key == PEL_STYLE_TINT ? json_string(tint)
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
