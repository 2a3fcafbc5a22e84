#include "screen.h"

#include <stdlib.h>
#include <string.h>

enum {
    FRAME_NS = 16666667
};

pel_node *screen_add(pel_node *parent, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    MUST(pel_node_create(parent, type, &node));
    MUST(pel_node_set_rect(node, rect));
    return node;
}

static pel_renderer *create_renderer(pel_scene *scene, const struct run *run) {
    const struct settings *settings = run->settings;
    /* Room for the scene or for the decoy, but not for both. */
    size_t tight_budget = (size_t)settings->width * settings->height * 4;
    pel_renderer_options options = {
        .struct_size = sizeof options,
        .width = settings->width,
        .height = settings->height,
        .scale = screen_scale(settings),
        .transform = settings->turned ? PEL_TRANSFORM_90 : PEL_TRANSFORM_NORMAL,
        .threads = settings->threads,
        .background_fields = settings->background_fields,
        .cache_budget = settings->event == EVENT_EVICTION ? tight_budget : 0,
        .isa = run->isa,
        .clock = run->clock};
    pel_renderer *renderer = NULL;
    MUST(settings->back_end ? settings->back_end->create(run, scene, &options, &renderer)
                            : pel_renderer_create(scene, &options, &renderer));
    MUST(pel_renderer_set_motion_filter(renderer, settings->motion_filter));
    if (settings->pinned) {
        MUST(pel_renderer_pin_rung(renderer, settings->rung));
    } else {
        MUST(pel_renderer_set_sampling(renderer, PEL_SAMPLING_FIXED, screen_fraction(settings)));
    }
    return renderer;
}

void screen_start(struct run *run) {
    struct screen *screen = run->state;
    const struct settings *settings = run->settings;
    float scale = screen_scale(settings);
    MUST(pel_scene_create(NULL, &screen->scene));
    screen->renderer = create_renderer(screen->scene, run);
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
    if (!screen->renderer) {
        screen->renderer = create_renderer(screen->scene, run);
    }
    MUST(pel_frame_begin(screen->renderer, screen->time_ns, run->settings->from_damage, &frame));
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

bool screen_equals_cold(const struct run *run) {
    const struct screen *screen = run->state;
    const pel_pixels *target = &run->target;
    struct settings plain = *run->settings;
    plain.threads = 1;
    plain.event = EVENT_NONE;
    struct screen other = {.scene = screen->scene};
    struct run cold = {&plain, .isa = run->isa, .state = &other,
                       .target = canvas_create(target->width, target->height, target->format)};
    screen_draw(&cold);
    bool same = memcmp(target->data, cold.target.data, target->stride * target->height) == 0;
    pel_renderer_destroy(other.renderer);
    free(cold.target.data);
    return same;
}

static void copy_source(struct run *run, int frame) {
    memcpy(run->target.data, run->sources[frame % 2].data, run->target.stride * run->target.height);
}

const struct engine copy_limit = {"memory limit", .draw = copy_source};
