/* The things that a draw list holds: items, which are drawn, and cuts, which panes look through. */
#ifndef PEL_LIST_ITEM_H
#define PEL_LIST_ITEM_H

#include "base/bins.h"
#include "base/region.h"
#include "cache/plane.h"
#include "look/adaptation.h"
#include "policy/tiers.h"

/* Paint order is the order of these labels. */
typedef uint64_t order;
#define ORDER_LAST UINT64_MAX

/* A place in paint order. The items before it make the backdrop of the cut's panes. */
struct cut {
    uint64_t id; /* new whenever its planes can no longer be trusted */
    order order;
    struct link link;         /* in the draw list, while it has panes */
    struct link panes;        /* that are on screen */
    struct link planes;       /* that were made from its backdrop */
    const struct bins *space; /* the items of a space, if it is the end of one; else NULL */

    /* Where an earlier cut has the same picture in all that this one's panes read, they use the
     * planes of that one, their host. Otherwise a cut is its own host. */
    struct cut *host;
    struct link guests, among_guests;
    uint32_t guest_count;

    /* Its box holds all the pixels that its panes read, or that its planes were made from. */
    struct bin_entry interest;
    struct link awake; /* in the draw list's, if the next frame must visit it whatever changes */

    uint64_t heard_in;             /* the update in which it was last queued for damage */
    size_t first_heard, end_heard; /* the changes that reached it then lie between these */
    uint64_t asked_in;             /* the frame in which it was last queued for demand */
};

/* The pixels into which a node is drawn upright. Its items are in the draw list like any others,
 * but have bins of their own, and the item that shows the space samples a plane that is made of
 * them. */
struct space {
    struct bins bins;
    struct cut *cut;   /* after all its items; it holds the plane */
    struct item *item; /* that shows it */
    pel_box solid;     /* in its pixels: where that item is sure to be opaque */
    struct link link;  /* in the draw list's, while `solid` may be out of date */
};

/* A pane's history, which decides its quality. Unlike a cache, it is never dropped. */
struct tier_state {
    struct cadence cadence;
    bool edited;    /* it has had an update since the last frame */
    float fraction; /* 0 until one has been picked */
    uint64_t score;

    /* When a pane is forced to give up its effects, the mean of its backdrop is measured once. */
    bool has_effects;
    bool needs_mean;
    uint32_t mean;          /* transparent until then */
    uint64_t effects_since; /* a frame */
};

/* What is kept of a pane whose backdrop is followed, for its own tone or for the inks on it. Like a
 * tier, it is history and not a cache. */
struct following {
    struct adaptation adaptation;
    bool stale;           /* its backdrop has changed since it was measured */
    int64_t period_began; /* the time of the first frame in this period of measuring */
    uint64_t update;      /* the last of the list in which it was followed */
    struct item *inks;    /* the first of those on it, in that update */
};

enum {
    PROBES = 12
};

/* The fields of an item that a plain rect does not need. */
struct item_details {
    order end; /* of a bracket */
    /* A shadow leaves a hole for its node, whose body draws the shadow there along its outline. The
     * body points at that `shadow`, and the shadow back at its `caster`. */
    struct item *shadow, *caster;

    /* The last frame that admitted it. In any other it is hidden, and its planes may be stale. */
    uint64_t frame;
    struct plane *table; /* of its paint */
    struct plane *field;
    struct outline_data outline;

    /* The scene's own data, from which those planes are made */
    const struct picture *picture;
    const struct gradient_stop *stops;
    size_t stop_count;
    struct field_source field_source;
    uint32_t slot;

    /* Images */
    struct plane *scaled;
    bool from_copy;                       /* it is drawn from `scaled` */
    bool missed;                          /* a cached copy of its picture needed work */
    uint64_t picture_id, picture_version; /* as last seen */
    uint64_t resized;                     /* the update of the list in which it last changed size */

    /* The last two updates in which most of an image's pixels, or of a pane's backdrop, changed.
     * The later comes first. */
    uint64_t renewed[2];

    struct space *space; /* that it shows */

    /* Inks */
    struct item *next_ink; /* on the same pane */
    uint32_t ink;          /* its colour; 0 until it has had one */

