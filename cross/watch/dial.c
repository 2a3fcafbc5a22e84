#include "dial.h"

#include <math.h>
#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../count/marks.h"
#include "list.h"

enum {
    STEPS = 4,
    KIB = 1024,
    MEMORY_LIMIT = 64 * KIB,
    SCREEN_BYTES = WATCH_SIDE * WATCH_SIDE * 2
};

static const pel_point centre = {WATCH_SIDE / 2.0F, WATCH_SIDE / 2.0F};

static bool add_stroke(pel_scene *scene, float width, pel_color color, pel_path **path) {
    pel_node *node = NULL;
    return pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &node) == PEL_OK &&
           pel_node_set_rect(node, (pel_rect){0, 0, WATCH_SIDE, WATCH_SIDE}) == PEL_OK &&
           pel_node_set_color(node, color) == PEL_OK && pel_path_create(scene, path) == PEL_OK &&
           pel_node_set_path(node, *path, (pel_point){0, 0}) == PEL_OK &&
           pel_node_set_stroke(node, width) == PEL_OK;
}

static bool set_gauge(pel_path *path, float sweep) {
    return pel_path_clear(path) == PEL_OK && pel_path_arc(path, centre, 210, 135, sweep) == PEL_OK;
}

static bool set_hand(pel_path *path, int second) {
    float angle = (float)second * acosf(-1) / 30;
    const pel_point tip = {centre.x + 200 * sinf(angle), centre.y - 200 * cosf(angle)};
    return pel_path_clear(path) == PEL_OK && pel_path_move_to(path, centre) == PEL_OK &&
           pel_path_line_to(path, tip) == PEL_OK;
}

static pel_renderer *show(pel_scene *scene, const char *isa) {
    const pel_renderer_options options = {sizeof options, WATCH_SIDE, WATCH_SIDE, .isa = isa,
                                          .memory_limit = MEMORY_LIMIT};
    pel_renderer *renderer = NULL;
    return pel_renderer_create(scene, &options, &renderer) == PEL_OK ? renderer : NULL;
}

static bool draw(pel_renderer *renderer, void *screen) {
    const pel_pixels target = {sizeof target, screen, WATCH_SIDE, WATCH_SIDE,
                               .format = PEL_FORMAT_RGB565_BE};
    pel_frame *frame = NULL;
    bool drawn = pel_frame_begin(renderer, 0, 1, &frame) == PEL_OK &&
                 pel_frame_draw(frame, &target, 0, 0) == PEL_OK;
    pel_frame_end(frame, drawn);
    return drawn;
}

/* The first frame draws the whole screen, and is not counted. */
static bool count_steps(pel_renderer *renderer, pel_path *path, bool is_gauge, void *screen) {
    bool drawn = true;
    for (int step = 0; step <= STEPS && drawn; step++) {
        if (step > 0) {
            count_begin();
        }
        drawn = (is_gauge ? set_gauge(path, 200 + 4 * (float)step) : set_hand(path, 5 + step)) &&
                draw(renderer, screen);
        count_end();
    }
    return drawn;
}

bool dial_count(const char *name, bool is_gauge) {
    size_t best = 0;
    while (pel_isa_name(best + 1)) {
        best++;
    }
    printf("run\t%s\t%s\t%d\t%d\n", name, pel_isa_name(best), STEPS * WATCH_SIDE * WATCH_SIDE,
           STEPS);
    fflush(stdout);
    uint8_t *screens = malloc(2 * (size_t)SCREEN_BYTES);
    pel_scene *scene = NULL;
    pel_path *path = NULL;
    bool right = screens && pel_scene_create(NULL, &scene) == PEL_OK;
    if (is_gauge) {
        right = right && add_stroke(scene, 24, (pel_color){1, 1, 1, 0.2F}, &path) &&
                set_gauge(path, 270);
    }
    right = right && add_stroke(scene, is_gauge ? 24 : 4, (pel_color){1, 0.6F, 0.2F, 1}, &path);
    pel_renderer *renderer = show(scene, NULL);
    right = right && count_steps(renderer, path, is_gauge, screens);
    pel_stats stats = {.struct_size = sizeof stats};
    right = right && pel_renderer_stats(renderer, &stats) == PEL_OK;
    printf("heap\t%d\n", (int)((stats.memory_bytes + KIB - 1) / KIB));
    pel_renderer *fresh = show(scene, pel_isa_name(0));
    right = right && draw(fresh, screens + SCREEN_BYTES) &&
            memcmp(screens, screens + SCREEN_BYTES, SCREEN_BYTES) == 0;
    pel_renderer_destroy(fresh);
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    free(screens);
    return right;
}
