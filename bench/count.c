#include "count.h"

#include <stdio.h>
#include <valgrind/callgrind.h>

enum {
    COUNTED_FRAMES = 2
};

static void count_row(const struct workload *workload, const struct settings *settings,
                      const char *name, const char *isa) {
    const struct engine *engine = workload->family->pellucid;
    struct run run = {settings, .isa = isa};
    run_start(&run, workload->family, engine);
    for (int frame = 0; frame < CYCLE_FRAMES; frame++) {
        run_frame(&run, engine, frame);
    }
    CALLGRIND_START_INSTRUMENTATION;
    for (int frame = 0; frame < COUNTED_FRAMES; frame++) {
        if (engine->prepare) {
            engine->prepare(&run, frame);
        }
        CALLGRIND_TOGGLE_COLLECT;
        engine->draw(&run, frame);
        CALLGRIND_TOGGLE_COLLECT;
    }
    CALLGRIND_DUMP_STATS_AT(name);
    CALLGRIND_STOP_INSTRUMENTATION;
    run_stop(&run, engine);
}

void count_instructions(const struct workload *workload, const char *isa, bool every_row) {
    char title[TITLE_BYTES];
    workload_title(workload, title);
    if (every_row || workload->settings.counted) {
        count_row(workload, &workload->settings, title, isa);
    }
    for (int i = 0; i < MAX_VARIANTS && workload->variants[i].name; i++) {
        const struct variant *variant = &workload->variants[i];
        if ((every_row && !variant->settings.tenfold) || variant->settings.counted) {
            char name[2 * TITLE_BYTES];
            snprintf(name, sizeof name, "%s: %s", title, variant->name);
            count_row(workload, &variant->settings, name, isa);
        }
    }
    forget_large_sources();
}
