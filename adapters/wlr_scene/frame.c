/* An output's frame: from wlr_scene's damage to a buffer in the output's state. */
#include "adapter.h"

#include "shared/clock.h"

#include <wlr/render/pixman.h>
#include <wlr/util/log.h>
#include <wlr/util/region.h>

enum {
    MOST_MARKS = 32 /* more boxes of damage are marked as the box around them */
};

static struct geometry geometry_after(const struct wlr_output *output,
                                      const struct wlr_output_state *state) {
    const uint32_t changes = state ? state->committed : 0;
    int width = output->width;
    int height = output->height;
    if (changes & WLR_OUTPUT_STATE_MODE) {
        const bool fixed = state->mode_type == WLR_OUTPUT_STATE_MODE_FIXED;
        width = fixed ? state->mode->width : state->custom_mode.width;
        height = fixed ? state->mode->height : state->custom_mode.height;
    }
    const enum wl_output_transform transform =
        changes & WLR_OUTPUT_STATE_TRANSFORM ? state->transform : output->transform;
    const bool turned = transform & WL_OUTPUT_TRANSFORM_90;
    return (struct geometry){.width = turned ? height : width,
                             .height = turned ? width : height,
                             .scale =
                                 changes & WLR_OUTPUT_STATE_SCALE ? state->scale : output->scale,
                             .transform = transform};
}

static bool same_geometry(struct geometry a, struct geometry b) {
    return a.width == b.width && a.height == b.height && a.scale == b.scale &&
           a.transform == b.transform;
}

static bool follow_geometry(struct screen *screen, struct geometry geometry) {
    if (!same_geometry(geometry, screen->geometry) &&
        pel_renderer_set_output(screen->renderer, geometry.width, geometry.height, geometry.scale,
                                (pel_transform)geometry.transform) != PEL_OK) {
        return false;
    }
    screen->geometry = geometry;
    return true;
}

/* Sets the renderer up for the output as `state` will leave it, or as it is for NULL. */
static bool can_draw(struct screen *screen, struct wlr_scene_output *scene_output,
                     const struct wlr_output_state *state,
                     const struct wlr_scene_output_state_options *options) {
    const struct wlr_output *output = screen->output;
    const char *obstacle = NULL;
    if (!output->renderer || !wlr_renderer_is_pixman(output->renderer)) {
        obstacle = "its renderer is not pixman's (try WLR_RENDERER=pixman)";
    } else if (pel_format_bytes(graph_format(output, state, options)) == 0) {
        obstacle = "its format is not one of Pellucid's";
    } else if (!follow_geometry(screen, geometry_after(output, state))) {
        obstacle = "its size or scale is past Pellucid's limits";
    }
    if (obstacle && !screen->left_to_wlroots) {
        wlr_log(WLR_ERROR, "Pellucid draws no effects on %s: %s", output->name, obstacle);
        graph_damage_whole(scene_output);
    }
    screen->left_to_wlroots = obstacle;
    return !obstacle;
}

/* Makes the renderer count an upright region as changed. It keeps the damage of a frame that is not
 * presented, so marks are laid there for one such frame. */
static bool force_change(struct screen *screen, pixman_region32_t *region, int64_t now) {
    int count = 0;
    const pixman_box32_t *boxes = pixman_region32_rectangles(region, &count);
    if (count > MOST_MARKS) {
        boxes = pixman_region32_extents(region);
        count = 1;
    }
    pel_node *marks = NULL;
    if (pel_node_create(pel_scene_root(screen->adapter->scene), PEL_NODE_GROUP, &marks) != PEL_OK) {
        return false;
    }
    bool done = pel_node_set_scale(marks, 1 / screen->geometry.scale) == PEL_OK;
    for (int i = 0; i < count && done; i++) {
        pel_node *mark = NULL;
        done = pel_node_create(marks, PEL_NODE_RECT, &mark) == PEL_OK;
        pel_node_set_rect(mark, rect_from_box(box_from_corners(boxes[i])));
        pel_node_set_color(mark, (pel_color){0, 0, 0, 0.5F});
    }
    pel_frame *frame = NULL;
    done = done && pel_frame_begin(screen->renderer, now, 1, &frame) == PEL_OK;
    pel_frame_end(frame, false);
    pel_node_destroy(marks);
    return done;
}

/* Begins a frame that repaints all of wlr_scene's damage, which is upright. The renderer finds most
 * of that itself. The rest is where something was drawn over our frames: a software cursor, or a
 * compositor's magnifier. Returns NULL if memory runs out. */
static pel_frame *begin_frame(struct screen *screen, pixman_region32_t *damage, uint32_t age,
                              int64_t now) {
    const struct geometry *geometry = &screen->geometry;
    const bool turned = geometry->transform & WL_OUTPUT_TRANSFORM_90;
    pel_frame *frame = NULL;
    if (pel_frame_begin(screen->renderer, now, age, &frame) != PEL_OK) {
        return NULL;
    }
    pixman_region32_t rest;
    region_init_from_frame(&rest, frame, pel_frame_changed);
    wlr_region_transform(&rest, &rest, geometry->transform,
                         turned ? geometry->height : geometry->width,
                         turned ? geometry->width : geometry->height);
    pixman_region32_subtract(&rest, damage, &rest);
    if (pixman_region32_not_empty(&rest)) {
        pel_frame_end(frame, false);
        frame = NULL;
        if (force_change(screen, &rest, now)) {
            pel_frame_begin(screen->renderer, now, age, &frame);
        }
    }
    pixman_region32_fini(&rest);
    return frame;
}

