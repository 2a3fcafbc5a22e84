/* The button: a capsule of glass that swells and glows under a finger. A second pane, tinted with
 * the accent, appears over it while its value is 1. */
#include "widgets/control.h"

#define GROWTH 0.09F /* on each side when held, as a share of the thickness */
#define SHADOW_ALPHA 0.22F
#define FILL_ALPHA 0.94F

pel_status pel_button_build(pel_control *control, pel_node *parent) {
    pel_status status = PEL_OK;
    control->button = add_part(parent, PEL_NODE_GLASS, &status);
    control->face = add_part(control->root, PEL_NODE_GROUP, &status);
    return status;
}

static void place_pane(const pel_control *control, pel_node *pane, pel_rect rect, float swell) {
    pel_point point = control->finger.point;
    place_capsule(pane, rect);
    pel_node_set_press(pane, (pel_point){point.x - rect.x, point.y - rect.y}, swell);
}

pel_rect pel_button_show(const pel_control *control, float swell) {
    float thickness = control_thickness(control);
    pel_rect rect = rect_grown(control->bounds, GROWTH * thickness * swell);
    pel_point middle = rect_middle(control->bounds);
    place_pane(control, control->button, rect, swell);
    cast_shadow(control->button, thickness, SHADOW_ALPHA);
    pel_node_set_rect(control->face, (pel_rect){middle.x, middle.y, 0, 0});
    return rect;
}

bool pel_button_keeps_finger(pel_control *control) {
    return rect_contains(rect_grown(control->bounds, control->options.slop), control->finger.point);
}

static pel_status build(pel_control *control) {
    pel_status status = pel_button_build(control, control->root);
    control->fill = add_part(control->root, PEL_NODE_GLASS, &status);
    if (status != PEL_OK) {
        return status;
    }
    pel_node_place(control->fill, control->root, control->face);
    /* The glass below has bent the picture already, so this pane only tints it and has a rim. */
    pel_style_set_preset(control->style, PEL_PRESET_CLEAR);
    pel_style_set_number(control->style, PEL_STYLE_BLUR, 0);
    pel_style_set_number(control->style, PEL_STYLE_DEPTH, 0);
    return pel_node_set_style(control->fill, control->style);
}

static pel_rect show(const pel_control *control) {
    float swell = (float)control_pose(control, &control->swell).value;
    float filled = (float)control_pose(control, &control->position).value;
    pel_rect rect = pel_button_show(control, swell);
    pel_color tint = control->accent;
    tint.a *= FILL_ALPHA;
    place_pane(control, control->fill, rect, swell);
    pel_style_set_color(control->style, PEL_STYLE_TINT, tint);
    pel_node_set_materialize(control->fill, filled);
    pel_node_set_visible(control->fill, filled > 0);
    return rect;
}

static void lift(pel_control *control, int64_t time_ns) {
    (void)time_ns;
    control->changes++;
}

static bool take_key(pel_control *control, pel_key key) {
    if (key != PEL_KEY_ACTIVATE) {
        return false;
    }
    control->changes++;
    pel_control_pulse(control);
    return true;
}

const struct behaviour pel_button_behaviour = {
    .build = build,
    .show = show,
    .move = pel_button_keeps_finger,
    .up = lift,
    .key = take_key,
};
