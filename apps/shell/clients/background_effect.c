/* ext-background-effect: a client asks for blur behind its surface. A region's bounds are used. */
#include "surface.h"

#include "ext-background-effect-v1-protocol.h"

struct effect {
    struct surface *surface; /* NULL once it has gone */
    struct wlr_box pending;
    bool abandoned; /* the client destroyed the object, which takes effect at the next commit */
    struct hooks hooks;
};

static void detach(struct effect *effect) {
    hooks_clear(&effect->hooks);
    effect->surface = NULL;
    if (effect->abandoned) {
        g_free(effect);
    }
}

static void on_commit(void *owner, void *event) {
    const struct wlr_surface *wlr = event;
    struct effect *effect = owner;
    if (!effect->abandoned || !effect->surface->has_effect) {
        const struct wlr_box whole = {0, 0, wlr->current.width, wlr->current.height};
        wlr_box_intersection(&effect->surface->blur, &effect->pending, &whole);
    }
    if (effect->abandoned) {
        detach(effect);
    }
}

static void on_surface_destroy(void *effect, void *event) {
    (void)event;
    detach(effect);
}

static void on_resource_destroy(struct wl_resource *resource) {
    struct effect *effect = wl_resource_get_user_data(resource);
    if (!effect->surface) {
        g_free(effect);
        return;
    }
    effect->abandoned = true;
    effect->pending = (struct wlr_box){0};
    effect->surface->has_effect = false;
}

static void destroy(struct wl_client *client, struct wl_resource *resource) {
    (void)client;
    wl_resource_destroy(resource);
}

static void set_blur_region(struct wl_client *client, struct wl_resource *resource,
                            struct wl_resource *region) {
    (void)client;
    struct effect *effect = wl_resource_get_user_data(resource);
    if (!effect->surface) {
        wl_resource_post_error(resource, EXT_BACKGROUND_EFFECT_SURFACE_V1_ERROR_SURFACE_DESTROYED,
                               "the surface has been destroyed");
        return;
    }
    const pixman_box32_t box =
        region ? wlr_region_from_resource(region)->extents : (pixman_box32_t){0};
    const int left = MAX(box.x1, 0);
    const int top = MAX(box.y1, 0);
    effect->pending = (struct wlr_box){left, top, MAX(box.x2, 0) - left, MAX(box.y2, 0) - top};
}

static void get_effect(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                       struct wl_resource *surface_resource) {
    static const struct ext_background_effect_surface_v1_interface requests = {destroy,
                                                                               set_blur_region};
    struct surface *surface = wlr_surface_from_resource(surface_resource)->data;
    if (surface->has_effect) {
        wl_resource_post_error(manager,
                               EXT_BACKGROUND_EFFECT_MANAGER_V1_ERROR_BACKGROUND_EFFECT_EXISTS,
                               "the surface has a background effect already");
        return;
    }
    struct wl_resource *resource =
        wl_resource_create(client, &ext_background_effect_surface_v1_interface, 1, id);
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    struct effect *effect = g_new0(struct effect, 1);
    effect->surface = surface;
    surface->has_effect = true;
    hooks_add(&effect->hooks, &surface->wlr->events.commit, on_commit, effect);
    hooks_add(&effect->hooks, &surface->wlr->events.destroy, on_surface_destroy, effect);
    wl_resource_set_implementation(resource, &requests, effect, on_resource_destroy);
}

static void bind_manager(struct wl_client *client, void *data, uint32_t version, uint32_t id) {
    static const struct ext_background_effect_manager_v1_interface requests = {destroy, get_effect};
    struct wl_resource *resource =
        wl_resource_create(client, &ext_background_effect_manager_v1_interface, (int)version, id);
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    wl_resource_set_implementation(resource, &requests, data, NULL);
    ext_background_effect_manager_v1_send_capabilities(
        resource, EXT_BACKGROUND_EFFECT_MANAGER_V1_CAPABILITY_BLUR);
}

bool background_effect_offer(struct clients *clients) {
    return wl_global_create(clients->core->display, &ext_background_effect_manager_v1_interface, 1,
                            NULL, bind_manager);
}
