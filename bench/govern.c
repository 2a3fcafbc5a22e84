#include "govern.h"

#include <string.h>

#include "clock.h"
#include "screen.h"

enum {
    SETTLING_FRAMES = 16,
    COUNTED_FRAMES = 300,
    CALIBRATING_FRAMES = 3 * CYCLE_FRAMES
};

static const double overload = 2;

struct tally {
    int fitted, changes;
    pel_rung last;
};

/* Time that other processes take is not the frame's cost. */
static int64_t thread_time(void *data) {
    (void)data;
    return nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
}

/* The mean of the frames after the first cycle, in nanoseconds. */
static double warm_cost(const struct engine *engine, struct run *run) {
    double total = 0;
    for (int frame = 0; frame < CYCLE_FRAMES + CALIBRATING_FRAMES; frame++) {
        engine->draw(run, frame % CYCLE_FRAMES);
        total += frame < CYCLE_FRAMES ? 0 : (double)screen_stats(run).total_ns;
    }
    return total / CALIBRATING_FRAMES;
}

static struct tally run_within(const struct engine *engine, struct run *run, int64_t budget) {
    pel_renderer *renderer = ((struct screen *)run->state)->renderer;
    struct tally tally = {0};
    MUST(pel_renderer_set_sampling(renderer, PEL_SAMPLING_ADAPTIVE, 0));
    MUST(pel_renderer_set_budget(renderer, budget));
    for (int frame = 0; frame < SETTLING_FRAMES + COUNTED_FRAMES; frame++) {
        pel_rung before = pel_renderer_rung(renderer);
        engine->draw(run, frame % CYCLE_FRAMES);
        if (frame >= SETTLING_FRAMES) {
            tally.fitted += screen_stats(run).total_ns <= budget;
            tally.changes += pel_renderer_rung(renderer) != before;
            tally.last = pel_renderer_rung(renderer);
        }
    }
    return tally;
}

/* Draws the settling frame if one is due, and compares it with a new renderer's at full quality. */
static bool settles(struct run *run) {
    struct screen *screen = run->state;
    int64_t due = pel_renderer_next_due(screen->renderer);
    if (due != PEL_DUE_NEVER) {
        screen->time_ns = due > screen->time_ns ? due : screen->time_ns;
        screen_draw(run);
    }
    return screen_equals_cold(run);
}

/* `sense` is "at_least" or "at_most". */
static json_t *amount(const char *label, double value, const char *sense, double bound) {
    bool met = strcmp(sense, "at_least") == 0 ? value >= bound : value <= bound;
    return json_pack("{ss s{sf} sf sb}", "label", label, "value", "median", value, sense, bound,
                     "met", met);
}

json_t *govern(const struct workload *workload, const struct rules *rules) {
    const struct engine *engine = workload->family->pellucid;
    struct run full = {&workload->settings, .isa = rules->isa, .clock = thread_time};
    struct run governed = full;
    run_start(&full, workload->family, engine);
    run_start(&governed, workload->family, engine);
    double cost = warm_cost(engine, &full);
    struct tally tally = run_within(engine, &governed, (int64_t)(cost / overload));
    double cost_after = warm_cost(engine, &full);
    bool right = settles(&governed);
    run_stop(&governed, engine);
    run_stop(&full, engine);
    return json_pack(
        "{sb sf sf si s[] s[oo]}", "right", right, "full_ms", cost / 1e6, "full_ms_after",
        cost_after / 1e6, "changes_of_rung", tally.changes, "rows", "claims",
        amount("percent of frames that fit", 100.0 * tally.fitted / COUNTED_FRAMES, "at_least", 95),
        amount("the rung that it ends on", tally.last, "at_most", PEL_RUNG_FROST));
}
