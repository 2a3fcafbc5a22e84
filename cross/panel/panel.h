/* A small panel's screen, drawn in bands with nothing from an operating system. */
#ifndef CROSS_PANEL_PANEL_H
#define CROSS_PANEL_PANEL_H

#include <pellucid/pellucid.h>

enum {
    PANEL_SIDE = 480,
    BAND_HEIGHT = 16
};

struct panel {
    const pel_allocator *allocator;
    size_t memory_limit;
    const uint16_t *wallpaper; /* RGB565, of the panel's size */
    pel_preset bar;            /* PEL_PRESET_NONE for a plain blur */
    bool lean, pressed;        /* of the bar alone */
    uint16_t band[PANEL_SIDE * BAND_HEIGHT];
    /* Gives the band, whose top row is `y`, to the display. */
    void (*send)(struct panel *panel, int32_t y);
};

/* A scene of a wallpaper, a rounded card with a shadow, and the bar. */
pel_status panel_draw_scene(struct panel *panel);

/* The bar alone, by bands.h, over a wallpaper that the program draws itself. */
pel_status panel_draw_bar(struct panel *panel);

/* A scene of 466x466 pixels with two arcs, one of which grows over the other, frame by frame. */
pel_status panel_draw_gauge(struct panel *panel);

#endif
