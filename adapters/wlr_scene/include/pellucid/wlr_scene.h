/* Draws an existing wlr_scene with Pellucid, so that its nodes can have round corners, a shadow,
 * and blur or glass behind them. Link the pellucid-wlr-scene that is named for your wlroots.
 *
 * The conventions of pellucid.h hold. Lengths are in the wlr_scene's units. Make every call on the
 * thread of the Wayland event loop.
 *
 * Effects follow a node's outline. A rect's or a buffer's is its box. A tree's is the box around
 * all that it shows, in which an xdg surface counts as its window geometry and popups do not count.
 */
#ifndef PELLUCID_WLR_SCENE_H
#define PELLUCID_WLR_SCENE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

struct wlr_output;
struct wlr_scene;
struct wlr_scene_node;
struct wlr_scene_output;

typedef struct pel_wlr pel_wlr;

typedef struct pel_wlr_options {
    size_t struct_size;
    size_t threads; /* that draw each output; default 1: the caller's thread alone */
} pel_wlr_options;

/* `options` may be NULL. A scene has one adapter at a time: a second is PEL_ERROR_ARGUMENT. */
PEL_API pel_status pel_wlr_create(struct wlr_scene *scene, const pel_wlr_options *options,
                                  pel_wlr **out);

/* Before or after the scene, its outputs and the display. Every effect goes with it, and
 * wlr_scene_output_commit can take over again. */
PEL_API void pel_wlr_destroy(pel_wlr *adapter);

/* In place of wlr_scene_output_commit, and like it true if a frame was committed or none was
 * needed. Go on sending frame-done events as before.
 *
 * An output whose renderer is not pixman's, or whose format is not a pel_format, is left to
 * wlr_scene_output_commit, and so has no effects. wlroots' log says so once. */
PEL_API bool pel_wlr_output_commit(pel_wlr *adapter, struct wlr_scene_output *output);

/* Effects last as long as the node, which must be in the adapter's scene. A change schedules a
 * frame. */

/* Rounds the outline, and cuts the node to it: a tree as one, with its subsurfaces and borders but
 * not its popups. 0, as at first, cuts nothing. */
PEL_API pel_status pel_wlr_set_radius(pel_wlr *adapter, struct wlr_scene_node *node, float radius);

/* As pel_node_set_shadow. A clear colour, as at first, removes it. */
PEL_API pel_status pel_wlr_set_shadow(pel_wlr *adapter, struct wlr_scene_node *node, float sigma,
                                      pel_point offset, pel_color color);

typedef enum pel_wlr_backdrop {
    PEL_WLR_BACKDROP_NONE = 0,
    PEL_WLR_BACKDROP_BLUR = 1,
    PEL_WLR_BACKDROP_GLASS = 2
} pel_wlr_backdrop;

/* Fills the outline with a pane, directly under the node, which shows wherever the node is not
 * opaque. `style` is one of pel_wlr_scene's, or NULL for a blur of sigma 16 or regular glass. */
PEL_API pel_status pel_wlr_set_backdrop(pel_wlr *adapter, struct wlr_scene_node *node,
                                        pel_wlr_backdrop backdrop, pel_style *style);

/* These two give what the adapter owns. After changing a style, a theme or a renderer's settings,
 * call wlr_output_schedule_frame. */

/* For pel_style_create, and for a theme on its root. Leave its other nodes alone. */
PEL_API pel_scene *pel_wlr_scene(pel_wlr *adapter);

/* For a budget, a memory limit and statistics. It lives as long as the output and the adapter. NULL
 * for a NULL argument, or if memory is short. */
PEL_API pel_renderer *pel_wlr_renderer(pel_wlr *adapter, struct wlr_output *output);

#ifdef __cplusplus
}
#endif

#endif
