/* Draws an existing wlr_scene with Pellucid, so that its nodes can have round corners, a shadow,
 * and blur or glass behind them. Link the pellucid-wlr-scene that is named for your wlroots.
 *
 * The conventions of pellucid.h hold. Lengths are in the wlr_scene's units. Make every call on the
 * thread of the Wayland event loop.
 *
 * Effects follow a node's outline. A rect's or a buffer's is its box. A tree's is the box around
 * all that it draws, in which an xdg surface counts as its window geometry, and popups and clear
 * rects do not count. pel_wlr_set_outline gives a node another.
 */
#ifndef PELLUCID_WLR_SCENE_H
#define PELLUCID_WLR_SCENE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

struct wl_display;
struct wlr_box;
struct wlr_output;
struct wlr_output_state;
struct wlr_scene;
struct wlr_scene_node;
struct wlr_scene_output;
struct wlr_scene_output_state_options;

typedef struct pel_wlr pel_wlr;

typedef struct pel_wlr_options {
    size_t struct_size;
    size_t threads; /* that draw each output; default 1: the caller's thread alone */
} pel_wlr_options;
#define PEL_WLR_OPTIONS(...) PEL_INIT(pel_wlr_options, __VA_ARGS__)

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

/* In place of wlr_scene_output_build_state, for a compositor that commits a state of its own. It
 * draws the output as `state` will leave it, adds the buffer and its damage, and keeps all else.
 * The state may then be committed, tested or dropped. `options` may be NULL; its swapchain and
 * timer are used, and its colour transform is ignored, as by the pixman renderer. An output that
 * cannot have effects is left to wlr_scene_output_build_state.
 *
 * wlroots 0.15 has no such function. There `state` must be the output's own `pending`, and an
 * output that cannot have effects gives false. */
PEL_API bool pel_wlr_output_build_state(pel_wlr *adapter, struct wlr_scene_output *output,
                                        struct wlr_output_state *state,
                                        const struct wlr_scene_output_state_options *options);

/* In place of wlr_scene_node_at, with a point of the layout. Where a round corner has been cut off,
 * it finds what shows there. Past an outline's box nothing changes, so resize borders still work.
 */
PEL_API struct wlr_scene_node *pel_wlr_node_at(pel_wlr *adapter, struct wlr_scene_node *node,
                                               double x, double y, double *node_x, double *node_y);

/* Offers ext-background-effect to the display's clients, and from then on blurs what lies behind
 * the regions that they ask for, except in a node that has a backdrop already. `style` is one of
 * pel_wlr_scene's, or NULL for a blur of sigma 16. A second call is PEL_ERROR_ARGUMENT. */
PEL_API pel_status pel_wlr_offer_blur(pel_wlr *adapter, struct wl_display *display,
                                      pel_style *style);

/* Effects last as long as the node, which must be in the adapter's scene. A change schedules a
 * frame. */

/* Makes a box the node's outline, from the node's own corner, for a compositor that knows better:
 * one that draws shadows into the tree, say. NULL, as at first, lets the adapter find it. */
PEL_API pel_status pel_wlr_set_outline(pel_wlr *adapter, struct wlr_scene_node *node,
                                       const struct wlr_box *outline);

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
