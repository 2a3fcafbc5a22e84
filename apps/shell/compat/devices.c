#include "devices.h"

#include "shared/clock.h"

#include <math.h>
#include <wlr/interfaces/wlr_keyboard.h>
#include <wlr/types/wlr_pointer.h>
#include <wlr/types/wlr_touch.h>
#include <wlr/version.h>

#if WLR_VERSION_MINOR == 15

#include <wlr/interfaces/wlr_input_device.h>

#define UNITS_PER_NOTCH 1.0

typedef struct wlr_event_touch_down raw_touch_down;
typedef struct wlr_event_touch_motion raw_touch_motion;
typedef struct wlr_event_touch_up raw_touch_up;
typedef struct wlr_event_pointer_motion raw_motion;
typedef struct wlr_event_pointer_motion_absolute raw_position;
typedef struct wlr_event_pointer_button raw_button;
typedef struct wlr_event_pointer_axis raw_axis;
typedef struct wlr_event_keyboard_key raw_keyboard;

struct wlr_keyboard *compat_keyboard(struct wlr_input_device *device) {
    return device->keyboard;
}

struct wlr_input_device *compat_virtual_keyboard(struct wlr_virtual_keyboard_v1 *keyboard) {
    return &keyboard->input_device;
}

struct wlr_input_device *compat_virtual_pointer(struct wlr_virtual_pointer_v1 *pointer) {
    return &pointer->input_device;
}

struct wlr_input_device *compat_keyboard_create(void) {
    struct wlr_input_device *device = g_new0(struct wlr_input_device, 1);
    wlr_input_device_init(device, WLR_INPUT_DEVICE_KEYBOARD, NULL, "resting", 0, 0);
    device->keyboard = g_new0(struct wlr_keyboard, 1);
    wlr_keyboard_init(device->keyboard, NULL);
    return device;
}

void compat_keyboard_destroy(struct wlr_input_device *device) {
    wlr_input_device_destroy(device);
}

void compat_use_keyboard(struct wlr_seat *seat, struct wlr_input_device *device) {
    wlr_seat_set_keyboard(seat, device);
}

void compat_send_wheel(struct wlr_seat *seat, const struct wheel_event *wheel) {
    wlr_seat_pointer_notify_axis(seat, time_to_ms(wheel->time), wheel->horizontal, wheel->distance,
                                 (int32_t)lround(wheel->notches * UNITS_PER_NOTCH), wheel->source);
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

#define UNITS_PER_NOTCH 120.0

typedef struct wlr_touch_down_event raw_touch_down;
typedef struct wlr_touch_motion_event raw_touch_motion;
typedef struct wlr_touch_up_event raw_touch_up;
typedef struct wlr_pointer_motion_event raw_motion;
typedef struct wlr_pointer_motion_absolute_event raw_position;
typedef struct wlr_pointer_button_event raw_button;
typedef struct wlr_pointer_axis_event raw_axis;
typedef struct wlr_keyboard_key_event raw_keyboard;

struct wlr_keyboard *compat_keyboard(struct wlr_input_device *device) {
    return wlr_keyboard_from_input_device(device);
}

struct wlr_input_device *compat_virtual_keyboard(struct wlr_virtual_keyboard_v1 *keyboard) {
    return &keyboard->keyboard.base;
}

struct wlr_input_device *compat_virtual_pointer(struct wlr_virtual_pointer_v1 *pointer) {
    return &pointer->pointer.base;
}

struct wlr_input_device *compat_keyboard_create(void) {
    static const struct wlr_keyboard_impl functions = {.name = "resting"};
    struct wlr_keyboard *keyboard = g_new0(struct wlr_keyboard, 1);
    wlr_keyboard_init(keyboard, &functions, functions.name);
    return &keyboard->base;
}

void compat_keyboard_destroy(struct wlr_input_device *device) {
    struct wlr_keyboard *keyboard = compat_keyboard(device);
    wlr_keyboard_finish(keyboard);
    g_free(keyboard);
}

void compat_use_keyboard(struct wlr_seat *seat, struct wlr_input_device *device) {
    wlr_seat_set_keyboard(seat, compat_keyboard(device));
}

void compat_send_wheel(struct wlr_seat *seat, const struct wheel_event *wheel) {
    wlr_seat_pointer_notify_axis(seat, time_to_ms(wheel->time), wheel->horizontal, wheel->distance,
                                 (int32_t)lround(wheel->notches * UNITS_PER_NOTCH), wheel->source,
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

void compat_constraint_start(struct wlr_pointer_constraint_v1 *constraint) {
    if (pixman_region32_not_empty(&constraint->pending.region)) {
        pixman_region32_copy(&constraint->current.region, &constraint->pending.region);
    }
}

struct wl_signal *compat_new_text_input_signal(struct wlr_text_input_manager_v3 *manager) {
#if WLR_VERSION_MINOR <= 19
    return &manager->events.text_input;
#else
    return &manager->events.new_text_input;
#endif
}

struct wl_signal *compat_new_input_method_signal(struct wlr_input_method_manager_v2 *manager) {
#if WLR_VERSION_MINOR <= 19
    return &manager->events.input_method;
#else
    return &manager->events.new_input_method;
#endif
}

struct key_event compat_key_event(const void *data) {
    const raw_keyboard *event = data;
    return (struct key_event){event->time_msec, event->keycode,
                              event->state == WL_KEYBOARD_KEY_STATE_PRESSED};
}

struct touch_event compat_touch_down_event(const void *data) {
    const raw_touch_down *event = data;
    return (struct touch_event){
        time_from_ms(event->time_msec), event->touch_id, {(float)event->x, (float)event->y}};
}

struct touch_event compat_touch_motion_event(const void *data) {
    const raw_touch_motion *event = data;
    return (struct touch_event){
        time_from_ms(event->time_msec), event->touch_id, {(float)event->x, (float)event->y}};
}

struct touch_event compat_touch_up_event(const void *data) {
    const raw_touch_up *event = data;
    return (struct touch_event){.time = time_from_ms(event->time_msec), .id = event->touch_id};
}

struct motion_event compat_motion_event(const void *data) {
    const raw_motion *event = data;
    return (struct motion_event){time_from_ms(event->time_msec),
                                 {(float)event->delta_x, (float)event->delta_y},
                                 {(float)event->unaccel_dx, (float)event->unaccel_dy}};
}

struct position_event compat_position_event(const void *data) {
    const raw_position *event = data;
    return (struct position_event){time_from_ms(event->time_msec),
                                   {(float)event->x, (float)event->y}};
}

struct button_event compat_button_event(const void *data) {
    const raw_button *event = data;
    return (struct button_event){time_from_ms(event->time_msec), event->button, event->state != 0};
}

struct wheel_event compat_wheel_event(const void *data) {
    const raw_axis *event = data;
    return (struct wheel_event){time_from_ms(event->time_msec), event->orientation != 0,
                                event->delta, event->delta_discrete / UNITS_PER_NOTCH,
                                event->source};
}
