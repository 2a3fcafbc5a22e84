/* The switch and the slider. Each has a white knob on a track, and the knob clears into a lens
 * while it is held. Lengths run along the track and across it, whichever way it lies. */
#include "base/number.h"
#include "widgets/control.h"
#include "widgets/figures.h"
#include "widgets/stretch.h"

/* Shares of the control's thickness. */
#define SWITCH_INSET 0.08F
#define SLIDER_KNOB 0.6F
#define SLIDER_TRACK 0.17F
#define OVERRUN 0.15F /* the most that a knob goes past either end */

#define KNOB_ASPECT 1.5F
#define LENS_GROWTH 0.55F
#define FLING_MS 100
#define KEY_STEPS 20

/* A switch that is tapped crosses as a lens. It is one wholly from this speed on, in ways across
 * per slide_ms. */
#define CLEARING_SPEED 2.0

struct geometry {
    bool upright;
    float length, thickness;
    pel_point knob; /* its length and thickness at rest */
    float start;    /* of the way of its middle */
    float travel;   /* the length of that way, which is above 0 */
};

static bool is_switch(const pel_control *control) {
    return control->options.kind == PEL_CONTROL_SWITCH;
}

static struct geometry geometry_of(const pel_control *control) {
    struct geometry geometry = {
        .upright = control->bounds.height > control->bounds.width,
        .length = fmaxf(control->bounds.width, control->bounds.height),
        .thickness = control_thickness(control),
    };
    float inset = is_switch(control) ? SWITCH_INSET * geometry.thickness : 0;
    float across =
        is_switch(control) ? geometry.thickness - 2 * inset : SLIDER_KNOB * geometry.thickness;
    /* On a short track the knob is rounder, so that it still has somewhere to go. */
    float along = clamp_float(0.6F * (geometry.length - 2 * inset), across, KNOB_ASPECT * across);
    geometry.knob = (pel_point){along, across};
    geometry.start = inset + along / 2;
    geometry.travel = fmaxf(geometry.length - 2 * geometry.start, LEAST_FIGURE);
    return geometry;
}

/* A rect on the centre line, whose middle is `middle` from the end where the value is 0. */
static pel_rect on_track(const struct geometry *geometry, float middle, pel_point size) {
    float across = (geometry->thickness - size.y) / 2;
    return geometry->upright
               ? (pel_rect){across, geometry->length - middle - size.x / 2, size.y, size.x}
               : (pel_rect){middle - size.x / 2, across, size.x, size.y};
}

/* The part of a movement that is toward the end where the value is 1. */
static float forward(const struct geometry *geometry, pel_point movement) {
    return geometry->upright ? -movement.y : movement.x;
}

/* Where the knob's middle is drawn. Past either end it yields less and less. */
static float knob_middle(const struct geometry *geometry, double position) {
    double inside = clamp_double(position, 0, 1);
    double beyond = (position - inside) * geometry->travel;
    double limit = OVERRUN * geometry->thickness;
    double overrun = limit * beyond / (fabs(beyond) + 2 * limit + LEAST_FIGURE);
    return (float)(geometry->start + inside * geometry->travel + overrun);
}

/* Nodes */

static void cast_knob_shadow(pel_node *node, float thickness) {
    pel_node_set_shadow(node, 0.11F * thickness, (pel_point){0, 0.07F * thickness},
                        (pel_color){0, 0, 0, 0.26F});
}

static pel_status build(pel_control *control) {
    pel_status status = PEL_OK;
    control->track = add_part(control->root, PEL_NODE_RECT, &status);
    if (!is_switch(control)) {
        control->fill = add_part(control->root, PEL_NODE_RECT, &status);
    }
    control->lens = add_part(control->root, PEL_NODE_GLASS, &status);
    control->knob = add_part(control->root, PEL_NODE_RECT, &status);
    if (status != PEL_OK) {
        return status;
    }
    pel_style_set_preset(control->style, PEL_PRESET_LENS);
    /* A slider's thin track is magnified. A switch's would fill the lens, so it is squeezed. */
    pel_style_set_number(control->style, PEL_STYLE_ZOOM, is_switch(control) ? 1 : 1.35F);
    pel_style_set_number(control->style, PEL_STYLE_PROFILE,
                         is_switch(control) ? PEL_PROFILE_SNELL : PEL_PROFILE_EDGE);
    pel_style_set_number(control->style, PEL_STYLE_EDGE, 0.3F);
    pel_style_set_number(control->style, PEL_STYLE_DISPERSION, 0.04F);
    pel_style_set_number(control->style, PEL_STYLE_SPECULAR, 0.9F);
    pel_style_set_number(control->style, PEL_STYLE_LIFT, 0.02F);
    pel_node_set_style(control->lens, control->style);
    pel_node_set_sampling(control->lens, PEL_SAMPLING_FIXED, 1);
    pel_node_set_color(control->knob, (pel_color){1, 1, 1, 1});
    /* A rect's first shadow takes memory, so it is given now. */
    return pel_node_set_shadow(control->knob, 1, (pel_point){0, 0}, (pel_color){0, 0, 0, 1});
}

