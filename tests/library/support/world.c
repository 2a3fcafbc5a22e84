/* The outputs and the tree of a random scene. */
#include "world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

enum {
    MAX_NODES = 40
};

static const pel_node_type types[] = {PEL_NODE_GROUP, PEL_NODE_GROUP, PEL_NODE_RECT,  PEL_NODE_RECT,
                                      PEL_NODE_IMAGE, PEL_NODE_IMAGE, PEL_NODE_IMAGE, PEL_NODE_BLUR,
                                      PEL_NODE_GLASS, PEL_NODE_GLASS};

struct census {
    pel_node *nodes[MAX_NODES + 1];
    int count;
};

void world_log(const struct world *world, const char *format, ...) {
    if (world->verbose) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
        fputc('\n', stderr);
    }
}

static void enlist(struct census *census, pel_node *node, const pel_node *skipped) {
    if (node == skipped) {
        return;
    }
    census->nodes[census->count++] = node;
    for (pel_node *child = pel_node_first_child(node); child;
         child = pel_node_next_sibling(child)) {
        enlist(census, child, skipped);
    }
}

/* The root comes first. `skipped` and all below it are left out. */
static struct census take_census(struct world *world, const pel_node *skipped) {
    struct census census = {.count = 0};
    enlist(&census, pel_scene_root(world->scene), skipped);
    return census;
}

static pel_node *pick_group(struct world *world, const struct census *census) {
    pel_node *node = census->nodes[random_int(&world->random, 0, census->count - 1)];
    return pel_node_type_of(node) == PEL_NODE_GROUP ? node : pel_node_parent(node);
}

static pel_node *create_node(struct world *world, pel_node *parent, pel_node_type type) {
    pel_node *node = NULL;
    OK(pel_node_create(parent, type, &node));
    world_log(world, "%p: created with type %d in %p", (void *)node, type, (void *)parent);
    world_dress_node(world, node);
    return node;
}

static void grow(struct world *world) {
    struct census census = take_census(world, NULL);
    int room = MAX_NODES + 1 - census.count;
    pel_node *parent = pick_group(world, &census);
    bool glazed = false; /* only glass, so that there is something to merge */
    for (int wanted = 1; wanted > 0 && room > 0; wanted--, room--) {
        pel_node *node = create_node(world, parent,
                                     glazed ? PEL_NODE_GLASS : RANDOM_ITEM(&world->random, types));
        if (pel_node_type_of(node) == PEL_NODE_GROUP) {
            parent = node;
            glazed = one_in(&world->random, 4);
            wanted = random_int(&world->random, glazed ? 3 : 1, 4);
        }
    }
}

static void place(struct world *world, pel_node *node) {
    struct census others = take_census(world, node);
    pel_node *sibling = others.nodes[random_int(&world->random, 0, others.count - 1)];
    pel_node *parent = pel_node_parent(sibling);
    if (!parent || one_in(&world->random, 3)) {
        parent = pick_group(world, &others);
        sibling = NULL;
    }
    world_log(world, "%p: placed in %p under %p", (void *)node, (void *)parent, (void *)sibling);
    OK(pel_node_place(node, parent, sibling));
}

static void choose_output(struct world *world, pel_renderer_options *output) {
    static const float scales[] = {1, 1, 1, 1, 0.6F, 1.25F, 1.5F, 2};
    struct random *random = &world->random;
    output->scale = RANDOM_ITEM(random, scales);
    output->width = (int)(world->width * output->scale) + random_int(random, 1, 8);
    output->height = (int)(world->height * output->scale) + random_int(random, 1, 8);
    output->transform = one_in(random, 2) ? 0 : random_int(random, 0, TRANSFORM_COUNT - 1);
    world_log(world, "output %dx%d, scale %g, transform %d", output->width, output->height,
              output->scale, output->transform);
}

