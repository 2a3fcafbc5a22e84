/* What a draw list keeps about each node. */
#ifndef PEL_PLAN_RECORD_H
#define PEL_PLAN_RECORD_H

#include "plan/draw_list.h"
#include "plan/resolve.h"

/* What a group hands down to its children. */
struct surroundings {
    struct placement placement;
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

struct record {
    uint64_t id;      /* of the node; 0 for none */
    uint64_t updated; /* the scene's serial when it last was */
    uint64_t placed;  /* the node's, when it was given its labels */
    order begin, end; /* enclose its items, and its children's */
    struct item *items[PART_COUNT];
    struct cut *cut;
    struct surroundings inner;

    struct edges edges; /* its own, as last placed */
    bool has_moved;
    int64_t moved_at;

    struct membership membership;
    struct fusion *fusion;
    uint32_t drawn_by; /* the slot whose items show it: its own, unless it is merged */
    struct serving serving;
};

static inline struct record *record_at(const struct draw_list *list, uint32_t slot) {
    return (struct record *)list->records.data + slot;
}

static inline size_t record_count(const struct draw_list *list) {
    return list->records.size / sizeof(struct record);
}

static inline struct record *record_of(const struct draw_list *list, const pel_node *node) {
    return record_at(list, node->slot);
}

/* Whether a node is new or has moved in the tree since it was given its labels. */
static inline bool lacks_labels(const struct draw_list *list, const pel_node *node) {
    return record_of(list, node)->placed != node->placed;
}

/* Labels a node that lacks them, with its children and any such siblings next to it. Its parent
 * must have labels. False if there is no room between its neighbours. */
bool pel_label_node(struct draw_list *list, const pel_node *node);

/* Labels the whole tree afresh. */
void pel_label_all(struct draw_list *list, const pel_scene *scene);

/* What a change of a node means for all within it, even those whose own looks are as they were. */
struct upheaval {
    bool moved;       /* in paint order */
    bool reclipped;   /* the outline of a bracket around it changed */
    order remixed_at; /* the end of the innermost bracket that changed; ORDER_LAST for none */
};

/* Brings one node's items up to date, and leaves the surroundings of its children in its record.
 * False if memory is short, as for the next. */
bool pel_update_items(struct draw_list *list, const pel_node *node,
                      const struct surroundings *around, struct upheaval *upheaval);

/* Sets the membership of each child of a group that merges. */
bool pel_merge_children(struct draw_list *list, const pel_node *group);

/* Has a node with a field drawn from its old one, if it is only being resized. */
void pel_serve_field(struct draw_list *list, struct record *record, struct subject *subject);

/* The start and the end of a build in the background. Each returns a node to update, or NULL. */
const pel_node *pel_start_next_field(struct draw_list *list, const pel_scene *scene);
const pel_node *pel_adopt_field(struct draw_list *list, const pel_scene *scene);

/* Puts an item, whose look and cut are set, on screen, or takes it off. */
void pel_item_enter(struct draw_list *list, struct item *item);
void pel_item_leave(struct draw_list *list, struct item *item);

void pel_item_drop_planes(struct draw_list *list, struct item *item);

/* Gives the record a cut at its own place. One that has `moved` starts again with no planes. */
struct cut *pel_record_cut(struct draw_list *list, struct record *record, bool moved);

/* Frees what a record holds, and records the change. */
void pel_record_clear(struct draw_list *list, struct record *record);

#endif
