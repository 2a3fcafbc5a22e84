/* The image files of a scene, each loaded once, and the lists of them that play like a client. */
#ifndef APPS_SOURCES_H
#define APPS_SOURCES_H

#include "value.h"

struct sources;

/* Relative names are found beside the file at `scene_path`. */
struct sources *sources_create(pel_scene *scene, const char *scene_path);

/* The scene borrows the pixels, so it must be gone by now. Takes NULL. */
void sources_destroy(struct sources *sources);

/* The image for a node's `source` and `interval`, shared by all nodes that name the same. */
pel_image *sources_read(struct sources *sources, const struct value *node);

/* The same for a value that names one file. */
pel_image *sources_read_still(struct sources *sources, const struct value *name);

/* The size of a node's first picture, which is loaded for it. */
bool sources_measure(struct sources *sources, const struct value *node, uint32_t longest_side,
                     float size[2]);

double sources_longest_loop_ms(const struct sources *sources);
pel_status sources_seek(struct sources *sources, double time_ms);

#endif
