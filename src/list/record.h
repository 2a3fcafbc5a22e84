/* What a draw list keeps about each node, and the steps by which it brings that up to date. */
#ifndef PEL_LIST_RECORD_H
#define PEL_LIST_RECORD_H

#include "list/draw_list.h"
#include "resolve/resolve.h"

enum {
    /* Records lie in pages that never move, since the bins of their groups point at them. */
    RECORDS_PER_PAGE = 16,
    /* A node that is no group takes the labels from its `begin` to this many later. */
    LEAF_LABELS = 4
};

/* What a group hands down to its children. */
struct inherited {
    struct placement placement;
    const struct matrix *pose; /* of a group that holds panes, and so has no space; or NULL */
    struct bins *bins;         /* of the screen or of a space */
    uint32_t space;            /* as in a shape */
    int32_t space_depth;
    struct item *bracket;
    int32_t bracket_depth;
    bool hidden, moving;
    struct cut *shared; /* the backdrop of all panes within, if they share one */
    pel_box clip;
};

/* The field that a node is drawn from, and the one that it should be. */
struct serving {
    struct field_key served, wanted;
    double scale;
    pel_point path_box;
};

/* The fields of a record that a plain rect does not need. */
struct record_details {
    struct item *items[PART_COUNT]; /* but for the body */
    struct cut *cut;
    struct cut *veil;    /* the cut of its PART_VEIL */
    struct space *space; /* once it has needed one */
    struct matrix pose;
    struct edges edges; /* as last placed */
    bool has_moved;
    int64_t moved_at;
    struct membership membership;
    struct fusion *fusion;
    uint32_t drawn_by; /* the slot whose items show it: its own, unless it is merged */
    struct serving serving;
    struct plane *stencil; /* of its path, with which the next edit is compared */

    /* Groups. The two boxes are in the children's units. */
    order end;
    struct inherited inner;
    struct bins children; /* by their extents */
    pel_box content;      /* holds every extent that a child has had */
    pel_box reach;        /* the children whose extents touch this are in view */
};

struct record {
    order begin; /* before its items, and its children's */
    struct item *body;
    struct record_details *details; /* a group has them; another node, once it needs them */
    struct bin_entry extent;        /* holds all that it may draw, in its parent's units */
    uint32_t id;                    /* of the node */
    unsigned slot : 24;
    bool taken : 1; /* by that node */
    bool dirty : 1; /* it has yet to be visited in this update */
    bool in_view : 1;
    bool unlabelled : 1; /* the node is new, or has moved in the tree, since `begin` was set */
};

_Static_assert(PEL_MAX_NODES < 1 << 24, "a record can hold any slot");

static inline struct record *record_at(const struct draw_list *list, uint32_t slot) {
    return ((struct record **)list->pages.data)[slot / RECORDS_PER_PAGE] + slot % RECORDS_PER_PAGE;
}

static inline size_t record_count(const struct draw_list *list) {
    return (size_t)list->page_count * RECORDS_PER_PAGE;
}

static inline struct record *record_of(const struct draw_list *list, const pel_node *node) {
    return record_at(list, node->slot);
}

/* NULL if it has none. */
static inline struct item *record_item(const struct record *record, enum part part) {
    if (part == PART_BODY) {
        return record->body;
    }
    return record->details ? record->details->items[part] : NULL;
}

/* After its items, and its children's. */
static inline order record_end(const struct record *record, const pel_node *node) {
    return node->type == PEL_NODE_GROUP ? record->details->end : record->begin + LEAF_LABELS;
}

/* record.c */

/* Keeps a record for each of so many slots. Those that go must be clear. Returns false if memory
 * runs out. */
bool pel_records_resize(struct draw_list *list, uint32_t slots);

/* Gives a record its details, if it has none yet. Returns false if memory runs out. */
bool pel_record_add_details(struct draw_list *list, struct record *record);

/* Frees what a record holds, and records the change. */
void pel_record_clear(struct draw_list *list, struct record *record);

/* Gives an item a new look, which puts it on screen, or takes it off if that has no paint. `cut` is
 * for a pane. */
void pel_item_set_look(struct draw_list *list, struct item *item, const struct look *look,
                       struct cut *cut);

/* Files an item in some bins under what shows of it. They may be NULL if that is nothing. */
void pel_item_set_visible(struct bins *bins, struct item *item, pel_box visible);

/* Takes an item off screen, and records the change. */
void pel_item_withdraw(struct draw_list *list, struct item *item);
void pel_item_drop_planes(struct draw_list *list, struct item *item);

/* labels.c */

/* Labels an unlabelled node, with its children and any unlabelled siblings next to it. Its parent
 * must have labels. Returns false if there is no room between its neighbours. */
bool pel_label_node(struct draw_list *list, const pel_node *node);

/* Labels the whole tree afresh. */
void pel_label_all(struct draw_list *list, const pel_scene *scene);

/* extents.c */

/* Files a node that has changed under its new extent, and the groups around it under theirs. It
 * marks as dirty each group that this may bring into view. */
void pel_measure_node(struct draw_list *list, const pel_node *node);

/* Holds all that a node draws before it is posed or blurred, in its parent's units. */
pel_box pel_upright_extent(const pel_node *node, const struct record *record);

/* The box of a group's own units outside which no child can show. */
pel_box pel_reach_of(const pel_node *group, const struct inherited *inner);

/* patch.c */

/* What a change of a group means for all within it, even those whose own looks are as they were. */
struct group_change {
    bool moved;     /* in paint order */
    bool reclipped; /* the outline of a bracket around it changed */
    /* A bracket that fades differently changes its children only as seen from past its end. This is
     * the end of the innermost such bracket, or ORDER_LAST if there is none. */
    order remixed_at;
};

/* Brings one node's items up to date. A group's record then holds what its children inherit.
 * Returns false if memory runs out. */
bool pel_update_items(struct draw_list *list, const pel_node *node, const struct inherited *around,
                      struct group_change *above);

/* spaces.c */

/* Gives a node's record a space, if it has none yet, and brings that up to date with the node's
 * place in paint order. Returns false if memory runs out. */
bool pel_space_prepare(struct draw_list *list, const pel_node *node);
void pel_space_destroy(struct draw_list *list, struct space *space);

/* Has pel_spaces_settle look at a space. */
void pel_space_touch(struct draw_list *list, struct space *space);

/* The last step of an update, which finds where the spaces that have changed are opaque. */
void pel_spaces_settle(struct draw_list *list);

/* merge.c */

/* Sets the membership of each child of a group that merges. Returns false if memory runs out. */
bool pel_merge_children(struct draw_list *list, const pel_node *group);

/* resize.c */

/* Has a node with a field drawn from its old one, if it is only being resized. */
void pel_serve_field(struct draw_list *list, struct record *record, struct placed_node *placed);

/* The start and the end of a build in the background. Each returns a node to update, or NULL. */
const pel_node *pel_start_next_field(struct draw_list *list, const pel_scene *scene);
const pel_node *pel_adopt_field(struct draw_list *list, const pel_scene *scene);

#endif
