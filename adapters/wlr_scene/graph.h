/* One face for wlr_scene. graph.c has it for wlroots 0.18 and later, and graph_0_15.c for 0.15. */
#ifndef ADAPTER_GRAPH_H
#define ADAPTER_GRAPH_H

#include "shared/view.h"

#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_scene.h>

enum node_kind {
    NODE_TREE,
    NODE_RECT,
    NODE_BUFFER
};

struct node_facts {
    enum node_kind kind;
    bool enabled;
    int x, y;           /* from the parent's corner */
    struct view view;   /* a rect's has only a size, and a tree's is empty */
    const float *color; /* a rect's, premultiplied */

    struct wlr_buffer *buffer;   /* NULL while it shows nothing */
    struct wlr_surface *surface; /* NULL for a buffer that the compositor set itself */
    pixman_region32_t *opaque;   /* may be NULL */
    float opacity;
    bool nearest;
    bool seen; /* by wlr_scene's reckoning, on some output */
};

struct node_facts graph_facts(struct wlr_scene_node *node);

struct wlr_scene_node *graph_root(struct wlr_scene *scene);
struct wlr_scene_node *graph_parent(struct wlr_scene_node *node);
/* The tree's children, from the bottom: the first for NULL, and NULL after the last. */
struct wlr_scene_node *graph_next_child(struct wlr_scene_node *tree, struct wlr_scene_node *child);

/* Says that the output's next commit shows the buffer, for presentation feedback. */
void graph_sampled(struct wlr_scene_node *buffer, struct wlr_scene_output *output);

/* Moves what wlr_scene has damaged on the output into `upright`, in upright device pixels. */
void graph_take_damage(struct wlr_scene_output *output, pixman_region32_t *upright);
void graph_damage_whole(struct wlr_scene_output *output);
bool graph_commit_plainly(struct wlr_scene_output *output);
struct wl_event_loop *graph_event_loop(struct wlr_output *output);

/* Fills in what a buffer node may leave unset: its crop, and its size. */
static inline struct view view_completed(struct view view, const struct wlr_buffer *buffer) {
    const bool turned = view.transform & WL_OUTPUT_TRANSFORM_90;
    if (wlr_fbox_empty(&view.crop)) {
        view.crop = (struct wlr_fbox){0, 0, buffer->width, buffer->height};
    }
    if (view.width <= 0 || view.height <= 0) {
        view.width = turned ? buffer->height : buffer->width;
        view.height = turned ? buffer->width : buffer->height;
    }
    return view;
}

#endif
