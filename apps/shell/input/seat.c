/* Devices, selections, and who lies under a point. */
#include "input.h"

#include "clients/layer.h"

#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_primary_selection.h>

static void on_device(void *owner, void *event) {
    struct input *input = owner;
    struct wlr_input_device *device = event;
    if (device->type == WLR_INPUT_DEVICE_KEYBOARD) {
        keyboard_adopt(input, device, NULL);
    } else if (device->type == WLR_INPUT_DEVICE_POINTER || device->type == WLR_INPUT_DEVICE_TOUCH) {
        wlr_cursor_attach_input_device(input->cursor, device);
    }
}

static void on_virtual_pointer(void *input, void *data) {
    const struct wlr_virtual_pointer_v1_new_pointer_event *event = data;
    on_device(input, compat_virtual_pointer(event->new_pointer));
}

static void on_virtual_keyboard(void *input, void *data) {
    struct wlr_virtual_keyboard_v1 *keyboard = data;
    keyboard_adopt(input, compat_virtual_keyboard(keyboard), keyboard->resource);
}

static pel_point on_panel(const struct input *input, pel_point share) {
    return (pel_point){share.x * input->core->panel.width, share.y * input->core->panel.height};
}

static void on_touch_down(void *input, void *data) {
    const struct touch_event event = compat_touch_down_event(data);
    contact_down(input, event.time, event.id, on_panel(input, event.share));
}

static void on_touch_motion(void *input, void *data) {
    const struct touch_event event = compat_touch_motion_event(data);
    contact_move(input, event.time, event.id, on_panel(input, event.share));
}

static void on_touch_up(void *input, void *data) {
    const struct touch_event event = compat_touch_up_event(data);
    contact_up(input, event.time, event.id);
}

static void on_touch_cancel(void *input, void *data) {
    (void)data;
    contacts_cancel(input);
}

static void on_motion(void *input, void *data) {
    const struct motion_event event = compat_motion_event(data);
    pointer_move_by(input, &event);
}

static void on_position(void *input, void *data) {
    const struct position_event event = compat_position_event(data);
    pointer_move_to(input, event.time, on_panel(input, event.share));
}

static void on_button(void *input, void *data) {
    const struct button_event event = compat_button_event(data);
    pointer_button(input, &event);
}

