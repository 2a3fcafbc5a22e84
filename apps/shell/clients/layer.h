/* layer-shell: backgrounds, bars and on-screen keyboards. */
#ifndef SHELL_CLIENTS_LAYER_H
#define SHELL_CLIENTS_LAYER_H

#include "surface.h"

/* Where a layer surface is stacked, from the bottom up. */
enum stratum {
    STRATUM_BACKGROUND,
    STRATUM_BOTTOM,
    STRATUM_TOP, /* with any bar that asked for less, since a card would cover it for good */
    STRATUM_OVERLAY,
    STRATUM_KEYBOARD /* the shell's own, whatever it asked for */
};

void layer_committed(struct clients *clients, struct wlr_layer_surface_v1 *wlr);
/* Puts a layer at a place, whatever its anchors. Returns false for any other surface. */
bool layer_float(struct wlr_surface *surface, pel_point corner);
/* Layers outlast their output, which a change of console may destroy and make again. */
void layers_move_to_screen(struct clients *clients);

/* Places the layers below a status bar of this height, and sets the areas that they leave. */
void layers_arrange(struct clients *clients, int top);
void layers_show(struct clients *clients, enum stratum stratum, struct row *row);
struct target layers_target(const struct clients *clients, enum stratum stratum, pel_point point);

/* The layer surface that should have the keyboard, or NULL. */
struct wlr_surface *layers_focus(const struct clients *clients);
/* Gives the keyboard to the layer that holds this surface, if it takes it on demand. */
void layers_note_press(struct clients *clients, struct wlr_surface *surface_or_null);

#endif
