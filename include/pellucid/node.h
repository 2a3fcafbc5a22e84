/* Nodes: what a scene is made of. Siblings draw in order, later ones on top. Blur and glass
 * nodes are called panes, and what lies below one, as the clips around it cut that, is its
 * backdrop.
 *
 * Lengths are logical units. NaN and infinity are errors everywhere, and so is a negative length,
 * except in a rect, where it means empty. Once scaled, places are limited to about four million
 * device pixels from the origin. A setter for another type of node returns PEL_ERROR_NODE_TYPE.
 */
#ifndef PELLUCID_NODE_H
#define PELLUCID_NODE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pel_node_type {
    PEL_NODE_NONE = 0,  /* the type of NULL; no node can be made with it */
    PEL_NODE_GROUP = 1, /* holds other nodes, and may clip, scale and fade them */
    PEL_NODE_RECT = 2,  /* a colour or a gradient */
    PEL_NODE_IMAGE = 3, /* shows a pel_image */
    PEL_NODE_BLUR = 4,  /* a Gaussian of all that lies below, mirrored at the screen's edges */
    PEL_NODE_GLASS = 5  /* blurs, bends and lights what lies below */
} pel_node_type;

/* The tree */

/* Makes a node on top of the other children of `parent`, which must be a group. */
PEL_API pel_status pel_node_create(pel_node *parent, pel_node_type type, pel_node **out);

/* Destroys the node and all below it in the tree. Fails only for the root or during a frame. */
PEL_API pel_status pel_node_destroy(pel_node *node);

/* Moves the node into `parent`, directly under its child `sibling`, or on top if that is NULL. */
PEL_API pel_status pel_node_place(pel_node *node, pel_node *parent, pel_node *sibling);

/* The type that it was made with. */
PEL_API pel_node_type pel_node_type_of(const pel_node *node);

/* Each returns NULL where there is none. Children run from the bottom to the top. */
PEL_API pel_node *pel_node_parent(const pel_node *node);
PEL_API pel_node *pel_node_first_child(const pel_node *node);
PEL_API pel_node *pel_node_next_sibling(const pel_node *node);

/* A pointer of the caller's, which the library never follows. NULL at first. */
PEL_API void pel_node_set_data(pel_node *node, void *data);
PEL_API void *pel_node_data(const pel_node *node);

/* Every node */

/* From the parent's corner. An empty one, as at first, draws nothing; but a group that does not
 * clip needs no size. */
PEL_API pel_status pel_node_set_rect(pel_node *node, pel_rect rect);
PEL_API pel_rect pel_node_rect(const pel_node *node);

/* True, as at first: each edge goes to the nearest device pixel, so that neighbours show no seam
 * and slow motion redraws only when a whole pixel changes. A node that has any area keeps at least
 * one pixel, and an image of the node's size in device pixels, rounded, is copied as it is. False:
 * the node lies exactly where it is put, and covers pixels by its true area. */
PEL_API pel_status pel_node_set_snap(pel_node *node, bool snap);

/* 0 at first. Each radius is drawn no larger than half the short side. */
PEL_API pel_status pel_node_set_radius(pel_node *node, float radius);
PEL_API pel_status pel_node_set_radii(pel_node *node, float top_left, float top_right,
                                      float bottom_right, float bottom_left);

/* Mixes the picture before the node with the picture after it, so a group fades as one. Clamped
 * to 0..1; 1 at first. */
PEL_API pel_status pel_node_set_opacity(pel_node *node, float opacity);

/* A hidden node, with its children, is neither drawn nor hit. Visible at first. */
PEL_API pel_status pel_node_set_visible(pel_node *node, bool visible);

/* Whether pel_scene_node_at may return this node. At first, true for all but groups. */
PEL_API pel_status pel_node_set_hittable(pel_node *node, bool hittable);

