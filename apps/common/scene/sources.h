/* The image files of a scene. A reel is one file, or a list of them that plays like a client. It
 * holds pixels only while some node that shows it can be seen. */
#ifndef APPS_SOURCES_H
#define APPS_SOURCES_H

#include "value.h"

#include <math.h>

struct sources;
struct reel;

/* Relative names are found beside the file at `scene_path`. */
struct sources *sources_create(pel_scene *scene, const char *scene_path);

/* The scene borrows the pixels, so it must be gone by now. Takes NULL. */
void sources_destroy(struct sources *sources);

/* The reel for a node's `source` and `interval`, shared by all nodes that name the same. */
struct reel *sources_read(struct sources *sources, const struct value *node);

/* The same for a value that names one file. */
struct reel *sources_read_still(struct sources *sources, const struct value *name);

/* The size of a node's first picture, which is decoded for it. */
bool sources_measure(struct sources *sources, const struct value *node, uint32_t longest_side,
                     float size[2]);

double sources_longest_loop_ms(const struct sources *sources);

/* The name of the image file that has this input_identity, or NULL. */
const char *sources_name_of(const struct sources *sources, const char *identity);

pel_image *reel_image(const struct reel *reel);

/* For a node that may need every pixel of the file. */
#define FULL_SIZE ((pel_point){INFINITY, INFINITY})

/* Asks for the reel's pixels in the next sources_seek, to be drawn over this many device pixels
 * along the picture's own width and height. Takes NULL. */
void reel_want(struct reel *reel, pel_point size);

/* Gives each reel that is wanted its picture for this time, and empties the others. */
bool sources_seek(struct sources *sources, double time_ms, struct problem *problem);

#endif
