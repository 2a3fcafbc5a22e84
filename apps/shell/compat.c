#include "compat.h"

#include "input.h"
#include "shell.h"
#include "vblank.h"

#include <wlr/backend/headless.h>
#include <wlr/backend/session.h>
#include <wlr/interfaces/wlr_output.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_pointer.h>
#include <wlr/types/wlr_presentation_time.h>
#include <wlr/types/wlr_touch.h>
#include <wlr/version.h>

/* Besides the two that every compositor has. wl_shm and DRM agree on these codes. */
#define MORE_SHM_FORMATS PEL_FORMAT_XBGR8888, PEL_FORMAT_ABGR8888, PEL_FORMAT_RGB565

struct headless {
    struct wlr_output output; /* first, so that its address is the whole's */
    struct vblank vblank;
    struct wlr_buffer *queued, *shown;
    uint32_t queued_commit;
};

static void headless_queue(struct headless *headless, struct wlr_buffer *buffer) {
    wlr_buffer_unlock(headless->queued);
    headless->queued = wlr_buffer_lock(buffer);
    headless->queued_commit = headless->output.commit_seq + 1;
    vblank_request(&headless->vblank);
}

#if WLR_VERSION_MINOR == 15

#include <wlr/types/wlr_idle.h>

typedef struct wlr_event_touch_down touch_down_event;
typedef struct wlr_event_touch_motion touch_motion_event;
typedef struct wlr_event_touch_up touch_up_event;
typedef struct wlr_event_pointer_motion motion_event;
typedef struct wlr_event_pointer_motion_absolute position_event;
typedef struct wlr_event_pointer_button button_event;
typedef struct wlr_event_pointer_axis axis_event;
typedef struct wlr_event_keyboard_key keyboard_event;

#define TOPLEVEL(xdg) (xdg)
#define MAPPED(role) ((role)->mapped)
#define CONFIGURABLE(role) ((role)->added)
#define PRESENT_TIME(spec) (&(spec))

struct wlr_backend *compat_backend_create(struct shell *shell, bool headless) {
    struct wlr_backend *backend = headless ? wlr_headless_backend_create(shell->display)
                                           : wlr_backend_autocreate(shell->display);
    shell->session = backend ? wlr_backend_get_session(backend) : NULL;
    return backend;
}

bool compat_offer_globals(struct shell *shell) {
    static const uint32_t formats[] = {MORE_SHM_FORMATS};
    bool fine = wl_display_init_shm(shell->display) == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        fine = fine && wl_display_add_shm_format(shell->display, formats[i]);
    }
    shell->compositor = wlr_compositor_create(shell->display, shell->wlr_renderer);
    shell->layout = wlr_output_layout_create();
    shell->presentation = wlr_presentation_create(shell->display, shell->backend);
    shell->idle = wlr_idle_create(shell->display);
    return fine && wlr_xdg_shell_create(shell->display) &&
           wlr_layer_shell_v1_create(shell->display);
}

void compat_note_activity(struct shell *shell) {
    wlr_idle_notify_activity(shell->idle, shell->seat);
}

void compat_inhibit_idle(struct shell *shell, bool inhibited) {
    wlr_idle_set_enabled(shell->idle, NULL, !inhibited);
}

struct wlr_buffer *compat_output_acquire(struct wlr_output *output) {
    return wlr_output_attach_render(output, NULL) ? output->back_buffer : NULL;
}

static bool commit_pending(struct wlr_output *output) {
    const bool done = wlr_output_commit(output);
    wlr_output_rollback(output);
    return done;
}

bool compat_output_commit(struct wlr_output *output, struct wlr_buffer *buffer,
                          pixman_region32_t *damage) {
    (void)buffer;
    wlr_output_set_damage(output, damage);
    return commit_pending(output);
}

void compat_output_drop(struct wlr_output *output, struct wlr_buffer *buffer) {
    (void)buffer;
    wlr_output_rollback(output);
}

bool compat_output_configure(struct wlr_output *output, const struct output_settings *settings) {
    const struct mode mode = settings->mode;
    wlr_output_enable(output, settings->enabled);
    if (settings->enabled) {
        if (!wl_list_empty(&output->modes)) {
            wlr_output_set_mode(output, wlr_output_preferred_mode(output));
        } else if (mode.width > 0) {
            wlr_output_set_custom_mode(output, mode.width, mode.height, mode.millihertz);
        }
        wlr_output_set_scale(output, settings->scale);
        wlr_output_set_transform(output, (enum wl_output_transform)settings->transform);
        wlr_output_set_render_format(output, settings->format);
    }
    return commit_pending(output);
}

