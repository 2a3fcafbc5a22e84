/* The adapter keeps one Pellucid scene, and a renderer for each output. Before an output's frame
 * it restates the wlr_scene there as that output sees it; each renderer finds what has changed
 * since its own last frame. */
#ifndef ADAPTER_ADAPTER_H
#define ADAPTER_ADAPTER_H

#include "graph.h"
#include "shared/copy.h"

#include <pellucid/wlr_scene.h>

struct pel_wlr {
    struct wlr_scene *graph; /* NULL once it has been destroyed */
    struct wl_listener graph_destroy;
    uint32_t threads;

    pel_scene *scene;
    pel_node *stage; /* what is shown */
    pel_node *attic; /* hidden: what is not */
    pel_style *blur; /* the default */

    struct wl_list twins, screens;
    uint64_t last_rank;
};

/* twin.c: what is kept for each rect and buffer, and for each tree that has an effect. */

struct piece {
    pel_node *node; /* NULL for none */
    uint64_t rank;  /* it grows from the bottom to the top, and from walk to walk; 0 in the attic */
};

struct effects {
    float radius;
    float shadow_sigma;
    pel_point shadow_offset;
    pel_color shadow_color;
    pel_wlr_backdrop backdrop;
    const pel_style *style; /* the pane keeps it alive */
};

struct twin {
    pel_wlr *adapter;
    struct wl_list link;
    struct wlr_scene_node *node;
    struct wl_listener destroy, commit;

    struct effects effects;
    struct piece pane;
    struct piece body; /* a rect, an image, or a tree's group */

    struct copy copy;
    const struct wlr_buffer *copied; /* compared, and never followed */
    pixman_region32_t stale;         /* where the copy may differ from the buffer */
    bool unreadable;
};

/* Each returns NULL for none. */
struct twin *twin_find(struct wlr_scene_node *node);
struct twin *twin_require(pel_wlr *adapter, struct wlr_scene_node *node);
void twin_destroy(struct twin *twin);

/* Brings a buffer's copy up to date. */
void twin_refresh(struct twin *twin, const struct node_facts *facts);

/* Puts away the pieces that no walk has placed since this rank. */
void twin_put_away(struct twin *twin, uint64_t last_stale_rank);

/* outline.c */

/* The surface at the root of the first that the node shows, or NULL. */
struct wlr_surface *outline_owner(struct wlr_scene_node *node);
/* Whether the node shows a popup, other than `owner` itself. */
bool outline_is_escaped_by(struct wlr_scene_node *node, const struct wlr_surface *owner);
/* From the tree's corner. Empty if it shows nothing. */
struct wlr_box outline_of_tree(struct wlr_scene_node *tree);

/* mirror.c: `damage` is wlr_scene's, in upright device pixels. False if memory was short. */
bool mirror_restate(pel_wlr *adapter, struct wlr_scene_output *output, pixman_region32_t *damage);

/* screen.c */

/* Schedules a frame on each output that meets `box`, in the layout's units; on all for NULL. */
void screens_schedule(pel_wlr *adapter, const struct wlr_box *box);
void screens_destroy(pel_wlr *adapter);

#endif
