#include "claims.h"
#include "commands.h"
#include "comparison.h"
#include "report.h"
#include "run.h"

#include <math.h>

enum {
    FEWEST_DEFAULT_FRAMES = 240,
    /* Runs take turns this many frames at a time: often enough to share the machine's drift, and
     * seldom enough that each keeps the CPU's caches. */
    LONGEST_TURN = 5,
    MOST_RUNS = 2,
};

struct bench {
    struct run runs[MOST_RUNS];
    size_t count;
    size_t warmup, frames;
    GArray *ratios; /* of the second run's time to the first's, in each round */
};

static bool add_run(struct bench *bench, const struct options *options, struct problem *problem) {
    struct run *run = &bench->runs[bench->count++];
    if (!run_init(run, options, problem)) {
        return false;
    }
    /* The first run's options name all the outputs. */
    if (!claims_check(&bench->runs[0].player.screen.options, run->player.file, problem)) {
        return false;
    }
    if (bench->count == 1) {
        const size_t loop = run->player.loop_frames;
        const size_t whole_loops = (FEWEST_DEFAULT_FRAMES + loop - 1) / loop * loop;
        bench->frames = options->frames ? options->frames : whole_loops;
        bench->warmup = options->warmup;
    }
    return true;
}

/* Each run in turn draws the same frames. Those that starved neither are added to the sums. */
static bool take_turns(struct bench *bench, size_t frames, bool backward, double *sums_ns,
                       struct problem *problem) {
    double costs_ns[LONGEST_TURN][MOST_RUNS] = {{0}};
    for (size_t turn = 0; turn < bench->count; turn++) {
        const size_t run = backward ? bench->count - 1 - turn : turn;
        for (size_t i = 0; i < frames; i++) {
            if (!run_draw(&bench->runs[run], &costs_ns[i][run], problem)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < frames; i++) {
        if (!isnan(costs_ns[i][0] + costs_ns[i][1])) {
            sums_ns[0] += costs_ns[i][0];
            sums_ns[1] += costs_ns[i][1];
        }
    }
    return true;
}

/* A B B A, so that a steady drift, and the cost of coming second, fall on both alike. */
static bool play_round(struct bench *bench, size_t frames, bool counts, struct problem *problem) {
    double sums_ns[MOST_RUNS] = {0};
    if (!take_turns(bench, frames - (frames / 2), false, sums_ns, problem) ||
        !take_turns(bench, frames / 2, true, sums_ns, problem)) {
        return false;
    }
    if (counts && sums_ns[0] > 0 && sums_ns[1] > 0) {
        const double ratio = sums_ns[1] / sums_ns[0];
        g_array_append_vals(bench->ratios, &ratio, 1);
    }
    return true;
}

static bool measure(struct bench *bench, struct problem *problem) {
    const size_t total = bench->warmup + bench->frames;
    const size_t ample_rounds = 3 * (size_t)FEWEST_ROUNDS;
    const size_t round_frames = 2 * CLAMP(bench->frames / (2 * ample_rounds), 1, LONGEST_TURN);
    struct progress progress = progress_start("Timing", total);
    bool done = true;
    for (size_t drawn = 0; drawn < total && done;) {
        const bool warming_up = drawn < bench->warmup;
        const size_t frames = MIN(round_frames, (warming_up ? bench->warmup : total) - drawn);
        done = play_round(bench, frames, !warming_up, problem);
        drawn += frames;
        progress_show(&progress, drawn);
    }
    progress_finish(&progress);
    return done;
}

static struct comparison compare(const struct bench *bench) {
    return comparison_of((void *)bench->ratios->data, bench->ratios->len);
}

static json_t *bench_json(struct bench *bench) {
    json_t *json = run_json(&bench->runs[0]);
    json_object_set_new(json, "warmup", json_integer((json_int_t)bench->warmup));
    if (bench->count > 1) {
        const struct comparison comparison = compare(bench);
        json_object_set_new(json, "vs", run_json(&bench->runs[1]));
        json_object_update_new(json, comparison_json(&comparison));
    }
    return json;
}

static GString *bench_text(struct bench *bench, const char *vs) {
    GString *text = g_string_new(NULL);
    run_append(text, bench->runs[0].player.file->name, &bench->runs[0]);
    if (bench->count > 1) {
        const struct comparison comparison = compare(bench);
        g_string_append(text, "\nwith ");
        run_append(text, vs, &bench->runs[1]);
        g_string_append(text, "\n");
        comparison_append(text, &comparison);
    }
    return text;
}

/* The rival may point into `words`, which the caller frees. */
static bool parse_rival(const struct options *options, struct options *rival, char ***words,
                        struct problem *problem) {
    *rival = *options;
    rival->input = NULL;
    rival->stats = NULL;
    rival->trace = NULL;
    g_autofree char *line = g_strconcat("--vs ", options->vs, NULL);
    if (!g_shell_parse_argv(line, NULL, words, NULL)) {
        return FAIL(problem, "cannot split it into words; is a quote left open?");
    }
    if (!options_parse(rival, COMMAND_VS, *words, problem)) {
        return false;
    }
    rival->input = rival->input ? rival->input : options->input;
    return !(g_str_equal(options->input, "-") && g_str_equal(rival->input, "-")) ||
           FAIL(problem, "the scene is read once for each run, so it must be a file");
}

static bool play_and_report(const struct options *options, const struct options *rival,
                            struct problem *problem) {
    struct bench bench = {.ratios = g_array_new(false, false, sizeof(double))};
    const bool done = add_run(&bench, options, problem) &&
                      (!options->vs || add_run(&bench, rival, problem)) &&
                      measure(&bench, problem) && player_commit(&bench.runs[0].player, problem) &&
                      (options->json ? report_json(bench_json(&bench), problem)
                                     : report_text(bench_text(&bench, options->vs), problem));
    for (size_t i = 0; i < bench.count; i++) {
        run_finish(&bench.runs[i]);
    }
    g_array_unref(bench.ratios);
    return done;
}

enum exit_status run_bench(const struct options *options, struct problem *problem) {
    struct options rival = {0};
    char **words = NULL;
    enum exit_status status = STATUS_USAGE;
    if (options->vs && !parse_rival(options, &rival, &words, problem)) {
        problem_prefix(problem, "--vs");
    } else {
        status = play_and_report(options, &rival, problem) ? STATUS_DONE : STATUS_FAILED;
    }
    g_strfreev(words);
    return status;
}
