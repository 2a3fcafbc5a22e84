#include "platform.h"

#include <pellucid/pixels.h>
#include <wlr/backend/headless.h>
#include <wlr/render/allocator.h>
#include <wlr/render/pixman.h>
#include <wlr/types/wlr_layer_shell_v1.h>
#include <wlr/types/wlr_presentation_time.h>
#include <wlr/types/wlr_xdg_shell.h>
#include <wlr/version.h>

/* Besides the two that every compositor has. wl_shm and DRM agree on these codes. */
#define MORE_SHM_FORMATS PEL_FORMAT_XBGR8888, PEL_FORMAT_ABGR8888, PEL_FORMAT_RGB565

#if WLR_VERSION_MINOR == 15

#include <wlr/types/wlr_idle.h>

static void create_backend(struct platform *platform, bool headless) {
    platform->backend = headless ? wlr_headless_backend_create(platform->display)
                                 : wlr_backend_autocreate(platform->display);
    platform->session = platform->backend ? wlr_backend_get_session(platform->backend) : NULL;
}

static bool offer_globals(struct platform *platform) {
    static const uint32_t formats[] = {MORE_SHM_FORMATS};
    struct wl_display *display = platform->display;
    bool fine = wl_display_init_shm(display) == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        fine = fine && wl_display_add_shm_format(display, formats[i]);
    }
    platform->compositor = wlr_compositor_create(display, platform->renderer);
    platform->layout = wlr_output_layout_create();
    platform->presentation = wlr_presentation_create(display, platform->backend);
    platform->idle = wlr_idle_create(display);
    platform->xdg_shell = wlr_xdg_shell_create(display);
    return fine && wlr_layer_shell_v1_create(display);
}

void platform_note_activity(const struct platform *platform) {
    wlr_idle_notify_activity(platform->idle, platform->seat);
}

void platform_inhibit_idle(const struct platform *platform, bool inhibited) {
    wlr_idle_set_enabled(platform->idle, NULL, !inhibited);
}

bool platform_is_sandboxed(const struct platform *platform, const struct wl_client *client) {
    (void)platform;
    (void)client;
    return false;
}

#else

#include <wlr/types/wlr_fractional_scale_v1.h>
#include <wlr/types/wlr_idle_notify_v1.h>
#include <wlr/types/wlr_security_context_v1.h>
#include <wlr/types/wlr_shm.h>
#include <wlr/types/wlr_subcompositor.h>

#if WLR_VERSION_MINOR == 18
#define CREATE_PRESENTATION(display, backend) wlr_presentation_create(display, backend)
#else
#define CREATE_PRESENTATION(display, backend) wlr_presentation_create(display, backend, 2)
#endif

/* The versions that wlroots 0.15 offers, so that clients see one compositor. */
enum {
    COMPOSITOR_VERSION = 4,
    XDG_SHELL_VERSION = 2,
    LAYER_SHELL_VERSION = 4
};

static void create_backend(struct platform *platform, bool headless) {
    struct wl_event_loop *loop = wl_display_get_event_loop(platform->display);
    platform->backend = headless ? wlr_headless_backend_create(loop)
                                 : wlr_backend_autocreate(loop, &platform->session);
}

static bool offer_globals(struct platform *platform) {
    static const uint32_t formats[] = {PEL_FORMAT_XRGB8888, PEL_FORMAT_ARGB8888, MORE_SHM_FORMATS};
    struct wl_display *display = platform->display;
    /* Without a renderer, wlroots gives each buffer back as soon as it has been copied. */
    platform->compositor = wlr_compositor_create(display, COMPOSITOR_VERSION, NULL);
    platform->layout = wlr_output_layout_create(display);
    platform->presentation = CREATE_PRESENTATION(display, platform->backend);
    platform->idle = wlr_idle_notifier_v1_create(display);
    platform->xdg_shell = wlr_xdg_shell_create(display, XDG_SHELL_VERSION);
    platform->sandboxes = wlr_security_context_manager_v1_create(display);
    return platform->sandboxes && wlr_shm_create(display, 1, formats, G_N_ELEMENTS(formats)) &&
           wlr_subcompositor_create(display) &&
           wlr_layer_shell_v1_create(display, LAYER_SHELL_VERSION) &&
           wlr_fractional_scale_manager_v1_create(display, 1);
}

void platform_note_activity(const struct platform *platform) {
    wlr_idle_notifier_v1_notify_activity(platform->idle, platform->seat);
}

void platform_inhibit_idle(const struct platform *platform, bool inhibited) {
    wlr_idle_notifier_v1_set_inhibited(platform->idle, inhibited);
}

bool platform_is_sandboxed(const struct platform *platform, const struct wl_client *client) {
    return wlr_security_context_manager_v1_lookup_client(platform->sandboxes, client);
}

#endif

bool platform_init(struct platform *platform, struct wl_display *display, bool headless,
                   struct problem *problem) {
    platform->display = display;
    create_backend(platform, headless);
    if (!platform->backend) {
        return FAIL(problem, "found no display to nest in and no seat to take; try --headless");
    }
    platform->renderer = wlr_pixman_renderer_create();
    platform->allocator =
        platform->renderer ? wlr_allocator_autocreate(platform->backend, platform->renderer) : NULL;
    if (!platform->allocator) {
        return FAIL(problem, "the display offers no buffers that the CPU can draw into");
    }
    const bool offered = offer_globals(platform);
    platform->seat = wlr_seat_create(display, "seat0");
    return (offered && platform->compositor && platform->layout && platform->presentation &&
            platform->idle && platform->xdg_shell && platform->seat) ||
           FAIL(problem, "cannot offer the Wayland protocols");
}

void platform_finish(struct platform *platform) {
    g_clear_pointer(&platform->backend, wlr_backend_destroy);
    g_clear_pointer(&platform->layout, wlr_output_layout_destroy);
}

void platform_free(struct platform *platform) {
    g_clear_pointer(&platform->allocator, wlr_allocator_destroy);
    g_clear_pointer(&platform->renderer, wlr_renderer_destroy);
}

void platform_switch_terminal(const struct platform *platform, unsigned number) {
    if (platform->session) {
        wlr_session_change_vt(platform->session, number);
    }
}
