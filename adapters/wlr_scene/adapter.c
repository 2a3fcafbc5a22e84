/* The adapter's life, and the effects of nodes. */
#include "adapter.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SIGMA = 16,
    LARGEST_OPTIONS = 4096 /* a larger size is taken for one that was never set */
};

static pel_status refuse(const char *argument, const char *reason) {
    pel_set_argument_error(argument, reason);
    return PEL_ERROR_ARGUMENT;
}

static pel_status read_options(pel_wlr_options *ours, const pel_wlr_options *theirs) {
    const size_t size = theirs->struct_size;
    if (size < sizeof size || size > LARGEST_OPTIONS) {
        return refuse("options", "lacks its struct_size");
    }
    for (size_t i = sizeof *ours; i < size; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return PEL_ERROR_UNSUPPORTED;
        }
    }
    memcpy(ours, theirs, size < sizeof *ours ? size : sizeof *ours);
    return ours->threads <= PEL_MAX_THREADS ? PEL_OK : PEL_ERROR_LIMIT;
}

static void on_graph_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    pel_wlr *adapter = wl_container_of(listener, adapter, graph_destroy);
    wl_list_remove(&listener->link);
    adapter->graph = NULL;
}

static void withdraw_blur(pel_wlr *adapter) {
    if (adapter->blur_global) {
        wl_global_destroy(adapter->blur_global);
        wl_list_remove(&adapter->display_destroy.link);
        adapter->blur_global = NULL;
    }
}

static void on_display_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    pel_wlr *adapter = wl_container_of(listener, adapter, display_destroy);
    withdraw_blur(adapter);
}

static bool create_scene(pel_wlr *adapter) {
    if (pel_scene_create(NULL, &adapter->scene) != PEL_OK) {
        return false;
    }
    pel_node *root = pel_scene_root(adapter->scene);
    return pel_node_create(root, PEL_NODE_GROUP, &adapter->attic) == PEL_OK &&
           pel_node_set_visible(adapter->attic, false) == PEL_OK &&
           pel_node_create(root, PEL_NODE_GROUP, &adapter->stage) == PEL_OK &&
           pel_style_create(adapter->scene, PEL_PRESET_NONE, &adapter->blur) == PEL_OK &&
           pel_style_set_number(adapter->blur, PEL_STYLE_BLUR, DEFAULT_SIGMA) == PEL_OK;
}

pel_status pel_wlr_create(struct wlr_scene *scene, const pel_wlr_options *options, pel_wlr **out) {
    if (!scene || !out) {
        return refuse(scene ? "out" : "scene", "is NULL");
    }
    if (wl_signal_get(&graph_root(scene)->events.destroy, on_graph_destroy)) {
        return refuse("scene", "has an adapter already");
    }
    pel_wlr_options ours = {0};
    const pel_status status = options ? read_options(&ours, options) : PEL_OK;
    if (status != PEL_OK) {
        return status;
    }
    pel_wlr *adapter = calloc(1, sizeof *adapter);
    if (!adapter) {
        return PEL_ERROR_MEMORY;
    }
    wl_list_init(&adapter->twins);
    wl_list_init(&adapter->screens);
    if (!create_scene(adapter)) {
        pel_wlr_destroy(adapter);
        return PEL_ERROR_MEMORY;
    }
    adapter->threads = (uint32_t)ours.threads;
    adapter->graph = scene;
    adapter->graph_destroy.notify = on_graph_destroy;
    wl_signal_add(&graph_root(scene)->events.destroy, &adapter->graph_destroy);
    *out = adapter;
    return PEL_OK;
}

void pel_wlr_destroy(pel_wlr *adapter) {
    if (!adapter) {
        return;
    }
    withdraw_blur(adapter);
    screens_destroy(adapter);
    struct twin *twin = NULL;
    struct twin *next = NULL;
    wl_list_for_each_safe(twin, next, &adapter->twins, link) {
        twin_destroy(twin);
    }
    if (adapter->graph) {
        wl_list_remove(&adapter->graph_destroy.link);
    }
    pel_style_destroy(adapter->blur);
    pel_scene_destroy(adapter->scene);
    free(adapter);
}

pel_scene *pel_wlr_scene(pel_wlr *adapter) {
    return adapter ? adapter->scene : NULL;
}

/* Makes it in the attic. */
static pel_status create_pane(pel_wlr *adapter, pel_node_type type, pel_style *style,
                              pel_node **out) {
    pel_status status = pel_node_create(adapter->attic, type, out);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_node_set_style(*out, style);
    if (status != PEL_OK) {
        pel_node_destroy(*out);
    }
    return status;
}

pel_status pel_wlr_offer_blur(pel_wlr *adapter, struct wl_display *display, pel_style *style) {
    if (!adapter || !display) {
        return refuse(adapter ? "display" : "adapter", "is NULL");
    }
    if (adapter->client_blur) {
        return refuse("adapter", "offers blur already");
    }
    style = style ? style : adapter->blur;
    pel_node *holder = NULL;
    const pel_status status = create_pane(adapter, PEL_NODE_BLUR, style, &holder);
    if (status != PEL_OK) {
        return status;
    }
    adapter->blur_global = background_effect_offer(display);
    if (!adapter->blur_global) {
        pel_node_destroy(holder);
        return PEL_ERROR_MEMORY;
    }
    adapter->client_blur = style;
    adapter->display_destroy.notify = on_display_destroy;
    wl_display_add_destroy_listener(display, &adapter->display_destroy);
    return PEL_OK;
}

