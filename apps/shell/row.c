#include "row.h"

pel_node *node_add(pel_node *parent, pel_node_type type) {
    pel_node *node = NULL;
    pel_node_create(parent, type, &node);
    return node;
}

struct row row_begin(pel_node *group) {
    return (struct row){group, pel_node_first_child(group)};
}

pel_node *row_take(struct row *row, pel_node_type type) {
    pel_node *node = row->next;
    if (node && pel_node_type_of(node) == type) {
        row->next = pel_node_next_sibling(node);
        return node;
    }
    node = node_add(row->group, type);
    pel_node_place(node, row->group, row->next);
    return node;
}

pel_node *row_fill(struct row *row, pel_rect rect, pel_color color) {
    pel_node *node = row_take(row, PEL_NODE_RECT);
    pel_node_set_rect(node, rect);
    pel_node_set_color(node, color);
    return node;
}

void row_end(struct row *row) {
    while (row->next) {
        pel_node *node = row->next;
        row->next = pel_node_next_sibling(node);
        pel_node_destroy(node);
    }
}
