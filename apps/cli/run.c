#include "run.h"

#include <math.h>
#include <time.h>

enum {
    MOST_LOOP_FRAMES = 6000,
    /* With more of its frames starved, a run's p95 is the machine's and not the scene's. */
    MOST_STARVED_PERCENT = 5,
    CLOCK_SLACK_NS = 10000,
};

static const double least_share_of_cpu = 0.95;

bool run_init(struct run *run, const struct options *options, struct problem *problem) {
    *run = (struct run){.budget_ms = options->budget_ms ? options->budget_ms : options->step_ms};
    if (!player_init(&run->player, options, false, problem)) {
        return false;
    }
    run->player.screen.unseen = true;
    const double whole = options_frames_until(options, run->player.file->duration_ms);
    run->player.loop_frames = (size_t)fmin(whole, options->frames ? MOST_FRAMES : MOST_LOOP_FRAMES);
    return true;
}

void run_finish(struct run *run) {
    timings_finish(&run->timings);
    player_finish(&run->player);
}

static double nanoseconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return ((double)now.tv_sec * 1e9) + (double)now.tv_nsec;
}

bool run_draw(struct run *run, double *cost_ns, struct problem *problem) {
    const struct screen *screen = &run->player.screen;
    const bool warming_up = screen->frames_drawn < screen->options.warmup;
    if (!player_seek(&run->player, problem)) {
        return false;
    }
    double busy_ns = -nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
    const bool drawn = player_draw(&run->player, problem);
    busy_ns += nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
    if (!drawn) {
        return false;
    }
    const double total_ns = (double)screen->stats.total_ns;
    /* While a GPU works, the CPU rightly waits. */
    const bool on_cpu = !screen->gpu || screen->device.software;
    const bool starved = on_cpu && busy_ns + CLOCK_SLACK_NS < total_ns * least_share_of_cpu;
    *cost_ns = starved ? NAN : total_ns;
    timings_add(&run->timings, &screen->stats, warming_up);
    if (!warming_up) {
        run->over_budget += run->budget_ms > 0 && total_ns > run->budget_ms * 1e6;
        run->starved_frames += starved;
        run->degraded_frames += screen->stats.degraded != 0;
    }
    return player_log(&run->player, problem);
}

static bool is_starved(const struct run *run) {
    return run->starved_frames * 100 > run->timings.frames * MOST_STARVED_PERCENT;
}

static double share_over_budget(const struct run *run) {
    return (double)run->over_budget / (double)run->timings.frames;
}

static void append_notes(GString *text, const struct run *run) {
    const struct timings *timings = &run->timings;
    if (run->budget_ms > 0) {
        g_string_append_printf(text, "  %.1f%% over the budget of %.4g ms, %zu degraded\n",
                               share_over_budget(run) * 100, run->budget_ms, run->degraded_frames);
    }
    if (timings->idle_frames > 0) {
        g_string_append_printf(text, "  %zu had nothing to draw; --redraw full draws all\n",
                               timings->idle_frames);
    }
    if (is_starved(run)) {
        g_string_append_printf(text, "  Starved: %zu waited for a CPU, so the times are too high\n",
                               run->starved_frames);
    }
}

void run_append(GString *text, const char *title, struct run *run) {
    const struct screen *screen = &run->player.screen;
    const struct options *options = &screen->options;
    struct timings *timings = &run->timings;
    g_string_append_printf(text, "%s: %dx%d %s, ", title, screen->front.width, screen->front.height,
                           name_of(format_names, screen->front.format));
    options_append_engine(text, options);
    if (screen->gpu) {
        g_string_append_printf(text, " on %s%s", screen->device.name,
                               screen->device.software ? " in software" : "");
    }
    g_string_append_printf(text, ", redraw %s\n", name_of(redraw_names, options->redraw));
    timings_append_table(text, timings, run->budget_ms);
    g_string_append_printf(text,
                           "\n  %zu frames, %" G_GUINT64_FORMAT " allocations, "
                           "peak memory %.2f MiB in the library (backdrops %.2f)\n",
                           timings->frames, timings->allocations, mebibytes(timings->peak_bytes),
                           mebibytes(timings->peak_backdrop_bytes));
    append_notes(text, run);
}

json_t *run_json(struct run *run) {
    const struct screen *screen = &run->player.screen;
    json_t *json =
        json_pack("{s[ii] ss ss si ss sI sI sb}", "size", screen->front.width, screen->front.height,
                  "format", name_of(format_names, screen->front.format), "isa",
                  pel_isa_name(screen->options.isa), "threads", (int)screen->options.threads,
                  "redraw", name_of(redraw_names, screen->options.redraw), "degraded_frames",
                  (json_int_t)run->degraded_frames, "starved_frames",
                  (json_int_t)run->starved_frames, "starved", is_starved(run));
    json_object_set_new(json, "backend",
                        json_string(name_of(backend_names, screen->options.backend)));
    if (screen->gpu) {
        json_object_set_new(json, "gl", screen_device_json(screen));
    }
    json_object_update_new(json, timings_json(&run->timings));
    if (run->budget_ms > 0) {
        json_object_update_new(json,
                               json_pack("{sf sf so}", "budget_ms", run->budget_ms, "over_budget",
                                         share_over_budget(run), "overrun_ms",
                                         timings_overrun_json(&run->timings, run->budget_ms)));
    }
    return json;
}