    /* Panes */
    struct cut *cut;
    struct plane *layers[LAYER_COUNT]; /* the first is also a space's plane */
    struct plane *mean;                /* stands for the job that measures the tier's */
    struct plane *quadrant;            /* the displacements of a relief that is mirrored */
    struct plane *grain;
    struct tier_state tier;
    struct following following;
    bool has_streamed;
    /* A streamed backdrop is not kept, so its brightness is noted on a grid as it is drawn, for
     * pel_renderer_luminance. Each is one more than the luma, in 1/128 of a level; or 0 if unknown.
     */
    uint16_t probes[PROBES][PROBES];

    struct link
        link; /* a pane's in its cut; an image's among those in motion; an ink's in the list's */
};

/* One thing to draw: a node's body, its shadow or its border, or the bracket around its children.
 */
struct item {
    order order;
    struct item *bracket;   /* the innermost around it */
    struct bin_entry entry; /* its box is what the clips around the item leave of its bounds */
    /* Those of plain rects share one that is constant and all zero. */
    struct item_details *details;
    struct look look; /* a plain rect's ends at PLAIN_LOOK_SIZE */
};

/* Returns NULL if memory runs out. */
struct item *pel_item_create(struct heap *heap, bool plain);
void pel_item_destroy(struct heap *heap, struct item *item);

/* The item whose details hold this `link`. */
struct item *pel_item_at_link(struct link *link);

/* Only the shared details have a link that was never initialised. */
static inline bool item_is_plain(const struct item *item) {
    return item->details->link.next == NULL;
}

static inline size_t item_look_size(const struct item *item) {
    return item_is_plain(item) ? PLAIN_LOOK_SIZE : sizeof(struct look);
}

static inline pel_box item_visible(const struct item *item) {
    return item->entry.box;
}

static inline struct item *item_at_entry(struct bin_entry *entry) {
    return CONTAINER_OF(entry, struct item, entry);
}

static inline void item_note_renewal(struct item *item, uint64_t update) {
    uint64_t *renewed = item->details->renewed;
    renewed[1] = renewed[0] == update ? renewed[1] : renewed[0];
    renewed[0] = update;
}

static inline bool look_is_ink(const struct look *look) {
    return look->paint == PAINT_COLOR && look->ink.automatic;
}

/* The pixels whose mean is that of a pane's backdrop. A pane that has effects hears only of changes
 * to what it reads. */
static inline pel_box item_mean_box(const struct item *pane) {
    const pel_box reads = pane->look.paint == PAINT_PANE ? pane->look.material.backdrop : BOX_ALL;
    return box_intersect(item_visible(pane), reads);
}

/* The column or row of pixels in which a pane's probes of this index lie. */
static inline int32_t probe_place(const struct item *pane, int axis, int index) {
    struct span span = box_span(pane->look.bounds, axis);
    return span.start + span_length(span) * (2 * index + 1) / (2 * PROBES);
}

/* A cut within a bracket sees the items before it clipped, but not yet faded. */
static inline uint8_t bracket_opacity(const struct item *bracket, order cut) {
    return bracket->details->end < cut ? bracket->look.opacity : 255;
}

/* Whether the item is the shadow of a group that clips. That group's bracket draws the shadow
 * around its round corners, so it has work to do even where nothing lies within it. */
static inline bool casts_as_bracket(const struct item *shadow) {
    const struct item *caster = shadow->details->caster;
    return caster && caster->look.paint == PAINT_BRACKET;
}

/* Two boxes in which, as seen from `cut`, nothing below the item shows. */
void pel_item_hides(const struct item *item, order cut, pel_box boxes[2]);

/* The fence within which a posed item covers what is below it wholly, `inset` pixels deep. */
void pel_item_fence_within(const struct item *item, float inset, struct fence *fence);

/* Takes from a region what an item hides. Small items are not worth the boxes that they add. */
void pel_item_occlude(const struct item *item, order cut, struct region *region);

/* Whether, as seen from `cut`, a box holds the item's paint and nothing else. */
bool pel_item_shows_alone(const struct item *item, order cut, pel_box box);

#endif
