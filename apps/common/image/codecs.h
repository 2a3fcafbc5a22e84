/* What the files of this folder share. */
#ifndef APPS_CODECS_H
#define APPS_CODECS_H

#include "picture.h"

/* Both leave straight alpha. After a failure the picture still has to be finished. */
bool decode_png(struct picture *picture, FILE *stream, struct problem *problem);
bool decode_jpeg(struct picture *picture, FILE *stream, struct problem *problem);

bool pixels_have_alpha(const pel_pixels *pixels);

/* One row of a target in any colour format, as bytes B, G, R, A with straight alpha. */
void pixels_unpack_row(const pel_pixels *pixels, int32_t y, uint8_t *row);

#endif
