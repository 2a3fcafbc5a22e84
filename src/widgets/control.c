/* What every kind of control does alike: its life, its value, its one finger and its springs. */
#include "widgets/control.h"

#include "base/argument.h"
#include "base/color.h"
#include "base/number.h"
#include "base/sized.h"
#include "widgets/figures.h"
#include "widgets/stretch.h"

#define RING_WIDTH 2.5F
#define RING_GAP 2.0F

/* A finger's speed is measured as the deck and the tab bar do by default. */
#define SPEED_WINDOW_MS 120
#define PAUSE_MS 80

/* A swell that sets off at this many times 1 / swell_ms turns back at about 1. */
#define PULSE_SPEED 16.0

static const pel_color usual_accent = {0, 0.42F, 0.92F, 1};

static const struct behaviour *const behaviours[] = {
    [PEL_CONTROL_BUTTON] = &pel_button_behaviour,
    [PEL_CONTROL_SWITCH] = &pel_switch_behaviour,
    [PEL_CONTROL_SLIDER] = &pel_slider_behaviour,
    [PEL_CONTROL_MENU] = &pel_menu_behaviour,
};

static const struct figure figures[] = {
    {offsetof(pel_control_options, slop), 12, 0, GREATEST_FIGURE},
    {offsetof(pel_control_options, slide_ms), 440, 1, LONGEST_MS},
    {offsetof(pel_control_options, swell_ms), 300, 1, LONGEST_MS},
    {offsetof(pel_control_options, damping), 0.75F, 0.05F, 1},
};

/* Values and springs */

static float nearest_value(const pel_control_options *options, double value) {
    if (options->kind == PEL_CONTROL_MENU) {
        return (float)round_int(clamp_double(value, 0, options->count - 1));
    }
    double steps = options->kind == PEL_CONTROL_SLIDER ? options->steps : 1;
    double share = clamp_double(value, 0, 1);
    return (float)(steps > 0 ? (double)floor_long(share * steps + 0.5) / steps : share);
}

/* A float, since binutils 2.40 cannot assemble a conditional widening for a CPU with Helium. */
static float resting_position(const pel_control *control) {
    return control->options.kind == PEL_CONTROL_MENU ? (float)control->open : control->value;
}

void pel_control_change(pel_control *control, double value) {
    float nearest = nearest_value(&control->options, value);
    if (nearest != control->value) {
        control->value = nearest;
        control->changes = 1;
    }
}

void pel_control_slide(pel_control *control, double target) {
    const pel_control_options *options = &control->options;
    struct tuning tuning = {options->slide_ms, options->damping, POSITION_TOLERANCE};
    struct pose from = control_pose(control, &control->position);
    pel_motion_launch(&control->position, control->now_ns, from, target, tuning);
    control->due = true;
}

static void aim_swell(pel_control *control, bool swollen, double added_speed) {
    struct tuning tuning = {control->options.swell_ms, control->options.damping, SWELL_TOLERANCE};
    struct pose from = control_pose(control, &control->swell);
    from.speed += added_speed;
    pel_motion_launch(&control->swell, control->now_ns, from, swollen, tuning);
    control->due = true;
}

/* It tops the speed up rather than adding to it, so that a key that repeats does not pile up. */
void pel_control_pulse(pel_control *control) {
    struct pose pose = control_pose(control, &control->swell);
    double wanted = PULSE_SPEED * (1 - pose.value) / control->options.swell_ms;
    aim_swell(control, false, fmax(wanted - pose.speed, 0));
    control->finger.point = rect_middle(control->bounds);
}

static void advance(pel_control *control, int64_t time_ns) {
    if (control->behaviour->speed) {
        pel_stretch_follow(&control->stretch, control->now_ns, time_ns, control->behaviour->speed,
                           control);
    }
    control->now_ns = time_ns > control->now_ns ? time_ns : control->now_ns;
}

/* Lets go of any finger, and sends everything to where it rests. */
static void settle(pel_control *control) {
    control->held = control->dragged = false;
    pel_control_slide(control, resting_position(control));
    aim_swell(control, false, 0);
}

