/* The passes of a frame that all back ends share: the update of the draw list, damage and demand.
 */
#ifndef PEL_PLAN_PLAN_H
#define PEL_PLAN_PLAN_H

#include "base/damage.h"
#include "base/sort.h"
#include "plan/kinds.h"

enum {
    MOST_STREAMS = 16,
    /* The pixels by which a block of a streamed layer may read past its pane's reach, since it is
     * rounded out to texels and has one to spare. */
    STREAM_SLACK = 4
};

struct plan_counts {
    uint64_t backdrops, blurred_px, upright_px;
    uint64_t scaled_hits, scaled_misses, scaled_fallbacks;
    uint64_t fields; /* that have distances, and not coverage alone */
};

struct plan {
    const struct back_end *back_end;
    struct cache cache;
    struct draw_list list;

    /* For the pass under way */
    struct block found; /* of struct keyed, with room for most_found items */
    struct queue cuts;  /* that it has yet to visit */
    struct block queue_memory;
    struct damage seen;    /* by the cut that it is at */
    struct link tables;    /* planes other than backdrops that have wanted cells */
    uint64_t cuts_visited; /* by any pass, ever */

    /* The result of demand. Each fill depends only on those that come after it. */
    struct block fills;
    size_t fill_count;
    struct block pictures; /* pointers to those that the frame reads */
    size_t picture_count;
    const struct item *streams[MOST_STREAMS]; /* the panes that have a streamed layer */
    int stream_count;
    bool began_streaming; /* one of them had never had one before */
    struct plan_counts counts;
};

/* Fills are counted in an order in which they can run. */
static inline const struct fill *fill_at(const struct plan *plan, size_t index) {
    return (const struct fill *)plan->fills.data + (plan->fill_count - 1 - index);
}

void pel_plan_init(struct plan *plan, struct heap *heap, const struct back_end *back_end,
                   const struct geometry_kernels *kernels);
void pel_plan_finish(struct plan *plan);

/* Brings the draw list up to date for a view, whose abilities it takes from the back end. Returns
 * false if memory runs out. */
bool pel_plan_update(struct plan *plan, pel_scene *scene, struct view view);

/* Carries the list's changes up through its cuts, and makes stale the cells that they reach. It
 * adds the pixels of the output that they change to `changed`, unless that is NULL. */
void pel_plan_damage(struct plan *plan, struct damage *changed);

/* Works down from the pixels to draw to the planes that they need, pins those, and lists their
 * fills. Returns false, with the cache emptied, if memory runs out. */
bool pel_plan_demand(struct plan *plan, const pel_box *boxes, size_t count);

/* Gives back all the memory that the next frame can do without. */
void pel_plan_trim(struct plan *plan);

/* Takes back fills that will not be run. */
void pel_plan_abandon(struct plan *plan);

/* A step of pel_plan_demand. Returns false if memory runs out. */
bool pel_plan_add_fill(struct plan *plan, struct fill fill);

#endif
