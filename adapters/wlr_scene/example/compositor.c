/* About the least that a wlr_scene compositor can be: it cascades windows over stripes and under a
 * panel, and takes no input. The lines under WITH_PELLUCID round the windows and make the panel
 * glass. It prints the WAYLAND_DISPLAY to start clients with. */
#include "versions.h"

#if WITH_PELLUCID
#include <pellucid/wlr_scene.h>
#endif
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <wlr/render/allocator.h>
#include <wlr/render/pixman.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_screencopy_v1.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/types/wlr_viewporter.h>
#include <wlr/types/wlr_xdg_output_v1.h>

static struct {
    struct wlr_renderer *renderer;
    struct wlr_allocator *allocator;
    struct wlr_output_layout *layout;
    struct wlr_scene *scene;
    struct wlr_scene_node *windows;
    int layout_width, window_count;
#if WITH_PELLUCID
    pel_wlr *pellucid;
#endif
} server;

/* A listener that lasts as long as its object. */
struct watch {
    struct wl_listener event, destroy;
};

static void end_watch(struct wl_listener *listener, void *data) {
    (void)data;
    struct watch *watch = wl_container_of(listener, watch, destroy);
    wl_list_remove(&watch->event.link);
    wl_list_remove(&watch->destroy.link);
    free(watch);
}

static void watch(struct wl_signal *event, wl_notify_func_t notify, struct wl_signal *destroy) {
    struct watch *watch = malloc(sizeof *watch);
    if (watch) {
        *watch = (struct watch){{.notify = notify}, {.notify = end_watch}};
        wl_signal_add(event, &watch->event);
        wl_signal_add(destroy, &watch->destroy);
    }
}

static void on_frame(struct wl_listener *listener, void *data) {
    (void)listener;
    struct wlr_scene_output *output = wlr_scene_get_scene_output(server.scene, data);
#if WITH_PELLUCID
    pel_wlr_output_commit(server.pellucid, output);
#else
    commit_scene(output);
#endif
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    wlr_scene_output_send_frame_done(output, &now);
}

static void on_output(struct wl_listener *listener, void *data) {
    (void)listener;
    struct wlr_output *output = data;
    if (wlr_output_init_render(output, server.allocator, server.renderer) &&
        enable_output(output)) {
        wlr_output_layout_add(server.layout, output, server.layout_width, 0);
        wlr_scene_output_set_position(wlr_scene_output_create(server.scene, output),
                                      server.layout_width, 0);
        server.layout_width += output->width;
        watch(&output->events.frame, on_frame, &output->events.destroy);
    }
}

static struct wlr_scene_node *add_window(struct wlr_xdg_surface *xdg) {
    struct wlr_scene_node *node = create_xdg_node(server.windows, xdg);
    const int step = server.window_count++ % 4;
    wlr_scene_node_set_position(node, 60 + 300 * step, 40 + 140 * step);
#if WITH_PELLUCID
    pel_wlr_set_radius(server.pellucid, node, 20);
    pel_wlr_set_shadow(server.pellucid, node, 12, PEL_POINT(0, 8), PEL_COLOR(0, 0, 0, 0.4F));
    pel_wlr_set_backdrop(server.pellucid, node, PEL_WLR_BACKDROP_BLUR, NULL);
#endif
    return node;
}

static void on_commit(struct wl_listener *listener, void *surface) {
    (void)listener;
    struct wlr_xdg_surface *xdg = xdg_from_surface(surface);
    if (!xdg || !IS_STARTING(xdg)) {
        return;
    }
    if (xdg->role == WLR_XDG_SURFACE_ROLE_TOPLEVEL) {
        xdg->data = xdg->data ? xdg->data : add_window(xdg);
        wlr_xdg_toplevel_set_size(TOPLEVEL(xdg), 520, 360);
        return;
    }
    struct wlr_xdg_surface *parent =
        xdg->popup->parent ? xdg_from_surface(xdg->popup->parent) : NULL;
    if (parent && parent->data) {
        xdg->data = xdg->data ? xdg->data : create_xdg_node(parent->data, xdg);
        wlr_xdg_surface_schedule_configure(xdg);
    }
}

