#include "panel.h"

#include <string.h>

enum {
    BAR_RADIUS = 32,
    BLUR_SIGMA = 12
};

static const pel_rect bar_rect = {40, 388, 400, 64};

static pel_node_type bar_type(const struct panel *panel) {
    return panel->bar == PEL_PRESET_NONE ? PEL_NODE_BLUR : PEL_NODE_GLASS;
}

/* Keeps the first failure. The library refuses the NULL handles that follow it. */
static void check(pel_status *first, pel_status status) {
    *first = *first == PEL_OK ? status : *first;
}

static pel_node *add(pel_scene *scene, pel_node_type type, pel_rect rect, float radius,
                     pel_status *status) {
    pel_node *node = NULL;
    check(status, pel_node_create(pel_scene_root(scene), type, &node));
    check(status, pel_node_set_rect(node, rect));
    check(status, pel_node_set_radius(node, radius));
    return node;
}

static pel_pixels rows_of(const uint16_t *pixels, int32_t height) {
    return (pel_pixels){.struct_size = sizeof(pel_pixels),
                        .data = (void *)pixels,
                        .width = PANEL_SIDE,
                        .height = height,
                        .format = PEL_FORMAT_RGB565};
}

static pel_status build(pel_scene *scene, const struct panel *panel) {
    pel_pixels pixels = rows_of(panel->wallpaper, PANEL_SIDE);
    pel_image *image = NULL;
    pel_status status = pel_image_create(scene, &pixels, &image);
    pel_node *node =
        add(scene, PEL_NODE_IMAGE, (pel_rect){0, 0, PANEL_SIDE, PANEL_SIDE}, 0, &status);
    check(&status, pel_node_set_image(node, image));
    node = add(scene, PEL_NODE_RECT, (pel_rect){60, 60, 360, 260}, 24, &status);
    check(&status, pel_node_set_color(node, (pel_color){1, 1, 1, 0.9F}));
    check(&status, pel_node_set_shadow(node, 8, (pel_point){0, 4}, (pel_color){0, 0, 0, 0.4F}));
    pel_style *style = NULL;
    check(&status, pel_style_create(scene, panel->bar, &style));
    if (panel->bar == PEL_PRESET_NONE) {
        check(&status, pel_style_set_number(style, PEL_STYLE_BLUR, BLUR_SIGMA));
    }
    node = add(scene, bar_type(panel), bar_rect, BAR_RADIUS, &status);
    check(&status, pel_node_set_style(node, style));
    return status;
}

static pel_status draw_bands(pel_renderer *renderer, struct panel *panel) {
    const pel_pixels band = rows_of(panel->band, BAND_HEIGHT);
    pel_frame *frame = NULL;
    pel_status status = pel_frame_begin(renderer, 0, 0, &frame);
    for (int32_t y = 0; y < PANEL_SIDE && status == PEL_OK; y += BAND_HEIGHT) {
        status = pel_frame_draw(frame, &band, 0, y);
        panel->send(panel, y);
    }
    pel_frame_end(frame, status == PEL_OK);
    return status;
}

pel_status panel_draw_scene(struct panel *panel) {
    pel_scene_options scene_options = {sizeof scene_options, panel->allocator};
    pel_renderer_options options = {.struct_size = sizeof options,
                                    .width = PANEL_SIDE,
                                    .height = PANEL_SIDE,
                                    .isa = "scalar",
                                    .memory_limit = panel->memory_limit};
    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    pel_status status = pel_scene_create(&scene_options, &scene);
    check(&status, build(scene, panel));
    check(&status, pel_renderer_create(scene, &options, &renderer));
    check(&status, draw_bands(renderer, panel));
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    return status;
}

pel_status panel_draw_bar(struct panel *panel) {
    pel_context_options options = {.struct_size = sizeof options,
                                   .allocator = panel->allocator,
                                   .memory_limit = panel->memory_limit,
                                   .isa = "scalar"};
    pel_drawing bar = {sizeof bar,
                       bar_rect,
                       BAR_RADIUS,
                       .preset = panel->bar,
                       .sigma = panel->bar == PEL_PRESET_NONE ? BLUR_SIGMA : 0,
                       .press = panel->pressed,
                       .lean = panel->lean};
    const pel_pixels wallpaper = rows_of(panel->wallpaper, PANEL_SIDE);
    const pel_pixels band = rows_of(panel->band, BAND_HEIGHT);
    pel_context *context = NULL;
    pel_box backdrop;
    pel_status status = pel_context_create(&options, &context);
    check(&status,
          pel_bands_begin(context, bar_type(panel), &bar, PANEL_SIDE, PANEL_SIDE, &backdrop));
    check(&status, pel_bands_feed(context, &wallpaper, 0, 0));
    for (int32_t y = 0; y < PANEL_SIDE && status == PEL_OK; y += BAND_HEIGHT) {
        memcpy(panel->band, panel->wallpaper + y * PANEL_SIDE, sizeof panel->band);
        status = pel_bands_draw(context, &band, 0, y);
        panel->send(panel, y);
    }
    pel_context_destroy(context);
    return status;
}

/* A gauge */

enum {
    GAUGE_SIDE = 466,
    GAUGE_RADIUS = 210,
    GAUGE_WIDTH = 24,
    GAUGE_START = 135,
    GAUGE_SWEEP = 270,
    GAUGE_STEP = 10
};

static pel_status set_sweep(pel_path *arc, float sweep) {
    const pel_point centre = {GAUGE_SIDE / 2.0F, GAUGE_SIDE / 2.0F};
    pel_status status = pel_path_clear(arc);
    return status != PEL_OK ? status : pel_path_arc(arc, centre, GAUGE_RADIUS, GAUGE_START, sweep);
}

static pel_path *add_arc(pel_scene *scene, pel_color color, pel_status *status) {
    pel_node *node = NULL;
    pel_path *arc = NULL;
    check(status, pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &node));
    check(status, pel_node_set_rect(node, (pel_rect){0, 0, GAUGE_SIDE, GAUGE_SIDE}));
    check(status, pel_node_set_color(node, color));
    check(status, pel_path_create(scene, &arc));
    check(status, pel_node_set_path(node, arc, (pel_point){0, 0}));
    check(status, pel_node_set_stroke(node, GAUGE_WIDTH));
    check(status, set_sweep(arc, GAUGE_SWEEP));
    return arc;
}

pel_status panel_draw_gauge(struct panel *panel) {
    pel_scene_options scene_options = {sizeof scene_options, panel->allocator};
    pel_renderer_options options = {.struct_size = sizeof options,
                                    .width = GAUGE_SIDE,
                                    .height = GAUGE_SIDE,
                                    .isa = "scalar",
                                    .memory_limit = panel->memory_limit};
    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    pel_status status = pel_scene_create(&scene_options, &scene);
    add_arc(scene, (pel_color){1, 1, 1, 0.2F}, &status);
    pel_path *value = add_arc(scene, (pel_color){1, 0.6F, 0.2F, 1}, &status);
    check(&status, pel_renderer_create(scene, &options, &renderer));
    for (int sweep = 0; sweep <= GAUGE_SWEEP && status == PEL_OK; sweep += GAUGE_STEP) {
        check(&status, set_sweep(value, (float)sweep));
        check(&status, draw_bands(renderer, panel));
    }
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    return status;
}
