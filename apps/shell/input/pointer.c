/* The mouse: a pointer for clients, which they may lock or confine, and a finger for the shell. */
#include "input.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <wlr/types/wlr_relative_pointer_v1.h>
#include <wlr/util/region.h>

enum {
    TOUCHPAD_NOTCH = 60 /* the distance on a touchpad that counts as one click of a wheel */
};

static void on_constraint(void *core, void *constraint) {
    compat_constraint_start(constraint);
    core_wake(core);
}

bool pointer_init(struct input *input) {
    struct pointer *pointer = &input->pointer;
    pointer->relative = wlr_relative_pointer_manager_v1_create(input->core->display);
    pointer->constraints = wlr_pointer_constraints_v1_create(input->core->display);
    if (!pointer->relative || !pointer->constraints) {
        return false;
    }
    hooks_add(&input->hooks, &pointer->constraints->events.new_constraint, on_constraint,
              input->core);
    return true;
}

static void forget_constraint(void *owner, void *event) {
    (void)event;
    struct pointer *pointer = owner;
    hooks_clear(&pointer->constraint_hooks);
    pointer->constraint = NULL;
}

static void init_region(pixman_region32_t *region, struct wlr_pointer_constraint_v1 *constraint) {
    pixman_region32_init(region);
    pixman_region32_copy(region, &constraint->surface->input_region);
    if (pixman_region32_not_empty(&constraint->current.region)) {
        pixman_region32_intersect(region, region, &constraint->current.region);
    }
}

/* Only the window with the keys may hold the pointer, so Super+Tab always frees it. */
static struct wlr_pointer_constraint_v1 *wanted_constraint(const struct input *input) {
    const struct pointer *pointer = &input->pointer;
    struct wlr_surface *surface = pointer->hover.surface;
    if (!surface ||
        wlr_surface_get_root_surface(surface) != input->seat->keyboard_state.focused_surface) {
        return NULL;
    }
    struct wlr_pointer_constraint_v1 *constraint =
        wlr_pointer_constraints_v1_constraint_for_surface(pointer->constraints, surface,
                                                          input->seat);
    if (!constraint) {
        return NULL;
    }
    const pel_point local = placement_local(pointer->hover.placement, pointer->point);
    pixman_region32_t region;
    init_region(&region, constraint);
    const bool inside = pixman_region32_contains_point(&region, (int)local.x, (int)local.y, NULL);
    pixman_region32_fini(&region);
    return inside ? constraint : NULL;
}

static void update_constraint(struct input *input) {
    struct pointer *pointer = &input->pointer;
    struct wlr_pointer_constraint_v1 *old = pointer->constraint;
    struct wlr_pointer_constraint_v1 *wanted = wanted_constraint(input);
    if (wanted == old) {
        return;
    }
    forget_constraint(pointer, NULL);
    if (old) {
        wlr_pointer_constraint_v1_send_deactivated(old);
    }
    if (wanted) {
        pointer->constraint = wanted;
        hooks_add(&pointer->constraint_hooks, &wanted->events.destroy, forget_constraint, pointer);
        wlr_pointer_constraint_v1_send_activated(wanted);
    }
}

static pel_point constrain(const struct pointer *pointer, pel_point point) {
    if (!pointer->constraint) {
        return point;
    }
    if (pointer->constraint->type == WLR_POINTER_CONSTRAINT_V1_LOCKED) {
        return pointer->point;
    }
    const pel_point from = placement_local(pointer->hover.placement, pointer->point);
    const pel_point to = placement_local(pointer->hover.placement, point);
    double x = from.x;
    double y = from.y;
    pixman_region32_t region;
    init_region(&region, pointer->constraint);
    wlr_region_confine(&region, from.x, from.y, to.x, to.y, &x, &y);
    pixman_region32_fini(&region);
    return placement_on_panel(pointer->hover.placement, (pel_point){(float)x, (float)y});
}

