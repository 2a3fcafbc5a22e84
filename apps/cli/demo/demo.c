/* Opens the showcase. With no display, it records a tour and then times it. */
#include "showcase.h"
#include "tour.h"

#include "cli/commands.h"
#include "cli/recorder.h"
#include "cli/report.h"
#include "cli/screen.h"
#include "cli/timings.h"
#include "cli/viewer.h"

#include <math.h>

#define STILL_NAME "pellucid-demo.png"
#define MOVIE_NAME "pellucid-demo.webp"

enum {
    STILL_FRAME = 16,
    /* The film has every other frame, which halves its size. */
    FILM_STEP = 2
};

/* A 52.19 Hz panel. */
static const double period_ms = 19.16;

static const pel_format formats[] = {PEL_FORMAT_XRGB8888, PEL_FORMAT_RGB565};
enum {
    FORMAT_COUNT = G_N_ELEMENTS(formats)
};

struct costs {
    struct timings tour, steady;
};

struct demo {
    struct show *show;
    struct guide guide;
    float scale;
    int32_t width, height;
    struct screen screen;
    struct recorder *still, *movie;
    struct costs costs[FORMAT_COUNT];
    struct progress progress;
    size_t frames_drawn;
    const char *why_no_window; /* NULL if none was wanted */
};

static size_t frames_of(const struct tour *tour) {
    return (size_t)(tour->duration_ms / period_ms);
}

static bool draw(struct demo *demo, size_t frame, struct problem *problem) {
    const double tour_ms = (double)frame * period_ms;
    const int64_t time_ns = demo->guide.start_ns + llround(tour_ms * NS_PER_MS);
    progress_show(&demo->progress, ++demo->frames_drawn);
    return succeeded(guide_advance(&demo->guide, tour_ms), "play the tour", problem) &&
           demo->show->update(demo->show, demo->screen.renderer, time_ns, problem) &&
           screen_draw(&demo->screen, (double)time_ns / NS_PER_MS, problem);
}

static bool film(struct demo *demo, struct problem *problem) {
    const pel_pixels *front = &demo->screen.front;
    guide_start(&demo->guide, &whole_tour);
    bool done = true;
    for (size_t frame = 0; frame < frames_of(&whole_tour) && done; frame += FILM_STEP) {
        done = draw(demo, frame, problem) && screen_check_quality(&demo->screen, problem) &&
               recorder_add(demo->movie, front, FILM_STEP * period_ms, problem) &&
               (frame != STILL_FRAME || (recorder_add(demo->still, front, 0, problem) &&
                                         recorder_flush(demo->still, problem)));
    }
    /* Flushing waits for the encoder's threads, which would disturb the timing that follows. */
    return done && recorder_flush(demo->movie, problem);
}

/* Frames with nothing to draw would flatter the times, so they count only if they allocate. */
static bool measure(struct demo *demo, const struct tour *tour, struct timings *timings,
                    bool warming_up, struct problem *problem) {
    const pel_stats *stats = &demo->screen.stats;
    guide_start(&demo->guide, tour);
    for (size_t frame = 0; frame < frames_of(tour); frame++) {
        if (!draw(demo, frame, problem)) {
            return false;
        }
        timings_add(timings, stats, warming_up || stats->damage_px + stats->allocations == 0);
    }
    return true;
}

static bool renew_screen(struct demo *demo, struct options options, pel_format format,
                         struct problem *problem) {
    options.buffers = 2;
    options.format = format;
    screen_finish(&demo->screen);
    return screen_init(&demo->screen, demo->show->scene, demo->width, demo->height, demo->scale,
                       &options, problem);
}

static bool play(struct demo *demo, const struct options *options, struct problem *problem) {
    struct show *show = demo->show;
    const size_t measured = frames_of(&whole_tour) + 2 * frames_of(&steady_tour);
    demo->scale = options->scale > 0 ? (float)options->scale : show->scale;
    demo->width = (int32_t)lroundf(show->size.x * demo->scale);
    demo->height = (int32_t)lroundf(show->size.y * demo->scale);
    demo->progress =
        progress_start("Drawing", frames_of(&whole_tour) / FILM_STEP + FORMAT_COUNT * measured);
    pel_node_set_theme(pel_scene_root(show->scene), PEL_THEME_REDUCE_MOTION,
                       options->reduce_motion);
    bool done = show->rescale(show, demo->scale, problem) &&
                succeeded(guide_init(&demo->guide, show), "start the tour", problem) &&
                renew_screen(demo, *options, formats[0], problem) && film(demo, problem);
    for (size_t i = 0; i < FORMAT_COUNT && done; i++) {
        struct costs *costs = &demo->costs[i];
        done = renew_screen(demo, *options, formats[i], problem) &&
               measure(demo, &whole_tour, &costs->tour, false, problem) &&
               renew_screen(demo, *options, formats[i], problem) &&
               measure(demo, &steady_tour, &costs->steady, true, problem) &&
               measure(demo, &steady_tour, &costs->steady, false, problem);
    }
    screen_finish(&demo->screen);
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
                            json_pack("{so so}", "tour", timings_json(&costs->tour), "steady",
                                      timings_json(&costs->steady)));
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
    g_string_append_printf(
        text,
        ". The period is %.2f ms.\n"
        "The tour starts cold and visits four pages; steady frames repeat gestures on two.\n",
        period_ms);
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        struct costs *costs = &demo->costs[i];
        g_string_append(text, "\n");
        timings_append_head(text, name_of(format_names, formats[i]));
        g_string_append(text, "   p99 / period");
        append_row(text, "tour", &costs->tour);
        append_row(text, "steady", &costs->steady);
        g_string_append_printf(
            text,
            "\n  Library memory %.2f MiB at most. Allocations: %" G_GUINT64_FORMAT
            " in the tour, %" G_GUINT64_FORMAT " in %zu steady frames\n",
            mebibytes(MAX(costs->tour.peak_bytes, costs->steady.peak_bytes)),
            costs->tour.allocations, costs->steady.allocations, costs->steady.frames);
    }
    return text;
}

static bool record_tour(struct demo *demo, const struct options *options, struct problem *problem) {
    demo->still = recorder_create(STILL_NAME, problem);
    demo->movie = demo->still ? recorder_create(MOVIE_NAME, problem) : NULL;
    const bool done = demo->movie && play(demo, options, problem) &&
                      recorder_commit(demo->still, problem) &&
                      recorder_commit(demo->movie, problem) &&
                      (options->json ? report_json(demo_json(demo, options), problem)
                                     : report_text(demo_text(demo, options), problem));
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        timings_finish(&demo->costs[i].tour);
        timings_finish(&demo->costs[i].steady);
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
