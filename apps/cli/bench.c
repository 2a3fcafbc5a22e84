#include "commands.h"
#include "player.h"
#include "report.h"
#include "timings.h"

#include <math.h>

enum {
    FEWEST_DEFAULT_FRAMES = 240,
    MOST_DEFAULT_FRAMES = 6000,
    /* Runs take turns this many frames at a time: often enough to share the machine's drift, and
     * seldom enough that each keeps the CPU's caches. */
    TURN_FRAMES = 10,
    MOST_RUNS = 2,
};

struct run {
    struct player player;
    struct timings timings;
    size_t loop_frames;
};

struct bench {
    struct run runs[MOST_RUNS];
    size_t count;
    size_t warmup, frames;
};

static bool add_run(struct bench *bench, const struct options *options, struct problem *problem) {
    struct run *run = &bench->runs[bench->count++];
    if (!player_init(&run->player, options, false, problem)) {
        return false;
    }
    const double whole = options_frames_until(options, run->player.file->duration_ms);
    const size_t loop = (size_t)fmin(whole, MOST_DEFAULT_FRAMES);
    run->loop_frames = options->frames ? SIZE_MAX : loop;
    if (bench->count == 1) {
        const size_t whole_loops = (FEWEST_DEFAULT_FRAMES + loop - 1) / loop * loop;
        bench->frames = options->frames ? options->frames : whole_loops;
        bench->warmup = options->warmup;
    }
    return true;
}

static bool take_turn(const struct bench *bench, struct run *run, size_t first, size_t end,
                      struct problem *problem) {
    for (size_t i = first; i < end; i++) {
        if (!player_draw(&run->player, i % run->loop_frames, problem)) {
            return false;
        }
        timings_add(&run->timings, &run->player.screen.stats, i < bench->warmup);
    }
    return true;
}

static bool measure(struct bench *bench, struct problem *problem) {
    const size_t total = bench->warmup + bench->frames;
    struct progress progress = progress_start("Timing", total);
    bool done = true;
    for (size_t first = 0; first < total && done; first += TURN_FRAMES) {
        const size_t end = MIN(first + TURN_FRAMES, total);
        for (size_t i = 0; i < bench->count && done; i++) {
            done = take_turn(bench, &bench->runs[i], first, end, problem);
        }
        progress_show(&progress, end);
    }
    progress_finish(&progress);
    return done;
}

/* The second run's median frame over the first's. */
static double ratio(struct bench *bench) {
    const double shortest_ms = 1e-6;
    return timings_ms(&bench->runs[1].timings, STAGE_TOTAL, 50) /
           fmax(timings_ms(&bench->runs[0].timings, STAGE_TOTAL, 50), shortest_ms);
}

static json_t *run_json(struct run *run) {
    const struct screen *screen = &run->player.screen;
    json_t *json =
        json_pack("{s[ii] ss ss si ss}", "size", screen->front.width, screen->front.height,
                  "format", name_of(format_names, screen->front.format), "isa",
                  pel_isa_name(screen->options.isa), "threads", (int)screen->options.threads,
                  "redraw", name_of(redraw_names, screen->options.redraw));
    json_object_update_new(json, timings_json(&run->timings));
    return json;
}

static json_t *bench_json(struct bench *bench) {
    json_t *json = run_json(&bench->runs[0]);
    json_object_set_new(json, "warmup", json_integer((json_int_t)bench->warmup));
    if (bench->count > 1) {
        json_object_set_new(json, "vs", run_json(&bench->runs[1]));
        json_object_set_new(json, "ratio", json_real(ratio(bench)));
    }
    return json;
}

static void append_run(GString *text, const char *title, struct run *run) {
    const struct screen *screen = &run->player.screen;
    const struct options *options = &screen->options;
    struct timings *timings = &run->timings;
    g_string_append_printf(text, "%s: %dx%d %s, %s, %u thread%s, redraw %s\n", title,
                           screen->front.width, screen->front.height,
                           name_of(format_names, screen->front.format), pel_isa_name(options->isa),
                           options->threads, options->threads == 1 ? "" : "s",
                           name_of(redraw_names, options->redraw));
    timings_append_table(text, timings);
    g_string_append_printf(text,
                           "\n  %zu frames, %" G_GUINT64_FORMAT " allocations, "
                           "peak memory %.2f MiB in the library\n",
                           timings->frames, timings->allocations, mebibytes(timings->peak_bytes));
    if (timings->idle_frames > 0) {
        g_string_append_printf(text, "  %zu of them had nothing to draw; --redraw full draws all\n",
                               timings->idle_frames);
    }
}

static GString *bench_text(struct bench *bench, const char *vs) {
    GString *text = g_string_new(NULL);
    append_run(text, bench->runs[0].player.file->name, &bench->runs[0]);
    if (bench->count > 1) {
        g_string_append(text, "\nwith ");
        append_run(text, vs, &bench->runs[1]);
        g_string_append_printf(
            text, "\nThe second run takes %.2fx the time of the first, at p50.\n", ratio(bench));
    }
    return text;
}

static bool parse_rival(const struct options *options, struct options *rival,
                        struct problem *problem) {
    *rival = *options;
    rival->stats = NULL;
    if (g_str_equal(options->scene, "-")) {
        return FAIL(problem, "the scene is read once for each run, so it must be a file");
    }
    /* No value among these options holds a space or a quote, or outlives its word. */
    char **words = g_strsplit_set(options->vs, " \t\n", -1);
    size_t count = 0;
    for (size_t i = 0; words[i]; i++) {
        if (*words[i]) {
            words[count++] = words[i];
        } else {
            g_free(words[i]);
        }
    }
    words[count] = NULL;
    const bool done = options_parse(rival, COMMAND_VS, words, problem);
    g_strfreev(words);
    return done;
}

enum exit_status run_bench(const struct options *options, struct problem *problem) {
    struct options rival;
    if (options->vs && !parse_rival(options, &rival, problem)) {
        problem_prefix(problem, "--vs");
        return STATUS_USAGE;
    }
    struct bench bench = {0};
    const bool done = add_run(&bench, options, problem) &&
                      (!options->vs || add_run(&bench, &rival, problem)) &&
                      measure(&bench, problem) && player_commit(&bench.runs[0].player, problem) &&
                      (options->json ? report_json(bench_json(&bench), problem)
                                     : report_text(bench_text(&bench, options->vs), problem));
    for (size_t i = 0; i < bench.count; i++) {
        timings_finish(&bench.runs[i].timings);
        player_finish(&bench.runs[i].player);
    }
    return done ? STATUS_DONE : STATUS_FAILED;
}
