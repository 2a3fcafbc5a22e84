/* One face for wlroots 0.15 and 0.18 to 0.20. Here only the compat files know which it is. */
#ifndef SHELL_COMPAT_H
#define SHELL_COMPAT_H

#include "hooks.h"
#include "shared/xdg.h"

#include <pellucid/pixels.h>
#include <wlr/backend.h>
#include <wlr/types/wlr_buffer.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_cursor.h>
#include <wlr/types/wlr_layer_shell_v1.h>
#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>
#include <wlr/types/wlr_xdg_shell.h>

struct shell;

/* Start-up */

struct wlr_backend *compat_backend_create(struct shell *shell, bool headless);

/* Creates the globals whose making or presence depends on the version. */
bool compat_offer_globals(struct shell *shell);

void compat_note_activity(struct shell *shell);
void compat_inhibit_idle(struct shell *shell, bool inhibited);
void compat_switch_terminal(struct shell *shell, unsigned number);

/* Outputs */

struct mode {
    int32_t width, height, millihertz;
};

struct output_settings {
    bool enabled;
    struct mode mode; /* for an output that has no modes of its own; zeros keep what it has */
    float scale;
    pel_transform transform;
    pel_format format;
};

bool compat_output_configure(struct wlr_output *output, const struct output_settings *settings);

/* For a window that its host resizes: pass the signal's event to compat_output_accept_resize. */
struct wl_signal *compat_output_resize_signal(struct wlr_output *output);
void compat_output_accept_resize(struct wlr_output *output, void *event);

int64_t compat_present_time(const struct wlr_output_event_present *event);

/* An output that shows nothing, but holds its buffers and keeps time as a panel does. */
struct wlr_output *compat_headless_output_create(struct shell *shell, struct mode mode);

/* Surfaces and their roles */

/* During a commit: the buffer if there is one that is safe to read, or else NULL. */
struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface);
void compat_surface_presented(struct shell *shell, struct wlr_surface *surface);

/* NULL for a surface with another role. */
struct wlr_layer_surface_v1 *compat_layer_surface(struct wlr_surface *surface);

bool compat_xdg_mapped(const struct wlr_xdg_surface *xdg);
bool compat_xdg_configurable(const struct wlr_xdg_surface *xdg);
/* During a commit: whether the client waits for its first configure. */
bool compat_xdg_starting(const struct wlr_xdg_surface *xdg);

struct toplevel_settings {
    int32_t width, height;
    bool maximized, fullscreen, activated;
};

void compat_toplevel_configure(struct wlr_xdg_surface *xdg, struct toplevel_settings settings);
void compat_toplevel_close(struct wlr_xdg_surface *xdg);
struct wlr_xdg_surface *compat_toplevel_parent(const struct wlr_xdg_surface *xdg);
struct wl_signal *compat_toplevel_destroy_signal(struct wlr_xdg_surface *xdg);
struct wlr_xdg_surface *compat_decorated(const struct wlr_xdg_toplevel_decoration_v1 *decoration);

bool compat_layer_mapped(const struct wlr_layer_surface_v1 *layer);
bool compat_layer_configurable(const struct wlr_layer_surface_v1 *layer);

/* Input */

struct key_event {
    uint32_t time_ms, code;
    bool pressed;
};

struct wheel_event {
    int64_t time;
    bool horizontal;
    double distance;
    int32_t notches; /* in wlroots' own unit, for compat_send_wheel */
    uint32_t source;
};

/* Sends the cursor's touch and pointer events on to the functions of input.h. */
void compat_follow_cursor(struct shell *shell);

struct wlr_keyboard *compat_keyboard(struct wlr_input_device *device);
struct wlr_input_device *compat_virtual_device(struct wlr_virtual_keyboard_v1 *keyboard);
struct key_event compat_key_event(const void *event);
void compat_use_keyboard(struct wlr_seat *seat, struct wlr_input_device *device);
void compat_send_wheel(struct wlr_seat *seat, const struct wheel_event *wheel);
void compat_cancel_touch(struct wlr_seat *seat, int32_t id);

#endif