/* While a button is down the pointer stays with the surface that it was pressed on. */
static void follow_pointer(struct input *input, int64_t time) {
    struct pointer *pointer = &input->pointer;
    struct wlr_seat *seat = input->seat;
    const bool held = seat->pointer_state.button_count > 0;
    if (held && !pointer->shown) {
        return; /* a finger is standing in for it */
    }
    if (!held || wlr_seat_pointer_has_grab(seat)) {
        const bool present = pointer->shown && !contacts_tracking(input);
        pointer->hover = present ? input_hit(input, pointer->point).target : (struct target){0};
        if (!pointer->hover.surface) {
            wlr_seat_pointer_notify_clear_focus(seat);
        }
    }
    if (pointer->hover.surface) {
        const pel_point local = placement_local(pointer->hover.placement, pointer->point);
        if (!held || wlr_seat_pointer_has_grab(seat)) {
            wlr_seat_pointer_notify_enter(seat, pointer->hover.surface, local.x, local.y);
        }
        if (local.x != seat->pointer_state.sx || local.y != seat->pointer_state.sy) {
            wlr_seat_pointer_notify_motion(seat, time_to_ms(time), local.x, local.y);
            wlr_seat_pointer_notify_frame(seat);
        }
    }
    update_constraint(input);
}

void pointer_refocus(struct input *input) {
    follow_pointer(input, time_now());
}

static void move(struct input *input, const struct motion_event *motion, pel_point point) {
    struct pointer *pointer = &input->pointer;
    const pel_rect panel = input->core->panel;
    point = constrain(pointer, point);
    pointer->point = (pel_point){fminf(fmaxf(point.x, 0), panel.width - 1),
                                 fminf(fmaxf(point.y, 0), panel.height - 1)};
    pointer->shown = true;
    input_note(input, motion->time);
    wlr_relative_pointer_manager_v1_send_relative_motion(
        pointer->relative, input->seat, (uint64_t)motion->time / 1000, motion->delta.x,
        motion->delta.y, motion->raw_delta.x, motion->raw_delta.y);
    contact_move(input, motion->time, MOUSE_CONTACT, pointer->point);
    follow_pointer(input, motion->time);
    if (pointer->constraint) {
        wlr_seat_pointer_notify_frame(input->seat);
    }
}

void pointer_move_by(struct input *input, const struct motion_event *motion) {
    const pel_point from = input->pointer.point;
    move(input, motion, (pel_point){from.x + motion->delta.x, from.y + motion->delta.y});
}

void pointer_move_to(struct input *input, int64_t time, pel_point point) {
    struct pointer *pointer = &input->pointer;
    const pel_point delta = {point.x - pointer->position.x, point.y - pointer->position.y};
    pointer->position = point;
    move(input, &(struct motion_event){time, delta, delta}, point);
}

void pointer_button(struct input *input, const struct button_event *button) {
    input_note(input, button->time);
    input->pointer.shown = true;
    follow_pointer(input, button->time);
    if (button->button == BTN_LEFT && button->pressed) {
        contact_down(input, button->time, MOUSE_CONTACT, input->pointer.point);
    } else if (button->button == BTN_LEFT) {
        contact_up(input, button->time, MOUSE_CONTACT);
    }
    wlr_seat_pointer_notify_button(input->seat, time_to_ms(button->time), button->button,
                                   button->pressed);
    wlr_seat_pointer_notify_frame(input->seat);
}

void pointer_wheel(struct input *input, const struct wheel_event *wheel) {
    struct pointer *pointer = &input->pointer;
    const struct hit hit = input_hit(input, pointer->point);
    input_note(input, wheel->time);
    if (hit.holder == HOLDER_CLIENT) {
        compat_send_wheel(input->seat, wheel);
        wlr_seat_pointer_notify_frame(input->seat);
        return;
    }
    /* A touchpad and a high-resolution wheel send many small steps, which add up. */
    const double step = wheel->notches != 0 ? wheel->notches : wheel->distance / TOUCHPAD_NOTCH;
    pointer->wheel_travel = (step * pointer->wheel_travel < 0 ? 0 : pointer->wheel_travel) + step;
    if (fabs(pointer->wheel_travel) < 0.99) {
        return;
    }
    const bool forward = pointer->wheel_travel > 0;
    pointer->wheel_travel = 0;
    if (hit.part == PART_SHADE || hit.part == PART_STATUS_BAR) {
        shade_set_open(input->ui, forward);
    } else if (hit.part == PART_LAUNCHER) {
        launcher_scroll(input->ui, forward ? 1 : -1);
    } else if (!input->clients->config->kiosk) {
        (forward ? pel_deck_next : pel_deck_previous)(input->clients->deck, wheel->time);
    }
}
