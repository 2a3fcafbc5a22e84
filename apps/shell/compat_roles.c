/* Surfaces and their roles. */
#include "shell.h"

#include <wlr/types/wlr_presentation_time.h>
#include <wlr/version.h>

#if WLR_VERSION_MINOR == 15

#define TOPLEVEL(xdg) (xdg)
#define MAPPED(role) ((role)->mapped)
#define CONFIGURABLE(role) ((role)->added)

/* Once the client has destroyed a buffer, nothing guards a read against a truncated pool. */
struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface) {
    struct wlr_buffer *source = surface->buffer ? surface->buffer->source : NULL;
    return source && !source->dropped ? source : NULL;
}

void compat_surface_presented(struct shell *shell, struct wlr_surface *surface) {
    wlr_presentation_surface_sampled_on_output(shell->presentation, surface, shell->output.wlr);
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

#else

#define TOPLEVEL(xdg) ((xdg)->toplevel)
#define MAPPED(role) ((role)->surface->mapped)
#define CONFIGURABLE(role) ((role)->initialized)

struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface) {
    return surface->current.buffer;
}

void compat_surface_presented(struct shell *shell, struct wlr_surface *surface) {
    wlr_presentation_surface_textured_on_output(surface, shell->output.wlr);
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

#endif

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
