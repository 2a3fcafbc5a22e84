/* A node, placed in a view, with all that it inherits. */
#ifndef PEL_RESOLVE_PLACED_H
#define PEL_RESOLVE_PLACED_H

#include "look/look.h"
#include "scene/layout.h"
#include "scene/style.h"

/* A pane's part in its group's merge. It is good only while that group is being updated. */
struct membership {
    const pel_node *first; /* the group's first member; NULL if it is no member of a merge */
    uint32_t leader;       /* the slot of the pane that draws it */
    bool casts;            /* it is the first of those that it has fused with */
    float inradius;
    const struct fusion *fusion; /* of a leader that has fused with others */
    pel_box box;                 /* of that fusion */
    pel_box share;               /* holds the part of it that this leader draws */
    const pel_node *pressed;     /* the member that is pressed hardest */
    struct edges pressed_edges;
};

struct placed_node {
    const pel_node *node;
    const struct membership *membership; /* NULL outside a merge */
    const struct view *view;
    const struct matrix *pose; /* its own and those around it; NULL if it is upright */
    uint32_t space;            /* as in a shape */
    float opacity;
    double scale;
    struct edges edges; /* snapped, if the node snaps */
    /* With an empty box if it has no area, and with a field of coverage alone. */
    struct shape shape;
    const struct fusion *fusion; /* if the shape is one */
    struct field_key field;      /* for its body */
    float inradius;
    bool hidden; /* neither it nor its children can show */
    bool rough;  /* it is in motion, and that calls for nearest filtering */

    /* Panes */
    bool is_blur; /* and not glass */
    bool flat;    /* it has no effects */
    bool covers;  /* it was forced to give them up, and hides its backdrop instead */
    bool lean;    /* it is being tried as a lean one */
    struct sampling sampling;
    struct style_values style;
    const pel_node *pressed;
    struct edges pressed_edges;
};

static inline bool node_hidden(const pel_node *node) {
    return !node->visible || unit_to_byte(node->opacity * node->details->materialize) == 0;
}

/* A member of a merge that has no shadow, border or style of its own takes that of the first. */
static inline const pel_node *placed_lender(const struct placed_node *placed, bool has_own) {
    return HAS_SCENES && placed->membership && !has_own ? placed->membership->first : placed->node;
}

static inline const struct node_shadow *placed_given_shadow(const struct placed_node *placed) {
    return &placed_lender(placed, placed->node->details->shadow.color.a > 0)->details->shadow;
}

static inline const struct node_border *placed_given_border(const struct placed_node *placed) {
    return &placed_lender(placed, placed->node->details->border.width > 0)->details->border;
}

/* A node's edges in device pixels. */
struct edges pel_device_edges(const pel_node *node, struct placement placement);

/* Works out where a node lies and what it inherits. `membership` is NULL outside a merge. */
void pel_place_node(struct placed_node *placed, const pel_node *node, const struct view *view,
                    struct placement placement, const struct membership *membership);

/* The pose of a node, followed by `around`, which may be NULL. Returns false if neither moves it.
 */
bool pel_place_pose(const pel_node *node, struct placement placement, const struct matrix *around,
                    struct matrix *pose);

/* The style of a pane, as the rest of its theme changes it, if that were light or else dark. */
void pel_placed_style(const struct placed_node *placed, bool dark, struct style_values *style);

/* Makes a placed group into the blur that stands in for its content blur, if it holds panes. */
void pel_place_veil(struct placed_node *placed);

/* The node's edges; or those of its field, which goes on to a whole number of pixels. */
struct edges pel_placed_outline_edges(const struct placed_node *placed);

/* Has the node drawn from this field, which may have been built for another size. */
void pel_placed_use_field(struct placed_node *placed, const struct field_key *key);

/* Gives `shape` the node's outline, moved to edges that have been grown by `spread`. Returns false
 * if that has no area. */
bool pel_placed_shape_at(const struct placed_node *placed, struct edges edges, double spread,
                         struct shape *shape);

/* Whether the governor has had it give up what this rung does. */
static inline bool placed_on_rung(const struct placed_node *placed, pel_rung rung) {
    return HAS_SCENES && placed->sampling.mode != PEL_SAMPLING_FIXED &&
           quality_gives_up(&placed->view->quality, rung);
}

/* A length in device pixels, no larger than filters take. */
static inline double placed_length(const struct placed_node *placed, double length) {
    return clamp_double(length * placed->scale, 0, FILTER_MAX_SIGMA);
}

#endif
