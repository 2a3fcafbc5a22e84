/* Tools for stating a scene afresh at every frame. */
#ifndef SHELL_ROW_H
#define SHELL_ROW_H

#include "geometry.h"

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
/* Starts the row of a group within this one. */
struct row row_group(struct row *row, struct placement placement);

struct shape {
    pel_rect rect;
    pel_color color;
    float radius;
    pel_path *glyph; /* if not NULL, the outline, in a box of 24 by 24 */
    float border;
    pel_color border_color;
};

void row_shape(struct row *row, struct shape shape);
void row_fill(struct row *row, pel_rect rect, pel_color color);
/* Destroys the children that were not taken. */
void row_end(struct row *row);

#endif
