/* A client must commit a new window or layer without a buffer, and acknowledge the configure that
 * follows. Some 400 of the suite's tests leave that out, so wlroots would disconnect them before
 * they had tested anything. With the module preloaded, these functions stand in front of
 * libwayland-client's, and complete the handshake just before the first buffer is attached. */
#define _GNU_SOURCE
#include "handshake.h"

#include "wlr-layer-shell-unstable-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>

#define EXPORTED __attribute__((visibility("default")))

struct role {
    struct wl_proxy *object, *surface;
    const void *listener; /* the suite's */
    uint32_t offered, acknowledged;
    bool configured, unmapping;
};

static GQueue roles;

static struct role *role_of(const void *object_or_surface) {
    for (const GList *link = roles.head; link; link = link->next) {
        struct role *role = link->data;
        if (role->object == object_or_surface || role->surface == object_or_surface) {
            return role;
        }
    }
    return NULL;
}

static bool is(struct wl_proxy *proxy, const struct wl_interface *interface) {
    return g_str_equal(wl_proxy_get_class(proxy), interface->name);
}

static void on_xdg_configure(void *data, struct xdg_surface *xdg, uint32_t serial) {
    struct role *role = role_of(xdg);
    role->offered = serial;
    ((const struct xdg_surface_listener *)role->listener)->configure(data, xdg, serial);
}

static void on_layer_configure(void *data, struct zwlr_layer_surface_v1 *layer, uint32_t serial,
                               uint32_t width, uint32_t height) {
    struct role *role = role_of(layer);
    const struct zwlr_layer_surface_v1_listener *listener = role->listener;
    role->offered = serial;
    listener->configure(data, layer, serial, width, height);
}

static void on_layer_closed(void *data, struct zwlr_layer_surface_v1 *layer) {
    ((const struct zwlr_layer_surface_v1_listener *)role_of(layer)->listener)->closed(data, layer);
}

EXPORTED int wl_proxy_add_listener(struct wl_proxy *proxy, void (**implementation)(void),
                                   void *data) {
    static const struct xdg_surface_listener xdg = {on_xdg_configure};
    static const struct zwlr_layer_surface_v1_listener layer = {on_layer_configure,
                                                                on_layer_closed};
    int (*original)(struct wl_proxy *, const void *, void *) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, __func__);
    struct role *role = role_of(proxy);
    if (!role || role->object != proxy) {
        return original(proxy, (const void *)implementation, data);
    }
    role->listener = (const void *)implementation;
    return original(proxy, is(proxy, &xdg_surface_interface) ? (const void *)&xdg : &layer, data);
}

/* The suite also expects that all the effects of its requests come before the answer to a sync.
 * wlroots and the shell send some once the requests at hand have been handled. */
EXPORTED int wl_display_roundtrip(struct wl_display *display) {
    int (*original)(struct wl_display *) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, __func__);
    return original(display) < 0 ? -1 : original(display);
}

static void shake_hands(struct role *role) {
    wl_surface_commit((struct wl_surface *)role->surface);
    wl_display_roundtrip(wl_proxy_get_display(role->surface));
    if (role->offered == role->acknowledged) {
        return;
    }
    if (is(role->object, &xdg_surface_interface)) {
        xdg_surface_ack_configure((struct xdg_surface *)role->object, role->offered);
    } else {
        zwlr_layer_surface_v1_ack_configure((struct zwlr_layer_surface_v1 *)role->object,
                                            role->offered);
    }
}

static void before_surface_request(struct role *role, uint32_t opcode,
                                   const union wl_argument *arguments) {
    if (opcode == WL_SURFACE_ATTACH) {
        role->unmapping = !arguments[0].o;
        if (arguments[0].o && !role->configured) {
            shake_hands(role);
        }
    } else if (opcode == WL_SURFACE_COMMIT && role->unmapping) {
        role->configured = role->unmapping = false;
    }
}

static void before_role_request(struct role *role, uint32_t opcode,
                                const union wl_argument *arguments) {
    if (opcode == (is(role->object, &xdg_surface_interface)
                       ? XDG_SURFACE_ACK_CONFIGURE
                       : ZWLR_LAYER_SURFACE_V1_ACK_CONFIGURE)) {
        role->acknowledged = arguments[0].u;
        role->configured = true;
    }
}

EXPORTED struct wl_proxy *wl_proxy_marshal_array_flags(struct wl_proxy *proxy, uint32_t opcode,
                                                       const struct wl_interface *interface,
                                                       uint32_t version, uint32_t flags,
                                                       union wl_argument *args) {
    struct wl_proxy *(*original)(struct wl_proxy *, uint32_t, const struct wl_interface *, uint32_t,
                                 uint32_t, union wl_argument *) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, __func__);
    struct role *role = role_of(proxy);
    if (role && flags & WL_MARSHAL_FLAG_DESTROY && role->object == proxy) {
        g_queue_remove(&roles, role);
        g_free(role);
    } else if (role && flags & WL_MARSHAL_FLAG_DESTROY) {
        role->surface = NULL;
    } else if (role) {
        (role->surface == proxy ? before_surface_request : before_role_request)(role, opcode, args);
    }
    struct wl_proxy *made = original(proxy, opcode, interface, version, flags, args);
    if (made && (is(made, &xdg_surface_interface) || is(made, &zwlr_layer_surface_v1_interface))) {
        const struct role fresh = {.object = made, .surface = (struct wl_proxy *)args[1].o};
        g_queue_push_head(&roles, g_memdup2(&fresh, sizeof fresh));
    }
    return made;
}

void handshakes_forget(void) {
    g_queue_clear_full(&roles, g_free);
}