static void abandon_touch(pel_control *control) {
    if (control->held) {
        pel_control_change(control, control->value_before);
        control->item = NO_ITEM;
        settle(control);
    }
}

/* Nodes */

pel_color pel_control_grey(const pel_control *control) {
    bool dark = pel_node_theme(control->root, PEL_THEME_DARK);
    bool strong = pel_node_theme(control->root, PEL_THEME_INCREASE_CONTRAST);
    float level = dark ? 0.62F : 0.42F;
    return (pel_color){level, level, level + 0.04F, strong ? 0.7F : 0.3F};
}

static unsigned theme_in_force(const pel_control *control) {
    return (unsigned)pel_node_theme(control->root, PEL_THEME_DARK) |
           (unsigned)pel_node_theme(control->root, PEL_THEME_INCREASE_CONTRAST) << 1;
}

static void show(pel_control *control) {
    pel_rect outline = control->behaviour->show(control);
    place_capsule(control->ring, rect_grown(outline, RING_GAP + RING_WIDTH));
    pel_node_set_border(control->ring, RING_WIDTH, control->accent);
    /* An open menu shows the focus by its highlight. */
    pel_node_set_visible(control->ring, control->focused && !control->open);
    pel_node_set_visible(control->root, control_thickness(control) > 0);
    control->shown_theme = theme_in_force(control);
}

static pel_status build(pel_control *control, pel_scene *scene) {
    pel_node *parent = control->options.parent ? control->options.parent : pel_scene_root(scene);
    pel_status status = pel_node_create(parent, PEL_NODE_GROUP, &control->root);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_style_create(scene, PEL_PRESET_NONE, &control->style);
    if (status != PEL_OK) {
        return status;
    }
    status = control->behaviour->build(control);
    control->ring = add_part(control->root, PEL_NODE_RECT, &status);
    if (status != PEL_OK) {
        return status;
    }
    pel_node_set_hittable(control->ring, false);
    /* A rect's first border takes memory, so it is given now. */
    return pel_node_set_border(control->ring, RING_WIDTH, control->accent);
}

static pel_status read_options(pel_control_options *options, const pel_control_options *given) {
    pel_status status = pel_sized_read(options, sizeof *options, given, "options");
    if (status != PEL_OK) {
        return status;
    }
    if ((size_t)options->kind >= COUNT_OF(behaviours) || !behaviours[options->kind]) {
        return refuse_unknown("options.kind");
    }
    bool menu = options->kind == PEL_CONTROL_MENU;
    if (menu && options->count > PEL_MAX_MENU_ITEMS) {
        return PEL_ERROR_LIMIT;
    }
    if ((menu && options->count == 0) || !isfinite(options->value)) {
        return PEL_ERROR_NUMBER;
    }
    return pel_figures_settle(options, figures, COUNT_OF(figures));
}

pel_status pel_control_create(pel_scene *scene, const pel_control_options *options,
                              pel_control **out) {
    pel_control_options given;
    struct heap heap;
    pel_status status =
        scene && out ? read_options(&given, options) : REFUSE_EITHER_NULL(scene, out);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_heap_init(&heap, given.allocator);
    if (status != PEL_OK) {
        return status;
    }
    pel_control *control = pel_heap_allocate(&heap, sizeof *control);
    if (!control) {
        return PEL_ERROR_MEMORY;
    }
    *control = (pel_control){
        .heap = heap,
        .options = given,
        .behaviour = behaviours[given.kind],
        .accent = usual_accent,
        .value = nearest_value(&given, given.value),
        .item = NO_ITEM,
        .now_ns = INT64_MIN,
    };
    motion_jump(&control->position, resting_position(control));
    status = build(control, scene);
    if (status != PEL_OK) {
        pel_control_destroy(control);
        return status;
    }
    show(control);
    *out = control;
    return PEL_OK;
}

pel_status pel_control_destroy(pel_control *control) {
    pel_status status = control ? pel_node_destroy(control->root) : PEL_OK;
    if (control && status == PEL_OK) {
        pel_style_destroy(control->style);
        pel_heap_release(&control->heap, control, sizeof *control);
    }
    return status;
}