struct wl_signal *compat_output_resize_signal(struct wlr_output *output) {
    return &output->events.mode;
}

void compat_output_accept_resize(struct wlr_output *output, void *event) {
    (void)output;
    (void)event;
}

static bool headless_commit(struct wlr_output *output) {
    if (output->pending.committed & WLR_OUTPUT_STATE_ENABLED) {
        wlr_output_update_enabled(output, output->pending.enabled);
    }
    if (output->pending.committed & WLR_OUTPUT_STATE_BUFFER) {
        headless_queue((struct headless *)output, output->pending.buffer);
    }
    return true;
}

static void headless_init(struct wlr_output *output, const struct wlr_output_impl *functions,
                          struct shell *shell, struct mode mode) {
    wlr_output_init(output, shell->backend, functions, shell->display);
    wlr_output_update_custom_mode(output, mode.width, mode.height, mode.millihertz);
}

/* Once the client has destroyed a buffer, nothing guards a read against a truncated pool. */
struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface) {
    struct wlr_buffer *source = surface->buffer ? surface->buffer->source : NULL;
    return source && !source->dropped ? source : NULL;
}

void compat_surface_presented(struct shell *shell, struct wlr_surface *surface) {
    wlr_presentation_surface_sampled_on_output(shell->presentation, surface, shell->output.wlr);
}

struct wlr_xdg_surface *compat_xdg_surface(struct wlr_surface *surface) {
    return wlr_surface_is_xdg_surface(surface) ? wlr_xdg_surface_from_wlr_surface(surface) : NULL;
}

struct wlr_layer_surface_v1 *compat_layer_surface(struct wlr_surface *surface) {
    return wlr_surface_is_layer_surface(surface) ? wlr_layer_surface_v1_from_wlr_surface(surface)
                                                 : NULL;
}

bool compat_xdg_starting(const struct wlr_xdg_surface *xdg) {
    return xdg->added && !xdg->configured && wl_list_empty(&xdg->configure_list);
}

struct wlr_xdg_surface *compat_toplevel_parent(const struct wlr_xdg_surface *xdg) {
    return xdg->toplevel->parent;
}

struct wlr_xdg_surface *compat_decorated(const struct wlr_xdg_toplevel_decoration_v1 *decoration) {
    return decoration->surface;
}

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

#include <wlr/render/swapchain.h>
#include <wlr/types/wlr_idle_notify_v1.h>
#include <wlr/types/wlr_shm.h>
#include <wlr/types/wlr_subcompositor.h>

typedef struct wlr_touch_down_event touch_down_event;
typedef struct wlr_touch_motion_event touch_motion_event;
typedef struct wlr_touch_up_event touch_up_event;
typedef struct wlr_pointer_motion_event motion_event;
typedef struct wlr_pointer_motion_absolute_event position_event;
typedef struct wlr_pointer_button_event button_event;
typedef struct wlr_pointer_axis_event axis_event;
typedef struct wlr_keyboard_key_event keyboard_event;

#define TOPLEVEL(xdg) ((xdg)->toplevel)
#define MAPPED(role) ((role)->surface->mapped)
#define CONFIGURABLE(role) ((role)->initialized)

#if WLR_VERSION_MINOR == 18
#define PRESENT_TIME(spec) (&(spec))
#define CREATE_PRESENTATION(display, backend) wlr_presentation_create(display, backend)
#define ACQUIRE(swapchain) wlr_swapchain_acquire(swapchain, NULL)
#else
#define PRESENT_TIME(spec) (spec)
#define CREATE_PRESENTATION(display, backend) wlr_presentation_create(display, backend, 2)
#define ACQUIRE(swapchain) wlr_swapchain_acquire(swapchain)
#endif

/* The versions that wlroots 0.15 offers, so that clients see one compositor. */
enum {
    COMPOSITOR_VERSION = 4,
    XDG_SHELL_VERSION = 2,
    LAYER_SHELL_VERSION = 4
};

struct wlr_backend *compat_backend_create(struct shell *shell, bool headless) {
    return headless ? wlr_headless_backend_create(shell->loop)
                    : wlr_backend_autocreate(shell->loop, &shell->session);
}

