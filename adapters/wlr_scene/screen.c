/* An output's renderer, and what its display is known to show. */
#include "adapter.h"

#include <stdlib.h>

static struct wlr_scene_output *scene_output_of(const struct screen *screen) {
    struct wlr_scene *graph = screen->adapter->graph;
    return graph ? wlr_scene_get_scene_output(graph, screen->output) : NULL;
}

static void screen_destroy(struct screen *screen) {
    if (screen->alarm) {
        wl_event_source_remove(screen->alarm);
    }
    canvas_forget(&screen->canvas);
    pel_renderer_destroy(screen->renderer);
    pixman_region32_fini(&screen->unsent);
    wl_list_remove(&screen->commit.link);
    wl_list_remove(&screen->destroy.link);
    wl_list_remove(&screen->link);
    free(screen);
}

void screens_destroy(pel_wlr *adapter) {
    struct screen *screen = NULL;
    struct screen *next = NULL;
    wl_list_for_each_safe(screen, next, &adapter->screens, link) {
        struct wlr_scene_output *output = scene_output_of(screen);
        screen_destroy(screen);
        if (output) {
            graph_damage_whole(output);
        }
    }
}

static bool meets(const struct screen *screen, const struct wlr_box *box) {
    const struct wlr_scene_output *output = scene_output_of(screen);
    if (!output || !screen->output->enabled) {
        return false;
    }
    struct wlr_box bounds = {.x = output->x, .y = output->y};
    struct wlr_box common;
    wlr_output_effective_resolution(screen->output, &bounds.width, &bounds.height);
    return !box || wlr_box_intersection(&common, &bounds, box);
}

bool screens_schedule(pel_wlr *adapter, const struct wlr_box *box) {
    bool scheduled = false;
    struct screen *screen = NULL;
    wl_list_for_each(screen, &adapter->screens, link) {
        if (meets(screen, box)) {
            wlr_output_schedule_frame(screen->output);
            scheduled = true;
        }
    }
    return scheduled;
}

bool screens_meet(pel_wlr *adapter, const struct wlr_box *box, bool drawn_by_us) {
    struct screen *screen = NULL;
    wl_list_for_each(screen, &adapter->screens, link) {
        if (meets(screen, box) && !(drawn_by_us && screen->left_to_wlroots)) {
            return true;
        }
    }
    return false;
}

static void on_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct screen *screen = wl_container_of(listener, screen, destroy);
    screen_destroy(screen);
}

/* A compositor may commit a frame late or never, and may commit frames that others drew. */
static void on_commit(struct wl_listener *listener, void *event) {
    struct screen *screen = wl_container_of(listener, screen, commit);
    const struct wlr_buffer *buffer = graph_committed_buffer(event);
    if (!buffer) {
        return;
    }
    const bool showed_ours = screen->shows_ours;
    screen->shows_ours = canvas_holds_last_frame(&screen->canvas, buffer);
    if (screen->shows_ours) {
        pixman_region32_clear(&screen->unsent);
    } else if (showed_ours && !screen->left_to_wlroots) {
        wlr_output_schedule_frame(screen->output);
    }
}

static int on_alarm(void *output) {
    wlr_output_schedule_frame(output);
    return 0;
}

struct screen *screen_require(pel_wlr *adapter, struct wlr_output *output) {
    struct screen *screen = NULL;
    wl_list_for_each(screen, &adapter->screens, link) {
        if (screen->output == output) {
            return screen;
        }
    }
    screen = calloc(1, sizeof *screen);
    if (!screen) {
        return NULL;
    }
    screen->adapter = adapter;
    screen->output = output;
    screen->destroy.notify = on_destroy;
    screen->commit.notify = on_commit;
    pixman_region32_init(&screen->unsent);
    wl_list_insert(&adapter->screens, &screen->link);
    wl_signal_add(&output->events.destroy, &screen->destroy);
    wl_signal_add(&output->events.commit, &screen->commit);
    const pel_renderer_options options = {
        .struct_size = sizeof options, .width = 1, .height = 1, .threads = adapter->threads};
    screen->alarm = wl_event_loop_add_timer(graph_event_loop(output), on_alarm, output);
    if (!screen->alarm ||
        pel_renderer_create(adapter->scene, &options, &screen->renderer) != PEL_OK) {
        screen_destroy(screen);
        return NULL;
    }
    return screen;
}

pel_renderer *pel_wlr_renderer(pel_wlr *adapter, struct wlr_output *output) {
    const struct screen *screen = adapter && output ? screen_require(adapter, output) : NULL;
    return screen ? screen->renderer : NULL;
}
