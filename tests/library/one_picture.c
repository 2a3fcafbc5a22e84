/* A frame has the same bytes however it was drawn. Each seed's story is told once to fresh
 * renderers, then again for each way of drawing, on a scene of its own. While a settling frame
 * is due, on the last rung, or where glass adapts, the picture depends on history, and is compared
 * only among ways that have the same.
 *
 *   PELLUCID_SEEDS=17 or 1-5000   the seeds to run
 *   PELLUCID_WAY=band             only the ways whose names begin so
 *   PELLUCID_VERBOSE=1            print every edit
 *   PELLUCID_DUMP=DIRECTORY       write the two pictures that differ
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"
#include "support/heap.h"
#include "support/world.h"

enum {
    FRAMES = 20,
    DEFAULT_SEEDS = 50,
    SETTLING_PERIOD = 4,
    EXECUTOR_WORKERS = 5
};

struct way {
    const char *name;
    struct view_setup setup; /* but for the output, which the seed chooses */
    uint8_t dirt;            /* what new memory holds */
    bool drops_frames, trims, two_renderers;
};

struct story {
    uint32_t seed;
    bool adapts;
    struct surface *pictures[FRAMES][WORLD_OUTPUTS];
    struct surface *unsettled[FRAMES]; /* from the first way that drew one */
};

static void run_backwards(void *data, pel_job job, void *context, uint32_t count) {
    (void)data;
    while (count-- > 0) {
        job(context, count, count % EXECUTOR_WORKERS);
    }
}

static const struct way ways[] = {
    {"age-1-clean-memory", .dirt = 0x00},
    {"age-1-dirty-memory", .dirt = 0xff},
    {"age-2", .setup.buffers = 2, .dirt = JUNK},
    {"age-3", .setup.buffers = 3},
    {"age-12", .setup.buffers = MAX_BUFFERS},
    {"band-1", .setup.tile_height = 1},
    {"band-7", .setup = {.tile_height = 7, .buffers = 2}},
    {"band-48", .setup.tile_height = 48},
    {"tiles", .setup = {.tile_width = 37, .tile_height = 29}},
    {"executor", .setup.options = {.threads = EXECUTOR_WORKERS, .executor = run_backwards}},
    {"tiny-cache", .setup = {.options.cache_budget = 1, .buffers = 2}, .dirt = 0xff},
    {"small-pieces", .setup.options.scratch_limit = 1, .dirt = 0xff},
    {"middling-pieces", .setup.options.scratch_limit = 200000},
    {"trimmed", .setup.buffers = 2, .trims = true},
    {"dropped-frames", .setup.buffers = 2, .drops_frames = true},
    {"two-renderers", .setup.buffers = 2, .two_renderers = true},
#if HAS_THREADS
    {"threads", .setup = {.options.threads = 3, .buffers = 2}},
    {"threads-small-pieces", .setup.options = {.threads = 3, .scratch_limit = 1}},
#endif
};

static uint32_t first_seed = 1, last_seed = DEFAULT_SEEDS;
static const char *chosen_way = "";

static void record(struct story *story) {
    struct world world;
    world_init(&world, story->seed, NULL, false);
    story->adapts = world.adapts;
    for (int frame = 0; frame < FRAMES; frame++) {
        check_context("seed %u, frame %d, fresh renderer", story->seed, frame);
        for (int i = 0; i < WORLD_OUTPUTS; i++) {
            story->pictures[frame][i] = draw_cold(world.scene, &world.outputs[i]);
        }
        world_step(&world);
    }
    world_finish(&world);
}

static struct view_setup setup_for(const struct way *way, const struct view_setup *output) {
    struct view_setup setup = way->setup;
    setup.layout = output->layout;
    setup.options.width = output->options.width;
    setup.options.height = output->options.height;
    setup.options.scale = output->options.scale;
    setup.options.transform = output->options.transform;
    setup.options.no_dither = output->options.no_dither;
    return setup;
}

