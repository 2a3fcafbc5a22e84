#include "x11.h"

#include <wlr/version.h>

void compat_x11_watch(struct hooks *hooks, struct wlr_xwayland_surface *window,
                      hook_function on_surface, hook_function on_surface_lost, void *owner) {
#if WLR_VERSION_MINOR == 15
    hooks_add(hooks, &window->events.map, on_surface, owner);
    hooks_add(hooks, &window->events.unmap, on_surface_lost, owner);
#else
    hooks_add(hooks, &window->events.associate, on_surface, owner);
    hooks_add(hooks, &window->events.dissociate, on_surface_lost, owner);
#endif
}

void compat_x11_maximize(struct wlr_xwayland_surface *window, bool maximized) {
#if WLR_VERSION_MINOR <= 18
    wlr_xwayland_surface_set_maximized(window, maximized);
#else
    wlr_xwayland_surface_set_maximized(window, maximized, maximized);
#endif
}
