/* One renderer's items. They last from frame to frame, and are patched where the scene changed. */
#ifndef PEL_PLAN_DRAW_LIST_H
#define PEL_PLAN_DRAW_LIST_H

#include "plan/bins.h"
#include "plan/cache.h"
#include "plan/changes.h"

/* Counts of the items on screen. */
struct census {
    uint32_t items, brackets;
    uint32_t nearest, smooth; /* scaled images */
    uint32_t unfiltered, stand_ins;
};

struct draw_list {
    struct heap *heap;
    struct cache *cache;
    struct view view;
    uint32_t background;

    struct bins bins;
    struct link cuts; /* that have panes, in no order */
    uint32_t cut_count;
    struct census census;
    int32_t bracket_depth; /* the deepest that brackets have ever nested */
    struct changes changes;

    struct block records; /* one for each slot of the scene */
    uint64_t serial;      /* the scene's, when the list was last brought up to date */
    uint64_t last_cut_id;
    uint64_t visited; /* nodes, in that update */
    bool rebuild;     /* nothing in it can be trusted */
};

void pel_draw_list_init(struct draw_list *list, struct heap *heap, struct cache *cache);
void pel_draw_list_finish(struct draw_list *list);

/* Brings the list up to date, and adds to its changes. False if memory is short; the next update
 * then starts from nothing. */
bool pel_draw_list_update(struct draw_list *list, const pel_scene *scene, const struct view *view);

#endif