pel_status pel_control_set_rect(pel_control *control, pel_rect rect) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    if (rect.width > GREATEST_FIGURE || rect.height > GREATEST_FIGURE) {
        return PEL_ERROR_NUMBER;
    }
    pel_rect before = pel_node_rect(control->root);
    pel_status status = pel_node_set_rect(control->root, rect);
    if (status == PEL_OK && (rect.width != before.width || rect.height != before.height)) {
        control->bounds = (pel_rect){0, 0, fmaxf(rect.width, 0), fmaxf(rect.height, 0)};
        abandon_touch(control);
        show(control);
    }
    return status;
}

pel_node *pel_control_node(const pel_control *control, pel_control_part part) {
    if (!control) {
        return NULL;
    }
    pel_node *const parts[] = {control->root, control->button, control->face,
                               control->knob, control->lens,   control->menu};
    return (size_t)part < COUNT_OF(parts) ? parts[part] : NULL;
}

pel_status pel_control_update(pel_control *control, int64_t time_ns) {
    /* An edit that changes nothing tells whether a frame is open. */
    pel_status status = control ? pel_node_set_rect(control->root, pel_node_rect(control->root))
                                : REFUSE_NULL(control);
    if (status != PEL_OK) {
        return status;
    }
    advance(control, time_ns);
    struct motion *const motions[] = {&control->position, &control->swell, &control->stretch};
    /* A lens that is steadily stretched must still be seen to stop. */
    control->due = control->stretch.target != 0;
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        control->due |= !finish_if_arrived(control->root, motions[i], control->now_ns);
    }
    show(control);
    return PEL_OK;
}

int64_t pel_control_next_due(const pel_control *control) {
    bool due = control && (control->due || control->shown_theme != theme_in_force(control));
    return due ? PEL_DUE_NOW : PEL_DUE_NEVER;
}

/* State */

pel_status pel_control_set_accent(pel_control *control, pel_color accent) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    if (!color_accept(&accent)) {
        return PEL_ERROR_NUMBER;
    }
    control->due |= !same_bytes(&accent, &control->accent, sizeof accent);
    control->accent = accent;
    return PEL_OK;
}

pel_status pel_control_set_focused(pel_control *control, bool focused) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    control->due |= focused != control->focused;
    control->focused = focused;
    return PEL_OK;
}

pel_status pel_control_set_value(pel_control *control, int64_t time_ns, float value) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    if (!isfinite(value)) {
        return PEL_ERROR_NUMBER;
    }
    advance(control, time_ns);
    float nearest = nearest_value(&control->options, value);
    if (nearest != control->value) {
        control->value = nearest;
        settle(control);
    }
    return PEL_OK;
}

pel_status pel_control_set_menu_rect(pel_control *menu, pel_rect rect) {
    if (!menu || !menu->menu) {
        return menu ? refuse("menu", "is another kind of control") : REFUSE_NULL(menu);
    }
    pel_point corner = {rect.x, rect.y};
    if (pel_finger_accept(&corner) != PEL_OK || !isfinite(rect.width) || !isfinite(rect.height) ||
        rect.width > GREATEST_FIGURE || rect.height > GREATEST_FIGURE) {
        return PEL_ERROR_NUMBER;
    }
    rect = (pel_rect){corner.x, corner.y, fmaxf(rect.width, 0), fmaxf(rect.height, 0)};
    menu->due |= !same_bytes(&rect, &menu->menu_rect, sizeof rect);
    menu->menu_rect = rect;
    return menu->open && !menu_has_area(menu) ? pel_control_set_open(menu, menu->now_ns, false)
                                              : PEL_OK;
}

pel_status pel_control_set_open(pel_control *menu, int64_t time_ns, bool open) {
    if (!menu || !menu->menu) {
        return menu ? refuse("menu", "is another kind of control") : REFUSE_NULL(menu);
    }
    advance(menu, time_ns);
    menu->open = open && menu_has_area(menu);
    menu->item = NO_ITEM;
    settle(menu);
    return PEL_OK;
}

