/* The demo's apps. Each draws a buffer the size of the screen, as a Wayland client would, and then
 * keeps one small part of it moving. */
#ifndef DEMO_CLIENTS_H
#define DEMO_CLIENTS_H

#include "common/paint.h"

enum {
    SCREEN_WIDTH = 568,
    SCREEN_HEIGHT = 1232,
    MARGIN = 36,
    COLUMN = SCREEN_WIDTH - 2 * MARGIN,
    ICON_UNITS = 100,
};

/* In the order of apps/meson.build. */
enum photo {
    PHOTO_BRUSHES,
    PHOTO_DANDELIONS,
    PHOTO_FIG,
    PHOTO_MOUNTAINS,
    PHOTO_COUNT
};

struct client {
    const char *name;
    uint32_t icon_top, icon_bottom;
    /* On a square of ICON_UNITS. */
    void (*paint_glyph)(cairo_t *canvas);
    /* `photos` is indexed by enum photo. */
    void (*paint)(cairo_t *canvas, const struct picture *photos);
    /* Draws over what `paint` left, clipped to `live`. */
    void (*paint_live)(cairo_t *canvas, double seconds);
    pel_box live;
};

extern const struct client music_client, trail_client, gallery_client, recipe_client;

#endif
