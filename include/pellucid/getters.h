/* Reading a node's properties back.
 *
 * Each gives what the setter of that name last stored, after its clamping, or else the value that a
 * node has at first. So does one that is meant for another type of node. None looks at the groups
 * around the node, or at what a frame made of it. They may be called while a frame is open.
 */
#ifndef PELLUCID_GETTERS_H
#define PELLUCID_GETTERS_H

#include <pellucid/node.h>
#include <pellucid/outline.h>
#include <pellucid/pane.h>
#include <pellucid/quality.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every node */

PEL_API bool pel_node_snap(const pel_node *node);
PEL_API float pel_node_opacity(const pel_node *node);
PEL_API bool pel_node_visible(const pel_node *node);
PEL_API bool pel_node_hittable(const pel_node *node);
PEL_API bool pel_node_moving(const pel_node *node);
PEL_API float pel_node_shadow_sigma(const pel_node *node);
PEL_API pel_point pel_node_shadow_offset(const pel_node *node);
PEL_API pel_color pel_node_shadow_color(const pel_node *node);
PEL_API float pel_node_shadow_spread(const pel_node *node);
PEL_API float pel_node_border_width(const pel_node *node);
PEL_API pel_color pel_node_border_color(const pel_node *node);

/* Outlines */

/* The first gives the top left corner's. The second gives all four, clockwise from there. */
PEL_API float pel_node_radius(const pel_node *node);
PEL_API void pel_node_radii(const pel_node *node, float radii[4]);

PEL_API float pel_node_corner_power(const pel_node *node);
PEL_API pel_point pel_node_path_box(const pel_node *node);
PEL_API float pel_node_stroke(const pel_node *node);
PEL_API pel_fill_rule pel_node_fill_rule(const pel_node *node);

/* Poses */

PEL_API float pel_node_rotate(const pel_node *node);
PEL_API pel_point pel_node_tilt(const pel_node *node);
PEL_API float pel_node_perspective(const pel_node *node);
PEL_API pel_point pel_node_origin(const pel_node *node);
PEL_API void pel_node_matrix(const pel_node *node, float matrix[9]);
PEL_API float pel_node_content_blur(const pel_node *node);

/* Groups */

PEL_API bool pel_node_clip(const pel_node *group);
PEL_API float pel_node_scale(const pel_node *group);
PEL_API bool pel_node_shared_backdrop(const pel_node *group);
PEL_API float pel_node_merge(const pel_node *group);

/* Rects */

PEL_API pel_color pel_node_color(const pel_node *rect);
PEL_API bool pel_node_auto_color(const pel_node *rect);

/* Returns the count of stops, which is 0 for a plain colour. Up to `capacity` of them go into
 * `offsets` and `colors`. Any of the four pointers may be NULL. */
PEL_API size_t pel_node_gradient(const pel_node *rect, pel_point *from, pel_point *to,
                                 float *offsets, pel_color *colors, size_t capacity);

/* Images */

PEL_API pel_rect pel_node_crop(const pel_node *node);
PEL_API pel_transform pel_node_transform(const pel_node *node);
PEL_API pel_fit pel_node_fit(const pel_node *node);
PEL_API pel_filter pel_node_filter(const pel_node *node);

/* Blur and glass */

PEL_API float pel_node_press(const pel_node *glass);
PEL_API pel_point pel_node_press_point(const pel_node *glass);
PEL_API float pel_node_materialize(const pel_node *pane);
PEL_API bool pel_node_contained(const pel_node *pane);

/* `from`, `to` and `fraction` may be NULL. The fraction is 0 unless the sampling is fixed. */
PEL_API pel_progression pel_node_progression(const pel_node *blur, pel_point *from, pel_point *to);
PEL_API pel_sampling pel_node_sampling(const pel_node *node, float *fraction);

/* What a node uses */

/* These are no new handles to destroy. One whose handle you have given up lasts for as long as a
 * node uses it. */
PEL_API pel_image *pel_node_image(const pel_node *node);
PEL_API pel_style *pel_node_style(const pel_node *node);
PEL_API pel_path *pel_node_path(const pel_node *node);
PEL_API pel_image *pel_node_mask(const pel_node *node);

#ifdef __cplusplus
}
#endif

#endif
