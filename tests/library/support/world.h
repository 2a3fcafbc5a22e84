/* A random scene under random edits of every kind. A seed always tells the same story. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include "random.h"
#include "view.h"

enum {
    WORLD_OUTPUTS = 2,
    WORLD_IMAGES = 4,
    WORLD_STYLES = 4,
    WORLD_PATHS = 3
};

struct world_image {
    pel_image *image;
    struct surface *surface; /* or NULL; the image's release callback frees it */
    pel_box opaque;
};

struct world {
    struct random random;
    bool verbose; /* print every edit */
    /* It has glass and inks that adapt, so even a settled picture depends on history. */
    bool adapts;
    pel_scene *scene;
    float width, height; /* logical units */
    struct view_setup outputs[WORLD_OUTPUTS];
    struct world_image images[WORLD_IMAGES];
    pel_style *styles[WORLD_STYLES];
    pel_path *paths[WORLD_PATHS];
};

void world_init(struct world *world, uint32_t seed, const pel_allocator *allocator, bool verbose);
void world_finish(struct world *world);

/* The edits between two frames: usually a few, sometimes none or many. */
void world_step(struct world *world);

/* PELLUCID_SEEDS, such as 17 or 1-5000, replaces the seeds that a test would run. */
void seeds_from_environment(uint32_t *first, uint32_t *last);

/* Shared by the files that make the edits */

__attribute__((format(printf, 2, 3))) void world_log(const struct world *world, const char *format,
                                                     ...);
pel_color random_color(struct random *random);
pel_point random_point(struct random *random, float least, float greatest);
struct layout random_layout(struct random *random);

void world_replace_image(struct world *world, struct world_image *slot);
void world_edit_image(struct world *world);
void world_replace_style(struct world *world, pel_style **slot);
void world_edit_style(struct world *world);
void world_replace_path(struct world *world, pel_path **slot);
void world_edit_path(struct world *world);

void world_dress_node(struct world *world, pel_node *node);
void world_edit_node(struct world *world, pel_node *node);

#endif
