/* The adapter keeps one Pellucid scene, and a renderer for each output. Before an output's frame
 * it restates the wlr_scene there as that output sees it; each renderer finds what has changed
 * since its own last frame. */
#ifndef ADAPTER_ADAPTER_H
#define ADAPTER_ADAPTER_H

#include "graph.h"
#include "shared/canvas.h"
#include "shared/copy.h"

#include <pellucid/wlr_scene.h>

enum {
    MOST_COORDINATE = 1 << 29 /* of an outline or a point, so that sums of them fit an int */
};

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
    struct loan *last_loan; /* the buffers that are open for this frame */

    /* ext-background-effect. A hidden pane keeps the style alive. */
    struct wl_global *blur_global; /* NULL unless it is offered */
    struct wl_listener display_destroy;
    pel_style *client_blur;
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
    bool has_outline;
    struct wlr_box outline; /* from the node's corner */
};

/* A buffer that is open for reading. */
struct loan {
    struct wlr_buffer *buffer;
    struct wlr_addon addon; /* on the buffer, for other nodes that show it */
    pel_pixels pixels;
    struct loan *previous;
};

/* Where a buffer node's image gets its pixels. */
struct source {
    struct copy copy;                /* it holds the image, also while the pixels are borrowed */
    const struct wlr_buffer *copied; /* compared, and never followed */
    struct loan loan;
    pel_pixels borrowed;     /* zeros unless the image shows the client's own memory */
    pixman_region32_t stale; /* where the buffer may differ from what the image last showed */
    bool unreadable;
};

struct twin {
    pel_wlr *adapter;
    struct wl_list link;
    struct wlr_scene_node *node;
    struct wl_listener destroy, commit;

    /* From the bottom up. */
    struct effects effects;
    struct piece pane;
    struct piece group;       /* on the outline; a leaf needs one only if that is not its box */
    struct piece client_pane; /* the blur that a surface has asked for */
    struct piece leaf;        /* a rect or an image */

    struct source source;

    /* In the layout's units: the bounds of what shows of a buffer that wlr_scene takes for hidden.
     */
    struct wlr_box glimpse;
    bool owes_feedback;                     /* a surface's last commit has been in no frame */
    struct wl_event_source *feedback_timer; /* NULL until it is needed */
};

/* Each returns NULL for none. */
struct twin *twin_find(struct wlr_scene_node *node);
struct twin *twin_require(pel_wlr *adapter, struct wlr_scene_node *node);
void twin_destroy(struct twin *twin);

/* Whether it has round corners, a shadow or a backdrop. NULL has none. */
bool twin_has_effect(const struct twin *twin);

/* Puts away the pieces that no walk has placed since this rank. */
void twin_put_away(struct twin *twin, uint64_t last_stale_rank);

/* source.c */

/* Brings a buffer node's image up to date for this frame. */
void source_refresh(struct twin *twin, const struct node_facts *facts, bool on_output);
/* Closes the buffers that source_refresh has left open. Call it once the frame has ended. */
void sources_close(pel_wlr *adapter);
void source_empty(struct source *source);
/* Whether the image has pixels, in a format without alpha. */
bool source_is_opaque(const struct source *source);

/* outline.c */

/* The surface at the root of the first that the node shows, or NULL. */
struct wlr_surface *outline_owner(struct wlr_scene_node *node);
/* Whether the node shows a popup, other than `owner` itself. */
bool outline_is_escaped_by(struct wlr_scene_node *node, const struct wlr_surface *owner);
/* From the node's corner. It is empty for a tree that shows nothing. */
struct wlr_box outline_of(const struct twin *twin);
/* The radius that is drawn on that outline. */
float outline_radius(const struct twin *twin, struct wlr_box outline);

/* mirror.c */

/* Restates the scene for an output of this geometry. `damage` is wlr_scene's, in upright device
 * pixels. Returns false if memory runs out. sources_close must follow in either case. */
bool mirror_restate(pel_wlr *adapter, struct wlr_scene_output *output,
                    const struct geometry *geometry, pixman_region32_t *damage);

/* pacing.c: frame callbacks and presentation feedback. */

void pacing_on_commit(struct twin *twin);
/* After a frame has been drawn that shows `bounds` of the layout. */
void pacing_on_frame(pel_wlr *adapter, struct wlr_scene_output *output, struct wlr_box bounds);

/* glimpse.c */

/* Works out every twin's glimpse. */
void glimpses_find(pel_wlr *adapter);

/* screen.c: what is kept for each output. */

struct screen {
    pel_wlr *adapter;
    struct wl_list link;
    struct wlr_output *output;
    struct wl_listener destroy, commit;
    struct wl_event_source *alarm;

    pel_renderer *renderer;
    struct geometry geometry; /* the renderer's */
    struct canvas canvas;
    bool left_to_wlroots;

    bool shows_ours;          /* the last buffer that was committed held the last frame till then */
    pixman_region32_t unsent; /* what frames have changed since, in the buffer's pixels */
};

/* Returns NULL if memory runs out. */
struct screen *screen_require(pel_wlr *adapter, struct wlr_output *output);

/* Boxes are in the layout's units. Schedules a frame on each enabled output that meets `box`, or on
 * all for NULL, and returns whether there was one. */
bool screens_schedule(pel_wlr *adapter, const struct wlr_box *box);
/* Whether `box` meets an enabled output, or with `drawn_by_us` one that has effects. */
bool screens_meet(pel_wlr *adapter, const struct wlr_box *box, bool drawn_by_us);
void screens_destroy(pel_wlr *adapter);

#endif
