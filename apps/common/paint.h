/* Shapes and text for the demo and the viewer, over cairo. Colours are 0xRRGGBBAA. */
#ifndef APPS_PAINT_H
#define APPS_PAINT_H

#include "text.h"

#define WHITE 0xffffffffU

struct font {
    const char *description; /* as in struct text */
    uint32_t color;
    enum text_place align;
};

/* A part of a photograph: its middle, and its width, as fractions of the whole. */
struct view {
    float x, y, width;
};

pel_color color_of(uint32_t rgba);
void use_color(cairo_t *canvas, uint32_t color);

void paint_box(cairo_t *canvas, pel_rect rect, double radius, uint32_t color);
void paint_fade(cairo_t *canvas, pel_rect rect, double radius, uint32_t top, uint32_t bottom);
void paint_disc(cairo_t *canvas, double x, double y, double radius, uint32_t color);

/* It widens a view that would have fewer than two of the photograph's pixels for each unit, so that
 * nothing is enlarged on a screen of scale 2. */
void paint_photo(cairo_t *canvas, pel_rect rect, double radius, const struct picture *photo,
                 struct view view);

/* Each takes the current path. Lines have round ends and joins. */
void paint_stroke(cairo_t *canvas, double width, uint32_t color);
void paint_fill_fade(cairo_t *canvas, double top_y, uint32_t top, double bottom_y, uint32_t bottom);

/* Starts a new part of the path. */
void trace_points(cairo_t *canvas, const pel_point *points, size_t count);

/* Clockwise from the top, in whole turns. */
void trace_arc(cairo_t *canvas, double x, double y, double radius, double from, double to);

/* The canvas may be moved and scaled, but not turned. */
void paint_passage(cairo_t *canvas, pel_rect rect, const struct text *text);

/* In the middle of the rect's height. */
void paint_text(cairo_t *canvas, pel_rect rect, struct font font, const char *string);

/* As minutes and seconds. */
void paint_clock(cairo_t *canvas, pel_rect rect, struct font font, double seconds);

#endif
