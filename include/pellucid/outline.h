/* Outlines other than circular corners: squircles, paths, masks and merged panes.
 *
 * Any node's fill, clip, shadow and border follow its outline. A path comes before a mask, and
 * either before radii. Both are cut to the node's rect. Unless the node is unsnapped, they keep a
 * whole-pixel size.
 */
#ifndef PELLUCID_OUTLINE_H
#define PELLUCID_OUTLINE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The power of the corners' superellipse, from 2 to 16: 2, as at first, is a circle, and about 4 a
 * squircle. */
PEL_API pel_status pel_node_set_corner_power(pel_node *node, float power);

/* A node fills its path, with each subpath closed, or strokes it. An empty one draws nothing.
 * Nodes that use it follow its edits, and only what those change is drawn again, even if the path
 * was cleared and built anew. It holds at most PEL_MAX_PATH_SEGMENTS segments. */
PEL_API pel_status pel_path_create(pel_scene *scene, pel_path **out);

/* Gives up the handle. The path lives on for as long as a node uses it. */
PEL_API void pel_path_destroy(pel_path *path);

/* Makes it empty, as it is at first. */
PEL_API pel_status pel_path_clear(pel_path *path);

/* Each adds a segment. A move starts a subpath; without one, a path begins at (0, 0). */
PEL_API pel_status pel_path_move_to(pel_path *path, pel_point to);
PEL_API pel_status pel_path_line_to(pel_path *path, pel_point to);
PEL_API pel_status pel_path_quadratic_to(pel_path *path, pel_point control, pel_point to);
PEL_API pel_status pel_path_cubic_to(pel_path *path, pel_point first, pel_point second,
                                     pel_point to);

/* Adds an arc of a circle, with a line to its start unless the path is empty. Angles are in degrees
 * clockwise from the x axis. `sweep` may be negative, and counts for one turn at most. The arc
 * takes a segment for each 15 degrees, and when only `sweep` changes, only the last of them does.
 */
PEL_API pel_status pel_path_arc(pel_path *path, pel_point centre, float radius, float start,
                                float sweep);

/* Replaces the path with SVG path data: every command, arcs too. After PEL_ERROR_SYNTAX,
 * PEL_ERROR_NUMBER or PEL_ERROR_LIMIT, `error_offset`, if not NULL, says at which byte. */
PEL_API pel_status pel_path_set_svg(pel_path *path, const char *data, size_t *error_offset);

/* The path is in the node's own units, from its corner. If `size` is not (0, 0), a box of that
 * width and height is stretched to the node's rect. NULL removes the path. */
PEL_API pel_status pel_node_set_path(pel_node *node, pel_path *path, pel_point size);

/* Makes the node's outline a line of this width along its path, with round caps and joins. The
 * width is in the path's units, so it is stretched with the path's box. A subpath of no length is a
 * dot, unless it is only a move. 0, as at first, fills the path. It does nothing without a path. */
PEL_API pel_status pel_node_set_stroke(pel_node *node, float width);

/* Which points lie inside a path that is filled, by how often it winds around them. */
typedef enum pel_fill_rule {
    PEL_FILL_NONZERO = 0, /* as at first */
    PEL_FILL_EVENODD = 1
} pel_fill_rule;

PEL_API pel_status pel_node_set_fill_rule(pel_node *node, pel_fill_rule rule);

/* The image's alpha, stretched to the node's rect, is the node's coverage. Glass takes its rim from
 * where that is a half. NULL removes the mask. */
PEL_API pel_status pel_node_set_mask(pel_node *node, pel_image *mask);

/* Fuses the outlines of the group's glass children, as drops of water fuse, where they come within
 * about half of `width` of each other. They share a backdrop. Each keeps its style and its border,
 * which blend across the neck; one that has no style, border or shadow takes that of the first.
 * Panes that have fused cast the shadow of the first among them. Children with a path or mask, and
 * any after the first PEL_MAX_MERGED, stay apart. 0, as at first, turns it off. */
PEL_API pel_status pel_node_set_merge(pel_node *group, float width);

#ifdef __cplusplus
}
#endif

#endif
