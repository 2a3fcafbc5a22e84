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

pel_renderer *screen_create_renderer(pel_scene *scene, const struct run *run) {
    const struct settings *settings = run->settings;
    pel_renderer_options options = {.struct_size = sizeof options,
                                    .width = settings->width,
                                    .height = settings->height,
                                    .scale = screen_scale(settings),
                                    .transform =
                                        settings->turned ? PEL_TRANSFORM_90 : PEL_TRANSFORM_NORMAL,
                                    .isa = run->isa,
                                    .clock = run->clock};
    pel_renderer *renderer = NULL;
    MUST(settings->back_end ? settings->back_end->create(run, scene, &options, &renderer)
                            : pel_renderer_create(scene, &options, &renderer));
    MUST(pel_renderer_set_motion_filter(renderer, settings->motion_filter));
    if (settings->pinned) {
        MUST(pel_renderer_pin_rung(renderer, settings->rung));
    } else {
        MUST(pel_renderer_set_sampling(renderer, PEL_SAMPLING_FIXED,
                                       settings->fraction > 0 ? settings->fraction : 1));
    }
    return renderer;
}

void screen_start(struct run *run) {
    struct screen *screen = run->state;
    const struct settings *settings = run->settings;
    float scale = screen_scale(settings);
    MUST(pel_scene_create(NULL, &screen->scene));
    screen->renderer = screen_create_renderer(screen->scene, run);
    MUST(pel_image_create(screen->scene, &run->sources[0], &screen->wallpaper));
    pel_node *node =
        screen_add(pel_scene_root(screen->scene), PEL_NODE_IMAGE,
                   (pel_rect){0, 0, settings->width / scale, settings->height / scale});
    MUST(pel_node_set_image(node, screen->wallpaper));
}

void screen_stop(struct run *run) {
    struct screen *screen = run->state;
    pel_renderer_destroy(screen->renderer);
    pel_scene_destroy(screen->scene);
    if (run->settings->back_end) {
        run->settings->back_end->stop(run);
    }
}

void screen_attach(struct run *run, int source) {
    struct screen *screen = run->state;
    const struct back_end *other = run->settings->back_end;
    MUST(other ? other->attach(run, source)
               : pel_image_attach(screen->wallpaper, &run->sources[source], NULL, 0));
}

void screen_draw(struct run *run) {
    struct screen *screen = run->state;
    pel_frame *frame = NULL;
    screen->time_ns += FRAME_NS;
    MUST(pel_frame_begin(screen->renderer, screen->time_ns, 0, &frame));
    const struct back_end *other = run->settings->back_end;
    MUST(other ? other->draw(run, frame) : pel_frame_draw(frame, &run->target, 0, 0));
    pel_frame_end(frame, true);
}

void screen_show(struct run *run) {
    if (run->settings->back_end) {
        run->settings->back_end->show(run);
    }
}

pel_stats screen_stats(const struct run *run) {
    const struct screen *screen = run->state;
    pel_stats stats = {.struct_size = sizeof stats};
    MUST(pel_renderer_stats(screen->renderer, &stats));
    return stats;
}
