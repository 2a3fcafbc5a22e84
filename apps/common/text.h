/* Plain text, drawn by Pango. */
#ifndef APPS_TEXT_H
#define APPS_TEXT_H

#include "image/picture.h"

#include <cairo.h>

enum {
    LARGEST_FONT = 4096
};

enum text_place {
    TEXT_START,
    TEXT_MIDDLE,
    TEXT_END
};

struct text {
    const char *string;
    /* Family, style and size as Pango writes them ("Inter Bold 17").
     * Whatever is left out comes from Inter, or any sans, at 16. May be NULL. */
    const char *font;
    pel_color color;
    enum text_place align, vertical_align;
};

double font_size(const char *font);

/* A canvas that draws into the picture, which must outlive it. */
cairo_t *canvas_create(const struct picture *picture);

/* The size that text_draw would fill in a rect of this size, at a scale of 1. */
pel_point text_measure(const struct text *text, pel_point room);

/* Wraps at the rect's width, and ends with an ellipsis where it runs out of height. The rect is in
 * pixels, and `scale` gives pixels per unit of the font's size. */
void text_draw(cairo_t *canvas, const struct text *text, pel_rect rect, double scale);

/* Whether text_draw would draw all of it inside the rect. */
bool text_fits(const struct text *text, pel_rect rect, double scale);

/* As text_draw, straight into a picture. Without `snap`, letters lie at their exact places between
 * pixels. `missing` gets the first character that is drawn as a box for want of a font, or 0. */
bool text_paint(const struct picture *picture, const struct text *text, pel_rect rect, double scale,
                bool snap, gunichar *missing, struct problem *problem);

/* Has the problem say that no installed font has this character. */
void text_blame_character(gunichar character, struct problem *problem);

#endif
