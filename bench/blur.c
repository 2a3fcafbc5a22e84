/* A Gaussian of the whole screen, whose picture is a different one every frame. */
#include <stdlib.h>

#include "opencv.h"
#include "screen.h"

enum {
    SOURCES = 2
};

static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    struct model sharp = ideal_from_canvas(&sources[frame % SOURCES]);
    struct model blurred = model_blur(&sharp, settings->sigma, settings->sigma);
    free(sharp.levels);
    return blurred;
}

static void start_pellucid(struct run *run) {
    struct screen *screen = run->state;
    pel_style *style = NULL;
    screen_start(run);
    MUST(pel_style_create(screen->scene, PEL_PRESET_NONE, &style));
    MUST(pel_style_set_number(style, PEL_STYLE_BLUR, run->settings->sigma));
    pel_rect whole = {0, 0, run->settings->width, run->settings->height};
    MUST(
        pel_node_set_style(screen_add(pel_scene_root(screen->scene), PEL_NODE_BLUR, whole), style));
}

static void draw_pellucid(struct run *run, int frame) {
    struct screen *screen = run->state;
    MUST(pel_image_attach(screen->wallpaper, &run->sources[frame % SOURCES], NULL, 0));
    screen_draw(run);
}

static struct opencv_pyramid **pyramid_of(struct run *run) {
    return run->state;
}

static void start_opencv(struct run *run) {
    *pyramid_of(run) = opencv_pyramid_create(run->settings->sigma);
}

static void draw_opencv(struct run *run, int frame) {
    opencv_pyramid_blur(*pyramid_of(run), &run->target, &run->sources[frame % SOURCES]);
}

static void stop_opencv(struct run *run) {
    opencv_pyramid_destroy(*pyramid_of(run));
}

/* As a program with no scene does it, on pixels that it has just drawn. */

static pel_context **context_of(struct run *run) {
    return run->state;
}

static void start_in_place(struct run *run) {
    pel_context_options options = {sizeof options, .isa = run->isa};
    MUST(pel_context_create(&options, context_of(run)));
}

static void prepare_in_place(struct run *run, int frame) {
    copy_limit.draw(run, frame);
}

static void draw_in_place(struct run *run, int frame) {
    (void)frame;
    pel_drawing drawing = {sizeof drawing, .rect = {0, 0, run->target.width, run->target.height},
                           .sigma = run->settings->sigma};
    MUST(pel_blur(*context_of(run), &run->target, &drawing));
}

static void stop_in_place(struct run *run) {
    pel_context_destroy(*context_of(run));
}

static const struct engine pellucid = {
    "pellucid", 50, sizeof(struct screen), start_pellucid, draw_pellucid, .stop = screen_stop};
const struct engine opencv_blur = {"OpenCV pyramid", 42,          sizeof(void *),
                                   start_opencv,     draw_opencv, .stop = stop_opencv};
const struct engine blur_in_place = {
    "pel_blur in place",        50, sizeof(void *), start_in_place, draw_in_place, stop_in_place,
    .prepare = prepare_in_place};

const struct family blur_family = {.source_count = SOURCES,
                                   .text_shares = {0.3F, 0.3F},
                                   .ideal = draw_ideal,
                                   .pellucid = &pellucid,
                                   .limit = &copy_limit};
