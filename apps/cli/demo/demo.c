/* Plays a fixed tour of the phone: once to record it, and again to time it. */
#include "phone.h"

#include "cli/commands.h"
#include "cli/recorder.h"
#include "cli/report.h"
#include "cli/screen.h"
#include "cli/timings.h"
#include "common/easing.h"

#define STILL_NAME "pellucid-demo.png"
#define MOVIE_NAME "pellucid-demo.webp"

enum {
    TOUR_FRAMES = 400,
    STILL_FRAME = 16
};

/* A 52.19 Hz panel. */
static const double period_ms = 19.16;

static const pel_format formats[] = {PEL_FORMAT_XRGB8888, PEL_FORMAT_RGB565};
enum {
    FORMAT_COUNT = G_N_ELEMENTS(formats)
};

/* Each move starts from the pose of the one before, and the first from that of the last. */
static const struct move {
    int start, frames;
    struct pose pose;
} tour[] = {
    {44, 26, {2, 0}},  {94, 18, {2, 1}},  {152, 18, {2, 0}},
    {188, 26, {3, 0}}, {268, 36, {0, 0}}, {362, 26, {1, 0}},
};

struct costs {
    struct timings moving, resting;
};

struct demo {
    struct phone *phone;
    struct screen screen;
    struct recorder *still, *movie;
    struct costs costs[FORMAT_COUNT];
    struct progress progress;
    size_t frames_drawn;
};

static struct pose pose_at(int frame, bool *moving) {
    struct pose pose = tour[G_N_ELEMENTS(tour) - 1].pose;
    *moving = false;
    for (size_t i = 0; i < G_N_ELEMENTS(tour) && frame > tour[i].start; i++) {
        const double progress = (double)(frame - tour[i].start) / tour[i].frames;
        const double way = ease(EASING_EASE, progress);
        pose.position += (tour[i].pose.position - pose.position) * way;
        pose.openness += (tour[i].pose.openness - pose.openness) * way;
        *moving = progress <= 1;
    }
    return pose;
}

static bool record(struct demo *demo, int frame, struct problem *problem) {
    const pel_pixels *front = &demo->screen.front;
    if (frame == STILL_FRAME &&
        !(recorder_add(demo->still, front, 0, problem) && recorder_flush(demo->still, problem))) {
        return false;
    }
    /* Flushing waits for the encoder's threads, which would disturb the timing that follows. */
    return recorder_add(demo->movie, front, period_ms, problem) &&
           (frame < TOUR_FRAMES - 1 || recorder_flush(demo->movie, problem));
}

static bool play(struct demo *demo, struct costs *costs, bool warming_up, struct problem *problem) {
    const bool recording = warming_up && costs == demo->costs;
    for (int frame = 0; frame < TOUR_FRAMES; frame++) {
        bool moving = false;
        const struct pose pose = pose_at(frame, &moving);
        if (!phone_update(demo->phone, pose, frame * period_ms, problem) ||
            !screen_draw(&demo->screen, (double)demo->frames_drawn * period_ms, problem) ||
            (recording && !record(demo, frame, problem))) {
            return false;
        }
        timings_add(moving ? &costs->moving : &costs->resting, &demo->screen.stats, warming_up);
        progress_show(&demo->progress, ++demo->frames_drawn);
    }
    return true;
}

static bool play_formats(struct demo *demo, struct options options, struct problem *problem) {
    demo->progress = progress_start("Drawing", (size_t)2 * FORMAT_COUNT * TOUR_FRAMES);
    options.buffers = 2;
    bool done = true;
    for (size_t i = 0; i < FORMAT_COUNT && done; i++) {
        options.format = formats[i];
        done = screen_init(&demo->screen, phone_scene(demo->phone), SCREEN_WIDTH, SCREEN_HEIGHT, 1,
                           &options, problem) &&
               play(demo, &demo->costs[i], true, problem) &&
               play(demo, &demo->costs[i], false, problem);
        screen_finish(&demo->screen);
    }
    progress_finish(&demo->progress);
    return done;
}

static json_t *demo_json(struct demo *demo, const struct options *options) {
    json_t *json = json_pack("{s[ss] sf ss}", "files", STILL_NAME, MOVIE_NAME, "period_ms",
                             period_ms, "isa", pel_isa_name(options->isa));
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        struct costs *costs = &demo->costs[i];
        json_object_set_new(json, name_of(format_names, formats[i]),
                            json_pack("{so so}", "moving", timings_json(&costs->moving), "resting",
                                      timings_json(&costs->resting)));
    }
    return json;
}

static void append_row(GString *text, const char *label, struct timings *timings) {
    timings_append_row(text, label, timings, STAGE_TOTAL);
    g_string_append_printf(text, "   %5.1f%%",
                           timings_ms(timings, STAGE_TOTAL, 99) / period_ms * 100);
}

static GString *demo_text(struct demo *demo, const struct options *options) {
    GString *text = g_string_new("Wrote " STILL_NAME " and " MOVIE_NAME ".\n\n");
    g_string_append_printf(text,
                           "Frame times in ms: %dx%d, %s, %u thread%s. The period is %.2f ms.\n",
                           SCREEN_WIDTH, SCREEN_HEIGHT, pel_isa_name(options->isa),
                           options->threads, options->threads == 1 ? "" : "s", period_ms);
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        struct costs *costs = &demo->costs[i];
        g_string_append(text, "\n");
        timings_append_head(text, name_of(format_names, formats[i]));
        g_string_append(text, "   p99 / period");
        append_row(text, "moving", &costs->moving);
        append_row(text, "at rest", &costs->resting);
        g_string_append_printf(text,
                               "\n  Library memory %.2f MiB at most, %" G_GUINT64_FORMAT
                               " allocations in %d steady frames\n",
                               mebibytes(MAX(costs->moving.peak_bytes, costs->resting.peak_bytes)),
                               costs->moving.allocations + costs->resting.allocations, TOUR_FRAMES);
    }
    return text;
}

enum exit_status run_demo(const struct options *options, struct problem *problem) {
    struct demo demo = {.still = recorder_create(STILL_NAME, problem)};
    demo.movie = demo.still ? recorder_create(MOVIE_NAME, problem) : NULL;
    demo.phone = demo.movie ? phone_create(problem) : NULL;
    const bool done = demo.phone && play_formats(&demo, *options, problem) &&
                      recorder_commit(demo.still, problem) &&
                      recorder_commit(demo.movie, problem) &&
                      (options->json ? report_json(demo_json(&demo, options), problem)
                                     : report_text(demo_text(&demo, options), problem));
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        timings_finish(&demo.costs[i].moving);
        timings_finish(&demo.costs[i].resting);
    }
    phone_destroy(demo.phone);
    recorder_destroy(demo.movie);
    recorder_destroy(demo.still);
    return done ? STATUS_DONE : STATUS_FAILED;
}
