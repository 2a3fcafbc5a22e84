/* Input devices and their events. */
#ifndef SHELL_COMPAT_DEVICES_H
#define SHELL_COMPAT_DEVICES_H

#include "platform.h"

#include <pellucid/base.h>
#include <wlr/types/wlr_cursor.h>
#include <wlr/types/wlr_input_method_v2.h>
#include <wlr/types/wlr_pointer_constraints_v1.h>
#include <wlr/types/wlr_text_input_v3.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>
#include <wlr/types/wlr_virtual_pointer_v1.h>

struct key_event {
    uint32_t time_ms, code;
    bool pressed;
};

struct touch_event {
    int64_t time;
    int32_t id;
    pel_point share; /* of the panel's width and height */
};

struct motion_event {
    int64_t time;
    pel_point delta, raw_delta; /* with and without acceleration */
};

struct position_event {
    int64_t time;
    pel_point share;
};

struct button_event {
    int64_t time;
    uint32_t button;
    bool pressed;
};

struct wheel_event {
    int64_t time;
    bool horizontal;
    double distance;
    double notches; /* a fraction for a high-resolution wheel, and 0 for a touchpad */
    uint32_t source;
};

/* Each takes the event of a signal of wlr_keyboard or wlr_cursor. */
struct key_event compat_key_event(const void *data);
struct touch_event compat_touch_down_event(const void *data);
struct touch_event compat_touch_motion_event(const void *data);
struct touch_event compat_touch_up_event(const void *data);
struct motion_event compat_motion_event(const void *data);
struct position_event compat_position_event(const void *data);
struct button_event compat_button_event(const void *data);
struct wheel_event compat_wheel_event(const void *data);

struct wlr_keyboard *compat_keyboard(struct wlr_input_device *device);
struct wlr_input_device *compat_virtual_keyboard(struct wlr_virtual_keyboard_v1 *keyboard);
struct wlr_input_device *compat_virtual_pointer(struct wlr_virtual_pointer_v1 *pointer);

/* A keyboard that has no keys to press. */
struct wlr_input_device *compat_keyboard_create(void);
void compat_keyboard_destroy(struct wlr_input_device *device);

void compat_use_keyboard(struct wlr_seat *seat, struct wlr_input_device *device);
void compat_send_wheel(struct wlr_seat *seat, const struct wheel_event *wheel);
void compat_cancel_touch(struct wlr_seat *seat, int32_t id);

/* Puts a new constraint's region in force, which wlroots 0.18 would leave to the next commit. */
void compat_constraint_start(struct wlr_pointer_constraint_v1 *constraint);

struct wl_signal *compat_new_text_input_signal(struct wlr_text_input_manager_v3 *manager);
struct wl_signal *compat_new_input_method_signal(struct wlr_input_method_manager_v2 *manager);

#endif
