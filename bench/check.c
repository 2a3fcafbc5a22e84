/* Judges an engine's picture before it is timed. */
#include <math.h>
#include <stdlib.h>

#include "entrant.h"
#include "screen.h"

enum {
    /* It follows others, so that a stale cache would show. */
    CHECKED_FRAME = 3
};

/* Five and six bits, dithered, allow little more than this. */
static const double least_psnr_in_565 = 35;

static bool same_picture(const struct settings *a, const struct settings *b) {
    return a->scale == b->scale && a->grouped_cards == b->grouped_cards && a->drag == b->drag &&
           a->sigma == b->sigma && a->band == b->band && a->arrangement == b->arrangement &&
           a->sketch == b->sketch && a->pose == b->pose && a->preset == b->preset;
}

/* A reference takes seconds, and most rows share theirs with the row before. */
static const struct model *reference_for(const struct family *family, const struct run *run) {
    static struct {
        const pel_pixels *sources;
        struct settings settings;
        struct model model;
    } last;
    if (last.sources != run->sources || !same_picture(&last.settings, run->settings)) {
        free(last.model.levels);
        last.sources = run->sources;
        last.settings = *run->settings;
        last.model = family->ideal(run->settings, run->sources, CHECKED_FRAME);
    }
    return &last.model;
}

void entrant_check(struct entrant *entrant, const struct workload *workload) {
    const struct engine *engine = entrant->engine;
    struct run *run = &entrant->run;
    const struct settings *settings = run->settings;
    double least = settings->least_psnr != 0 ? settings->least_psnr : engine->least_psnr;
    bool by_itself = workload->self_checked && engine == workload->family->pellucid;
    if (!by_itself && least <= 0) {
        return;
    }
    for (int frame = 0; frame <= CHECKED_FRAME; frame++) {
        run_frame(run, engine, frame);
    }
    if (engine->show) {
        engine->show(run);
    }
    if (by_itself) {
        /* While a field is built in the background, the picture depends on timing. */
        struct screen *screen = run->state;
        while (settings->background_fields &&
               pel_renderer_next_due(screen->renderer) != PEL_DUE_NEVER) {
            screen_draw(run);
        }
        entrant->wrong = !screen_equals_cold(run);
        return;
    }
    entrant->least_psnr =
        settings->format == PEL_FORMAT_RGB565 ? fmin(least, least_psnr_in_565) : least;
    entrant->psnr = canvas_psnr(&run->target, reference_for(workload->family, run), entrant->work,
                                settings->turned);
    entrant->wrong = !(entrant->psnr >= entrant->least_psnr);
}
