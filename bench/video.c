/* NV12 video at 1080p, a different frame each time, over the whole screen. */
#include <libyuv.h>
#include <math.h>
#include <stdlib.h>

#include "screen.h"

enum {
    FRAMES = 4,
    FRAME_WIDTH = 1920,
    FRAME_HEIGHT = 1080
};

static pel_pixels nv12_create(int width, int height) {
    uint8_t *bytes = must_allocate((size_t)width * height * 3 / 2);
    return (pel_pixels){.struct_size = sizeof(pel_pixels),
                        .data = bytes,
                        .width = width,
                        .height = height,
                        .stride = width,
                        .format = PEL_FORMAT_NV12,
                        .chroma = {bytes + (ptrdiff_t)width * height}};
}

/* The frames are made when they are first shown, and kept. */
static const pel_pixels *video_frame(int frame) {
    static pel_pixels frames[FRAMES];
    pel_pixels *video = &frames[frame % FRAMES];
    if (!video->data) {
        pel_pixels picture =
            canvas_create_content(FRAME_WIDTH, FRAME_HEIGHT, 1 + frame % FRAMES, 0.05F);
        *video = nv12_create(FRAME_WIDTH, FRAME_HEIGHT);
        ARGBToNV12(picture.data, (int)picture.stride, video->data, FRAME_WIDTH, video->chroma[0],
                   FRAME_WIDTH, FRAME_WIDTH, FRAME_HEIGHT);
        free(picture.data);
    }
    return video;
}

static void convert_with_libyuv(const pel_pixels *canvas, const pel_pixels *video) {
    NV12ToARGB(video->data, video->width, video->chroma[0], video->width, canvas->data,
               (int)canvas->stride, video->width, video->height);
}

/* A triangle filter as wide as the step. */
static void add_ideal_pixel(float *levels, const struct model *sharp, float step, int x, int y) {
    const float centre[2] = {((float)x + 0.5F) * step - 0.5F, ((float)y + 0.5F) * step - 0.5F};
    float total = 0;
    for (int row = (int)ceilf(fmaxf(centre[1] - step, 0));
         row < sharp->height && (float)row < centre[1] + step; row++) {
        for (int column = (int)ceilf(fmaxf(centre[0] - step, 0));
             column < sharp->width && (float)column < centre[0] + step; column++) {
            float weight =
                (step - fabsf((float)column - centre[0])) * (step - fabsf((float)row - centre[1]));
            for (int channel = 0; channel < 3; channel++) {
                levels[channel] += weight * model_at(sharp, column, row)[channel];
            }
            total += weight;
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        levels[channel] /= total;
    }
}

static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    (void)sources;
    pel_pixels converted = canvas_create(FRAME_WIDTH, FRAME_HEIGHT, PEL_FORMAT_XRGB8888);
    convert_with_libyuv(&converted, video_frame(frame));
    struct model sharp = ideal_from_canvas(&converted);
    struct model screen = model_create(settings->width, settings->height);
    for (int y = 0; y < settings->height; y++) {
        for (int x = 0; x < settings->width; x++) {
            add_ideal_pixel(model_at(&screen, x, y), &sharp,
                            (float)FRAME_WIDTH / (float)settings->width, x, y);
        }
    }
    free(sharp.levels);
    free(converted.data);
    return screen;
}

struct player {
    struct screen screen;
    pel_pixels between; /* what a peer's first step makes */
};

static void show(struct run *run, const pel_pixels *pixels) {
    struct player *player = run->state;
    MUST(pel_image_attach(player->screen.wallpaper, pixels, NULL, 0));
    screen_draw(run);
}

static void draw_pellucid(struct run *run, int frame) {
    show(run, video_frame(frame));
}

static void start_converting_first(struct run *run) {
    struct player *player = run->state;
    screen_start(run);
    player->between = canvas_create(FRAME_WIDTH, FRAME_HEIGHT, PEL_FORMAT_XRGB8888);
}

static void draw_converting_first(struct run *run, int frame) {
    struct player *player = run->state;
    convert_with_libyuv(&player->between, video_frame(frame));
    show(run, &player->between);
}

static void stop_converting_first(struct run *run) {
    screen_stop(run);
    free(((struct player *)run->state)->between.data);
}

static void start_libyuv(struct run *run) {
    ((struct player *)run->state)->between = nv12_create(run->target.width, run->target.height);
}

/* It is fastest if it scales the planes, and converts what is left. */
static void draw_libyuv(struct run *run, int frame) {
    const pel_pixels *video = video_frame(frame);
    const pel_pixels *scaled = &((struct player *)run->state)->between;
    if (scaled->width != video->width) {
        NV12Scale(video->data, video->width, video->chroma[0], video->width, video->width,
                  video->height, scaled->data, scaled->width, scaled->chroma[0], scaled->width,
                  scaled->width, scaled->height, kFilterBilinear);
        video = scaled;
    }
    convert_with_libyuv(&run->target, video);
}

static void stop_libyuv(struct run *run) {
    free(((struct player *)run->state)->between.data);
}

static const struct engine pellucid = {
    "pellucid", 38, sizeof(struct player), screen_start, draw_pellucid, .stop = screen_stop};

const struct engine libyuv_then_pellucid = {"libyuv, then pellucid", 38,
                                            sizeof(struct player),   start_converting_first,
                                            draw_converting_first,   .stop = stop_converting_first};

const struct engine libyuv_alone = {"libyuv alone", 30,          sizeof(struct player),
                                    start_libyuv,   draw_libyuv, .stop = stop_libyuv};

const struct family video_family = {.source_count = 1, .ideal = draw_ideal, .pellucid = &pellucid};
