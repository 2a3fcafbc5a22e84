/* Draws the board's workloads between the two marks that the plugin counts by. Arguments choose
 * some of them: `deck neon` draws only the two decks, with the NEON kernels. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "deck.h"
#include "marks.h"
#include "phone.h"

#define PANEL .width = 568, .height = 1232, .format = PEL_FORMAT_RGB565

/* What dither and RGB565 leave of a right picture. */
static const double least_psnr = 36;

static const struct family *family_of(const struct run *run) {
    return run->settings->pose == POSE_UPRIGHT ? &deck_family : &posed_family;
}

static bool is_right(const struct run *run, int area) {
    static struct model ideals[POSE_TILTED + 1];
    struct model *ideal = &ideals[run->settings->pose];
    if (!ideal->width) {
        *ideal = family_of(run)->ideal(run->settings, run->sources, CYCLE_FRAMES - 1);
    }
    /* pixman leaves stray lines beside a tilted picture. */
    double least = run->settings->pose == POSE_TILTED ? least_psnr - 2 : least_psnr;
    return canvas_psnr(&run->target, ideal, area, run->settings->turned) >= least;
}

/* The program's arguments, which end with NULL. */
static char **wanted_words;

/* Whether each argument is a part of the name of the workload or of the engine. */
static bool is_wanted(const char *workload, const char *engine) {
    for (char **word = wanted_words; *word; word++) {
        if (!strstr(workload, *word) && !strstr(engine, *word)) {
            return false;
        }
    }
    return true;
}

/* One cycle warms the caches, and the next is counted. */
static void count(const char *workload, const struct engine *engine, struct run run) {
    if (!is_wanted(workload, run.isa ? run.isa : engine->name)) {
        return;
    }
    run_start(&run, family_of(&run), engine);
    for (int frame = 0; frame < CYCLE_FRAMES; frame++) {
        engine->draw(&run, frame);
    }
    int area = run.settings->width * run.settings->height;
    printf("run\t%s\t%s\t%d\n", workload, run.isa ? run.isa : engine->name, CYCLE_FRAMES * area);
    fflush(stdout);
    count_begin();
    for (int frame = CYCLE_FRAMES; frame < 2 * CYCLE_FRAMES; frame++) {
        engine->draw(&run, frame);
    }
    count_end();
    bool has_reference = engine != &phone_sliding && engine != &phone_opening;
    if (has_reference && !is_right(&run, area)) {
        fprintf(stderr, "%s drew a wrong picture of %s\n", engine->name, workload);
        exit(EXIT_FAILURE);
    }
    run_stop(&run, engine);
}

static void count_kernels(const char *workload, const struct engine *engine, struct run run) {
    for (size_t i = 0; (run.isa = pel_isa_name(i)); i++) {
        count(workload, engine, run);
    }
}

int main(int argc, char **argv) {
    wanted_words = argv + (argc > 0);
    static const struct settings upright = {PANEL};
    static const struct settings turned = {PANEL, .turned = true};
    struct run run = {.settings = &upright};
    count_kernels("demo-sliding", &phone_sliding, run);
    count_kernels("demo-opening", &phone_opening, run);
    count_kernels("deck-resize", deck_family.pellucid, run);
    count("deck-resize", &pixman_direct, run);
    count("deck-resize", &pixman_bilinear, run);
    run.settings = &turned;
    count_kernels("deck-rotated", deck_family.pellucid, run);
    count("deck-rotated", &pixman_direct, run);
    count("deck-rotated", &pixman_bilinear, run);
    static const struct settings poses[] = {{PANEL, .pose = POSE_TURNED},
                                            {PANEL, .pose = POSE_TILTED}};
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        const char *name = i == 0 ? "picture-turned" : "picture-tilted";
        run.settings = &poses[i];
        count_kernels(name, posed_family.pellucid, run);
        count(name, &pixman_warp, run);
    }
    return EXIT_SUCCESS;
}
