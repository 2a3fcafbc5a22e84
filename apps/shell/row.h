/* Tools for stating a scene afresh at every frame. */
#ifndef SHELL_ROW_H
#define SHELL_ROW_H

#include <pellucid/pellucid.h>

/* NULL if memory is short, which every later call on the node then refuses. */
pel_node *node_add(pel_node *parent, pel_node_type type);

/* A group's children, restated in order. Nodes of the right type are used again, and keep
 * whatever is not set anew. */
struct row {
    pel_node *group, *next;
};

struct row row_begin(pel_node *group);
pel_node *row_take(struct row *row, pel_node_type type);
pel_node *row_fill(struct row *row, pel_rect rect, pel_color color);
/* Destroys the children that were not taken. */
void row_end(struct row *row);

#endif
