/* Start-up, idling and consoles. */
#include "shell.h"

#include <wlr/backend/headless.h>
#include <wlr/backend/session.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_presentation_time.h>
#include <wlr/version.h>

/* Besides the two that every compositor has. wl_shm and DRM agree on these codes. */
#define MORE_SHM_FORMATS PEL_FORMAT_XBGR8888, PEL_FORMAT_ABGR8888, PEL_FORMAT_RGB565

#if WLR_VERSION_MINOR == 15

#include <wlr/types/wlr_idle.h>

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

#else

#include <wlr/types/wlr_idle_notify_v1.h>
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

#endif

void compat_switch_terminal(struct shell *shell, unsigned number) {
    if (shell->session) {
        wlr_session_change_vt(shell->session, number);
    }
}
