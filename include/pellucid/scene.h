/* A scene: a retained tree of nodes that any number of renderers may show.
 *
 * Edits only record what changed, and setting an equal value is free. While any renderer of the
 * scene has a frame open, every edit returns PEL_ERROR_BUSY. An image, style or path serves only
 * the scene that it was made in.
 */
#ifndef PELLUCID_SCENE_H
#define PELLUCID_SCENE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pel_scene_options {
    size_t struct_size;
    const pel_allocator *allocator; /* default: malloc and free */
} pel_scene_options;
#define PEL_SCENE_OPTIONS(...) PEL_INIT(pel_scene_options, __VA_ARGS__)

/* `options` may be NULL. */
PEL_API pel_status pel_scene_create(const pel_scene_options *options, pel_scene **out);

/* Destroys the scene with all its nodes, images, styles and paths. If renderers still show it, that
 * happens when the last of them is destroyed. */
PEL_API void pel_scene_destroy(pel_scene *scene);

/* The group that holds everything else. It cannot be placed in another group, or destroyed. */
PEL_API pel_node *pel_scene_root(pel_scene *scene);

/* What lies under all nodes. Opaque black at first; it may be translucent. */
PEL_API pel_status pel_scene_set_background(pel_scene *scene, pel_color color);
PEL_API pel_color pel_scene_background(const pel_scene *scene);

/* The topmost visible, hittable node whose outline holds `point`, or NULL. Clips are respected;
 * shadows, opacity and an image's alpha are not. `local`, if not NULL, gets the point from the
 * node's corner, in the units of the node's own rect. */
PEL_API pel_node *pel_scene_node_at(pel_scene *scene, pel_point point, pel_point *local);

#ifdef __cplusplus
}
#endif

#endif