/* `clear` runs from 0 for the white knob to 1 for the lens. */
static pel_rect show_knob(const pel_control *control, const struct geometry *geometry, float middle,
                          float clear) {
    pel_point factors = pel_stretch_factors(control_pose(control, &control->stretch).value);
    float growth = 1 + LENS_GROWTH * clear;
    pel_point size = {geometry->knob.x * growth * factors.x, geometry->knob.y * growth * factors.y};
    pel_rect rect = on_track(geometry, middle, size);
    float white = 1 - smooth_step(0.1F, 0.8F, clear);
    place_capsule(control->knob, rect);
    cast_knob_shadow(control->knob, geometry->knob.y);
    pel_node_set_opacity(control->knob, white);
    place_capsule(control->lens, rect);
    cast_knob_shadow(control->lens, geometry->knob.y);
    pel_node_set_materialize(control->lens, 1 - white);
    pel_node_set_visible(control->lens, white < 1);
    pel_style_set_number(control->style, PEL_STYLE_BAND, 0.42F * geometry->knob.y);
    pel_style_set_number(control->style, PEL_STYLE_DEPTH, 0.3F * geometry->knob.y);
    return rect;
}

static pel_color mix_colors(pel_color from, pel_color to, float share) {
    float alpha = interpolate(from.a, to.a, share);
    float weight = alpha > 0 ? share * to.a / alpha : 0;
    return (pel_color){interpolate(from.r, to.r, weight), interpolate(from.g, to.g, weight),
                       interpolate(from.b, to.b, weight), alpha};
}

static pel_rect show_switch(const pel_control *control) {
    struct geometry geometry = geometry_of(control);
    struct pose pose = control_pose(control, &control->position);
    double crossing = fmin(fabs(pose.speed) * control->options.slide_ms / CLEARING_SPEED, 1);
    double swell = control_pose(control, &control->swell).value;
    float on = (float)clamp_double(pose.value, 0, 1);
    place_capsule(control->track, control->bounds);
    pel_node_set_color(control->track, mix_colors(pel_control_grey(control), control->accent, on));
    show_knob(control, &geometry, knob_middle(&geometry, pose.value),
              (float)fmax(swell, crossing * crossing));
    return control->bounds;
}

static pel_rect show_slider(const pel_control *control) {
    struct geometry geometry = geometry_of(control);
    double position = control_pose(control, &control->position).value;
    float swell = (float)fmax(control_pose(control, &control->swell).value, 0);
    float across = SLIDER_TRACK * geometry.thickness;
    float middle = knob_middle(&geometry, position);
    /* The fill ends at the knob's middle, except that it runs out to be empty at 0 and whole at 1.
     */
    float ends = smooth_step(0, 0.1F, (float)position) + smooth_step(0.9F, 1, (float)position) - 1;
    float filled = clamp_float(middle + ends * geometry.start, 0, geometry.length);
    place_capsule(control->track,
                  on_track(&geometry, geometry.length / 2, (pel_point){geometry.length, across}));
    pel_node_set_color(control->track, pel_control_grey(control));
    place_capsule(control->fill, on_track(&geometry, filled / 2, (pel_point){filled, across}));
    pel_node_set_color(control->fill, control->accent);
    return show_knob(control, &geometry, middle, swell);
}

/* Touches */

