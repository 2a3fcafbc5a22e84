/* What the watch's host draws under its panes: a list of rows with icons and lines of text. */
#ifndef CROSS_WATCH_LIST_H
#define CROSS_WATCH_LIST_H

#include <pellucid/pellucid.h>

enum {
    WATCH_SIDE = 466
};

/* Draws a box of the screen, with the list `scroll` pixels up, as packed byte-swapped RGB565. */
pel_pixels list_draw(uint16_t *buffer, pel_box box, int32_t scroll);

#endif
