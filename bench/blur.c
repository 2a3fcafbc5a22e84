/* A Gaussian of the whole screen, whose picture is a different one every frame. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "opencv.h"
#include "screen.h"

enum {
    SOURCES = 2
};

static int mirrored(int index, int count) {
    index = abs(2 * index + 1) / 2 % (2 * count);
    return index < count ? index : 2 * count - 1 - index;
}

/* Blurs the columns and makes them rows, so that twice is the whole blur. Frees `source`. */
static struct ideal blur_and_transpose(struct ideal source, double sigma) {
    size_t row_size = 3 * sizeof(float) * source.width;
    struct ideal result = {must_allocate(row_size * source.height), source.height, source.width};
    float *sums = must_allocate(row_size);
    int radius = (int)ceil(4.5 * sigma);
    for (int y = 0; y < source.height; y++) {
        double total = 0;
        memset(sums, 0, row_size);
        for (int tap = -radius; tap <= radius; tap++) {
            const float *row = ideal_at(&source, 0, mirrored(y + tap, source.height));
            float weight = (float)exp(-tap * tap / (2 * sigma * sigma));
            total += weight;
            for (int i = 0; i < 3 * source.width; i++) {
                sums[i] += weight * row[i];
            }
        }
        for (int i = 0; i < 3 * source.width; i++) {
            ideal_at(&result, y, i / 3)[i % 3] = (float)(sums[i] / total);
        }
    }
    free(sums);
    free(source.levels);
    return result;
}

static struct ideal draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    struct ideal ideal = ideal_from_canvas(&sources[frame % SOURCES]);
    return blur_and_transpose(blur_and_transpose(ideal, settings->sigma), settings->sigma);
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
    *pyramid_of(run) = opencv_pyramid_create();
}

static void draw_opencv(struct run *run, int frame) {
    opencv_pyramid_blur(*pyramid_of(run), &run->target, &run->sources[frame % SOURCES],
                        run->settings->sigma);
}

static void stop_opencv(struct run *run) {
    opencv_pyramid_destroy(*pyramid_of(run));
}

static void draw_limit(struct run *run, int frame) {
    memcpy(run->target.data, run->sources[frame % SOURCES].data,
           run->target.stride * run->target.height);
}

static const struct engine pellucid = {
    "pellucid", 50, sizeof(struct screen), start_pellucid, draw_pellucid, screen_stop};
static const struct engine opencv = {"OpenCV pyramid", 42,          sizeof(void *),
                                     start_opencv,     draw_opencv, stop_opencv};
static const struct engine limit = {"memory limit", .draw = draw_limit};

const struct family blur_family = {.source_count = SOURCES,
                                   .text_shares = {0.3F, 0.3F},
                                   .ideal = draw_ideal,
                                   .engines = {&pellucid, &opencv, &limit}};
