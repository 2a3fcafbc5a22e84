/* The mouse: a pointer for clients, a finger for the shell, and its cursor. */
#include "shell.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <wlr/types/wlr_data_device.h>

enum {
    ARROW_SIDE = 28,
    WHEEL_NOTCH = 15 /* libinput's distance for one click */
};

static void on_set_cursor(void *owner, void *data) {
    struct shell *shell = owner;
    const struct wlr_seat_pointer_request_set_cursor_event *event = data;
    if (event->seat_client == shell->seat->pointer_state.focused_client) {
        shell->input.client_cursor = true;
        shell->input.cursor_surface = event->surface;
        shell->input.hotspot = (pel_point){(float)event->hotspot_x, (float)event->hotspot_y};
        shell_wake(shell);
    }
}

static void on_focus_change(void *owner, void *data) {
    (void)data;
    ((struct shell *)owner)->input.client_cursor = false;
}

void pointer_init(struct shell *shell) {
    struct input *input = &shell->input;
    input->carried = node_add(shell->levels[LEVEL_CURSOR], PEL_NODE_GROUP);
    input->arrow = glyph_add(shell, shell->levels[LEVEL_CURSOR],
                             "M0 0l15 14H8.8l3.2 7.2-3.4 1.5-3.2-7.3L0 20.5z");
    pel_node_set_color(input->arrow, (pel_color){0.05F, 0.05F, 0.07F, 1});
    pel_node_set_border(input->arrow, 1.4F, WHITE);
    hooks_add(&shell->hooks, &shell->seat->events.request_set_cursor, on_set_cursor, shell);
    hooks_add(&shell->hooks, &shell->seat->pointer_state.events.focus_change, on_focus_change,
              shell);
}

/* While a button is down the pointer stays with the surface that it was pressed on. */
void pointer_refocus(struct shell *shell) {
    struct input *input = &shell->input;
    struct wlr_seat *seat = shell->seat;
    if (seat->pointer_state.button_count > 0 && !wlr_seat_pointer_has_grab(seat) &&
        !shell->locked) {
        return;
    }
    input->hover = (struct target){0};
    if (input->pointer_shown && !contacts_tracking(shell)) {
        input_holder_at(shell, input->pointer, &input->hover);
    }
    if (input->hover.surface) {
        const pel_point local = placement_local(input->hover.placement, input->pointer);
        wlr_seat_pointer_notify_enter(seat, input->hover.surface, local.x, local.y);
    } else {
        wlr_seat_pointer_notify_clear_focus(seat);
    }
}

void pointer_move(struct shell *shell, int64_t time, pel_point point) {
    struct input *input = &shell->input;
    input->pointer = (pel_point){fminf(fmaxf(point.x, 0), shell->panel.width - 1),
                                 fminf(fmaxf(point.y, 0), shell->panel.height - 1)};
    input->pointer_shown = true;
    input_note(shell, time);
    contact_move(shell, time, MOUSE_CONTACT, input->pointer);
    pointer_refocus(shell);
    if (input->hover.surface) {
        const pel_point local = placement_local(input->hover.placement, input->pointer);
        wlr_seat_pointer_notify_motion(shell->seat, time_to_ms(time), local.x, local.y);
        wlr_seat_pointer_notify_frame(shell->seat);
    }
}

void pointer_button(struct shell *shell, int64_t time, uint32_t button, bool pressed) {
    input_note(shell, time);
    shell->input.pointer_shown = true;
    pointer_refocus(shell);
    if (button == BTN_LEFT && pressed) {
        contact_down(shell, time, MOUSE_CONTACT, shell->input.pointer);
    } else if (button == BTN_LEFT) {
        contact_up(shell, time, MOUSE_CONTACT);
    }
    wlr_seat_pointer_notify_button(shell->seat, time_to_ms(time), button, pressed);
    wlr_seat_pointer_notify_frame(shell->seat);
}

void pointer_wheel(struct shell *shell, const struct wheel_event *wheel) {
    struct input *input = &shell->input;
    struct target target;
    const enum holder holder = input_holder_at(shell, input->pointer, &target);
    input_note(shell, wheel->time);
    if (holder == HOLDER_CLIENT) {
        compat_send_wheel(shell->seat, wheel);
        wlr_seat_pointer_notify_frame(shell->seat);
        return;
    }
    /* A touchpad sends many small steps, which add up. */
    input->wheel_travel +=
        wheel->notches ? copysign(WHEEL_NOTCH, wheel->distance) : wheel->distance / 4;
    if (fabs(input->wheel_travel) < WHEEL_NOTCH) {
        return;
    }
    const bool forward = input->wheel_travel > 0;
    input->wheel_travel = 0;
    if (holder == HOLDER_SHADE) {
        shade_set_open(shell, forward);
    } else {
        (forward ? pel_deck_next : pel_deck_previous)(shell->deck, wheel->time);
    }
}

static pel_point drag_point(const struct shell *shell) {
    const struct wlr_drag *drag = shell->seat->drag;
    for (size_t i = 0; i < MOST_CONTACTS && drag->grab_type == WLR_DRAG_GRAB_KEYBOARD_TOUCH; i++) {
        const struct contact *contact = &shell->input.contacts[i];
        if (contact->holder == HOLDER_CLIENT && contact->id == drag->touch_id) {
            return contact->point;
        }
    }
    return shell->input.pointer;
}

void cursor_show(struct shell *shell) {
    const struct input *input = &shell->input;
    const struct wlr_drag *drag = shell->seat->drag;
    const pel_point at = input->pointer;
    struct row row = row_begin(input->carried);
    if (drag && drag->icon) {
        mirror_show(&row, drag->icon->surface, (struct placement){drag_point(shell), 1});
    }
    if (input->pointer_shown && input->client_cursor && input->cursor_surface) {
        mirror_show(&row, input->cursor_surface,
                    (struct placement){{at.x - input->hotspot.x, at.y - input->hotspot.y}, 1});
    }
    row_end(&row);
    pel_node_set_visible(input->arrow, input->pointer_shown && !input->client_cursor);
    pel_node_set_rect(input->arrow, (pel_rect){at.x, at.y, ARROW_SIDE, ARROW_SIDE});
}
