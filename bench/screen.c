#include "screen.h"

enum {
    FRAME_NS = 16666667
};

pel_node *screen_add(pel_node *parent, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    MUST(pel_node_create(parent, type, &node));
    MUST(pel_node_set_rect(node, rect));
    return node;
}

void screen_start(struct run *run) {
    struct screen *screen = run->state;
    const struct settings *settings = run->settings;
    pel_renderer_options options = {.struct_size = sizeof options,
                                    .width = settings->width,
                                    .height = settings->height,
                                    .transform =
                                        settings->turned ? PEL_TRANSFORM_90 : PEL_TRANSFORM_NORMAL,
                                    .isa = run->isa};
    MUST(pel_scene_create(NULL, &screen->scene));
    MUST(pel_renderer_create(screen->scene, &options, &screen->renderer));
    MUST(pel_image_create(screen->scene, &run->sources[0], &screen->wallpaper));
    pel_node *node = screen_add(pel_scene_root(screen->scene), PEL_NODE_IMAGE,
                                (pel_rect){0, 0, settings->width, settings->height});
    MUST(pel_node_set_image(node, screen->wallpaper));
}

void screen_stop(struct run *run) {
    struct screen *screen = run->state;
    pel_renderer_destroy(screen->renderer);
    pel_scene_destroy(screen->scene);
}

void screen_draw(struct run *run) {
    struct screen *screen = run->state;
    pel_frame *frame = NULL;
    screen->time_ns += FRAME_NS;
    MUST(pel_frame_begin(screen->renderer, screen->time_ns, 0, &frame));
    MUST(pel_frame_draw(frame, &run->target, 0, 0));
    pel_frame_end(frame, true);
}
