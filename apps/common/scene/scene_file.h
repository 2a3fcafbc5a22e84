/* A scene file, loaded into a pel_scene that can be put at any time. See docs/scene-file.md. */
#ifndef APPS_SCENE_FILE_H
#define APPS_SCENE_FILE_H

#include "common/problem.h"

/* A blur or glass node. */
struct scene_pane {
    const pel_node *node;
    char *id; /* NULL if it has none */
};

struct scene_file {
    pel_scene *scene;
    int32_t width, height; /* device pixels */
    float scale;           /* if it is changed, the next seek draws the text anew */
    bool translucent;      /* the background has alpha */
    double duration_ms;    /* to the last keyframe, or the end of the longest image list */
    GArray *panes;         /* of struct scene_pane, in the order of the file */

    /* The rest is the loader's own. */
    char *name;
    char *identity; /* from input_identity */
    pel_point size; /* logical units */
    bool sized_by_image, warned_of_length, warned_of_character;
    float longest_of_plain_glass; /* of the lengths of glass that has no style */
    struct sources *sources;
    GHashTable *paths;   /* by their data */
    GPtrArray *elements; /* owns them all, the root first, and a group before its children */
};

/* A path of "-" is standard input. Seek before the first frame. */
struct scene_file *scene_file_load(const char *path, struct problem *problem);

/* Destroy the scene's renderers first. Takes NULL. */
void scene_file_destroy(struct scene_file *file);

/* Puts the scene at a time, and loads the images and text that can be seen then, so a damaged image
 * fails here. Times may come in any order. */
bool scene_file_seek(struct scene_file *file, double time_ms, struct problem *problem);

/* The name of the scene file, or of one of its images, that has this input_identity; or NULL. */
const char *scene_file_input_named(const struct scene_file *file, const char *identity);

#endif