/* Moves wlr_scene's damage into a new region, in the upright pixels of the frame to come. */
static void take_damage(struct screen *screen, struct wlr_scene_output *output,
                        pixman_region32_t *damage) {
    const struct geometry *geometry = &screen->geometry;
    pixman_box32_t whole = {0, 0, geometry->width, geometry->height};
    pixman_region32_init(damage);
    graph_take_damage(output, damage);
    if (!same_geometry(*geometry, geometry_after(screen->output, NULL))) {
        pixman_region32_reset(damage, &whole);
    }
    pixman_region32_intersect_rect(damage, damage, 0, 0, (unsigned)whole.x2, (unsigned)whole.y2);
}

static bool has_software_cursors(const struct wlr_output *output) {
    const struct wlr_output_cursor *cursor = NULL;
    wl_list_for_each(cursor, &output->cursors, link) {
        if (cursor->enabled && cursor->visible && cursor != output->hardware_cursor) {
            return true;
        }
    }
    return false;
}

/* What was given up in motion comes back in a settling frame. */
static void set_alarm(struct screen *screen, int64_t now) {
    const int64_t due = pel_renderer_next_due(screen->renderer);
    const int64_t delay = due > now ? due - now : 0;
    wl_event_source_timer_update(screen->alarm,
                                 due == PEL_DUE_NEVER ? 0 : (int)(delay / NS_PER_MS) + 1);
}

/* Draws into the buffer, and adds what has changed to `unsent`. */
static bool draw(struct screen *screen, struct wlr_scene_output *output, struct wlr_buffer *buffer,
                 int64_t now) {
    struct canvas *canvas = &screen->canvas;
    const uint32_t age = canvas_claim(canvas, screen->output, buffer);
    pixman_region32_t damage;
    take_damage(screen, output, &damage);
    pel_frame *frame = mirror_restate(screen->adapter, output, &screen->geometry, &damage)
                           ? begin_frame(screen, &damage, age, now)
                           : NULL;
    const bool drawn = frame && canvas_paint(canvas, frame);
    sources_close(screen->adapter);
    pixman_region32_fini(&damage);
    if (!drawn) {
        canvas_forget(canvas);
        screen->shows_ours = false;
        return false;
    }
    if (has_software_cursors(screen->output)) {
        canvas_add_cursors(canvas);
    }
    pixman_region32_t *unsent = &screen->unsent;
    const unsigned width = (unsigned)buffer->width;
    const unsigned height = (unsigned)buffer->height;
    pixman_region32_union(unsent, unsent, &canvas->changed);
    if (!screen->shows_ours) {
        pixman_region32_union_rect(unsent, unsent, 0, 0, width, height);
    }
    pixman_region32_intersect_rect(unsent, unsent, 0, 0, width, height);
    canvas_finish_frame(canvas);
    return true;
}

static bool build(struct screen *screen, struct wlr_scene_output *output,
                  struct wlr_output_state *state,
                  const struct wlr_scene_output_state_options *options) {
    const int64_t now = time_now();
    struct wlr_buffer *buffer = graph_acquire(output, state, options);
    if (!buffer) {
        return false;
    }
    if (!draw(screen, output, buffer, now)) {
        graph_abandon(screen->output, buffer);
        return false;
    }
    graph_attach(output, state, buffer, &screen->unsent);
    set_alarm(screen, now);
    pacing_on_frame(screen->adapter, output, geometry_bounds(&screen->geometry, output));
    graph_report_time(options, time_now() - now);
    return true;
}

bool pel_wlr_output_build_state(pel_wlr *adapter, struct wlr_scene_output *output,
                                struct wlr_output_state *state,
                                const struct wlr_scene_output_state_options *options) {
    if (!adapter || !output || !state || output->scene != adapter->graph) {
        return false;
    }
    if ((state->committed & WLR_OUTPUT_STATE_ENABLED) && !state->enabled) {
        graph_report_time(options, 0);
        return true;
    }
    struct screen *screen = screen_require(adapter, output->output);
    return screen && can_draw(screen, output, state, options)
               ? build(screen, output, state, options)
               : graph_build_plainly(output, state, options);
}

bool pel_wlr_output_commit(pel_wlr *adapter, struct wlr_scene_output *output) {
    if (!adapter || !output || output->scene != adapter->graph || !output->output->enabled) {
        return false;
    }
    struct wlr_output_state storage;
    struct wlr_output_state *state = graph_state_open(output->output, &storage);
    struct screen *screen = screen_require(adapter, output->output);
    bool done = true;
    if (!screen || !can_draw(screen, output, state, NULL)) {
        done = graph_commit_plainly(output);
    } else if (graph_needs_frame(output) || !screen->shows_ours ||
               pixman_region32_not_empty(&screen->unsent)) {
        done = build(screen, output, state, NULL) && graph_commit(output->output, state);
    }
    graph_state_close(state);
    return done;
}
