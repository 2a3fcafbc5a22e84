/* Writes targets, in any colour format and with a stride given, as image files. */
#ifndef APPS_ENCODE_H
#define APPS_ENCODE_H

#include "common/output.h"

#include <pellucid/pixels.h>

/* A PNG or a WebP has straight alpha if the format has alpha. A JPEG shows the picture over
 * white. `exif` has no heading, and may be NULL. */
bool encode_png(const pel_pixels *pixels, GBytes *exif, struct output *output,
                struct problem *problem);
bool encode_jpeg(const pel_pixels *pixels, GBytes *exif, struct output *output,
                 struct problem *problem);
bool encode_webp(const pel_pixels *pixels, GBytes *exif, struct output *output,
                 struct problem *problem);

#define WEBP_FAILURE "the WebP encoder ran out of memory, or the picture is too large"

/* Whether a picture of this size can be a WebP. */
bool webp_check_size(int32_t width, int32_t height, struct problem *problem);

/* An animated WebP that loops. */
struct movie;

struct movie *movie_create(int32_t width, int32_t height, struct problem *problem);
bool movie_add(struct movie *movie, const pel_pixels *pixels, double duration_ms,
               struct problem *problem);
bool movie_write(struct movie *movie, struct output *output, struct problem *problem);
void movie_destroy(struct movie *movie);

#endif
