/* Text and icons, painted with cairo and kept as images. */
#ifndef SHELL_UI_LABEL_H
#define SHELL_UI_LABEL_H

#include "base/row.h"
#include "common/text.h"
#include "icon.h"

#define WHITE ((pel_color){1, 1, 1, 1})

struct lettering {
    const char *text, *font;
    float unit; /* the font's size is multiplied by this, unless it is 0 */
    pel_color color;
    enum text_place align;
    bool from_top;       /* and not in the middle of the rect's height */
    bool halo;           /* a dark edge, for text that lies on a picture */
    pel_color tile;      /* if not clear, the text is a symbol on a rounded tile of this colour */
    const char *picture; /* the path of one that fills the tile, in place of all that */
    const char *icon;    /* or the name or path of an app's icon */
};

/* The images of the labels that were shown lately. */
struct labels {
    struct core *core;
    struct icons icons;
    GHashTable *images; /* from a description of their looks */
    size_t bytes;
    uint64_t round;
};

void labels_init(struct labels *labels, struct processes *processes);
void labels_finish(struct labels *labels);
/* After the scene has been stated: drops what it did not use, if too much is held. */
void labels_sweep(struct labels *labels);
void labels_forget(struct labels *labels);

void label_show(struct labels *labels, struct row *row, pel_rect rect, float opacity,
                const struct lettering *lettering);

/* An image that takes over the picture's memory. NULL if memory runs out. */
pel_image *image_of_picture(pel_scene *scene, const struct picture *picture);
/* Fills the canvas's picture, keeping the source's proportions and cropping to its middle. */
void paint_cover(cairo_t *canvas, const struct picture *source, double width, double height);

#endif
