/* The passes of a frame that all back ends share: damage, demand and admission. */
#ifndef PEL_PLAN_PLAN_H
#define PEL_PLAN_PLAN_H

#include "base/region.h"
#include "plan/draw_list.h"

struct plan_counts {
    uint64_t backdrops, blurred_px;
    uint64_t scaled_hits, scaled_misses, scaled_fallbacks;
};

struct plan {
    struct cache cache;
    struct draw_list list;
    uint32_t workers;

    struct block found; /* of struct keyed, with room for every item */
    struct queue cuts;  /* that the pass under way has yet to visit */
    struct block queue_memory;
    uint64_t cuts_visited; /* by both passes, ever */

    /* The result of demand. Fills are listed in the reverse of the order they must run in. */
    struct block fills;
    size_t fill_count;
    struct block pictures; /* pointers to those that the frame reads */
    size_t picture_count;
    struct plan_counts counts;

    struct link tables; /* planes other than backdrops that have wanted cells */
};

void pel_plan_init(struct plan *plan, struct heap *heap, uint32_t workers,
                   const struct geometry_kernels *kernels);
void pel_plan_finish(struct plan *plan);

/* Brings the draw list up to date. It fails only for lack of memory, as pel_plan_demand does. */
bool pel_plan_update(struct plan *plan, pel_scene *scene, const struct view *view);

/* Carries the list's changes up through its cuts: stales the cells that they reach, and adds the
 * pixels of the output that they change to `changed`. */
void pel_plan_damage(struct plan *plan, struct region *changed);

/* Works down from the pixels to draw to the planes that they need, and pins those. */
bool pel_plan_demand(struct plan *plan, const struct region *repaint);

/* Takes back fills that will not be run. */
void pel_plan_abandon(struct plan *plan);

/* Takes from a region what an item hides. Small items are not worth the boxes that they add. */
void pel_plan_occlude(struct region *region, const struct item *item, order cut);

#endif
