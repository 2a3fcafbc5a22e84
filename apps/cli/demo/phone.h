/* The demo's scene: a wallpaper, a deck of live cards, a status bar and a glass dock. */
#ifndef DEMO_PHONE_H
#define DEMO_PHONE_H

#include "clients.h"

struct phone;

/* Where the deck is. */
struct pose {
    double position; /* the index of the card in the middle, or between two */
    double openness; /* 0 in the deck, 1 when that card fills the screen */
};

struct phone *phone_create(struct problem *problem);

/* Destroy the scene's renderers first. Takes NULL. */
void phone_destroy(struct phone *phone);

pel_scene *phone_scene(const struct phone *phone);

/* Places the deck, and has each client in sight draw its frame for that time. */
bool phone_update(struct phone *phone, struct pose pose, double time_ms, struct problem *problem);

#endif