/* In ways across per millisecond. A knob that has run into an end does not move with the finger. */
static double finger_speed(const pel_control *control, const struct geometry *geometry,
                           int64_t time_ns) {
    bool moves = control->held && control->position.target > 0 && control->position.target < 1;
    return moves ? forward(geometry, pel_finger_speed(&control->finger, time_ns)) / geometry->travel
                 : 0;
}

static double knob_speed(const void *widget, int64_t time_ns) {
    const pel_control *control = widget;
    if (pel_node_theme(control->root, PEL_THEME_REDUCE_MOTION)) {
        return 0;
    }
    struct geometry geometry = geometry_of(control);
    double speed = pel_motion_at(&control->position, time_ns).speed +
                   finger_speed(control, &geometry, time_ns);
    return speed * geometry.travel / fmaxf(geometry.knob.x * (1 + LENS_GROWTH), LEAST_FIGURE);
}

/* Only the target moves, so the knob tracks 1:1 while what is left of its slide dies away. */
static void follow_finger(pel_control *control, const struct geometry *geometry) {
    double position =
        control->grip + forward(geometry, finger_travel(&control->finger)) / geometry->travel;
    double margin = fmin(geometry->thickness / geometry->travel, 0.5);
    control->position.target = clamp_double(position, -margin, 1 + margin);
}

static void grip_switch(pel_control *control) {
    control->grip = control->value;
}

static bool drag_switch(pel_control *control) {
    struct geometry geometry = geometry_of(control);
    follow_finger(control, &geometry);
    /* Half of a small switch's way may be less than the slop. */
    control->dragged |= finger_past(&control->finger, control->options.slop) ||
                        (control->position.target > 0.5) != (control->grip > 0.5);
    return true;
}

static void lift_switch(pel_control *control, int64_t time_ns) {
    struct geometry geometry = geometry_of(control);
    double reach = control->position.target + finger_speed(control, &geometry, time_ns) * FLING_MS;
    pel_control_change(control, control->dragged ? reach : 1 - control->value);
}

/* A finger on the knob takes it where it is. One elsewhere calls it over. */
static void grip_slider(pel_control *control) {
    struct geometry geometry = geometry_of(control);
    pel_point point = control->finger.point;
    float way = (geometry.upright ? geometry.length - point.y : point.x) - geometry.start;
    bool on_knob = fabsf(way - control->value * geometry.travel) <= geometry.knob.x / 2;
    control->grip = on_knob ? control->value : clamp_double(way / geometry.travel, 0, 1);
    pel_control_change(control, control->grip);
    pel_control_slide(control, control->grip);
}

static bool drag_slider(pel_control *control) {
    struct geometry geometry = geometry_of(control);
    follow_finger(control, &geometry);
    pel_control_change(control, control->position.target);
    return true;
}

/* Keys */

/* 1 or -1 for an arrow along the track, and 0 for any other key. */
static int direction_of(const pel_control *control, pel_key key) {
    return geometry_of(control).upright ? (key == PEL_KEY_UP) - (key == PEL_KEY_DOWN)
                                        : (key == PEL_KEY_RIGHT) - (key == PEL_KEY_LEFT);
}

static bool key_switch(pel_control *control, pel_key key) {
    int direction = direction_of(control, key);
    if (direction == 0 && key != PEL_KEY_ACTIVATE) {
        return false;
    }
    pel_control_change(control, direction != 0 ? (float)direction : 1 - control->value);
    return true;
}

static bool key_slider(pel_control *control, pel_key key) {
    int direction = direction_of(control, key);
    if (key == PEL_KEY_HOME || key == PEL_KEY_END) {
        pel_control_change(control, key == PEL_KEY_END);
        return true;
    }
    if (direction == 0) {
        return false;
    }
    double steps = control->options.steps;
    double stride = steps > 0 ? ceil_int(steps / KEY_STEPS) / steps : 1.0 / KEY_STEPS;
    pel_control_change(control, control->value + direction * stride);
    return true;
}

const struct behaviour pel_switch_behaviour = {
    .build = build,
    .show = show_switch,
    .down = grip_switch,
    .move = drag_switch,
    .up = lift_switch,
    .key = key_switch,
    .speed = knob_speed,
};

const struct behaviour pel_slider_behaviour = {
    .build = build,
    .show = show_slider,
    .down = grip_slider,
    .move = drag_slider,
    .key = key_slider,
    .speed = knob_speed,
};
