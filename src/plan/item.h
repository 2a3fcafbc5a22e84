/* The draw list, as the back ends see it. */
#ifndef PEL_PLAN_ITEM_H
#define PEL_PLAN_ITEM_H

#include "plan/bins.h"
#include "plan/plane.h"
#include "policy/tiers.h"

/* Paint order is the order of these labels. */
typedef uint64_t order;
#define ORDER_LAST UINT64_MAX

/* A place in paint order, before which all is one backdrop. */
struct cut {
    uint64_t id; /* new whenever it moves in the order */
    order order;
    struct link link;   /* in the draw list, while it has panes */
    struct link panes;  /* on screen */
    struct link planes; /* of this id */

    /* Its box holds all the pixels that its panes read, or that its planes remember. */
    struct resident interest;
    struct link awake; /* in the draw list's, if the next frame must visit it whatever changes */

    uint64_t heard_in;             /* the update in which it was last queued for damage */
    size_t first_heard, end_heard; /* the changes that reached it then lie between these */
    uint64_t asked_in;             /* the frame in which it was last queued for demand */
    uint32_t depth;                /* the longest chain of cuts through which that frame sees it */
};

/* A pane's sampling, as it stands. */
struct sampler {
    struct cadence cadence;
    bool edited;    /* since the last frame */
    float fraction; /* 0 until one has been picked */
    uint64_t score;
};

struct item {
    struct look look;
    order order;
    order end;            /* of a bracket */
    struct item *bracket; /* the innermost around it */
    /* A shadow that has a hole, and the body that draws it there, point at each other. */
    struct item *shadow, *caster;

    pel_box visible; /* what the clips around it leave of its bounds */

    struct resident resident;

    /* The last frame that needed it. In any other it is hidden, and what follows is not good. */
    uint64_t frame;
    struct plane *table; /* of its paint */
    struct plane *field;
    struct plane *scaled;
    bool from_copy; /* it is drawn from `scaled` */
    bool missed;    /* a cached copy of its picture needed work */
    struct plane *layers[LAYER_COUNT];
    struct outline_data outline;

    const struct picture *picture;
    uint64_t picture_id, picture_version; /* as last seen */
    const struct gradient_stop *stops;
    size_t stop_count;
    struct field_source field_source;

    /* The updates of the list in which an image last changed size, and most of its pixels. */
    uint64_t resized, repainted;
    uint32_t slot;
    struct sampler sampler;

    struct cut *cut;
    struct link link; /* a pane's in its cut; an image's in the list of those in motion */
};

/* A cut within a bracket sees the items before it clipped, but not yet faded. */
static inline uint8_t bracket_opacity(const struct item *bracket, order cut) {
    return bracket->end < cut ? bracket->look.opacity : 255;
}

/* Whether the item is a shadow whose corners a bracket draws. Such a bracket has work to do even
 * where nothing lies within it. */
static inline bool casts_as_bracket(const struct item *shadow) {
    return shadow->caster && shadow->caster->look.paint == PAINT_BRACKET;
}

/* Writes the items before `cut` that show in `box` from there, keyed by order but not sorted.
 * `found` has room for every item. Returns their count. */
size_t pel_find_items(const struct bins *bins, pel_box box, order cut, struct keyed *found);

/* Two boxes in which, as seen from `cut`, nothing below the item shows. */
void pel_item_hides(const struct item *item, order cut, pel_box boxes[2]);

/* Whether, as seen from `cut`, a box holds the item's paint and nothing else. */
bool pel_item_shows_alone(const struct item *item, order cut, pel_box box);

#endif
