/* Random scenes under random edits: GLES against the CPU, and damage against a fresh renderer.
 * PELLUCID_SEEDS, such as 7 or 1-500, picks other seeds. */
#include "panel.h"

#include "support/world.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FRAMES = 12,
    FAR_X = 3800,
    ROUNDING = 1
};

/* Random styles reach extremes, such as a saturation of 4, that multiply every rounding. */
static const double least_psnr = 42;
static long first_seed = 1, last_seed = 8;

static void expect_like_cpu(pel_scene *scene, pel_renderer_options options,
                            const struct surface *picture, pel_box box) {
    struct surface *wanted = draw_on_cpu(scene, options);
    expect_psnr(picture, wanted, box, least_psnr);
    surface_destroy(wanted);
}

static void check_far_away(struct world *world) {
    pel_node *root = pel_scene_root(world->scene), *group = NULL;
    OK(pel_node_create(root, PEL_NODE_GROUP, &group));
    OK(pel_node_set_rect(group, (pel_rect){FAR_X, 0, 0, 0}));
    while (pel_node_first_child(root) != group) {
        OK(pel_node_place(pel_node_first_child(root), group, NULL));
    }
    pel_renderer_options options = {.width = FAR_X + (int)world->width,
                                    .height = (int)world->height};
    struct surface *picture = draw_on_gles(world->scene, options);
    expect_like_cpu(world->scene, options, picture,
                    (pel_box){FAR_X, 0, options.width, options.height});
    surface_destroy(picture);
}

static void run_seed(size_t index) {
    uint32_t seed = (uint32_t)(first_seed + (long)index);
    struct heap heap;
    struct world world;
    heap_init(&heap, JUNK);
    world_init(&world, seed, &heap.allocator, getenv("PELLUCID_VERBOSE"));
    pel_renderer_options options = world.outputs[0].options;
    struct panel damaged = panel_create(
        world.scene, (struct panel_setup){options, .buffers = 1 + (int)(seed % MAX_TARGETS)});
    struct panel cold = panel_create(world.scene, (struct panel_setup){options, .ageless = true});
    for (int frame = 0; frame < FRAMES; frame++) {
        check_context("frame %d", frame);
        OK(pel_renderer_trim(cold.renderer));
        expect_near(panel_draw(&damaged), panel_draw(&cold), ROUNDING);
        expect_like_cpu(world.scene, options, cold.shown, surface_box(cold.shown));
        world_step(&world);
    }
    panel_finish(&damaged);
    panel_finish(&cold);
    check_context("far from the origin");
    check_far_away(&world);
    world_finish(&world);
    heap_expect_empty(&heap);
}

static const char *seed_name(size_t index) {
    static char name[32];
    snprintf(name, sizeof name, "seed %ld", first_seed + (long)index);
    return name;
}

int main(void) {
    const char *seeds = getenv("PELLUCID_SEEDS");
    if (seeds) {
        char *end = NULL;
        first_seed = strtol(seeds, &end, 10);
        last_seed = *end == '-' ? strtol(end + 1, NULL, 10) : first_seed;
    }
    if (!device_open()) {
        return EXIT_SKIPPED;
    }
    int status = check_run((size_t)(last_seed - first_seed + 1), seed_name, run_seed);
    device_close();
    return status;
}
