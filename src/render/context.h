/* A context: a private scene of one node, drawn over the caller's pixels by a renderer's passes. */
#ifndef PEL_RENDER_CONTEXT_H
#define PEL_RENDER_CONTEXT_H

#include <pellucid/draw.h>

#include "base/features.h"
#include "cpu/cpu.h"
#include "render/lean.h"
#include "render/measuring.h"
#include "render/scratch.h"
#include "scene/scene.h"

enum {
    /* Tables of this many shapes and shadows outlast the calls that made them. */
    KEPT_TABLES = 16,
    KEPT_PATHS = 8
};

/* A pane that is being drawn in bands. */
struct bands {
    bool open;
    pel_box bounds, backdrop;
    int32_t next; /* row of the backdrop */
    struct feed *feeds;
};

/* How the last drawing was begun. */
enum way {
    DRAWN_BY_PLAN,
    DRAWN_LEAN /* see render/lean.h */
};

struct pel_context {
    struct heap heap; /* the scene draws on it too */
    pel_scene *scene;
    pel_node *nodes[PEL_NODE_GLASS + 1]; /* by type, made when first needed */
    pel_node *shown;
    pel_style *style;
    pel_image *image;
    pel_path *paths[KEPT_PATHS]; /* the last that were drawn, made when first needed */
    uint32_t path_count;         /* ever */

    struct plan plan;
    struct cpu cpu;
    size_t scratch_limit;
    struct plane *kept[KEPT_TABLES];
    uint32_t kept_count;       /* ever */
    struct lean_drawing *lean; /* made when first needed */
    struct scratch scratch;
    pel_context *lender;

    /* Of the drawing that was last staged */
    float scale;
    pel_box clip;
    bool dither, wants_lean, wants_ink;
    int64_t time_ns;
    enum way way;
    bool has_backdrop; /* the pane's layers are whole */
    struct bands bands;
    struct measuring measuring;
};

static inline bool context_is_planned(const pel_context *context) {
    return HAS_PLANNER && context->way == DRAWN_BY_PLAN;
}

static inline const struct kernels *context_kernels(const pel_context *context) {
    return &context->cpu.crew.kernels;
}

/* Makes the scene show a drawing, and nothing else. `image` is for PEL_NODE_IMAGE. */
pel_status pel_context_stage(pel_context *context, pel_node_type type, const pel_drawing *drawing,
                             const pel_pixels *image);

/* Brings the draw list up to date for a screen, of which `view` need give only the size and whether
 * it is fed. `bounds` gets the pixels that the drawing may write. */
pel_status pel_context_resolve(pel_context *context, struct view view, pel_box *bounds);

/* Picks a way to draw what is staged, and reserves all that it takes. `view` and `bounds` are as
 * above. If it is lean, `backdrop` gets the pixels to feed. */
pel_status pel_context_begin(pel_context *context, struct view view, pel_box *bounds,
                             pel_box *backdrop);

/* Gives back all that the next drawing can make again. */
void pel_context_give_back(pel_context *context);

/* Runs the fills for the box that was admitted. `ground` may be NULL if none reads it. */
void pel_context_fill(pel_context *context, const struct ground *ground, pel_box box);

/* Then draws a box of the screen in place. */
pel_status pel_context_output(pel_context *context, const struct ground *ground, pel_box box);

/* The look of the staged node's body, or NULL if it shows nowhere. */
struct look *pel_context_look(const pel_context *context);

#endif
