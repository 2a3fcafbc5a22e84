/* Devices, selections, and who lies under a point. */
#include "shell.h"

#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_primary_selection.h>

static void on_device(void *owner, void *event) {
    struct shell *shell = owner;
    struct wlr_input_device *device = event;
    if (device->type == WLR_INPUT_DEVICE_KEYBOARD) {
        keyboard_adopt(shell, device, false);
    } else if (device->type == WLR_INPUT_DEVICE_POINTER || device->type == WLR_INPUT_DEVICE_TOUCH) {
        wlr_cursor_attach_input_device(shell->input.cursor, device);
    }
}

static void on_selection(void *seat, void *data) {
    const struct wlr_seat_request_set_selection_event *event = data;
    wlr_seat_set_selection(seat, event->source, event->serial);
}

static void on_primary_selection(void *seat, void *data) {
    const struct wlr_seat_request_set_primary_selection_event *event = data;
    wlr_seat_set_primary_selection(seat, event->source, event->serial);
}

static void on_drag(void *seat, void *data) {
    const struct wlr_seat_request_start_drag_event *event = data;
    struct wlr_touch_point *point = NULL;
    if (wlr_seat_validate_pointer_grab_serial(seat, event->origin, event->serial)) {
        wlr_seat_start_pointer_drag(seat, event->drag, event->serial);
    } else if (wlr_seat_validate_touch_grab_serial(seat, event->origin, event->serial, &point)) {
        wlr_seat_start_touch_drag(seat, event->drag, event->serial, point);
    } else {
        wlr_data_source_destroy(event->drag->source);
    }
}

bool input_init(struct shell *shell) {
    struct wlr_seat *seat = shell->seat = wlr_seat_create(shell->display, "seat0");
    shell->input.cursor = wlr_cursor_create();
    if (!seat || !shell->input.cursor) {
        return false;
    }
    /* All three at all times: a client that binds a device late misses its first events. */
    wlr_seat_set_capabilities(seat, WL_SEAT_CAPABILITY_KEYBOARD | WL_SEAT_CAPABILITY_POINTER |
                                        WL_SEAT_CAPABILITY_TOUCH);
    wlr_cursor_attach_output_layout(shell->input.cursor, shell->layout);
    compat_follow_cursor(shell);
    pointer_init(shell);
    hooks_add(&shell->hooks, &shell->backend->events.new_input, on_device, shell);
    hooks_add(&shell->hooks, &seat->events.request_set_selection, on_selection, seat);
    hooks_add(&shell->hooks, &seat->events.request_set_primary_selection, on_primary_selection,
              seat);
    hooks_add(&shell->hooks, &seat->events.request_start_drag, on_drag, seat);
    return true;
}

void input_note(struct shell *shell, int64_t time) {
    telemetry_input(&shell->telemetry, time);
    compat_note_activity(shell);
    shell_wake(shell);
}

void input_forget(struct shell *shell, const struct wlr_surface *surface) {
    struct input *input = &shell->input;
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        if (input->contacts[i].target.surface == surface) {
            input->contacts[i].target.surface = NULL;
        }
    }
    input->hover.surface = input->hover.surface == surface ? NULL : input->hover.surface;
    input->cursor_surface = input->cursor_surface == surface ? NULL : input->cursor_surface;
}

void input_end_grabs(struct shell *shell) {
    wlr_seat_pointer_end_grab(shell->seat);
    wlr_seat_keyboard_end_grab(shell->seat);
    wlr_seat_touch_end_grab(shell->seat);
}

static struct target window_target(const struct shell *shell, pel_point point) {
    const struct window *window = deck_focus(shell);
    if (window) {
        return mirror_target(window->xdg->surface, window_placement(window), point);
    }
    struct target target = {0};
    if (deck_state(shell).count == 0) {
        target = layers_target(shell, ZWLR_LAYER_SHELL_V1_LAYER_BOTTOM, point);
        target = target.surface ? target
                                : layers_target(shell, ZWLR_LAYER_SHELL_V1_LAYER_BACKGROUND, point);
    }
    return target;
}

enum holder input_holder_at(const struct shell *shell, pel_point point, struct target *target) {
    *target = (struct target){0};
    if (shell->locked) {
        if (shell->lock_surface) {
            *target = mirror_target(shell->lock_surface, (struct placement){.scale = 1}, point);
        }
        return HOLDER_CLIENT;
    }
    *target = layers_target(shell, ZWLR_LAYER_SHELL_V1_LAYER_OVERLAY, point);
    if (target->surface) {
        return HOLDER_CLIENT;
    }
    if (shell->chrome.shade.open || status_bar_at(shell, point)) {
        return HOLDER_SHADE;
    }
    if (!fullscreen_in_use(shell)) {
        *target = layers_target(shell, ZWLR_LAYER_SHELL_V1_LAYER_TOP, point);
    }
    if (!target->surface && dock_launcher_at(shell, point) >= 0) {
        return HOLDER_DOCK;
    }
    *target = target->surface ? *target : window_target(shell, point);
    return target->surface || deck_focus(shell) ? HOLDER_CLIENT : HOLDER_DECK;
}
