#define _POSIX_C_SOURCE 200809L

#include "govern.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "screen.h"

enum {
    SETTLING_FRAMES = 10,
    COUNTED_FRAMES = 300,
    CALIBRATING_FRAMES = 3 * CYCLE_FRAMES
};

static const double overload = 1.5;

struct tally {
    int fitted, changes;
    int frames_at[PEL_RUNG_EFFECTS + 1];
};

/* Time that other processes take is not the frame's cost. */
static int64_t thread_time(void *data) {
    (void)data;
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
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
            tally.frames_at[pel_renderer_rung(renderer)]++;
        }
    }
    return tally;
}

/* Draws the settling frame if one is due, and compares it with a new renderer's at full quality. */
static bool settles(struct run *run, struct run *full) {
    struct screen *screen = run->state;
    int64_t due = pel_renderer_next_due(screen->renderer);
    if (due != PEL_DUE_NEVER) {
        screen->time_ns = due > screen->time_ns ? due : screen->time_ns;
        screen_draw(run);
    }
    struct screen other = {screen->scene, .renderer = screen_create_renderer(screen->scene, full)};
    screen_draw(&(struct run){full->settings, .target = full->target, .state = &other});
    pel_renderer_destroy(other.renderer);
    return memcmp(run->target.data, full->target.data, run->target.stride * run->target.height) ==
           0;
}

static bool govern_on(const struct workload *workload, const pel_pixels *sources, const char *isa) {
    const struct engine *engine = workload->family->engines[0];
    struct run full = {&workload->settings, sources, isa, .clock = thread_time};
    struct run governed = full;
    run_start(&full, engine);
    run_start(&governed, engine);
    double cost = warm_cost(engine, &full);
    struct tally tally = run_within(engine, &governed, (int64_t)(cost / overload));
    double cost_after = warm_cost(engine, &full);
    bool right = settles(&governed, &full);
    printf("  %s: a full frame costs %.2f ms (%.2f afterwards), and the budget is %.2f\n", isa,
           cost / 1e6, cost_after / 1e6, cost / overload / 1e6);
    printf("    %.1f%% of %d frames fit after the first %d, with %d changes of rung;",
           100.0 * tally.fitted / COUNTED_FRAMES, COUNTED_FRAMES, SETTLING_FRAMES, tally.changes);
    for (int rung = 0; rung <= PEL_RUNG_EFFECTS; rung++) {
        if (tally.frames_at[rung] > 0) {
            printf(" %d on rung %d;", tally.frames_at[rung], rung);
        }
    }
    printf(" %s at rest\n", right ? "full quality" : "WRONG PICTURE");
    run_stop(&governed, engine);
    run_stop(&full, engine);
    return right;
}

bool govern(const struct workload *workload, const struct rules *rules) {
    pel_pixels sources[MAX_SOURCES] = {0};
    bool right = true;
    sources_create(sources, workload);
    printf("%s, %s\n", workload->name, workload->variant);
    for (int i = 0; i < rules->isa_count; i++) {
        right &= govern_on(workload, sources, rules->isas[i]);
    }
    fflush(stdout);
    sources_destroy(sources);
    return right;
}
