/* Labels, icons and pictures, painted with cairo. */
#ifndef SHELL_PAINT_H
#define SHELL_PAINT_H

#include "common/text.h"

#include <pellucid/pellucid.h>

#define WHITE ((pel_color){1, 1, 1, 1})

struct shell;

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
