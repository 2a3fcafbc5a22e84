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

struct row row_group(struct row *row, struct placement placement) {
    pel_node *group = row_take(row, PEL_NODE_GROUP);
    pel_node_set_rect(group, (pel_rect){placement.origin.x, placement.origin.y, 0, 0});
    pel_node_set_scale(group, placement.scale);
    return row_begin(group);
}

void row_shape(struct row *row, struct shape shape) {
    const float glyph_units = 24;
    pel_node *node = row_take(row, PEL_NODE_RECT);
    pel_node_set_rect(node, shape.rect);
    pel_node_set_color(node, shape.color);
    pel_node_set_radius(node, shape.radius);
    pel_node_set_path(node, shape.glyph, (pel_point){glyph_units, glyph_units});
    pel_node_set_border(node, shape.border, shape.border_color);
}

void row_fill(struct row *row, pel_rect rect, pel_color color) {
    row_shape(row, (struct shape){.rect = rect, .color = color});
}

void row_end(struct row *row) {
    while (row->next) {
        pel_node *node = row->next;
        row->next = pel_node_next_sibling(node);
        pel_node_destroy(node);
    }
}
