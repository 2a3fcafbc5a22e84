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
    float scale;
    bool translucent;   /* the background has alpha */
    double duration_ms; /* to the last keyframe, or the end of the longest image list */
    GArray *panes;      /* of struct scene_pane, in the order of the file */

    /* The rest is the loader's own. */
    char *name;
    pel_rect default_rect; /* empty, unless the size came from an image */
    struct sources *sources;
    GHashTable *paths;   /* by their data */
    GPtrArray *elements; /* owns them all, and the root's is first */
    GPtrArray *moving;   /* those that time can change, parents first */
};

/* A path of "-" is standard input. The scene starts at time 0. */
struct scene_file *scene_file_load(const char *path, struct problem *problem);

/* Destroy the scene's renderers first. Takes NULL. */
void scene_file_destroy(struct scene_file *file);

/* Changes `scale`, and draws the text anew for it. The width and height stay as they were. */
bool scene_file_rescale(struct scene_file *file, float scale, struct problem *problem);

/* Edits the animated nodes, and no others. Times may come in any order. */
bool scene_file_seek(struct scene_file *file, double time_ms, struct problem *problem);

#endif