static void on_axis(void *input, void *data) {
    const struct wheel_event event = compat_wheel_event(data);
    pointer_wheel(input, &event);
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

static void on_surface_gone(void *owner, void *surface) {
    struct input *input = owner;
    struct pointer *pointer = &input->pointer;
    contacts_forget_surface(input, surface);
    pointer->hover.surface = pointer->hover.surface == surface ? NULL : pointer->hover.surface;
    pointer->cursor_surface = pointer->cursor_surface == surface ? NULL : pointer->cursor_surface;
}

static void on_locking(void *owner, void *event) {
    (void)event;
    struct input *input = owner;
    contacts_cancel(input);
    input_end_grabs(input);
    ui_close_sheets(input->ui);
    wlr_seat_pointer_notify_clear_focus(input->seat);
    keyboard_refocus(input);
}

static void on_output_interrupted(void *owner, void *event) {
    (void)event;
    struct input *input = owner;
    contacts_cancel(input);
    wlr_cursor_map_to_output(input->cursor, input->ui->output->wlr);
}

static void follow_devices(struct input *input) {
    struct wlr_cursor *cursor = input->cursor;
    struct hooks *hooks = &input->hooks;
    wlr_cursor_attach_output_layout(cursor, input->platform->layout);
    hooks_add(hooks, &cursor->events.touch_down, on_touch_down, input);
    hooks_add(hooks, &cursor->events.touch_motion, on_touch_motion, input);
    hooks_add(hooks, &cursor->events.touch_up, on_touch_up, input);
    hooks_add(hooks, &cursor->events.touch_cancel, on_touch_cancel, input);
    hooks_add(hooks, &cursor->events.motion, on_motion, input);
    hooks_add(hooks, &cursor->events.motion_absolute, on_position, input);
    hooks_add(hooks, &cursor->events.button, on_button, input);
    hooks_add(hooks, &cursor->events.axis, on_axis, input);
}

static void on_backend_destroy(void *owner, void *event) {
    (void)event;
    hooks_clear(&((struct input *)owner)->backend_hooks);
}

bool input_init(struct input *input, struct ui *ui, struct platform *platform) {
    struct wl_display *display = ui->core->display;
    struct wlr_seat *seat = platform->seat;
    struct hooks *hooks = &input->hooks;
    *input = (struct input){.core = ui->core,
                            .platform = platform,
                            .clients = ui->clients,
                            .ui = ui,
                            .seat = seat,
                            .cursor = wlr_cursor_create()};
    struct wlr_virtual_keyboard_manager_v1 *keyboards =
        wlr_virtual_keyboard_manager_v1_create(display);
    struct wlr_virtual_pointer_manager_v1 *pointers =
        wlr_virtual_pointer_manager_v1_create(display);
    if (!input->cursor || !keyboards || !pointers) {
        return false;
    }
    /* All three at all times: a client that binds a device late misses its first events. */
    wlr_seat_set_capabilities(seat, WL_SEAT_CAPABILITY_KEYBOARD | WL_SEAT_CAPABILITY_POINTER |
                                        WL_SEAT_CAPABILITY_TOUCH);
    follow_devices(input);
    cursor_init(input);
    hooks_add(&input->backend_hooks, &platform->backend->events.new_input, on_device, input);
    hooks_add(&input->backend_hooks, &platform->backend->events.destroy, on_backend_destroy, input);
    hooks_add(hooks, &keyboards->events.new_virtual_keyboard, on_virtual_keyboard, input);
    hooks_add(hooks, &pointers->events.new_virtual_pointer, on_virtual_pointer, input);
    hooks_add(hooks, &seat->events.request_set_selection, on_selection, seat);
    hooks_add(hooks, &seat->events.request_set_primary_selection, on_primary_selection, seat);
    hooks_add(hooks, &seat->events.request_start_drag, on_drag, seat);
    hooks_add(hooks, &ui->clients->surface_gone, on_surface_gone, input);
    hooks_add(hooks, &ui->clients->locking, on_locking, input);
    hooks_add(hooks, &ui->output->interrupted, on_output_interrupted, input);
    return pointer_init(input) && keyboard_init(input) && typing_init(input);
}

void input_finish(struct input *input) {
    hooks_clear(&input->hooks);
    hooks_clear(&input->backend_hooks);
    g_clear_pointer(&input->resting_keyboard, compat_keyboard_destroy);
    g_clear_pointer(&input->keymap, xkb_keymap_unref);
    g_clear_pointer(&input->cursor, wlr_cursor_destroy);
}

void input_note(struct input *input, int64_t time) {
    telemetry_input(&input->ui->output->telemetry, time);
    platform_note_activity(input->platform);
    core_wake(input->core);
}

void input_end_grabs(struct input *input) {
    wlr_seat_pointer_end_grab(input->seat);
    wlr_seat_keyboard_end_grab(input->seat);
    wlr_seat_touch_end_grab(input->seat);
}

static struct target top_target(const struct clients *clients, pel_point point) {
    const struct target target = layers_target(clients, STRATUM_KEYBOARD, point);
    if (target.surface) {
        return target;
    }
    if (!clients->lock.locked) {
        return layers_target(clients, STRATUM_OVERLAY, point);
    }
    struct wlr_surface *lock = lock_surface(&clients->lock);
    return lock ? mirror_target(lock, (struct placement){.scale = 1}, point) : target;
}

static struct target window_target(const struct clients *clients, pel_point point) {
    const pel_deck_state state = deck_state(clients);
    if (state.count > 0) {
        return state.focus ? card_target(card_from_id(state.focus), point) : (struct target){0};
    }
    const struct target target = layers_target(clients, STRATUM_BOTTOM, point);
    return target.surface ? target : layers_target(clients, STRATUM_BACKGROUND, point);
}

struct hit input_hit(const struct input *input, pel_point point) {
    const struct clients *clients = input->clients;
    const struct hit on_ui = {.holder = HOLDER_UI, .part = ui_part_at(input->ui, point)};
    if (on_ui.part == PART_SHADE) {
        return on_ui;
    }
    struct target target = top_target(clients, point);
    if (target.surface || clients->lock.locked) {
        return (struct hit){.holder = HOLDER_CLIENT, .target = target, .on_top = true};
    }
    if (on_ui.part != PART_STATUS_BAR && !deck_shows_fullscreen(clients)) {
        target = layers_target(clients, STRATUM_TOP, point);
    }
    if (!target.surface && on_ui.part != PART_NONE) {
        return on_ui;
    }
    target = target.surface ? target : window_target(clients, point);
    return (struct hit){.holder = target.surface || deck_state(clients).focus ? HOLDER_CLIENT
                                                                              : HOLDER_DECK,
                        .target = target};
}
