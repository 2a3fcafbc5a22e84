/* Shows tinted glass over a wallpaper on a turned RGB565 panel, and redraws it by damage. */
#include "must.h"

enum {
    WIDTH = 120,
    HEIGHT = 80
};

static uint16_t panel[WIDTH][HEIGHT];
static int blocks, releases;

static void *allocate(void *data, size_t size) {
    ++*(int *)data;
    return malloc(size);
}

static void release(void *data, void *memory, size_t size) {
    (void)size;
    --*(int *)data;
    free(memory);
}

static void count_release(void *data) {
    ++*(int *)data;
}

static pel_stats draw(pel_renderer *renderer, int64_t time_ns) {
    const pel_pixels target = {sizeof target, panel, HEIGHT, WIDTH, .format = PEL_FORMAT_RGB565};
    pel_stats stats = {.struct_size = sizeof stats};
    pel_frame *frame = NULL;
    MUST(pel_frame_begin(renderer, time_ns, 1, &frame));
    MUST(pel_frame_draw(frame, &target, 0, 0));
    pel_frame_end(frame, true);
    MUST(pel_renderer_stats(renderer, &stats));
    return stats;
}

static int red_at(int x, int y) {
    return panel[WIDTH - 1 - x][y] >> 11 << 3;
}

static pel_node *add(pel_scene *scene, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    MUST(pel_node_create(pel_scene_root(scene), type, &node));
    MUST(pel_node_set_rect(node, rect));
    return node;
}

int main(void) {
    const pel_allocator allocator = {sizeof allocator, allocate, release, &blocks};
    const pel_renderer_options options = {
        sizeof options,   WIDTH, HEIGHT, .scale = 2, .transform = PEL_TRANSFORM_90,
        .no_dither = true};
    uint32_t blue = 0xff0000ff;
    const pel_pixels pixels = {sizeof pixels,
                               &blue,
                               1,
                               1,
                               .format = PEL_FORMAT_ARGB8888,
                               .release = count_release,
                               .release_data = &releases};
    pel_scene *scene = NULL;
    pel_image *image = NULL;
    pel_style *style = NULL;
    pel_renderer *renderer = NULL;
    MUST(pel_scene_create(&(pel_scene_options){sizeof(pel_scene_options), &allocator}, &scene));
    MUST(pel_image_create(scene, &pixels, &image));
    MUST(pel_node_set_image(add(scene, PEL_NODE_IMAGE, (pel_rect){0, 0, 60, 40}), image));
    MUST(pel_style_create(scene, PEL_PRESET_NONE, &style));
    MUST(pel_style_set_number(style, PEL_STYLE_BLUR, 3));
    MUST(pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){1, 0, 0, 0.5F}));
    pel_node *pane = add(scene, PEL_NODE_GLASS, (pel_rect){4, 4, 20, 12});
    MUST(pel_node_set_style(pane, style));
    MUST(pel_renderer_create(scene, &options, &renderer));

    HOLDS(draw(renderer, 0).written_px == (uint64_t)WIDTH * HEIGHT);
    HOLDS(near(red_at(28, 20), 128) && near(red_at(88, 20), 0));
    HOLDS(pel_scene_node_at(scene, (pel_point){10, 10}, NULL) == pane);
    HOLDS(pel_node_set_crop(pane, (pel_rect){0, 0, 1, 1}) == PEL_ERROR_NODE_TYPE);

    MUST(pel_node_set_rect(pane, (pel_rect){34, 4, 20, 12}));
    HOLDS(pel_renderer_next_due(renderer) == PEL_DUE_NOW);
    HOLDS(draw(renderer, 1000000000).written_px < (uint64_t)WIDTH * HEIGHT / 2);
    HOLDS(near(red_at(28, 20), 0) && near(red_at(88, 20), 128));

    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    HOLDS(blocks == 0 && releases == 1);
    return 0;
}
