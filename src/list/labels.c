/* Labels that put items in paint order. They are spaced widely, so that a node can be put between
 * two others without visiting the rest. */
#include "list/record.h"

/* A group's items take a few labels after its `begin`, and a few before its `end`. */
#define LEAST_SPACING ((order)2 * LEAF_LABELS)

/* New nodes keep close to their newer neighbour, to leave the gap for those that will follow. */
#define NEW_SPACING ((order)1 << 28)

static uint64_t labels_in(const pel_node *node) {
    uint64_t count = 2;
    for (const pel_node *child = pel_node_first_child(node); child;
         child = pel_node_next_sibling(child)) {
        count += labels_in(child);
    }
    return count;
}

/* Returns the last label used. */
static order label_tree(struct draw_list *list, const pel_node *node, order after, order spacing) {
    struct record *record = record_of(list, node);
    record->unlabelled = false;
    record->begin = after + spacing;
    after = record->begin;
    for (const pel_node *child = pel_node_first_child(node); child;
         child = pel_node_next_sibling(child)) {
        after = label_tree(list, child, after, spacing);
    }
    if (node->type == PEL_NODE_GROUP) {
        record->details->end = after + spacing;
    }
    return after + spacing;
}

void pel_label_all(struct draw_list *list, const pel_scene *scene) {
    label_tree(list, scene->root, 0, ORDER_LAST / (2 * (order)scene->node_count + 2));
}

bool pel_label_node(struct draw_list *list, const pel_node *node) {
    if (!node->parent) {
        return false;
    }
    const pel_node *first = node;
    const pel_node *below = node_previous_sibling(first);
    for (; below && record_of(list, below)->unlabelled; below = node_previous_sibling(below)) {
        first = below;
    }
    uint64_t count = 0;
    const pel_node *above = first;
    for (; above && record_of(list, above)->unlabelled; above = pel_node_next_sibling(above)) {
        count += labels_in(above);
    }
    const struct record *parent = record_of(list, node->parent);
    order low = below ? record_end(record_of(list, below), below) : parent->begin;
    order high = above ? record_of(list, above)->begin : parent->details->end;
    order spacing = (high - low) / (count + 1);
    if (spacing < LEAST_SPACING) {
        return false;
    }
    spacing = spacing < NEW_SPACING ? spacing : NEW_SPACING;
    if (above && (!below || above->inserted > below->inserted)) {
        low = high - spacing * (count + 1);
    }
    for (; first != above; first = pel_node_next_sibling(first)) {
        low = label_tree(list, first, low, spacing);
    }
    return true;
}
