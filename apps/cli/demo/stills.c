/* A tool for the manual's pictures. `demo-stills SCALE MS...` plays the demo's tour, and writes the
 * screen at each of these times, which must rise, as MS.png. */
#include "showcase.h"
#include "tour.h"

#include "common/image/encode.h"
#include "common/image/picture.h"

#include <math.h>
#include <stdlib.h>

#define PROGRAM "demo-stills"

enum {
    STEP_MS = 20,
    LEAD_MS = 300 /* frames are drawn for this long before a still, so that its glass can adapt */
};

struct camera {
    struct guide guide;
    pel_renderer *renderer;
    struct picture picture;
    int time_ms, age;
};

static bool camera_init(struct camera *camera, struct show *show, float scale,
                        struct problem *problem) {
    const pel_renderer_options options = {
        sizeof options, .width = (int32_t)lroundf(show->size.x * scale),
        .height = (int32_t)lroundf(show->size.y * scale), .scale = scale};
    if (!succeeded(pel_renderer_create(show->scene, &options, &camera->renderer), "make a renderer",
                   problem) ||
        !picture_init(&camera->picture, (uint32_t)options.width, (uint32_t)options.height,
                      problem) ||
        !show->rescale(show, scale, problem) ||
        !succeeded(guide_init(&camera->guide, show), "start the tour", problem)) {
        return false;
    }
    camera->picture.opaque = true;
    pel_renderer_set_sampling(camera->renderer, PEL_SAMPLING_FIXED, 1);
    guide_start(&camera->guide, &whole_tour);
    return true;
}

static pel_status draw(struct camera *camera, int64_t time_ns) {
    const pel_pixels pixels = picture_pixels(&camera->picture);
    pel_frame *frame = NULL;
    pel_status status = pel_frame_begin(camera->renderer, time_ns, camera->age, &frame);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_frame_draw(frame, &pixels, 0, 0);
    pel_frame_end(frame, status == PEL_OK);
    camera->age = 1;
    return status;
}

static bool play_until(struct camera *camera, int end_ms, struct problem *problem) {
    struct show *show = camera->guide.show;
    while (camera->time_ms < end_ms) {
        camera->time_ms = MIN(camera->time_ms + STEP_MS, end_ms);
        const int64_t time_ns = (int64_t)camera->time_ms * NS_PER_MS;
        const bool near = end_ms - camera->time_ms <= LEAD_MS;
        if (!succeeded(guide_advance(&camera->guide, camera->time_ms), "play the tour", problem) ||
            !show->update(show, camera->renderer, time_ns, problem) ||
            (near && !succeeded(draw(camera, time_ns), "draw a frame", problem))) {
            return false;
        }
    }
    return true;
}

static bool save(const struct camera *camera, struct problem *problem) {
    const pel_pixels pixels = picture_pixels(&camera->picture);
    g_autofree char *name = g_strdup_printf("%d.png", camera->time_ms);
    struct output *output = output_open(name, problem);
    const bool saved =
        output && encode_png(&pixels, NULL, output, problem) && output_commit(output, problem);
    output_close(output);
    return saved;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("Usage: " PROGRAM " SCALE MS...\n", stderr);
        return EXIT_FAILURE;
    }
    struct problem problem;
    struct camera camera = {0};
    struct show *show = showcase_create(&problem);
    bool done = show && camera_init(&camera, show, strtof(argv[1], NULL), &problem);
    for (int i = 2; i < argc && done; i++) {
        done = play_until(&camera, (int)strtol(argv[i], NULL, 10), &problem) &&
               save(&camera, &problem);
    }
    if (!done) {
        problem_print(&problem, PROGRAM);
    }
    pel_renderer_destroy(camera.renderer);
    picture_finish(&camera.picture);
    if (show) {
        show->destroy(show);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