bool compat_offer_globals(struct shell *shell) {
    static const uint32_t formats[] = {PEL_FORMAT_XRGB8888, PEL_FORMAT_ARGB8888, MORE_SHM_FORMATS};
    struct wl_display *display = shell->display;
    /* Without a renderer, wlroots gives each buffer back as soon as it has been copied. */
    shell->compositor = wlr_compositor_create(display, COMPOSITOR_VERSION, NULL);
    shell->layout = wlr_output_layout_create(display);
    shell->presentation = CREATE_PRESENTATION(display, shell->backend);
    shell->idle = wlr_idle_notifier_v1_create(display);
    return wlr_shm_create(display, 1, formats, G_N_ELEMENTS(formats)) &&
           wlr_subcompositor_create(display) && wlr_xdg_shell_create(display, XDG_SHELL_VERSION) &&
           wlr_layer_shell_v1_create(display, LAYER_SHELL_VERSION) && lock_offer(shell);
}

void compat_note_activity(struct shell *shell) {
    wlr_idle_notifier_v1_notify_activity(shell->idle, shell->seat);
}

void compat_inhibit_idle(struct shell *shell, bool inhibited) {
    wlr_idle_notifier_v1_set_inhibited(shell->idle, inhibited);
}

struct wlr_buffer *compat_output_acquire(struct wlr_output *output) {
    const bool ready = wlr_output_configure_primary_swapchain(output, NULL, &output->swapchain);
    return ready ? ACQUIRE(output->swapchain) : NULL;
}

static bool commit_state(struct wlr_output *output, struct wlr_output_state *state) {
    const bool done = wlr_output_commit_state(output, state);
    wlr_output_state_finish(state);
    return done;
}

bool compat_output_commit(struct wlr_output *output, struct wlr_buffer *buffer,
                          pixman_region32_t *damage) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_buffer(&state, buffer);
    wlr_output_state_set_damage(&state, damage);
    wlr_buffer_unlock(buffer);
    return commit_state(output, &state);
}

void compat_output_drop(struct wlr_output *output, struct wlr_buffer *buffer) {
    (void)output;
    wlr_buffer_unlock(buffer);
}

bool compat_output_configure(struct wlr_output *output, const struct output_settings *settings) {
    const struct mode mode = settings->mode;
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_enabled(&state, settings->enabled);
    if (settings->enabled) {
        if (!wl_list_empty(&output->modes)) {
            wlr_output_state_set_mode(&state, wlr_output_preferred_mode(output));
        } else if (mode.width > 0) {
            wlr_output_state_set_custom_mode(&state, mode.width, mode.height, mode.millihertz);
        }
        wlr_output_state_set_scale(&state, settings->scale);
        wlr_output_state_set_transform(&state, (enum wl_output_transform)settings->transform);
        wlr_output_state_set_render_format(&state, settings->format);
    }
    return commit_state(output, &state);
}

struct wl_signal *compat_output_resize_signal(struct wlr_output *output) {
    return &output->events.request_state;
}

void compat_output_accept_resize(struct wlr_output *output, void *event) {
    wlr_output_commit_state(output, ((struct wlr_output_event_request_state *)event)->state);
}

static bool headless_commit(struct wlr_output *output, const struct wlr_output_state *state) {
    if (state->committed & WLR_OUTPUT_STATE_BUFFER) {
        headless_queue((struct headless *)output, state->buffer);
    }
    /* Here every commit waits for a frame event, with a buffer or without. */
    vblank_request(&((struct headless *)output)->vblank);
    return true;
}

static void headless_init(struct wlr_output *output, const struct wlr_output_impl *functions,
                          struct shell *shell, struct mode mode) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_custom_mode(&state, mode.width, mode.height, mode.millihertz);
    wlr_output_init(output, shell->backend, functions, shell->loop, &state);
    wlr_output_state_finish(&state);
}

struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface) {
    return surface->current.buffer;
}

void compat_surface_presented(struct shell *shell, struct wlr_surface *surface) {
    wlr_presentation_surface_textured_on_output(surface, shell->output.wlr);
}

struct wlr_xdg_surface *compat_xdg_surface(struct wlr_surface *surface) {
    return wlr_xdg_surface_try_from_wlr_surface(surface);
}

