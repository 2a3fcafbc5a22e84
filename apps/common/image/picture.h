/* Pixels in memory, and the files that they come from. */
#ifndef APPS_PICTURE_H
#define APPS_PICTURE_H

#include "common/problem.h"

#include <pellucid/pixels.h>

#include <stdio.h>

enum {
    PICTURE_PIXEL_BYTES = 4
};

/* Packed rows of bytes B, G, R, A, premultiplied. */
struct picture {
    uint8_t *bytes;
    int32_t width, height;
    bool opaque;
};

/* Makes a clear picture. One past the library's limits is refused before anything is allocated. */
bool picture_init(struct picture *picture, uint32_t width, uint32_t height,
                  struct problem *problem);
void picture_finish(struct picture *picture);

uint8_t *picture_row(const struct picture *picture, int32_t y);

/* XRGB8888 if it is opaque, and ARGB8888 otherwise. */
pel_pixels picture_pixels(const struct picture *picture);

/* Reads a PNG or a JPEG, known by its content, from the start of a stream that can seek. */
bool picture_read(struct picture *picture, FILE *stream, struct problem *problem);

/* Where two pictures of one size differ, as a new array of pel_box. */
GArray *picture_difference(const struct picture *before, const struct picture *after);

#endif
