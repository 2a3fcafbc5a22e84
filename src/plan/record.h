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
    bool hidden;
    struct cut *shared; /* the backdrop of all panes within, if they share one */
    pel_box clip;
    order clip_end;
};

struct record {
    uint64_t id;      /* of the node; 0 for none */
    uint64_t updated; /* the scene's serial when it last was */
    uint64_t placed;  /* the node's, when it was given its labels */
    order begin, end; /* enclose its items, and its children's */
    struct item *items[PART_COUNT];
    struct cut *cut;
    struct surroundings inner;
};

static inline struct record *record_at(const struct draw_list *list, uint32_t slot) {
    return (struct record *)list->records.data + slot;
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

/* Puts an item, whose look and cut are set, on screen, or takes it off. */
void pel_item_enter(struct draw_list *list, struct item *item);
void pel_item_leave(struct draw_list *list, struct item *item);

void pel_item_drop_planes(struct draw_list *list, struct item *item);

/* Gives the record a cut at its own place. One that has `moved` starts again with no planes. */
struct cut *pel_record_cut(struct draw_list *list, struct record *record, bool moved);

/* Frees what a record holds, and records the change. */
void pel_record_clear(struct draw_list *list, struct record *record);

#endif