/* The outline, blurred by `sigma` (at most 1024 device pixels), around the node. As in CSS, it
 * lies only outside the outline, so it does not show through a translucent fill. A clear colour
 * removes it, as at first. */
PEL_API pel_status pel_node_set_shadow(pel_node *node, float sigma, pel_point offset,
                                       pel_color color);

/* Grows the outline that casts the shadow, or shrinks it if negative. A path or a mask is stretched
 * to the grown rect. 0 at first. */
PEL_API pel_status pel_node_set_shadow_spread(pel_node *node, float spread);

/* Inside the outline, sharing its one antialiased edge. A width of 0 removes it, as at first. */
PEL_API pel_status pel_node_set_border(pel_node *node, float width, pel_color color);

/* Groups */

/* True: the children are cut to the group's outline. False at first. */
PEL_API pel_status pel_node_set_clip(pel_node *group, bool clip);

/* Multiplies every length in the children. 0 or more; 1 at first. */
PEL_API pel_status pel_node_set_scale(pel_node *group, float scale);

/* True: all panes within see what is below the group, and not each other. They share one
 * recording and one blur for each sigma, and show no seam where they touch. False at first. */
PEL_API pel_status pel_node_set_shared_backdrop(pel_node *group, bool shared);

/* Rects */

/* Clear at first. Replaces a gradient. */
PEL_API pel_status pel_node_set_color(pel_node *rect, pel_color color);

/* True: in place of its colour or gradient, the rect is opaque black or white, whichever is easier
 * to read on the topmost pane under its centre. It fades from one to the other as that pane's
 * backdrop changes. On no pane, it is white in a dark theme and black in a light one. It is meant
 * for text and icons, as masks or paths. False at first. */
PEL_API pel_status pel_node_set_auto_color(pel_node *rect, bool automatic);

/* A linear gradient, interpolated with premultiplied alpha and held beyond its ends. `from` and
 * `to` are fractions of the rect: (0, 0) is its top left and (1, 1) its bottom right. There are
 * `count` stops, at least one. `offsets` run from 0 to 1 and never fall; NULL spaces them evenly.
 * The arrays are copied. */
PEL_API pel_status pel_node_set_gradient(pel_node *rect, pel_point from, pel_point to,
                                         const float *offsets, const pel_color *colors,
                                         size_t count);

/* Images */

typedef enum pel_fit {
    PEL_FIT_FILL = 0,   /* stretch to the rect */
    PEL_FIT_COVER = 1,  /* keep the proportions, and crop to the middle */
    PEL_FIT_CONTAIN = 2 /* keep the proportions; the outline shrinks to the picture */
} pel_fit;

typedef enum pel_filter {
    PEL_FILTER_SMOOTH = 0, /* bilinear down to 0.7 of its size; averaged, with no aliasing, below */
    PEL_FILTER_NEAREST = 1
} pel_filter;

/* NULL, as at first, shows nothing. Any number of nodes may show one image. */
PEL_API pel_status pel_node_set_image(pel_node *node, pel_image *image);

/* The part to show, in the buffer's pixels, which may be fractional. Samples never leave it, and
 * it is cut to the buffer. An empty one, as at first, means the whole. */
PEL_API pel_status pel_node_set_crop(pel_node *node, pel_rect crop);

/* Applied to the cropped picture, before it is fitted. Normal at first. */
PEL_API pel_status pel_node_set_transform(pel_node *node, pel_transform transform);

/* PEL_FIT_FILL and PEL_FILTER_SMOOTH at first. */
PEL_API pel_status pel_node_set_fit(pel_node *node, pel_fit fit);
PEL_API pel_status pel_node_set_filter(pel_node *node, pel_filter filter);

/* Blur and glass */

/* With NULL, as at first, a blur does nothing, and glass has the style of the nearest group around
 * it that has one, or else the regular preset. On a group, it sets that default. */
PEL_API pel_status pel_node_set_style(pel_node *node, pel_style *style);

#ifdef __cplusplus
}
#endif

#endif
