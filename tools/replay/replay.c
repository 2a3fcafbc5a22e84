/* Measures each job of a frame on one core, and replays the jobs on ideal workers: ones that start
 * a job the moment that it is ready, and share no caches or memory. It shows how well a frame
 * divides, on a machine that has too few cores to try. It reads the schedule, which no public call
 * shows. */
#include <math.h>
#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cpu/schedule.h"
#include "render/renderer.h"

enum {
    WIDTH = 1080,
    HEIGHT = 2400,
    WORKERS = 8,
    FRAMES = 60,
    MOST_BATCHES = 8
};

/* Times are in microseconds, and each is the least over the frames. */
struct batch_times {
    uint32_t count;
    struct job jobs[BATCH_JOBS];
    double times[BATCH_JOBS];
};

struct recording {
    const pel_renderer *renderer;
    struct batch_times batches[MOST_BATCHES];
    int batch_count;
    double in_jobs;       /* in the frame under way */
    double frame, serial; /* the whole, and what lies outside the jobs */
};

struct arrangement {
    const char *name;
    const pel_rect *panes;
    size_t pane_count;
    pel_box damage; /* of the wallpaper, in each frame */
    double target;
};

static void must(pel_status status) {
    if (status != PEL_OK) {
        (void)fprintf(stderr, "pellucid-replay: %s\n", pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void keep_least(double *least, double time) {
    *least = *least > 0 ? fmin(*least, time) : time;
}

/* With one call at a time, the jobs are taken in their own order. */
static void record_batch(void *data, pel_job job, void *context, uint32_t count) {
    struct recording *recording = data;
    must(recording->batch_count < MOST_BATCHES ? PEL_OK : PEL_ERROR_LIMIT);
    struct batch_times *batch = &recording->batches[recording->batch_count++];
    if (batch->count != count) {
        memset(batch, 0, sizeof *batch);
        batch->count = count;
    }
    double began = microseconds();
    memcpy(batch->jobs, recording->renderer->cpu.jobs.data, count * sizeof(struct job));
    for (uint32_t i = 0; i < count; i++) {
        double start = microseconds();
        job(context, i, 0);
        keep_least(&batch->times[i], microseconds() - start);
    }
    recording->in_jobs += microseconds() - began;
}

static pel_scene *create_scene(const struct arrangement *arrangement, const pel_pixels *wallpaper,
                               pel_image **image) {
    pel_scene *scene = NULL;
    pel_node *node = NULL;
    must(pel_scene_create(NULL, &scene));
    must(pel_image_create(scene, wallpaper, image));
    must(pel_node_create(pel_scene_root(scene), PEL_NODE_IMAGE, &node));
    must(pel_node_set_rect(node, (pel_rect){0, 0, WIDTH, HEIGHT}));
    must(pel_node_set_image(node, *image));
    for (size_t i = 0; i < arrangement->pane_count; i++) {
        must(pel_node_create(pel_scene_root(scene), PEL_NODE_GLASS, &node));
        must(pel_node_set_rect(node, arrangement->panes[i]));
        must(pel_node_set_radius(node, arrangement->panes[i].height / 2));
    }
    return scene;
}

static void record(const struct arrangement *arrangement, uint32_t workers,
                   struct recording *recording) {
    static uint32_t source[WIDTH * HEIGHT];
    static uint32_t screen[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        source[i] = i * 2654435761U;
    }
    const pel_pixels wallpaper = {sizeof wallpaper, source, WIDTH, HEIGHT,
                                  .format = PEL_FORMAT_XRGB8888};
    const pel_pixels target = {sizeof target, screen, WIDTH, HEIGHT, .format = PEL_FORMAT_XRGB8888};
    const pel_renderer_options options = {sizeof options,
                                          WIDTH,
                                          HEIGHT,
                                          .threads = workers,
                                          .executor = record_batch,
                                          .executor_data = recording};
    pel_image *image = NULL;
    pel_scene *scene = create_scene(arrangement, &wallpaper, &image);
    pel_renderer *renderer = NULL;
    must(pel_renderer_create(scene, &options, &renderer));
    must(pel_renderer_set_sampling(renderer, PEL_SAMPLING_FIXED, 1));
    memset(recording, 0, sizeof *recording);
    recording->renderer = renderer;
    for (int i = 0; i < FRAMES; i++) {
        pel_frame *frame = NULL;
        recording->batch_count = 0;
        recording->in_jobs = 0;
        must(pel_image_damage(image, &arrangement->damage, 1));
        double start = microseconds();
        must(pel_frame_begin(renderer, i, 1, &frame));
        must(pel_frame_draw(frame, &target, 0, 0));
        pel_frame_end(frame, true);
        double time = microseconds() - start;
        keep_least(&recording->frame, time);
        keep_least(&recording->serial, time - recording->in_jobs);
    }
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
}

/* When the last job that this one needs will end. One that has not started ends at infinity. */
static double ready_at(const struct job *job, const double *ends, uint32_t earlier) {
    double time = 0;
    for (uint32_t i = 0; i < earlier; i++) {
        time = has_bit(job->needs[i / 32], (int)(i % 32)) ? fmax(time, ends[i]) : time;
    }
    return time;
}

/* As in the library, the worker that is free first takes the first job to be ready. */
static double replay(const struct batch_times *batch) {
    double ends[BATCH_JOBS];
    double free_at[WORKERS] = {0};
    double last = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        ends[i] = INFINITY;
    }
    for (uint32_t started = 0; started < batch->count; started++) {
        double *worker = free_at;
        for (int i = 1; i < WORKERS; i++) {
            worker = free_at[i] < *worker ? &free_at[i] : worker;
        }
        uint32_t chosen = 0;
        double start = INFINITY;
        for (uint32_t i = 0; i < batch->count; i++) {
            double time =
                isinf(ends[i]) ? fmax(*worker, ready_at(&batch->jobs[i], ends, i)) : INFINITY;
            chosen = time < start ? i : chosen;
            start = fmin(start, time);
        }
        *worker = ends[chosen] = start + batch->times[chosen];
        last = fmax(last, *worker);
    }
    return last;
}

static void measure(const struct arrangement *arrangement) {
    static struct recording recording;
    record(arrangement, 1, &recording);
    double alone = recording.frame;
    record(arrangement, WORKERS, &recording);
    double work = 0;
    double span = 0;
    uint32_t jobs = 0;
    for (int i = 0; i < recording.batch_count; i++) {
        const struct batch_times *batch = &recording.batches[i];
        for (uint32_t job = 0; job < batch->count; job++) {
            work += batch->times[job];
        }
        span += replay(batch);
        jobs += batch->count;
    }
    printf("%-10s %5u %9.2f %7.1f %-6s %18.2f\n", arrangement->name, jobs, work / span,
           arrangement->target, work / span >= arrangement->target ? "met" : "MISSED",
           alone / (span + recording.serial));
}

int main(void) {
    static const pel_rect panes[] = {{40, 2160, 1000, 168}, {84, 1100, 144, 144},
                                     {340, 1100, 144, 144}, {596, 1100, 144, 144},
                                     {852, 1100, 144, 144}, {160, 140, 760, 144}};
    printf("Speed-up on %d ideal workers\n%-10s %5s %9s %7s %25s\n", WORKERS, "", "jobs", "of jobs",
           "target", "of a one-thread frame");
    measure(&(struct arrangement){"six panes", panes, COUNT_OF(panes), {0, 0, WIDTH, HEIGHT}, 7});
    measure(&(struct arrangement){"one bar", panes, 1, {0, 2120, WIDTH, 2368}, 5.5});
    return EXIT_SUCCESS;
}
