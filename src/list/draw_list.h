/* One renderer's items. They last from frame to frame, and are patched where the scene changed. */
#ifndef PEL_LIST_DRAW_LIST_H
#define PEL_LIST_DRAW_LIST_H

#include "base/bins.h"
#include "base/damage.h"
#include "cache/cache.h"
#include "list/builder.h"
#include "list/changes.h"

enum {
    DEGRADED_KINDS = 8,
    /* More nodes than this, resized at once, build their fields within the frame. */
    RESIZING_NODES = 16
};

/* Counts of the items on screen. */
struct item_counts {
    uint32_t items, brackets, panes, images;
    uint32_t surfaces;        /* panes, with effects or without */
    uint32_t nearest, smooth; /* scaled images */
    uint32_t fields;
    uint32_t adapting, grainy;       /* panes */
    uint32_t reliefs, posed_reliefs; /* that take more scratch */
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

    struct bins bins;   /* of the items that show, but for brackets */
    size_t gather_room; /* how many of them may be found at once */
    struct link cuts;   /* that have panes, in no order */
    uint32_t cut_count;
    struct bins interests; /* of those cuts; out of date only for those that are awake */
    struct link awake;
    struct item_counts counts;
    int32_t bracket_depth; /* the deepest that brackets have ever nested */
    struct changes changes;
    struct damage redrawn; /* the pixels of its field that an edit of one path changes */

    struct view space_view; /* the same, but of a space's size */
    uint32_t space_count;
    int32_t space_depth;        /* the deepest that spaces have ever nested */
    struct link changed_spaces; /* in this update */

    struct link inks;   /* the items whose colour is automatic */
    struct link moving; /* images that are rough until they have been still a while */
    int64_t settles;    /* when a frame is next needed with no edit; INT64_MAX for never */
    bool sampling_lowered;

    struct builder builder;
    uint32_t resizing[RESIZING_NODES]; /* the slots that wait for a field */
    int resizing_count;
    uint32_t building_slot;
    struct field_key building_over; /* the old field that the slot is drawn from meanwhile */

    uint64_t updates;
    struct block pages; /* of records, one for each slot of the scene */
    uint32_t page_count;
    uint64_t serial; /* the scene's, when the list was last brought up to date */
    uint64_t last_cut_id;
    uint64_t visited; /* nodes, in that update */
    bool rebuild;     /* nothing in it can be trusted */
};

static inline void draw_list_settle_at(struct draw_list *list, int64_t time) {
    list->settles = time < list->settles ? time : list->settles;
}

/* Has the next pass of damage visit a cut of the list, even if no change reaches it. */
static inline void draw_list_wake(struct draw_list *list, struct cut *cut) {
    list_move_before(&list->awake, &cut->awake);
}

/* What a frame must have admitted before it may draw an item, or NULL. A plain rect needs no
 * planes, but the clips around it may. */
static inline struct item *item_to_admit(const struct draw_list *list, struct item *item) {
    if (!item_is_plain(item)) {
        return item;
    }
    return list->counts.fields > 0 ? item->bracket : NULL;
}

/* The shadow that an item draws at its edges, or NULL. One that the frame did not admit is hidden.
 */
static inline const struct item *item_shadow(const struct draw_list *list,
                                             const struct item *item) {
    const struct item *shadow = item->details->shadow;
    return shadow && shadow->details->frame == list->cache->frame ? shadow : NULL;
}

void pel_draw_list_init(struct draw_list *list, struct cache *cache,
                        const struct geometry_kernels *kernels);
void pel_draw_list_finish(struct draw_list *list);

/* Brings the list up to date, and adds to its changes. Returns false if memory runs out, and the
 * next update then starts from nothing. */
bool pel_draw_list_update(struct draw_list *list, const pel_scene *scene, const struct view *view);

/* Records a change of `box` within an item, to be seen from `at` on. One within a space makes that
 * space's plane stale, and changes the item that shows it. */
void pel_item_changed(struct draw_list *list, const struct item *item, order at, pel_box box);

/* The item on the screen that shows an item: itself, unless it lies in a space. May be NULL. */
const struct item *pel_item_on_screen(const struct draw_list *list, const struct item *item);

/* Gives back what a list that is up to date kept for nodes that have gone. */
void pel_draw_list_compact(struct draw_list *list, const pel_scene *scene);

#endif
