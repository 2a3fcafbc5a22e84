/* Opens the showcase. With no display it plays the tour: once to record it, and again to time it.
 */
#include "showcase.h"
#include "tour.h"

#include "cli/commands.h"
#include "cli/recorder.h"
#include "cli/report.h"
#include "cli/screen.h"
#include "cli/timings.h"
#include "viewer/viewer.h"

#include <math.h>

#define STILL_NAME "pellucid-demo.png"
#define MOVIE_NAME "pellucid-demo.webp"

enum {
    PERIOD_US = 19160, /* a 52.19 Hz panel */
    TOUR_FRAMES = TOUR_MS * 1000 / PERIOD_US,
    STILL_FRAME = 16,
    /* The film has every other frame, which halves its size. */
    FILM_STEP = 2
};

static const double period_ms = PERIOD_US / 1000.0;

/* A frame in which less of the screen than this changed is one at rest: only an app moved. */
static const double resting_share = 0.1;

static const pel_format formats[] = {PEL_FORMAT_XRGB8888, PEL_FORMAT_RGB565};
enum {
    FORMAT_COUNT = G_N_ELEMENTS(formats)
};

struct costs {
    struct timings moving, resting;
};

struct demo {
    struct show *show;
    pel_node *finger;
    int32_t width, height;
    struct screen screen;
    struct recorder *still, *movie;
    struct costs costs[FORMAT_COUNT];
    struct progress progress;
    size_t frames_drawn;
    int64_t time_ns;
    const char *why_no_window; /* NULL if none was wanted */
};

static bool record(struct demo *demo, int frame, struct problem *problem) {
    const pel_pixels *front = &demo->screen.front;
    if (frame == STILL_FRAME &&
        !(recorder_add(demo->still, front, 0, problem) && recorder_flush(demo->still, problem))) {
        return false;
    }
    /* Flushing waits for the encoder's threads, which would disturb the timing that follows. */
    return (frame % FILM_STEP != 0 ||
            recorder_add(demo->movie, front, FILM_STEP * period_ms, problem)) &&
           (frame < TOUR_FRAMES - 1 || recorder_flush(demo->movie, problem));
}

static bool draw_next(struct demo *demo, struct problem *problem) {
    const int64_t tours = (int64_t)demo->frames_drawn / TOUR_FRAMES;
    const int64_t frames = (int64_t)demo->frames_drawn % TOUR_FRAMES;
    const int64_t before_ns = demo->time_ns;
    demo->time_ns = tours * TOUR_MS * NS_PER_MS + frames * PERIOD_US * 1000;
    return succeeded(tour_play(demo->show, demo->finger, before_ns, demo->time_ns), "play the tour",
                     problem) &&
           demo->show->update(demo->show, demo->screen.renderer, demo->time_ns, problem) &&
           screen_draw(&demo->screen, (double)demo->time_ns / NS_PER_MS, problem);
}

static bool play(struct demo *demo, struct costs *costs, bool warming_up, struct problem *problem) {
    const bool recording = warming_up && costs == demo->costs;
    const pel_stats *stats = &demo->screen.stats;
    for (int frame = 0; frame < TOUR_FRAMES; frame++) {
        if (!draw_next(demo, problem) || (recording && !record(demo, frame, problem))) {
            return false;
        }
        const bool resting = (double)stats->damage_px < resting_share * demo->width * demo->height;
        timings_add(resting ? &costs->resting : &costs->moving, stats, warming_up);
        progress_show(&demo->progress, ++demo->frames_drawn);
    }
    return true;
}

static bool play_formats(struct demo *demo, struct options options, struct problem *problem) {
    struct show *show = demo->show;
    const float scale = options.scale > 0 ? (float)options.scale : show->scale;
    demo->width = (int32_t)lroundf(show->size.x * scale);
    demo->height = (int32_t)lroundf(show->size.y * scale);
    demo->progress = progress_start("Drawing", (size_t)2 * FORMAT_COUNT * TOUR_FRAMES);
    options.buffers = 2;
    pel_node_set_theme(pel_scene_root(show->scene), PEL_THEME_REDUCE_MOTION, options.reduce_motion);
    bool done = show->rescale(show, scale, problem) &&
                succeeded(tour_add_finger(show, &demo->finger), "start the tour", problem);
    for (size_t i = 0; i < FORMAT_COUNT && done; i++) {
        options.format = formats[i];
        done = screen_init(&demo->screen, show->scene, demo->width, demo->height, scale, &options,
                           problem) &&
               play(demo, &demo->costs[i], true, problem) &&
               play(demo, &demo->costs[i], false, problem);
        screen_finish(&demo->screen);
    }
    progress_finish(&demo->progress);
    return done;
}

static json_t *demo_json(struct demo *demo, const struct options *options) {
    json_t *json = json_pack("{s[ss] sf ss ss}", "files", STILL_NAME, MOVIE_NAME, "period_ms",
                             period_ms, "isa", pel_isa_name(options->isa), "backend",
                             name_of(backend_names, options->backend));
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
    GString *text = g_string_new("Wrote " STILL_NAME " and " MOVIE_NAME ".\n");
    if (demo->why_no_window) {
        g_string_append_printf(text, "No window: %s.\n", demo->why_no_window);
    }
    g_string_append(text, "\n");
    g_string_append_printf(text, "Frame times in ms: %dx%d, ", demo->width, demo->height);
    options_append_engine(text, options);
    g_string_append_printf(text, ". The period is %.2f ms.\n", period_ms);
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

static bool record_tour(struct demo *demo, const struct options *options, struct problem *problem) {
    demo->still = recorder_create(STILL_NAME, problem);
    demo->movie = demo->still ? recorder_create(MOVIE_NAME, problem) : NULL;
    const bool done = demo->movie && play_formats(demo, *options, problem) &&
                      recorder_commit(demo->still, problem) &&
                      recorder_commit(demo->movie, problem) &&
                      (options->json ? report_json(demo_json(demo, options), problem)
                                     : report_text(demo_text(demo, options), problem));
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        timings_finish(&demo->costs[i].moving);
        timings_finish(&demo->costs[i].resting);
    }
    recorder_destroy(demo->movie);
    recorder_destroy(demo->still);
    return done;
}

enum exit_status run_demo(const struct options *options, struct problem *problem) {
    struct demo demo = {.show = showcase_create(problem)};
    if (!demo.show) {
        return STATUS_FAILED;
    }
    struct problem absence;
    if (!options->record && !options->json) {
        if (viewer_connect(&absence)) {
            show_notify(demo.show, "Drag, fling or tap the cards. H lists the keys.");
            return viewer_run(demo.show, options, problem) ? STATUS_DONE : STATUS_FAILED;
        }
        demo.why_no_window = absence.text;
    }
    const bool done = record_tour(&demo, options, problem);
    demo.show->destroy(demo.show);
    return done ? STATUS_DONE : STATUS_FAILED;
}
