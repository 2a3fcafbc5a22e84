/* A context: a private scene of one node, drawn over the caller's pixels by a renderer's passes. */
#ifndef PEL_RENDER_CONTEXT_H
#define PEL_RENDER_CONTEXT_H

#include <pellucid/draw.h>

#include "cpu/cpu.h"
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
    uint32_t kept_count; /* ever */

    /* Of the drawing that was last staged */
    float scale;
    pel_box clip;
    bool dither;
    struct bands bands;
};

/* Makes the scene show a drawing, and nothing else. `image` is for PEL_NODE_IMAGE. */
pel_status pel_context_stage(pel_context *context, pel_node_type type, const pel_drawing *drawing,
                             const pel_pixels *image);

/* Brings the draw list up to date for a screen, of which `view` need give only the size and whether
 * it is fed. `bounds` gets the pixels that the drawing may write. */
pel_status pel_context_resolve(pel_context *context, struct view view, pel_box *bounds);

/* Reserves all that drawing a box takes. */
pel_status pel_context_admit(pel_context *context, pel_box box);

/* Runs the fills for the box that was admitted. `ground` may be NULL if none reads it. */
void pel_context_fill(pel_context *context, const struct ground *ground, pel_box box);

/* Then draws a box of the screen in place. */
void pel_context_output(pel_context *context, const struct ground *ground, pel_box box);

/* The look of the staged node's body, or NULL if it shows nowhere. */
const struct look *pel_context_look(const pel_context *context);

#endif
