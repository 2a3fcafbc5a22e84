#include <stdlib.h>

#include "workload.h"

void run_start(struct run *run, const struct engine *engine) {
    const struct settings *settings = run->settings;
    int sides[2] = {settings->width, settings->height};
    run->target =
        canvas_create(sides[settings->turned], sides[!settings->turned], settings->format);
    run->state = engine->state_size ? must_allocate(engine->state_size) : NULL;
    if (engine->start) {
        engine->start(run);
    }
}

void run_stop(struct run *run, const struct engine *engine) {
    if (engine->stop) {
        engine->stop(run);
    }
    free(run->state);
    free(run->target.data);
}

void sources_create(pel_pixels sources[MAX_SOURCES], const struct workload *workload) {
    for (int i = 0; i < workload->family->source_count; i++) {
        sources[i] = canvas_create_content(workload->settings.width, workload->settings.height,
                                           i + 1, workload->family->text_shares[i]);
    }
}

void sources_destroy(pel_pixels sources[MAX_SOURCES]) {
    for (int i = 0; i < MAX_SOURCES; i++) {
        free(sources[i].data);
    }
}
