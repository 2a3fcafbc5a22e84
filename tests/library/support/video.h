/* The samples of a surface that is video. surface.c turns to these for such a one. */
#ifndef TESTS_VIDEO_H
#define TESTS_VIDEO_H

#include "surface.h"

enum {
    VIDEO_FORMAT_COUNT = 5,
    /* Each format in each encoding and range, with its planes together and apart. */
    VIDEO_LAYOUT_COUNT = 8 * VIDEO_FORMAT_COUNT
};

struct yuv_samples {
    uint8_t *y, *u, *v;
};

bool format_is_yuv(pel_format format);

/* The layout, made into one of the VIDEO_LAYOUT_COUNT kinds of video. */
struct layout as_video(struct layout layout, int kind);

/* Gives a surface that has a size and a layout its memory and its `pixels`. */
void video_allocate(struct surface *surface);

struct yuv_samples video_samples(const struct surface *surface, int x, int y);

/* By the standard's own formulas, in floats. Setting a pixel also sets the U and V that it shares.
 */
uint32_t video_get(const struct surface *surface, int x, int y);
void video_set(struct surface *surface, int x, int y, uint32_t color);

#endif
