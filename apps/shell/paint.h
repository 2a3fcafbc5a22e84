/* Small tools for stating a scene afresh at every frame. */
#ifndef SHELL_PAINT_H
#define SHELL_PAINT_H

#include "common/text.h"

#include <pellucid/pellucid.h>

#define WHITE ((pel_color){1, 1, 1, 1})

struct shell;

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

struct lettering {
    const char *text, *font;
    pel_color color;
    enum text_place align;
    bool halo;        /* a dark edge, for text that lies on a picture */
    pel_color tile;   /* if not clear, the text is a symbol on a rounded tile of this colour */
    const char *icon; /* a picture's path, shown in place of all else */
};

/* An image node that is painted again only when its looks change. All zeros is none yet. */
struct label {
    pel_node *node;
    char *looks;
};

void label_show(struct label *label, const struct shell *shell, pel_node *parent, pel_rect rect,
                const struct lettering *lettering);
void label_finish(struct label *label);

/* Hands the picture's memory to the node. */
void node_give_picture(pel_node *node, pel_scene *scene, const struct picture *picture);

/* As picture_load, but never a pipe or a device, which could hold the shell up. */
bool picture_open(struct picture *picture, const char *path, struct problem *problem);
/* Fills the canvas's picture, keeping the source's proportions and cropping to its middle. */
void paint_cover(cairo_t *canvas, const struct picture *source, double width, double height);

/* The first character, as a capital, in new memory. */
char *initial_of(const char *name);
pel_color color_for(const char *name);

#endif
