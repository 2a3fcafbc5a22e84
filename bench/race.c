#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "screen.h"

enum {
    MIN_ROUNDS = 9
};

static void enter(struct race *race, const struct engine *engine, const char *name,
                  const struct settings *settings) {
    const struct family *family = race->workload->family;
    struct entrant *entrant = &race->entrants[race->count++];
    snprintf(entrant->name, sizeof entrant->name, "%s", name);
    entrant->engine = engine;
    entrant->run = (struct run){.settings = settings, .isa = race->isa};
    entrant->work = family->work ? family->work(settings) : settings->width * settings->height;
    if (race->workload->net) {
        entrant->bare_settings = *settings;
        entrant->bare_settings.bare = true;
        entrant->bare = (struct run){.settings = &entrant->bare_settings, .isa = race->isa};
        run_start(&entrant->bare, family, engine);
    }
    entrant->work *= settings->paired ? 2 : 1;
    entrant->other_count = settings->tenfold ? TENFOLD - 1 : settings->paired;
    for (int i = 0; i < entrant->other_count; i++) {
        entrant->others[i] = entrant->run;
        entrant->others[i].private_sources = true;
        run_start(&entrant->others[i], family, engine);
    }
    run_start(&entrant->run, family, engine);
}

/* A variant on another screen has a limit of its own. */
static void enter_limits(struct race *race, int ours) {
    const struct workload *workload = race->workload;
    const struct engine *limit = workload->family->limit;
    if (!limit || workload->ladder || workload->settings.back_end || workload->settings.event ||
        workload->settings.from_damage || workload->variants->settings.threads) {
        return;
    }
    enter(race, limit, limit->name, &workload->settings);
    for (int i = 1; i < ours; i++) {
        const struct entrant *variant = &race->entrants[i];
        if (variant->run.settings->width != workload->settings.width) {
            char name[2 * sizeof variant->name];
            snprintf(name, sizeof name, "%s, %s", limit->name, variant->name);
            enter(race, limit, name, variant->run.settings);
        }
    }
}

static void assemble(struct race *race) {
    const struct workload *workload = race->workload;
    const struct engine *pellucid = workload->family->pellucid;
    enter(race, pellucid, pellucid->name, &workload->settings);
    for (int i = 0; i < MAX_VARIANTS && workload->variants[i].name; i++) {
        enter(race, pellucid, workload->variants[i].name, &workload->variants[i].settings);
    }
    int ours = race->count;
    for (int i = 0; i < MAX_PEERS && workload->peers[i]; i++) {
        enter(race, workload->peers[i], workload->peers[i]->name, &workload->settings);
    }
    enter_limits(race, ours);
}

/* The order is reversed every round, so that no engine always follows the same one. */
static void run_rounds(struct race *race, const struct rules *rules) {
    int64_t end = nanoseconds_on(CLOCK_MONOTONIC) + (int64_t)(rules->seconds * 1e9);
    while (race->rounds < MIN_ROUNDS ||
           (race->rounds < MAX_ROUNDS && nanoseconds_on(CLOCK_MONOTONIC) < end)) {
        for (int i = 0; i < race->count; i++) {
            struct entrant *entrant = &race->entrants[race->rounds % 2 ? race->count - 1 - i : i];
            entrant->times[race->rounds] =
                entrant->wrong ? NAN : entrant_take_turn(entrant, rules->by_cpu_time);
        }
        race->rounds++;
    }
}

/* Counts are the means of a warm cycle, and sizes its greatest. */
static void take_figures(struct entrant *entrant) {
    double *figures = entrant->figures;
    for (int frame = 0; frame < CYCLE_FRAMES; frame++) {
        run_frame(&entrant->run, entrant->engine, frame);
    }
    for (int frame = 0; frame < CYCLE_FRAMES; frame++) {
        run_frame(&entrant->run, entrant->engine, frame);
        pel_stats stats = screen_stats(&entrant->run);
        figures[FIGURE_MEMORY] = fmax(figures[FIGURE_MEMORY], (double)stats.memory_bytes);
        figures[FIGURE_LAYERS] = fmax(figures[FIGURE_LAYERS], (double)stats.backdrop_bytes);
        figures[FIGURE_BLURRED] += (double)stats.blurred_px / CYCLE_FRAMES;
        figures[FIGURE_DAMAGE] += (double)stats.damage_px / CYCLE_FRAMES;
        figures[FIGURE_ALLOCATIONS] += (double)stats.allocations / CYCLE_FRAMES;
    }
    const struct screen *screen = entrant->run.state;
    pel_gles_info info = {.struct_size = sizeof info};
    if (pel_gles_renderer_info(screen->renderer, &info) == PEL_OK) {
        figures[FIGURE_TEXTURES] = (double)info.texture_bytes;
    }
}

static void disband(struct race *race) {
    for (int i = 0; i < race->count; i++) {
        struct entrant *entrant = &race->entrants[i];
        run_stop(&entrant->run, entrant->engine);
        if (entrant->bare.settings) {
            run_stop(&entrant->bare, entrant->engine);
        }
        for (int j = 0; j < entrant->other_count; j++) {
            run_stop(&entrant->others[j], entrant->engine);
        }
    }
    forget_large_sources();
    free(race);
}

json_t *race_run(const struct workload *workload, const struct rules *rules) {
    struct race *race = must_allocate(sizeof *race);
    race->workload = workload;
    race->isa = rules->isa;
    assemble(race);
    /* Those of the first settings go together, as they share a reference. */
    for (int first = 1; first >= 0; first--) {
        for (int i = 0; i < race->count; i++) {
            if ((race->entrants[i].run.settings == &workload->settings) == first) {
                entrant_check(&race->entrants[i], workload);
            }
        }
    }
    for (int i = 0; i < race->count; i++) {
        if (race->entrants[i].engine == workload->family->pellucid) {
            take_figures(&race->entrants[i]);
        }
    }
    run_rounds(race, rules);
    json_t *result = race_score(race);
    disband(race);
    return result;
}