pel_node *pel_control_item(const pel_control *menu, uint32_t index) {
    return menu && index < PEL_MAX_MENU_ITEMS ? menu->items[index] : NULL;
}

bool pel_control_take_change(pel_control *control) {
    if (!control || control->changes == 0) {
        return false;
    }
    control->changes--;
    return true;
}

pel_status pel_control_describe(const pel_control *control, pel_control_state *out) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    pel_control_state ours;
    memset(&ours, 0, sizeof ours);
    ours.held = control->held;
    ours.open = control->open;
    ours.value = control->value;
    ours.position = (float)control_pose(control, &control->position).value;
    ours.swell = (float)control_pose(control, &control->swell).value;
    return pel_sized_write(out, &ours, sizeof ours);
}

/* Input */

static bool follows(const pel_control *control, int32_t touch) {
    return control->held && control->finger.touch == touch;
}

static struct sample sample_at(const pel_control *control, int64_t time_ns, pel_point point) {
    pel_rect rect = pel_node_rect(control->root);
    point.x = clamp_float(point.x - rect.x, -2 * GREATEST_FIGURE, 2 * GREATEST_FIGURE);
    point.y = clamp_float(point.y - rect.y, -2 * GREATEST_FIGURE, 2 * GREATEST_FIGURE);
    return (struct sample){time_ns, point};
}

pel_status pel_control_touch_down(pel_control *control, int64_t time_ns, int32_t touch,
                                  pel_point point, bool *taken) {
    pel_status status = control ? pel_finger_accept(&point) : REFUSE_NULL(control);
    if (status != PEL_OK) {
        return status;
    }
    struct sample sample = sample_at(control, time_ns, point);
    bool ours = control->open || rect_contains(control->bounds, sample.point);
    bool second = control->held && !follows(control, touch);
    /* The same touch again means that its release was lost. */
    if (ours || follows(control, touch)) {
        pel_control_cancel(control, time_ns);
    }
    if (ours && !second) {
        control->held = true;
        control->value_before = control->value;
        pel_finger_begin(&control->finger, touch, sample, SPEED_WINDOW_MS, PAUSE_MS);
        aim_swell(control, !control->open, 0);
        if (control->behaviour->down) {
            control->behaviour->down(control);
        }
    }
    if (taken) {
        *taken = ours;
    }
    return PEL_OK;
}

pel_status pel_control_touch_move(pel_control *control, int64_t time_ns, int32_t touch,
                                  pel_point point, bool *taken) {
    pel_status status = control ? pel_finger_accept(&point) : REFUSE_NULL(control);
    if (status == PEL_OK && taken) {
        *taken = follows(control, touch);
    }
    if (status != PEL_OK || !follows(control, touch)) {
        return status;
    }
    advance(control, time_ns);
    pel_finger_move(&control->finger, sample_at(control, time_ns, point));
    control->due = true;
    if (!control->behaviour->move(control)) {
        abandon_touch(control);
    }
    return PEL_OK;
}

pel_status pel_control_touch_up(pel_control *control, int64_t time_ns, int32_t touch) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    if (follows(control, touch)) {
        advance(control, time_ns);
        if (control->behaviour->up) {
            control->behaviour->up(control, time_ns);
        }
        settle(control);
    }
    return PEL_OK;
}

pel_status pel_control_cancel(pel_control *control, int64_t time_ns) {
    if (!control) {
        return REFUSE_NULL(control);
    }
    advance(control, time_ns);
    abandon_touch(control);
    return PEL_OK;
}

pel_status pel_control_press_key(pel_control *control, int64_t time_ns, pel_key key, bool *taken) {
    if (!control || key < PEL_KEY_ACTIVATE || key > PEL_KEY_ESCAPE) {
        return control ? REFUSE_UNKNOWN(key) : REFUSE_NULL(control);
    }
    pel_control_cancel(control, time_ns);
    bool ours = control->behaviour->key(control, key);
    if (ours) {
        settle(control);
    }
    if (taken) {
        *taken = ours;
    }
    return PEL_OK;
}