static void compare(struct story *story, const struct way *way, struct view *view, int frame,
                    int output) {
    const struct surface *picture = view_draw(view);
    bool keeps_colors = pel_renderer_rung(view->renderer) == PEL_RUNG_EFFECTS || story->adapts;
    if (keeps_colors || pel_renderer_next_due(view->renderer) != PEL_DUE_NEVER) {
        if (!way->drops_frames && !way->two_renderers) {
            struct surface **first = &story->unsettled[frame];
            *first = *first ? *first : surface_clone(picture);
            surface_expect_same(picture, *first, "unlike the first way's picture in motion");
        }
        if (keeps_colors || frame % SETTLING_PERIOD != SETTLING_PERIOD - 1) {
            return;
        }
    }
    surface_expect_same(view_settle(view), story->pictures[frame][output],
                        "unlike a fresh renderer's picture");
}

/* Returns whether to present a frame. */
static bool disturb(const struct way *way, struct view *view, struct random *whim) {
    if (way->trims && one_in(whim, 3)) {
        OK(pel_renderer_trim(view->renderer));
    }
    if (way->drops_frames && one_in(whim, 2)) {
        view_drop_frame(view, one_in(whim, 2));
        return one_in(whim, 4);
    }
    return !way->two_renderers || one_in(whim, 2);
}

static void replay(struct story *story, const struct way *way) {
    if (strncmp(way->name, chosen_way, strlen(chosen_way)) != 0) {
        return;
    }
    struct random whim = {~story->seed};
    struct heap heap;
    struct world world;
    struct view views[WORLD_OUTPUTS];
    int view_count = way->two_renderers ? WORLD_OUTPUTS : 1;
    heap_init(&heap, way->dirt);
    world_init(&world, story->seed, &heap.allocator, getenv("PELLUCID_VERBOSE"));
    for (int i = 0; i < view_count; i++) {
        view_init(&views[i], world.scene, setup_for(way, &world.outputs[i]));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        world_log(&world, "-- frame %d", frame);
        for (int i = 0; i < view_count; i++) {
            check_context("seed %u, frame %d, way %s, renderer %d", story->seed, frame, way->name,
                          i);
            view_set_output(&views[i], &world.outputs[i].options);
            view_set_quality(&views[i], world.outputs[i].quality);
            if (disturb(way, &views[i], &whim)) {
                compare(story, way, &views[i], frame, i);
            }
        }
        world_step(&world);
    }
    /* The scene must outlast its handle for as long as renderers show it. */
    world_finish(&world);
    for (int i = 0; i < view_count; i++) {
        view_finish(&views[i]);
    }
    heap_expect_empty(&heap);
}

static void test_seed(size_t index) {
    struct story story = {.seed = first_seed + (uint32_t)index};
    record(&story);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        replay(&story, &ways[i]);
    }
    /* The last is the default, which every other way uses. */
    for (size_t i = 0; pel_isa_name(i + 1); i++) {
        replay(&story, &(struct way){pel_isa_name(i), .setup.options.isa = pel_isa_name(i)});
    }
    for (int i = 0; i < FRAMES * WORLD_OUTPUTS; i++) {
        surface_destroy(story.pictures[i / WORLD_OUTPUTS][i % WORLD_OUTPUTS]);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        surface_destroy(story.unsettled[frame]);
    }
}

static const char *seed_name(size_t index) {
    static char name[32];
    snprintf(name, sizeof name, "seed %zu", first_seed + index);
    return name;
}

static bool is_a_way(const char *prefix) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        found |= strncmp(ways[i].name, prefix, strlen(prefix)) == 0;
    }
    for (size_t i = 0; pel_isa_name(i + 1); i++) {
        found |= strncmp(pel_isa_name(i), prefix, strlen(prefix)) == 0;
    }
    return found;
}

int main(void) {
    const char *way = getenv("PELLUCID_WAY");
    seeds_from_environment(&first_seed, &last_seed);
    chosen_way = way ? way : "";
    if (last_seed < first_seed || !is_a_way(chosen_way)) {
        fputs("PELLUCID_SEEDS and PELLUCID_WAY select nothing\n", stderr);
        return EXIT_FAILURE;
    }
    return check_run(last_seed - first_seed + 1, seed_name, test_seed);
}
