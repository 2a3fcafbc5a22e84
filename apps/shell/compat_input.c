/* Input devices and their events. */
#include "shell.h"

#include <wlr/types/wlr_pointer.h>
#include <wlr/types/wlr_touch.h>
#include <wlr/version.h>

#if WLR_VERSION_MINOR == 15

typedef struct wlr_event_touch_down touch_down_event;
typedef struct wlr_event_touch_motion touch_motion_event;
typedef struct wlr_event_touch_up touch_up_event;
typedef struct wlr_event_pointer_motion motion_event;
typedef struct wlr_event_pointer_motion_absolute position_event;
typedef struct wlr_event_pointer_button button_event;
typedef struct wlr_event_pointer_axis axis_event;
typedef struct wlr_event_keyboard_key keyboard_event;

struct wlr_keyboard *compat_keyboard(struct wlr_input_device *device) {
    return device->keyboard;
}

struct wlr_input_device *compat_virtual_device(struct wlr_virtual_keyboard_v1 *keyboard) {
    return &keyboard->input_device;
}

void compat_use_keyboard(struct wlr_seat *seat, struct wlr_input_device *device) {
    wlr_seat_set_keyboard(seat, device);
}

void compat_send_wheel(struct wlr_seat *seat, const struct wheel_event *wheel) {
    wlr_seat_pointer_notify_axis(seat, time_to_ms(wheel->time), wheel->horizontal, wheel->distance,
                                 wheel->notches, wheel->source);
}

/* The only way to make the seat forget a touch is to lift it, which a client ignores by then. */
static void cancel_point(struct wlr_seat *seat, struct wlr_touch_point *point) {
    struct wl_list *touches = &point->client->touches;
    for (struct wl_list *link = touches->next; link != touches; link = link->next) {
        wl_touch_send_cancel(wl_resource_from_link(link));
    }
    struct wl_list aside;
    wl_list_init(&aside);
    wl_list_insert_list(&aside, touches);
    wl_list_init(touches);
    wlr_seat_touch_notify_up(seat, 0, point->touch_id);
    wl_list_insert_list(touches, &aside);
}

#else

typedef struct wlr_touch_down_event touch_down_event;
typedef struct wlr_touch_motion_event touch_motion_event;
typedef struct wlr_touch_up_event touch_up_event;
typedef struct wlr_pointer_motion_event motion_event;
typedef struct wlr_pointer_motion_absolute_event position_event;
typedef struct wlr_pointer_button_event button_event;
typedef struct wlr_pointer_axis_event axis_event;
typedef struct wlr_keyboard_key_event keyboard_event;

struct wlr_keyboard *compat_keyboard(struct wlr_input_device *device) {
    return wlr_keyboard_from_input_device(device);
}

struct wlr_input_device *compat_virtual_device(struct wlr_virtual_keyboard_v1 *keyboard) {
    return &keyboard->keyboard.base;
}

void compat_use_keyboard(struct wlr_seat *seat, struct wlr_input_device *device) {
    wlr_seat_set_keyboard(seat, compat_keyboard(device));
}

void compat_send_wheel(struct wlr_seat *seat, const struct wheel_event *wheel) {
    wlr_seat_pointer_notify_axis(seat, time_to_ms(wheel->time), wheel->horizontal, wheel->distance,
                                 wheel->notches, wheel->source,
                                 WL_POINTER_AXIS_RELATIVE_DIRECTION_IDENTICAL);
}

static void cancel_point(struct wlr_seat *seat, struct wlr_touch_point *point) {
    wlr_seat_touch_notify_cancel(seat, point->client);
}

#endif

void compat_cancel_touch(struct wlr_seat *seat, int32_t id) {
    struct wlr_touch_point *point = wlr_seat_touch_get_point(seat, id);
    if (point) {
        cancel_point(seat, point);
    }
}

struct key_event compat_key_event(const void *event) {
    const keyboard_event *key = event;
    return (struct key_event){key->time_msec, key->keycode,
                              key->state == WL_KEYBOARD_KEY_STATE_PRESSED};
}

static pel_point on_panel(const struct shell *shell, double x, double y) {
    return (pel_point){(float)x * shell->panel.width, (float)y * shell->panel.height};
}

static void on_touch_down(void *shell, void *data) {
    const touch_down_event *event = data;
    contact_down(shell, time_from_ms(event->time_msec), event->touch_id,
                 on_panel(shell, event->x, event->y));
}

static void on_touch_motion(void *shell, void *data) {
    const touch_motion_event *event = data;
    contact_move(shell, time_from_ms(event->time_msec), event->touch_id,
                 on_panel(shell, event->x, event->y));
}

static void on_touch_up(void *shell, void *data) {
    const touch_up_event *event = data;
    contact_up(shell, time_from_ms(event->time_msec), event->touch_id);
}

static void on_touch_cancel(void *shell, void *data) {
    (void)data;
    contacts_cancel(shell);
}

static void on_motion(void *owner, void *data) {
    struct shell *shell = owner;
    const motion_event *event = data;
    const pel_point from = shell->input.pointer;
    pointer_move(shell, time_from_ms(event->time_msec),
                 (pel_point){from.x + (float)event->delta_x, from.y + (float)event->delta_y});
}

static void on_position(void *shell, void *data) {
    const position_event *event = data;
    pointer_move(shell, time_from_ms(event->time_msec), on_panel(shell, event->x, event->y));
}

static void on_button(void *shell, void *data) {
    const button_event *event = data;
    pointer_button(shell, time_from_ms(event->time_msec), event->button, event->state != 0);
}

static void on_axis(void *shell, void *data) {
    const axis_event *event = data;
    pointer_wheel(shell,
                  &(struct wheel_event){time_from_ms(event->time_msec), event->orientation != 0,
                                        event->delta, event->delta_discrete, event->source});
}

void compat_follow_cursor(struct shell *shell) {
    struct wlr_cursor *cursor = shell->input.cursor;
    struct hooks *hooks = &shell->hooks;
    hooks_add(hooks, &cursor->events.touch_down, on_touch_down, shell);
    hooks_add(hooks, &cursor->events.touch_motion, on_touch_motion, shell);
    hooks_add(hooks, &cursor->events.touch_up, on_touch_up, shell);
    hooks_add(hooks, &cursor->events.touch_cancel, on_touch_cancel, shell);
    hooks_add(hooks, &cursor->events.motion, on_motion, shell);
    hooks_add(hooks, &cursor->events.motion_absolute, on_position, shell);
    hooks_add(hooks, &cursor->events.button, on_button, shell);
    hooks_add(hooks, &cursor->events.axis, on_axis, shell);
}
