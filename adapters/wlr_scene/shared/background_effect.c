#include "background_effect.h"

#include "ext-background-effect-v1-protocol.h"

#include <stdlib.h>
#if WLR_VERSION_MINOR == 15
#include <wlr/types/wlr_region.h>
#endif

/* It lasts as long as its surface, since a region outlives the client's object by one commit. */
struct effect {
    struct wl_resource *resource; /* NULL while the client has none */
    struct wlr_box pending, current;
    struct wl_listener commit, destroy;
};

static void on_commit(struct wl_listener *listener, void *event) {
    const struct wlr_surface *surface = event;
    struct effect *effect = wl_container_of(listener, effect, commit);
    const struct wlr_box whole = {0, 0, surface->current.width, surface->current.height};
    if (!wlr_box_intersection(&effect->current, &effect->pending, &whole)) {
        effect->current = (struct wlr_box){0};
    }
}

static void on_surface_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct effect *effect = wl_container_of(listener, effect, destroy);
    if (effect->resource) {
        wl_resource_set_user_data(effect->resource, NULL);
    }
    wl_list_remove(&effect->commit.link);
    wl_list_remove(&effect->destroy.link);
    free(effect);
}

static struct effect *find_effect(struct wlr_surface *surface) {
    struct wl_listener *listener = wl_signal_get(&surface->events.destroy, on_surface_destroy);
    struct effect *effect = NULL;
    return listener ? wl_container_of(listener, effect, destroy) : NULL;
}

/* Returns NULL if memory runs out. */
static struct effect *require_effect(struct wlr_surface *surface) {
    struct effect *effect = find_effect(surface);
    if (effect) {
        return effect;
    }
    effect = calloc(1, sizeof *effect);
    if (effect) {
        effect->commit.notify = on_commit;
        effect->destroy.notify = on_surface_destroy;
        wl_signal_add(&surface->events.commit, &effect->commit);
        wl_signal_add(&surface->events.destroy, &effect->destroy);
    }
    return effect;
}

struct wlr_box background_effect_blur(struct wlr_surface *surface) {
    const struct effect *effect = find_effect(surface);
    return effect ? effect->current : (struct wlr_box){0};
}

static void on_resource_destroy(struct wl_resource *resource) {
    struct effect *effect = wl_resource_get_user_data(resource);
    if (effect) {
        effect->resource = NULL;
        effect->pending = (struct wlr_box){0};
    }
}

static void destroy(struct wl_client *client, struct wl_resource *resource) {
    (void)client;
    wl_resource_destroy(resource);
}

static int at_least_zero(int value) {
    return value > 0 ? value : 0;
}

static void set_blur_region(struct wl_client *client, struct wl_resource *resource,
                            struct wl_resource *region) {
    (void)client;
    struct effect *effect = wl_resource_get_user_data(resource);
    if (!effect) {
        wl_resource_post_error(resource, EXT_BACKGROUND_EFFECT_SURFACE_V1_ERROR_SURFACE_DESTROYED,
                               "the surface has been destroyed");
        return;
    }
    const pixman_box32_t box =
        region ? wlr_region_from_resource(region)->extents : (pixman_box32_t){0};
    const int left = at_least_zero(box.x1);
    const int top = at_least_zero(box.y1);
    effect->pending =
        (struct wlr_box){left, top, at_least_zero(box.x2) - left, at_least_zero(box.y2) - top};
}

static void get_effect(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                       struct wl_resource *surface) {
    static const struct ext_background_effect_surface_v1_interface requests = {destroy,
                                                                               set_blur_region};
    struct effect *effect = require_effect(wlr_surface_from_resource(surface));
    if (effect && effect->resource) {
        wl_resource_post_error(manager,
                               EXT_BACKGROUND_EFFECT_MANAGER_V1_ERROR_BACKGROUND_EFFECT_EXISTS,
                               "the surface has a background effect already");
        return;
    }
    struct wl_resource *resource =
        effect ? wl_resource_create(client, &ext_background_effect_surface_v1_interface, 1, id)
               : NULL;
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    effect->resource = resource;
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

struct wl_global *background_effect_offer(struct wl_display *display) {
    return wl_global_create(display, &ext_background_effect_manager_v1_interface, 1, NULL,
                            bind_manager);
}
