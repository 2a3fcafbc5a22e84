/* From a target's format to the one that the encoders take. */
#ifndef APPS_UNPACK_H
#define APPS_UNPACK_H

#include "picture.h"

bool pixels_have_alpha(const pel_pixels *pixels);

/* One row of a target in any colour format, as bytes B, G, R, A with straight alpha.
 * ARGB8888 and XRGB8888 may be unpacked in place. */
void pixels_unpack_row(const pel_pixels *pixels, int32_t y, uint8_t *row);

#endif
