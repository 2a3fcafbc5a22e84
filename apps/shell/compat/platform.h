/* The objects of wlroots that the whole shell stands on. This folder gives wlroots 0.15 and 0.18
 * to 0.20 one face, and no other knows which of them it is built with. */
#ifndef SHELL_COMPAT_PLATFORM_H
#define SHELL_COMPAT_PLATFORM_H

#include "base/hooks.h"
#include "common/problem.h"

#include <wlr/backend.h>
#include <wlr/backend/session.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_seat.h>

struct platform {
    struct wl_display *display;
    struct wlr_backend *backend;
    struct wlr_session *session;   /* NULL unless the shell has taken the machine's own seat */
    struct wlr_renderer *renderer; /* for buffer formats; it draws nothing */
    struct wlr_allocator *allocator;
    struct wlr_compositor *compositor;
    struct wlr_output_layout *layout;
    struct wlr_presentation *presentation;
    struct wlr_xdg_shell *xdg_shell;
    struct wlr_seat *seat;
    void *idle, *sandboxes; /* their types depend on the version */
};

/* Also offers the globals whose making depends on the version. platform_finish must follow even
 * if it fails, and platform_free once the display has gone. */
bool platform_init(struct platform *platform, struct wl_display *display, bool headless,
                   struct problem *problem);
void platform_finish(struct platform *platform);
void platform_free(struct platform *platform);

void platform_note_activity(const struct platform *platform);
void platform_inhibit_idle(const struct platform *platform, bool inhibited);
void platform_switch_terminal(const struct platform *platform, unsigned number);

/* Whether the client came in through a security context, which wlroots 0.15 does not have. */
bool platform_is_sandboxed(const struct platform *platform, const struct wl_client *client);

#endif
