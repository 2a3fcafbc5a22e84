/* One face for wlr_scene. graph.c has it for wlroots 0.18 and later, and graph_0_15.c for 0.15. */
#ifndef ADAPTER_GRAPH_H
#define ADAPTER_GRAPH_H

#include "shared/background_effect.h"
#include "shared/view.h"

#include <math.h>
#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_scene.h>

struct wlr_scene_output_state_options;

/* An output's upright picture. */
struct geometry {
    int width, height; /* in device pixels */
    float scale;
    enum wl_output_transform transform;
};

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
    int surface_x, surface_y;    /* where the node's corner lies on a surface that is clipped */
    pixman_region32_t *opaque;   /* may be NULL */
    float opacity;
    bool nearest;
    /* The output that shows most of a buffer, or NULL if wlr_scene takes it for hidden. */
    const struct wlr_output *seen;
};

struct node_facts graph_facts(struct wlr_scene_node *node);

struct wlr_scene_node *graph_root(struct wlr_scene *scene);
struct wlr_scene_node *graph_parent(struct wlr_scene_node *node);
/* The tree's children, from the bottom: the first for NULL, and NULL after the last. */
struct wlr_scene_node *graph_next_child(struct wlr_scene_node *tree, struct wlr_scene_node *child);
/* The same from the top. */
struct wlr_scene_node *graph_previous_child(struct wlr_scene_node *tree,
                                            struct wlr_scene_node *child);

/* Whether a rect or buffer takes input at a point of the layout, and where on it that is. */
bool graph_accepts_input(struct wlr_scene_node *leaf, double x, double y, double *node_x,
                         double *node_y);

/* Presentation feedback. The first says that the output's next commit shows a buffer that wlr_scene
 * sees, and the second a surface that it does not. */
void graph_sampled(struct wlr_scene_node *buffer, struct wlr_scene_output *output);
void graph_present(struct wlr_scene_output *output, struct wlr_surface *surface);
void graph_discard_feedback(struct wlr_scene *scene, struct wlr_surface *surface);

/* Moves what wlr_scene has damaged on the output into `upright`, in upright device pixels. */
void graph_take_damage(struct wlr_scene_output *output, pixman_region32_t *upright);
void graph_damage_whole(struct wlr_scene_output *output);
bool graph_needs_frame(struct wlr_scene_output *output);
struct wl_event_loop *graph_event_loop(struct wlr_output *output);

/* A state to build on, which may lie in `storage`. Close it when done. */
struct wlr_output_state *graph_state_open(struct wlr_output *output,
                                          struct wlr_output_state *storage);
void graph_state_close(struct wlr_output_state *state);

/* The format of the buffer that graph_acquire would give. */
uint32_t graph_format(const struct wlr_output *output, const struct wlr_output_state *state,
                      const struct wlr_scene_output_state_options *options);
/* A buffer to draw the state's frame in, or NULL. Either attach it or abandon it. */
struct wlr_buffer *graph_acquire(struct wlr_scene_output *output, struct wlr_output_state *state,
                                 const struct wlr_scene_output_state_options *options);
void graph_attach(struct wlr_scene_output *output, struct wlr_output_state *state,
                  struct wlr_buffer *buffer, pixman_region32_t *damage);
void graph_abandon(struct wlr_output *output, struct wlr_buffer *buffer);
/* Gives the options' timer, if there is one, the nanoseconds that the frame took. */
void graph_report_time(const struct wlr_scene_output_state_options *options, int64_t duration);

bool graph_commit(struct wlr_output *output, struct wlr_output_state *state);
/* The buffer of an output's commit event, or NULL. */
const struct wlr_buffer *graph_committed_buffer(const struct wlr_output_event_commit *event);

/* wlr_scene's own frames. */
bool graph_build_plainly(struct wlr_scene_output *output, struct wlr_output_state *state,
                         const struct wlr_scene_output_state_options *options);
bool graph_commit_plainly(struct wlr_scene_output *output);

/* What the output shows, in the layout's units. */
static inline struct wlr_box geometry_bounds(const struct geometry *geometry,
                                             const struct wlr_scene_output *output) {
    return (struct wlr_box){output->x, output->y,
                            (int)ceil(geometry->width / (double)geometry->scale),
                            (int)ceil(geometry->height / (double)geometry->scale)};
}

/* Where a buffer node's surface asks for blur, from the node's corner. It may be empty. */
static inline struct wlr_box graph_client_blur(const struct node_facts *facts) {
    const struct wlr_box whole = {0, 0, facts->view.width, facts->view.height};
    struct wlr_box blur =
        facts->surface ? background_effect_blur(facts->surface) : (struct wlr_box){0};
    struct wlr_box shown;
    blur.x -= facts->surface_x;
    blur.y -= facts->surface_y;
    return wlr_box_intersection(&shown, &blur, &whole) ? shown : (struct wlr_box){0};
}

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
