/* The menu: a pane that starts as a copy of its button, merged with it, and flows out into a list.
 * If the list is to cover the button, the button's own pane grows instead. The control's position
 * says how far it has grown. */
#include "base/number.h"
#include "widgets/control.h"
#include "widgets/figures.h"

/* Shares of the button's thickness. */
#define RADIUS 0.52F
#define PADDING 0.14F
#define WIDEST_NECK 0.5F
#define LEAST_NECK 0.02F

/* As the menu closes, its spring overshoots by about 0.03. That swells the button this many times
 * as much, as if it had swallowed the menu. */
#define GULP 14

/* From the menu's corner. */
static pel_rect item_rect(const pel_control *control, int32_t item) {
    pel_rect whole = {0, 0, control->menu_rect.width, control->menu_rect.height};
    pel_rect rect = rect_grown(whole, -PADDING * control_thickness(control));
    rect.height /= (float)control->options.count;
    rect.y += (float)item * rect.height;
    return rect;
}

static pel_status build(pel_control *control) {
    pel_status status = PEL_OK;
    pel_node *panes = add_part(control->root, PEL_NODE_GROUP, &status);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_button_build(control, panes);
    control->menu = add_part(panes, PEL_NODE_GLASS, &status);
    control->rows = add_part(control->root, PEL_NODE_GROUP, &status);
    control->highlight = add_part(control->rows, PEL_NODE_RECT, &status);
    for (uint32_t i = 0; i < control->options.count; i++) {
        control->items[i] = add_part(control->rows, PEL_NODE_GROUP, &status);
    }
    return status;
}

static bool covers_button(const pel_control *control) {
    return rect_contains(control->menu_rect, rect_middle(control->bounds));
}

/* The pane sets off before it has gained its size, and stays round until it is nearly there. */
static pel_rect show_pane(const pel_control *control, pel_rect button, float growth) {
    const pel_rect open = control->menu_rect;
    float thickness = control_thickness(control);
    float within = fminf(growth, 1);
    float way = within * (1.5F - within / 2) + growth - within;
    pel_point size = {interpolate(button.width, open.width, growth),
                      interpolate(button.height, open.height, growth)};
    pel_rect rect = {interpolate(rect_middle(button).x, rect_middle(open).x, way) - size.x / 2,
                     interpolate(rect_middle(button).y, rect_middle(open).y, way) - size.y / 2,
                     size.x, size.y};
    float roundest = fmaxf(fminf(size.x, size.y) / 2, 0);
    pel_node *pane = covers_button(control) ? control->button : control->menu;
    pel_node_set_rect(pane, rect);
    pel_node_set_radius(pane,
                        interpolate(roundest, RADIUS * thickness, smooth_step(0.4F, 1, growth)));
    pel_node_set_visible(control->menu, pane == control->menu && growth > 0);
    /* At rest there is no neck, so a menu beside its button stands apart from it. */
    float neck = interpolate(LEAST_NECK, WIDEST_NECK, 4 * within * (1 - within));
    pel_node_set_merge(pel_node_parent(control->menu), neck * thickness);
    return rect;
}

/* The rows grow with the pane, and come into view once there is room for them. */
static void show_rows(const pel_control *control, pel_rect pane, float growth) {
    const pel_rect open = control->menu_rect;
    float scale = clamp_float(fminf(pane.width / fmaxf(open.width, LEAST_FIGURE),
                                    pane.height / fmaxf(open.height, LEAST_FIGURE)),
                              0, 1);
    pel_point middle = rect_middle(pane);
    pel_node_set_rect(control->rows, (pel_rect){middle.x - scale * open.width / 2,
                                                middle.y - scale * open.height / 2, 0, 0});
    pel_node_set_scale(control->rows, scale);
    pel_node_set_opacity(control->rows, smooth_step(0.5F, 0.95F, growth));
    pel_node_set_visible(control->rows, growth > 0.5F);
    for (uint32_t i = 0; i < control->options.count; i++) {
        pel_point centre = rect_middle(item_rect(control, (int32_t)i));
        pel_node_set_rect(control->items[i], (pel_rect){centre.x, centre.y, 0, 0});
    }
    pel_node_set_rect(control->highlight, item_rect(control, control->item));
    pel_node_set_radius(control->highlight, (RADIUS - PADDING) * control_thickness(control));
    pel_node_set_color(control->highlight, pel_control_grey(control));
    pel_node_set_visible(control->highlight, control->item != NO_ITEM);
}

static pel_rect show(const pel_control *control) {
    float position = (float)control_pose(control, &control->position).value;
    float growth = fmaxf(position, 0);
    float swell = (float)control_pose(control, &control->swell).value;
    pel_rect button = pel_button_show(control, swell + clamp_float(-GULP * position, 0, 1));
    show_rows(control, show_pane(control, button, growth), growth);
    pel_node_set_opacity(control->face,
                         covers_button(control) ? 1 - smooth_step(0, 0.35F, growth) : 1);
    return button;
}

/* Highlights the item under the finger, if the menu is open. */
static void point_at_item(pel_control *control) {
    pel_point point = {control->finger.point.x - control->menu_rect.x,
                       control->finger.point.y - control->menu_rect.y};
    control->item = NO_ITEM;
    for (int32_t i = 0; control->open && i < (int32_t)control->options.count; i++) {
        if (rect_contains(item_rect(control, i), point)) {
            control->item = i;
        }
    }
}

static bool drag(pel_control *control) {
    point_at_item(control);
    return control->open || pel_button_keeps_finger(control);
}

/* Opens the menu, or closes it and chooses any item that is highlighted. */
static void toggle(pel_control *control) {
    if (control->open && control->item != NO_ITEM) {
        control->value = (float)control->item;
        control->changes++;
    }
    control->open = !control->open && menu_has_area(control);
}

static void lift(pel_control *control, int64_t time_ns) {
    (void)time_ns;
    toggle(control);
}

static bool take_key(pel_control *control, pel_key key) {
    const int32_t count = (int32_t)control->options.count;
    if (!control->open && key != PEL_KEY_ACTIVATE) {
        return false;
    }
    switch (key) {
    case PEL_KEY_ACTIVATE:
        control->item = control->open ? control->item : (int32_t)control->value;
        toggle(control);
        break;
    case PEL_KEY_UP:
        control->item = (control->item > 0 ? control->item : count) - 1;
        break;
    case PEL_KEY_DOWN:
        control->item = (control->item + 1) % count;
        break;
    case PEL_KEY_HOME:
    case PEL_KEY_END:
        control->item = key == PEL_KEY_HOME ? 0 : count - 1;
        break;
    case PEL_KEY_ESCAPE:
        control->open = false;
        break;
    default:
        break;
    }
    return true;
}

const struct behaviour pel_menu_behaviour = {
    .build = build,
    .show = show,
    .down = point_at_item,
    .move = drag,
    .up = lift,
    .key = take_key,
};