static void on_surface(struct wl_listener *listener, void *data) {
    (void)listener;
    struct wlr_surface *surface = data;
    watch(&surface->events.commit, on_commit, &surface->events.destroy);
}

static void furnish(struct wlr_scene_node *root) {
    static const float stripes[][4] = {{0.13F, 0.2F, 0.42F, 1},
                                       {0.16F, 0.55F, 0.62F, 1},
                                       {0.95F, 0.72F, 0.36F, 1},
                                       {0.9F, 0.4F, 0.33F, 1}};
    for (int i = 0; i < 48; i++) {
        struct wlr_scene_rect *stripe =
            wlr_scene_rect_create(AS_PARENT(root), 80, 2160, stripes[i % 4]);
        wlr_scene_node_set_position(&stripe->node, 80 * i, 0);
    }
    server.windows = &wlr_scene_tree_create(AS_PARENT(root))->node;
    static const float veil[] = {0.05F, 0.05F, 0.05F, 0.05F};
    struct wlr_scene_rect *panel = wlr_scene_rect_create(AS_PARENT(root), 800, 96, veil);
    wlr_scene_node_set_position(&panel->node, 240, 590);
#if WITH_PELLUCID
    pel_wlr_set_radius(server.pellucid, &panel->node, 48);
    pel_wlr_set_backdrop(server.pellucid, &panel->node, PEL_WLR_BACKDROP_GLASS, NULL);
#endif
}

static void offer_globals(struct wl_display *display) {
    wlr_renderer_init_wl_shm(server.renderer, display);
    struct wlr_compositor *compositor = create_compositor(display, server.renderer);
    watch(&compositor->events.new_surface, on_surface, &compositor->events.destroy);
    create_xdg_shell(display);
    wlr_data_device_manager_create(display);
    wlr_viewporter_create(display);
    wlr_screencopy_manager_v1_create(display);
    wlr_xdg_output_manager_v1_create(display, server.layout);
    /* Some clients do not start without a seat. */
    wlr_seat_set_capabilities(wlr_seat_create(display, "seat0"), WL_SEAT_CAPABILITY_TOUCH);
}

static int on_signal(int number, void *display) {
    (void)number;
    wl_display_terminate(display);
    return 0;
}

int main(void) {
    struct wl_display *display = wl_display_create();
    struct wlr_backend *backend = display ? create_backend(display) : NULL;
    server.renderer = wlr_pixman_renderer_create();
    server.allocator = backend ? wlr_allocator_autocreate(backend, server.renderer) : NULL;
    const char *socket = server.allocator ? wl_display_add_socket_auto(display) : NULL;
    if (!socket) {
        return 1;
    }
    server.layout = create_layout(display);
    server.scene = wlr_scene_create();
#if WITH_PELLUCID
    if (pel_wlr_create(server.scene, NULL, &server.pellucid) != PEL_OK) {
        return 1;
    }
    pel_wlr_offer_blur(server.pellucid, display, NULL);
#endif
    furnish(ROOT(server.scene));
    offer_globals(display);
    create_presentation(display, backend, server.scene);
    watch(&backend->events.new_output, on_output, &backend->events.destroy);
    struct wl_event_source *ending =
        wl_event_loop_add_signal(wl_display_get_event_loop(display), SIGTERM, on_signal, display);
    const bool started = wlr_backend_start(backend);
    if (started) {
        fprintf(stderr, "WAYLAND_DISPLAY=%s\n", socket);
        wl_display_run(display);
    }
    wl_event_source_remove(ending);
    wl_display_destroy_clients(display);
    wlr_backend_destroy(backend);
    wlr_scene_node_destroy(ROOT(server.scene));
    wl_display_destroy(display);
#if WITH_PELLUCID
    pel_wlr_destroy(server.pellucid);
#endif
    return !started;
}
