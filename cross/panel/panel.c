#include "panel.h"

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
    if (panel->bar != PEL_PRESET_NONE) {
        pel_style *style = NULL;
        check(&status, pel_style_create(scene, panel->bar, &style));
        node = add(scene, PEL_NODE_GLASS, (pel_rect){40, 388, 400, 64}, 32, &status);
        check(&status, pel_node_set_style(node, style));
    }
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

pel_status panel_draw(struct panel *panel) {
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
