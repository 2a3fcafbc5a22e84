/* A picture that is a different one every frame, drawn at 0.8 of its size in the corner of a black
 * screen. */
#include <libyuv.h>
#include <math.h>
#include <stdlib.h>

#include "screen.h"

enum {
    SOURCES = 2
};

static int shown(int side) {
    return (int)lround(0.8 * side);
}

/* One bilinear sample for each pixel. */
static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    const int width = shown(settings->width), height = shown(settings->height);
    struct model sharp = ideal_from_canvas(&sources[frame % SOURCES]);
    struct model screen = model_create(settings->width, settings->height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pel_point place = {(x + 0.5) * sharp.width / width, (y + 0.5) * sharp.height / height};
            for (int channel = 0; channel < 3; channel++) {
                model_at(&screen, x, y)[channel] = (float)model_sample(&sharp, place, channel);
            }
        }
    }
    free(sharp.levels);
    return screen;
}

static void start_pellucid(struct run *run) {
    const struct screen *screen = run->state;
    screen_start(run);
    MUST(pel_node_set_rect(pel_node_first_child(pel_scene_root(screen->scene)),
                           (pel_rect){0, 0, shown(run->target.width), shown(run->target.height)}));
}

static void draw_pellucid(struct run *run, int frame) {
    screen_attach(run, frame % SOURCES);
    screen_draw(run);
}

static void draw_libyuv(struct run *run, int frame) {
    const pel_pixels *source = &run->sources[frame % SOURCES], *target = &run->target;
    ARGBScale(source->data, (int)source->stride, source->width, source->height, target->data,
              (int)target->stride, shown(target->width), shown(target->height), kFilterBilinear);
}

static double work(const struct settings *settings) {
    return (double)shown(settings->width) * shown(settings->height);
}

static const struct engine pellucid = {
    "pellucid", 45, sizeof(struct screen), start_pellucid, draw_pellucid, .stop = screen_stop};
const struct engine libyuv_scale = {"libyuv ARGBScale", 42, .draw = draw_libyuv};

const struct family scale_family = {.source_count = SOURCES,
                                    .text_shares = {0.3F, 0.3F},
                                    .ideal = draw_ideal,
                                    .work = work,
                                    .pellucid = &pellucid};
