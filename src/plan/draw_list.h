/* One renderer's items. They last from frame to frame, and are patched where the scene changed. */
#ifndef PEL_PLAN_DRAW_LIST_H
#define PEL_PLAN_DRAW_LIST_H

#include "plan/bins.h"
#include "plan/cache.h"
#include "plan/changes.h"
#include "plan/fields.h"

enum {
    DEGRADED_KINDS = 6,
    /* More nodes than this, resized at once, build their fields within the frame. */
    RESIZING_NODES = 16
};

/* Counts of the items on screen. */
struct census {
    uint32_t items, brackets, panes;
    uint32_t nearest, smooth; /* scaled images */
    uint32_t fields, reliefs;
    uint32_t degraded[DEGRADED_KINDS];
};

/* The caller's pixels, with their corner at (x, y) of the screen. */
struct ground {
    struct buffer buffer;
    int32_t x, y;
};

struct draw_list {
    struct heap *heap;
    struct cache *cache;
    struct view view;
    uint32_t background;
    const struct ground *ground; /* lies under the items in place of the background, or is NULL */

    struct bins bins;
    struct link cuts; /* that have panes, in no order */
    uint32_t cut_count;
    struct bins interests; /* of those cuts; out of date only for those that are awake */
    struct link awake;
    struct census census;
    int32_t bracket_depth; /* the deepest that brackets have ever nested */
    struct changes changes;

    struct link moving; /* images that are rough until they have been still a while */
    int64_t settles;    /* when a frame is next needed with no edit; INT64_MAX for never */
    bool sampling_lowered;

    struct fields fields;
    uint32_t resizing[RESIZING_NODES]; /* the slots that wait for a field */
    int resizing_count;
    uint32_t building_slot;
    struct field_key building_over; /* what serves that slot meanwhile */

    uint64_t updates;
    struct block records; /* one for each slot of the scene */
    uint64_t serial;      /* the scene's, when the list was last brought up to date */
    uint64_t last_cut_id;
    uint64_t visited; /* nodes, in that update */
    bool rebuild;     /* nothing in it can be trusted */
};

static inline void draw_list_settle_at(struct draw_list *list, int64_t time) {
    list->settles = time < list->settles ? time : list->settles;
}

/* Has the next pass of damage visit a cut that has panes, even if no change reaches it. */
static inline void draw_list_wake(struct draw_list *list, struct cut *cut) {
    list_move_before(&list->awake, &cut->awake);
}

/* Whether a back end may draw the item only in a frame that has admitted it. */
static inline bool item_needs_admission(const struct draw_list *list, const struct item *item) {
    return item->look.paint != PAINT_COLOR || list->census.fields > 0;
}

/* The shadow that an item draws at its edges, or NULL. One that the frame did not admit is hidden.
 */
static inline const struct item *item_shadow(const struct draw_list *list,
                                             const struct item *item) {
    return item->shadow && item->shadow->frame == list->cache->frame ? item->shadow : NULL;
}

void pel_draw_list_init(struct draw_list *list, struct cache *cache,
                        const struct geometry_kernels *kernels);
void pel_draw_list_finish(struct draw_list *list);

/* Brings the list up to date, and adds to its changes. False if memory is short; the next update
 * then starts from nothing. */
bool pel_draw_list_update(struct draw_list *list, const pel_scene *scene, const struct view *view);

/* Gives back what a list that is up to date kept for nodes that have gone. */
void pel_draw_list_compact(struct draw_list *list, const pel_scene *scene);

#endif
