/* An output's renderer, and its frames. */
#include "adapter.h"

#include "shared/canvas.h"
#include "shared/clock.h"

#include <stdlib.h>
#include <wlr/render/pixman.h>
#include <wlr/util/log.h>

struct geometry {
    int width, height;
    float scale;
    enum wl_output_transform transform;
};

struct screen {
    pel_wlr *adapter;
    struct wl_list link;
    struct wlr_output *output;
    struct wl_listener destroy, damage;
    struct wl_event_source *alarm;

    pel_renderer *renderer;
    struct geometry geometry;
    struct canvas canvas;
    bool left_to_wlroots;

    /* wlroots draws software cursors over our frame. A clear image stands in for each, so that the
     * renderer repaints wherever one is or has been. The group is visible only while we draw. */
    pel_node *cursors;
    pel_image *clear;
};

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
    pel_node_destroy(screen->cursors);
    pel_image_destroy(screen->clear);
    wl_list_remove(&screen->damage.link);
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

void screens_schedule(pel_wlr *adapter, const struct wlr_box *box) {
    struct screen *screen = NULL;
    wl_list_for_each(screen, &adapter->screens, link) {
        const struct wlr_scene_output *output = scene_output_of(screen);
        if (output) {
            struct wlr_box bounds = {.x = output->x, .y = output->y};
            struct wlr_box common;
            wlr_output_effective_resolution(screen->output, &bounds.width, &bounds.height);
            if (!box || wlr_box_intersection(&common, &bounds, box)) {
                wlr_output_schedule_frame(screen->output);
            }
        }
    }
}

static void on_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct screen *screen = wl_container_of(listener, screen, destroy);
    screen_destroy(screen);
}

/* A cursor has moved, or has a new picture. */
static void on_damage(struct wl_listener *listener, void *event) {
    (void)event;
    struct screen *screen = wl_container_of(listener, screen, damage);
    pel_image_damage(screen->clear, NULL, 0);
}

static int on_alarm(void *output) {
    wlr_output_schedule_frame(output);
    return 0;
}

static bool screen_init(struct screen *screen) {
    static const uint32_t nothing = 0;
    const pel_pixels clear = {.struct_size = sizeof clear,
                              .data = (void *)&nothing,
                              .width = 1,
                              .height = 1,
                              .format = PEL_FORMAT_ARGB8888};
    const pel_renderer_options options = {.struct_size = sizeof options,
                                          .width = 1,
                                          .height = 1,
                                          .threads = screen->adapter->threads};
    pel_scene *scene = screen->adapter->scene;
    screen->alarm =
        wl_event_loop_add_timer(graph_event_loop(screen->output), on_alarm, screen->output);
    return screen->alarm && pel_renderer_create(scene, &options, &screen->renderer) == PEL_OK &&
           pel_image_create(scene, &clear, &screen->clear) == PEL_OK &&
           pel_node_create(pel_scene_root(scene), PEL_NODE_GROUP, &screen->cursors) == PEL_OK;
}

static struct screen *screen_require(pel_wlr *adapter, struct wlr_output *output) {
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
    screen->damage.notify = on_damage;
    wl_list_insert(&adapter->screens, &screen->link);
    wl_signal_add(&output->events.destroy, &screen->destroy);
    wl_signal_add(&output->events.damage, &screen->damage);
    if (!screen_init(screen)) {
        screen_destroy(screen);
        return NULL;
    }
    return screen;
}

pel_renderer *pel_wlr_renderer(pel_wlr *adapter, struct wlr_output *output) {
    const struct screen *screen = adapter && output ? screen_require(adapter, output) : NULL;
    return screen ? screen->renderer : NULL;
}

static bool follow_geometry(struct screen *screen) {
    const struct geometry old = screen->geometry;
    struct geometry now = {.scale = screen->output->scale, .transform = screen->output->transform};
    wlr_output_transformed_resolution(screen->output, &now.width, &now.height);
    if (now.width == old.width && now.height == old.height && now.scale == old.scale &&
        now.transform == old.transform) {
        return true;
    }
    if (pel_renderer_set_output(screen->renderer, now.width, now.height, now.scale,
                                (pel_transform)now.transform) != PEL_OK) {
        return false;
    }
    screen->geometry = now;
    return true;
}

