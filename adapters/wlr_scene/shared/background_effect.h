/* ext-background-effect: a client asks for blur behind a region of its surface. */
#ifndef SHARED_BACKGROUND_EFFECT_H
#define SHARED_BACKGROUND_EFFECT_H

#include "view.h"

/* Offers the protocol to clients. Returns NULL if memory runs out. */
struct wl_global *background_effect_offer(struct wl_display *display);

/* The bounds of the region that the surface has committed, cut to the surface and in its units.
 * They are empty if it asks for no blur. */
struct wlr_box background_effect_blur(struct wlr_surface *surface);

#endif
