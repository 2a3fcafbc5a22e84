/* Draws the board's workloads between the two marks that the plugin counts by. */
#include <stdio.h>
#include <stdlib.h>

#include "deck.h"
#include "phone.h"

#define PANEL .width = 568, .height = 1232, .format = PEL_FORMAT_RGB565

/* What dither and RGB565 leave of a right picture. */
static const double least_psnr = 36;

/* The plugin knows these by name. They differ, or the linker might fold them. */
static volatile bool counting;

static __attribute__((noinline)) void count_begin(void) {
    counting = true;
}

static __attribute__((noinline)) void count_end(void) {
    counting = false;
}

/* Counts do not depend on what a picture shows, and this one is quick to emulate. */
static pel_pixels create_source(const struct settings *settings, int seed) {
    pel_pixels canvas = canvas_create(settings->width, settings->height, PEL_FORMAT_XRGB8888);
    for (int y = 0; y < canvas.height; y++) {
        uint8_t *bytes = canvas_row(&canvas, y);
        for (int i = 0; i < 4 * canvas.width; i++) {
            int wave = (i / 4 * (i % 4) + y + 90 * seed) % 510;
            bytes[i] = (uint8_t)(i % 4 == 3 ? 255 : abs(wave - 255));
        }
    }
    return canvas;
}

/* One cycle warms the caches, and the next is counted. */
static void count(const char *workload, const struct engine *engine, struct run run,
                  const struct model *ideal) {
    run_start(&run, engine);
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
    if (ideal && canvas_psnr(&run.target, ideal, area, run.settings->turned) < least_psnr) {
        fprintf(stderr, "%s drew a wrong picture of %s\n", engine->name, workload);
        exit(EXIT_FAILURE);
    }
    run_stop(&run, engine);
}

static void count_kernels(const char *workload, const struct engine *engine, struct run run,
                          const struct model *ideal) {
    for (size_t i = 0; (run.isa = pel_isa_name(i)); i++) {
        count(workload, engine, run, ideal);
    }
}

int main(void) {
    static const struct settings upright = {PANEL};
    static const struct settings turned = {PANEL, .turned = true};
    pel_pixels sources[MAX_SOURCES];
    for (int i = 0; i < MAX_SOURCES; i++) {
        sources[i] = create_source(&upright, i);
    }
    struct model ideal = deck_family.ideal(&upright, sources, CYCLE_FRAMES - 1);
    struct run run = {.settings = &upright, .sources = sources};
    count_kernels("demo-sliding", &phone_sliding, run, NULL);
    count_kernels("demo-opening", &phone_opening, run, NULL);
    count_kernels("deck-resize", deck_family.engines[0], run, &ideal);
    count("deck-resize", &pixman_bilinear, run, &ideal);
    run.settings = &turned;
    count_kernels("deck-rotated", deck_family.engines[0], run, &ideal);
    count("deck-rotated", &pixman_bilinear, run, &ideal);
    sources_destroy(sources);
    return EXIT_SUCCESS;
}
