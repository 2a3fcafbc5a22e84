/* A picture that is a different one every frame, drawn at a third of its size in the corner of a
 * black screen. */
#include <math.h>
#include <stdlib.h>

#include "opencv.h"
#include "screen.h"

enum {
    SOURCES = 2,
    FACTOR = 3
};

static int clamped(int index, int count) {
    if (index < 0) {
        return 0;
    }
    return index < count ? index : count - 1;
}

/* A triangle filter as wide as the step. */
static void add_ideal_pixel(float *levels, const struct model *sharp, int x, int y) {
    for (int down = 1 - FACTOR; down < FACTOR; down++) {
        for (int across = 1 - FACTOR; across < FACTOR; across++) {
            const float *texel = model_at(sharp, clamped(FACTOR * x + 1 + across, sharp->width),
                                          clamped(FACTOR * y + 1 + down, sharp->height));
            float weight = (float)((FACTOR - abs(across)) * (FACTOR - abs(down))) / powf(FACTOR, 4);
            for (int channel = 0; channel < 3; channel++) {
                levels[channel] += weight * texel[channel];
            }
        }
    }
}

static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    struct model sharp = ideal_from_canvas(&sources[frame % SOURCES]);
    struct model screen = model_create(settings->width, settings->height);
    for (int y = 0; y < settings->height / FACTOR; y++) {
        for (int x = 0; x < settings->width / FACTOR; x++) {
            add_ideal_pixel(model_at(&screen, x, y), &sharp, x, y);
        }
    }
    free(sharp.levels);
    return screen;
}

static void start_pellucid(struct run *run) {
    struct screen *screen = run->state;
    screen_start(run);
    MUST(pel_node_set_scale(pel_scene_root(screen->scene), 1.0F / FACTOR));
}

static void draw_pellucid(struct run *run, int frame) {
    screen_attach(run, frame % SOURCES);
    screen_draw(run);
}

static pel_pixels corner_of(const struct run *run) {
    pel_pixels corner = run->target;
    corner.width /= FACTOR;
    corner.height /= FACTOR;
    return corner;
}

static void draw_by_area(struct run *run, int frame) {
    pel_pixels corner = corner_of(run);
    opencv_resize(&corner, &run->sources[frame % SOURCES], true);
}

/* INTER_AREA is vectorised only for halving, so two steps are faster than one. */

static void start_halving(struct run *run) {
    pel_pixels *half = run->state;
    *half = canvas_create(run->target.width / 2, run->target.height / 2, PEL_FORMAT_XRGB8888);
}

static void draw_by_halving(struct run *run, int frame) {
    pel_pixels corner = corner_of(run);
    opencv_resize(run->state, &run->sources[frame % SOURCES], true);
    opencv_resize(&corner, run->state, false);
}

static void stop_halving(struct run *run) {
    free(((pel_pixels *)run->state)->data);
}

static double work(const struct settings *settings) {
    return (double)settings->width * settings->height / (FACTOR * FACTOR);
}

static const struct engine pellucid = {
    "pellucid", 40, sizeof(struct screen), start_pellucid, draw_pellucid, .stop = screen_stop};

/* Its filter is a box, which is further from the triangle. */
const struct engine opencv_area = {"OpenCV INTER_AREA", 22, .draw = draw_by_area};
const struct engine opencv_halving = {"OpenCV in two steps", 22,
                                      sizeof(pel_pixels),    start_halving,
                                      draw_by_halving,       .stop = stop_halving};

const struct family shrink_family = {.source_count = SOURCES,
                                     .text_shares = {0.3F, 0.3F},
                                     .ideal = draw_ideal,
                                     .work = work,
                                     .pellucid = &pellucid};