static pel_status open_twin(pel_wlr *adapter, struct wlr_scene_node *node, struct twin **out) {
    if (!adapter || !node) {
        return refuse(adapter ? "node" : "adapter", "is NULL");
    }
    if (!adapter->graph) {
        return refuse("adapter", "has outlived its wlr_scene");
    }
    struct wlr_scene_node *root = node;
    while (graph_parent(root)) {
        root = graph_parent(root);
    }
    if (root != graph_root(adapter->graph)) {
        return refuse("node", "belongs to another wlr_scene");
    }
    *out = twin_require(adapter, node);
    return *out ? PEL_OK : PEL_ERROR_MEMORY;
}

/* The setters try their values on the attic, which is never drawn, so that the library's own
 * checks apply. A compositor may restate its effects at every frame, so an equal one is free. */

pel_status pel_wlr_set_radius(pel_wlr *adapter, struct wlr_scene_node *node, float radius) {
    struct twin *twin = NULL;
    pel_status status = open_twin(adapter, node, &twin);
    if (status == PEL_OK && radius != twin->effects.radius) {
        status = pel_node_set_radius(adapter->attic, radius);
        if (status == PEL_OK) {
            twin->effects.radius = radius;
            screens_schedule(adapter, NULL);
        }
    }
    return status;
}

pel_status pel_wlr_set_outline(pel_wlr *adapter, struct wlr_scene_node *node,
                               const struct wlr_box *outline) {
    const struct wlr_box box = outline ? *outline : (struct wlr_box){0};
    if (box.width < 0 || box.height < 0) {
        return PEL_ERROR_NUMBER;
    }
    if (llabs(box.x) + box.width > MOST_COORDINATE || llabs(box.y) + box.height > MOST_COORDINATE) {
        return PEL_ERROR_LIMIT;
    }
    struct twin *twin = NULL;
    const pel_status status = open_twin(adapter, node, &twin);
    if (status != PEL_OK) {
        return status;
    }
    struct effects *effects = &twin->effects;
    if (effects->has_outline != (outline != NULL) ||
        memcmp(&effects->outline, &box, sizeof box) != 0) {
        effects->has_outline = outline;
        effects->outline = box;
        screens_schedule(adapter, NULL);
    }
    return PEL_OK;
}

static bool has_shadow(const struct effects *effects, float sigma, pel_point offset,
                       pel_color color) {
    const pel_color old = effects->shadow_color;
    return sigma == effects->shadow_sigma && offset.x == effects->shadow_offset.x &&
           offset.y == effects->shadow_offset.y && color.r == old.r && color.g == old.g &&
           color.b == old.b && color.a == old.a;
}

pel_status pel_wlr_set_shadow(pel_wlr *adapter, struct wlr_scene_node *node, float sigma,
                              pel_point offset, pel_color color) {
    struct twin *twin = NULL;
    pel_status status = open_twin(adapter, node, &twin);
    if (status == PEL_OK && !has_shadow(&twin->effects, sigma, offset, color)) {
        status = pel_node_set_shadow(adapter->attic, sigma, offset, color);
        if (status == PEL_OK) {
            twin->effects.shadow_sigma = sigma;
            twin->effects.shadow_offset = offset;
            twin->effects.shadow_color = color;
            screens_schedule(adapter, NULL);
        }
    }
    return status;
}

static pel_status replace_pane(struct twin *twin, pel_wlr_backdrop backdrop, pel_style *style) {
    pel_node *pane = NULL;
    if (backdrop != PEL_WLR_BACKDROP_NONE) {
        const pel_node_type type =
            backdrop == PEL_WLR_BACKDROP_BLUR ? PEL_NODE_BLUR : PEL_NODE_GLASS;
        const pel_status status = create_pane(twin->adapter, type, style, &pane);
        if (status != PEL_OK) {
            return status;
        }
    }
    pel_node_destroy(twin->pane.node);
    twin->pane = (struct piece){.node = pane};
    return PEL_OK;
}

pel_status pel_wlr_set_backdrop(pel_wlr *adapter, struct wlr_scene_node *node,
                                pel_wlr_backdrop backdrop, pel_style *style) {
    struct twin *twin = NULL;
    pel_status status = (unsigned)backdrop <= PEL_WLR_BACKDROP_GLASS
                            ? open_twin(adapter, node, &twin)
                            : refuse("backdrop", "is not a known value");
    if (status != PEL_OK) {
        return status;
    }
    if (backdrop == PEL_WLR_BACKDROP_NONE) {
        style = NULL;
    } else if (backdrop == PEL_WLR_BACKDROP_BLUR && !style) {
        style = adapter->blur;
    }
    if (backdrop == twin->effects.backdrop && style == twin->effects.style) {
        return PEL_OK;
    }
    status = replace_pane(twin, backdrop, style);
    if (status == PEL_OK) {
        twin->effects.backdrop = backdrop;
        twin->effects.style = style;
        screens_schedule(adapter, NULL);
    }
    return status;
}
