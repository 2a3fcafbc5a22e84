#include "roles.h"

#include <wlr/types/wlr_presentation_time.h>
#include <wlr/version.h>

static const struct wlr_surface_role lock_role = {
    .name = "ext_session_lock_surface_v1",
#if WLR_VERSION_MINOR > 15
    .no_object = true,
#endif
};

#if WLR_VERSION_MINOR == 15

#define TOPLEVEL(xdg) (xdg)
#define MAPPED(role) ((role)->mapped)
#define CONFIGURABLE(role) ((role)->added)

struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface) {
    return surface->buffer ? surface->buffer->source : NULL;
}

/* Once the client has destroyed a buffer, nothing guards a read against a truncated pool. */
bool compat_buffer_readable(const struct wlr_buffer *buffer) {
    return !buffer->dropped;
}

struct wlr_buffer *compat_buffer_from_resource(struct wl_resource *resource) {
    return wlr_buffer_from_resource(resource);
}

void compat_surface_presented(const struct platform *platform, struct wlr_surface *surface,
                              struct wlr_output *output) {
    wlr_presentation_surface_sampled_on_output(platform->presentation, surface, output);
}

void compat_surface_suggest_scale(struct wlr_surface *surface, float scale) {
    (void)surface;
    (void)scale;
}

bool compat_surface_make_lock(struct wlr_surface *surface, struct wl_resource *resource,
                              uint32_t error) {
    return wlr_surface_set_role(surface, &lock_role, NULL, resource, error);
}

void compat_surface_map(struct wlr_surface *surface) {
    (void)surface;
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

#include <wlr/types/wlr_fractional_scale_v1.h>

#define TOPLEVEL(xdg) ((xdg)->toplevel)
#define MAPPED(role) ((role)->surface->mapped)
#define CONFIGURABLE(role) ((role)->initialized)

struct wlr_buffer *compat_surface_buffer(struct wlr_surface *surface) {
    return surface->current.buffer;
}

bool compat_buffer_readable(const struct wlr_buffer *buffer) {
    (void)buffer;
    return true;
}

struct wlr_buffer *compat_buffer_from_resource(struct wl_resource *resource) {
    return wlr_buffer_try_from_resource(resource);
}

void compat_surface_presented(const struct platform *platform, struct wlr_surface *surface,
                              struct wlr_output *output) {
    (void)platform;
    wlr_presentation_surface_textured_on_output(surface, output);
}

void compat_surface_suggest_scale(struct wlr_surface *surface, float scale) {
    wlr_fractional_scale_v1_notify_scale(surface, scale);
}

bool compat_surface_make_lock(struct wlr_surface *surface, struct wl_resource *resource,
                              uint32_t error) {
    return wlr_surface_set_role(surface, &lock_role, resource, error);
}

void compat_surface_map(struct wlr_surface *surface) {
    if (wlr_surface_has_buffer(surface)) {
        wlr_surface_map(surface);
    }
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
    wlr_xdg_toplevel_set_size(TOPLEVEL(xdg), settings.box.width, settings.box.height);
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