struct wlr_layer_surface_v1 *compat_layer_surface(struct wlr_surface *surface) {
    return wlr_layer_surface_v1_try_from_wlr_surface(surface);
}

bool compat_xdg_starting(const struct wlr_xdg_surface *xdg) {
    return xdg->initial_commit;
}

struct wlr_xdg_surface *compat_toplevel_parent(const struct wlr_xdg_surface *xdg) {
    return xdg->toplevel->parent ? xdg->toplevel->parent->base : NULL;
}

struct wlr_xdg_surface *compat_decorated(const struct wlr_xdg_toplevel_decoration_v1 *decoration) {
    return decoration->toplevel->base;
}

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

int64_t compat_present_time(const struct wlr_output_event_present *event) {
#if WLR_VERSION_MINOR <= 18
    return time_from_spec(*event->when);
#else
    return time_from_spec(event->when);
#endif
}

struct wlr_box compat_xdg_geometry(struct wlr_xdg_surface *xdg) {
#if WLR_VERSION_MINOR <= 18
    struct wlr_box box;
    wlr_xdg_surface_get_geometry(xdg, &box);
    return box;
#else
    return xdg->geometry;
#endif
}

static void headless_destroy(struct wlr_output *output) {
    struct headless *headless = (struct headless *)output;
#if WLR_VERSION_MINOR > 18
    wlr_output_finish(output);
#endif
    vblank_finish(&headless->vblank);
    wlr_buffer_unlock(headless->queued);
    wlr_buffer_unlock(headless->shown);
    g_free(headless);
}

static void headless_flip(void *data, int64_t time) {
    struct headless *headless = data;
    struct timespec when = time_to_spec(time);
    struct wlr_output_event_present event = {
        .commit_seq = headless->queued_commit,
        .presented = true,
        .when = PRESENT_TIME(when),
        .seq = (unsigned)(time / headless->vblank.period),
        .refresh = (int)headless->vblank.period,
        .flags = WLR_OUTPUT_PRESENT_VSYNC,
    };
    if (headless->queued) {
        wlr_buffer_unlock(headless->shown);
        headless->shown = headless->queued;
        headless->queued = NULL;
        wlr_output_send_present(&headless->output, &event);
    }
    wlr_output_send_frame(&headless->output);
}

struct wlr_output *compat_headless_output_create(struct shell *shell, struct mode mode) {
    static const struct wlr_output_impl functions = {
        .commit = headless_commit,
        .destroy = headless_destroy,
    };
    struct headless *headless = g_new0(struct headless, 1);
    if (!vblank_init(&headless->vblank, shell->loop, mode.millihertz, headless_flip, headless)) {
        g_free(headless);
        return NULL;
    }
    headless_init(&headless->output, &functions, shell, mode);
    wlr_output_set_name(&headless->output, "HEADLESS-1");
    return &headless->output;
}

void compat_switch_terminal(struct shell *shell, unsigned number) {
    if (shell->session) {
        wlr_session_change_vt(shell->session, number);
    }
}

bool compat_xdg_mapped(const struct wlr_xdg_surface *xdg) {
    return MAPPED(xdg);
}

bool compat_xdg_configurable(const struct wlr_xdg_surface *xdg) {
    return CONFIGURABLE(xdg);
}

bool compat_layer_mapped(const struct wlr_layer_surface_v1 *layer) {
    return MAPPED(layer);
}

bool compat_layer_configurable(const struct wlr_layer_surface_v1 *layer) {
    return CONFIGURABLE(layer);
}

void compat_toplevel_configure(struct wlr_xdg_surface *xdg, struct toplevel_settings settings) {
    wlr_xdg_toplevel_set_size(TOPLEVEL(xdg), settings.width, settings.height);
    wlr_xdg_toplevel_set_maximized(TOPLEVEL(xdg), settings.maximized);
    wlr_xdg_toplevel_set_fullscreen(TOPLEVEL(xdg), settings.fullscreen);
    wlr_xdg_toplevel_set_activated(TOPLEVEL(xdg), settings.activated);
}

void compat_toplevel_close(struct wlr_xdg_surface *xdg) {
    wlr_xdg_toplevel_send_close(TOPLEVEL(xdg));
}

struct wl_signal *compat_toplevel_destroy_signal(struct wlr_xdg_surface *xdg) {
    return &TOPLEVEL(xdg)->events.destroy;
}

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
