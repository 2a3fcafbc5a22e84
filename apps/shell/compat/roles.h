/* Surfaces and their roles. */
#ifndef SHELL_COMPAT_ROLES_H
#define SHELL_COMPAT_ROLES_H

#include "platform.h"
#include "shared/xdg.h"

#include <wlr/types/wlr_buffer.h>
#include <wlr/types/wlr_layer_shell_v1.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>

/* During a commit: the buffer that it brought, or NULL. */
struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface);
/* Whether a buffer that has been kept locked is still safe to read. */
bool compat_buffer_readable(const struct wlr_buffer *buffer);
/* Locked, or NULL for a wl_buffer of an unknown kind. */
struct wlr_buffer *compat_buffer_from_resource(struct wl_resource *resource);

void compat_surface_presented(const struct platform *platform, struct wlr_surface *surface,
                              struct wlr_output *output);
/* Where wlroots has the fractional-scale protocol. */
void compat_surface_suggest_scale(struct wlr_surface *surface, float scale);

/* Gives a surface the role of a lock screen, or else posts the error. */
bool compat_surface_make_lock(struct wlr_surface *surface, struct wl_resource *resource,
                              uint32_t error);
/* Lets the subsurfaces of a lock screen show, once it has a buffer. */
void compat_surface_map(struct wlr_surface *surface);

/* NULL for a surface with another role. */
struct wlr_layer_surface_v1 *compat_layer_surface(struct wlr_surface *surface);
bool compat_layer_mapped(const struct wlr_layer_surface_v1 *layer);
bool compat_layer_configurable(const struct wlr_layer_surface_v1 *layer);

bool compat_xdg_mapped(const struct wlr_xdg_surface *xdg);
bool compat_xdg_configurable(const struct wlr_xdg_surface *xdg);
/* During a commit: whether the client waits for its first configure. */
bool compat_xdg_starting(const struct wlr_xdg_surface *xdg);

struct toplevel_settings {
    struct wlr_box box; /* only X11 windows are told their place */
    bool maximized, fullscreen, activated;
};

void compat_toplevel_configure(struct wlr_xdg_surface *xdg, struct toplevel_settings settings);
void compat_toplevel_close(struct wlr_xdg_surface *xdg);
struct wlr_xdg_surface *compat_toplevel_parent(const struct wlr_xdg_surface *xdg);
struct wl_signal *compat_toplevel_destroy_signal(struct wlr_xdg_surface *xdg);
struct wlr_xdg_surface *compat_decorated(const struct wlr_xdg_toplevel_decoration_v1 *decoration);

#endif
