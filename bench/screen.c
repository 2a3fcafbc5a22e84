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
    MUST(settings->gles ? pel_gles_renderer_create(scene, &options, &gl_loader, &renderer)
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
    if (settings->gles) {
        gl_screen_init(&screen->gl, run);
    }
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
    if (run->settings->gles) {
        gl_screen_finish(&screen->gl);
    }
}

void screen_attach(struct run *run, int source) {
    struct screen *screen = run->state;
    const pel_pixels *pixels = &run->sources[source];
    pel_texture texture = {sizeof texture, screen->gl.textures[source], pixels->width,
                           pixels->height, .opaque = true};
    MUST(run->settings->gles ? pel_image_attach_texture(screen->wallpaper, &texture, NULL, 0)
                             : pel_image_attach(screen->wallpaper, pixels, NULL, 0));
}

void screen_draw(struct run *run) {
    struct screen *screen = run->state;
    pel_frame *frame = NULL;
    screen->time_ns += FRAME_NS;
    MUST(pel_frame_begin(screen->renderer, screen->time_ns, 0, &frame));
    if (run->settings->gles) {
        MUST(pel_gles_frame_draw(frame, screen->gl.target.framebuffer, false));
        glFinish();
    } else {
        MUST(pel_frame_draw(frame, &run->target, 0, 0));
    }
    pel_frame_end(frame, true);
}

void screen_show(struct run *run) {
    const struct screen *screen = run->state;
    if (run->settings->gles) {
        gl_screen_read(&screen->gl, &run->target);
    }
}

pel_stats screen_stats(const struct run *run) {
    const struct screen *screen = run->state;
    pel_stats stats = {.struct_size = sizeof stats};
    MUST(pel_renderer_stats(screen->renderer, &stats));
    return stats;
}
