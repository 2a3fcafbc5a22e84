/* The SDL window: a picture in its middle, and panels of the viewer's own over that. */
#ifndef VIEWER_DISPLAY_H
#define VIEWER_DISPLAY_H

#include "common/text.h"

#include <SDL.h>

/* Bottom to top. */
enum panel_name {
    PANEL_OVERLAY,
    PANEL_ERROR,
    PANEL_KEYS,
    PANEL_NOTICE,
    PANEL_COUNT
};

struct panel {
    SDL_Texture *texture; /* NULL while hidden */
    SDL_Point size;
    pel_point anchor; /* the share of the window's spare room that lies left of it and above it */
};

struct display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *picture;
    SDL_Point picture_size;
    struct panel panels[PANEL_COUNT];
};

/* Opens at that many points, or smaller to fit the desktop. Finish it even if this fails. */
bool display_init(struct display *display, const char *title, pel_point size,
                  struct problem *problem);
void display_finish(struct display *display);

SDL_Point display_pixels(const struct display *display);

/* Pixels per point: 2 on most high-DPI screens. */
float display_density(const struct display *display);

int64_t display_period_ns(const struct display *display);

/* Where the picture is, in the window's pixels. */
SDL_Rect display_picture_rect(const struct display *display);

/* Makes room for a picture of this size and format. */
bool display_resize(struct display *display, const pel_pixels *pixels, struct problem *problem);

/* `boxes` holds pel_box. */
void display_upload(struct display *display, const pel_pixels *pixels, const GArray *boxes);

/* With a NULL picture, hides the panel. */
void display_set_panel(struct display *display, enum panel_name name, const struct picture *picture,
                       pel_point anchor);

/* `marked`, if not NULL, holds boxes of the picture to tint. */
void display_present(struct display *display, const GArray *marked);

#endif