static void choose_quality(struct world *world, struct view_quality *quality) {
    static const pel_rung rungs[] = {PEL_RUNG_FULL,     PEL_RUNG_COSTLIEST, PEL_RUNG_COSTLIEST,
                                     PEL_RUNG_SAMPLING, PEL_RUNG_OPTICS,    PEL_RUNG_NEAREST,
                                     PEL_RUNG_LEAN,     PEL_RUNG_LEAN,      PEL_RUNG_FROST,
                                     PEL_RUNG_EFFECTS};
    struct random *random = &world->random;
    quality->sampling = one_in(random, 4) ? random_int(random, 0, PEL_SAMPLING_FIXED) : 0;
    quality->fraction = one_in(random, 2) ? 0.25F : 1;
    quality->no_effects = one_in(random, 16);
    quality->motion_filter = one_in(random, 4) ? PEL_FILTER_NEAREST : PEL_FILTER_SMOOTH;
    quality->pinned = one_in(random, 3);
    quality->rung = RANDOM_ITEM(random, rungs);
    world_log(world, "sampling %d at %g, no effects %d, motion filter %d, pinned %d on %d",
              quality->sampling, quality->fraction, quality->no_effects, quality->motion_filter,
              quality->pinned, quality->rung);
}

static void change_background(struct world *world) {
    pel_color color = random_color(&world->random);
    world_log(world, "background with alpha %g", color.a);
    OK(pel_scene_set_background(world->scene, color));
}

static void edit(struct world *world) {
    struct census census = take_census(world, NULL);
    int choice = random_int(&world->random, 0, 99);
    if (choice < 8 || census.count == 1) {
        grow(world);
        return;
    }
    pel_node *node = census.nodes[random_int(&world->random, 1, census.count - 1)];
    if (choice < 12) {
        world_log(world, "%p: destroyed", (void *)node);
        OK(pel_node_destroy(node));
    } else if (choice < 20) {
        place(world, node);
    } else if (choice < 38) {
        world_edit_image(world);
    } else if (choice < 45) {
        world_edit_style(world);
    } else if (choice < 46) {
        change_background(world);
    } else if (choice < 47) {
        choose_output(world, &RANDOM_ITEM(&world->random, world->outputs).options);
    } else if (choice < 49) {
        choose_quality(world, &RANDOM_ITEM(&world->random, world->outputs).quality);
    } else if (choice < 52) {
        world_edit_path(world);
    } else {
        world_edit_node(world, node);
    }
}

void world_step(struct world *world) {
    static const int counts[] = {0, 1, 1, 1, 1, 1, 2, 2, 3, 4, 12};
    for (int i = RANDOM_ITEM(&world->random, counts); i > 0; i--) {
        edit(world);
    }
}

void world_init(struct world *world, uint32_t seed, const pel_allocator *allocator, bool verbose) {
    /* The long ones cross the seams between strips and between blocks of a row. */
    static const pel_point sizes[] = {{150, 110}, {97, 161},  {200, 140}, {64, 64}, {128, 96},
                                      {260, 190}, {1400, 24}, {30, 600},  {3, 2}};
    *world = (struct world){.random = {seed}, .verbose = verbose, .adapts = seed % 4 == 0};
    struct random *random = &world->random;
    pel_point size = RANDOM_ITEM(random, sizes);
    world->width = size.x;
    world->height = size.y;
    for (int i = 0; i < WORLD_OUTPUTS; i++) {
        choose_output(world, &world->outputs[i].options);
        choose_quality(world, &world->outputs[i].quality);
        world->outputs[i].options.no_dither = one_in(random, 4);
        world->outputs[i].layout = random_layout(random);
    }

    pel_scene_options options = {sizeof options, allocator};
    OK(pel_scene_create(&options, &world->scene));
    for (int i = 0; i < WORLD_IMAGES; i++) {
        world_replace_image(world, &world->images[i]);
    }
    for (int i = 0; i < WORLD_STYLES; i++) {
        world_replace_style(world, &world->styles[i]);
    }
    for (int i = 0; i < WORLD_PATHS; i++) {
        world_replace_path(world, &world->paths[i]);
    }
    if (one_in(random, 3)) {
        change_background(world);
    }
    if (!one_in(random, 4)) {
        pel_node *wallpaper = create_node(world, pel_scene_root(world->scene), PEL_NODE_IMAGE);
        world_log(world, "%p: made the wallpaper", (void *)wallpaper);
        OK(pel_node_set_rect(wallpaper, (pel_rect){0, 0, size.x + 14, size.y + 14}));
    }
    for (int i = random_int(random, 2, 10); i > 0; i--) {
        grow(world);
    }
}

void world_finish(struct world *world) {
    pel_scene_destroy(world->scene);
}

void seeds_from_environment(uint32_t *first, uint32_t *last) {
    const char *seeds = getenv("PELLUCID_SEEDS");
    if (seeds) {
        char *end = NULL;
        *first = strtoul(seeds, &end, 10);
        *last = *end == '-' ? strtoul(end + 1, NULL, 10) : *first;
    }
}