static bool can_draw(struct screen *screen, struct wlr_scene_output *scene_output) {
    const struct wlr_output *output = screen->output;
    const char *obstacle = NULL;
    if (!output->renderer || !wlr_renderer_is_pixman(output->renderer)) {
        obstacle = "its renderer is not pixman's (try WLR_RENDERER=pixman)";
    } else if (pel_format_bytes(output->render_format) == 0) {
        obstacle = "its format is not one of Pellucid's";
    } else if (!follow_geometry(screen)) {
        obstacle = "its size or scale is past Pellucid's limits";
    }
    if (obstacle && !screen->left_to_wlroots) {
        wlr_log(WLR_ERROR, "Pellucid draws no effects on %s: %s", output->name, obstacle);
        graph_damage_whole(scene_output);
    }
    screen->left_to_wlroots = obstacle;
    return !obstacle;
}

/* Returns whether there are any. */
static bool show_cursors(struct screen *screen) {
    const struct wlr_output *output = screen->output;
    const float scale = output->scale;
    pel_node *node = pel_node_first_child(screen->cursors);
    struct wlr_output_cursor *cursor = NULL;
    wl_list_for_each(cursor, &output->cursors, link) {
        if (!cursor->enabled || !cursor->visible || cursor == output->hardware_cursor ||
            (!node && pel_node_create(screen->cursors, PEL_NODE_IMAGE, &node) != PEL_OK)) {
            continue;
        }
        /* With a margin, since wlroots truncates where the renderer rounds. */
        pel_node_set_rect(node, (pel_rect){(float)(cursor->x - cursor->hotspot_x - 2) / scale,
                                           (float)(cursor->y - cursor->hotspot_y - 2) / scale,
                                           (float)(cursor->width + 4) / scale,
                                           (float)(cursor->height + 4) / scale});
        pel_node_set_image(node, screen->clear);
        node = pel_node_next_sibling(node);
    }
    while (node) {
        pel_node *next = pel_node_next_sibling(node);
        pel_node_destroy(node);
        node = next;
    }
    return pel_node_first_child(screen->cursors);
}

/* What was given up in motion comes back in a settling frame. */
static void set_alarm(struct screen *screen, int64_t now) {
    const int64_t due = pel_renderer_next_due(screen->renderer);
    const int64_t delay = due > now ? due - now : 0;
    wl_event_source_timer_update(screen->alarm,
                                 due == PEL_DUE_NEVER ? 0 : (int)(delay / NS_PER_MS) + 1);
}

static bool draw(struct screen *screen, struct wlr_scene_output *output,
                 pixman_region32_t *damage) {
    struct canvas *canvas = &screen->canvas;
    const int64_t now = time_now();
    if (!mirror_restate(screen->adapter, output, damage)) {
        return false;
    }
    pel_node_set_visible(screen->cursors, true);
    const bool has_cursors = show_cursors(screen);
    const bool drawn = canvas_draw(canvas, screen->output, screen->renderer, now);
    if (drawn) {
        set_alarm(screen, now);
    }
    pel_node_set_visible(screen->cursors, false);
    if (!drawn) {
        return false;
    }
    if (has_cursors) {
        canvas_add_cursors(canvas);
    }
    /* wlr_scene asks for frames until all of its damage has been committed. */
    region_from_upright(damage, screen->output);
    pixman_region32_union(&canvas->changed, &canvas->changed, damage);
    return canvas_commit(canvas);
}

bool pel_wlr_output_commit(pel_wlr *adapter, struct wlr_scene_output *output) {
    if (!adapter || !output || output->scene != adapter->graph || !output->output->enabled) {
        return false;
    }
    struct screen *screen = screen_require(adapter, output->output);
    if (!screen || !can_draw(screen, output)) {
        return graph_commit_plainly(output);
    }
    pixman_region32_t damage;
    pixman_region32_init(&damage);
    graph_take_damage(output, &damage);
    const bool needed = screen->output->needs_frame || pixman_region32_not_empty(&damage) ||
                        !canvas_is_shown(&screen->canvas, screen->output);
    const bool done = !needed || draw(screen, output, &damage);
    pixman_region32_fini(&damage);
    return done;
}
