/* The pictures that belong to the shell rather than to an app. */
#ifndef DEMO_CHROME_H
#define DEMO_CHROME_H

#include "clients.h"

enum {
    STATUS_HEIGHT = 60,
    TITLE_WIDTH = 220,
    TITLE_HEIGHT = 36,
    ICON_ROUNDING = 27
};

void paint_wallpaper(cairo_t *canvas, const struct picture *photos);
void paint_status_bar(cairo_t *canvas);
void paint_title(cairo_t *canvas, const struct client *client);

#endif
