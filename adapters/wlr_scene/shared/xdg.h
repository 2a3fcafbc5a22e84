/* Questions about xdg surfaces that versions of wlroots spell differently. */
#ifndef SHARED_XDG_H
#define SHARED_XDG_H

#include <wlr/types/wlr_xdg_shell.h>
#include <wlr/version.h>

/* NULL for a surface with another role. */
static inline struct wlr_xdg_surface *xdg_from_surface(struct wlr_surface *surface) {
#if WLR_VERSION_MINOR == 15
    return wlr_surface_is_xdg_surface(surface) ? wlr_xdg_surface_from_wlr_surface(surface) : NULL;
#else
    return wlr_xdg_surface_try_from_wlr_surface(surface);
#endif
}

static inline struct wlr_box xdg_geometry(struct wlr_xdg_surface *xdg) {
#if WLR_VERSION_MINOR <= 18
    struct wlr_box box;
    wlr_xdg_surface_get_geometry(xdg, &box);
    return box;
#else
    return xdg->geometry;
#endif
}

#endif
