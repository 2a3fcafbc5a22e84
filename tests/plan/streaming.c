/* A thrifty frame, whose panes are streamed wherever they can be, has the bytes of any other.
 *
 *   PELLUCID_SEEDS=1-5000   the seeds to run
 */
#include <stdio.h>

#include "levers.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/world.h"

enum {
    FRAMES = 8,
    DEFAULT_SEEDS = 60
};

static uint32_t first_seed = 1, last_seed = DEFAULT_SEEDS;
static int streamed_panes;

/* The seed picks how the frames are cut up, besides the story. */
static struct view_setup setup_for(uint32_t seed, const struct view_setup *output) {
    struct view_setup setup = *output;
    setup.options.scratch_limit = seed % 2;
    setup.options.threads = HAS_THREADS && seed % 3 == 0 ? 3 : 1;
    setup.tile_height = seed % 5 == 0 ? 7 : 0;
    return setup;
}

static void test_seed(size_t index) {
    uint32_t seed = first_seed + (uint32_t)index;
    struct heap heap;
    struct world world;
    struct view view;
    heap_init(&heap, 0xff);
    world_init(&world, seed, &heap.allocator, false);
    view_init(&view, world.scene, setup_for(seed, &world.outputs[0]));
    for (int frame = 0; frame < FRAMES; frame++) {
        check_context("seed %u, frame %d", seed, frame);
        view_set_output(&view, &world.outputs[0].options);
        view_set_quality(&view, world.outputs[0].quality);
        set_thrifty(view.renderer, frame % 4 != 3);
        view_draw(&view);
        streamed_panes += count_streams(view.renderer);
        struct surface *cold = draw_cold(world.scene, &world.outputs[0]);
        /* On the last rung, panes keep colours that a fresh renderer has never seen. */
        if (pel_renderer_rung(view.renderer) != PEL_RUNG_EFFECTS) {
            surface_expect_same(view_settle(&view), cold, "unlike a fresh renderer's picture");
        }
        surface_destroy(cold);
        world_step(&world);
    }
    world_finish(&world);
    view_finish(&view);
    heap_expect_empty(&heap);
    EXPECT(seed < first_seed + 20 || streamed_panes > 10);
}

static const char *seed_name(size_t index) {
    static char name[32];
    snprintf(name, sizeof name, "seed %zu", first_seed + index);
    return name;
}

int main(void) {
    seeds_from_environment(&first_seed, &last_seed);
    return check_run(last_seed - first_seed + 1, seed_name, test_seed);
}
