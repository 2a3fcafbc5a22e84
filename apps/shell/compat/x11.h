/* Xwayland's windows. HAVE_XWAYLAND says whether this wlroots was built with them. */
#ifndef SHELL_COMPAT_X11_H
#define SHELL_COMPAT_X11_H

#include "base/hooks.h"

#include <wlr/xwayland.h>

/* The function is called when the window gets its surface, and when it loses it. */
void compat_x11_watch(struct hooks *hooks, struct wlr_xwayland_surface *window,
                      hook_function on_surface, hook_function on_surface_lost, void *owner);
void compat_x11_maximize(struct wlr_xwayland_surface *window, bool maximized);

#endif
