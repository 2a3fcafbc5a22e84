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

/* Whether the size is within the library's limits. */
bool picture_check_size(uint32_t width, uint32_t height, struct problem *problem);

/* Makes a clear picture. One past the limits is refused before anything is allocated. */
bool picture_init(struct picture *picture, uint32_t width, uint32_t height,
                  struct problem *problem);
void picture_finish(struct picture *picture);

uint8_t *picture_row(const struct picture *picture, int32_t y);

/* XRGB8888 if it is opaque, and ARGB8888 otherwise. */
pel_pixels picture_pixels(const struct picture *picture);

/* Reads an image file of any known format, upright and in sRGB. */
bool picture_read(struct picture *picture, FILE *stream, struct problem *problem);

/* The same for a file, or for standard input if `path` is NULL. A picture that is to set the size
 * of an output has a lower `longest_side` than PEL_MAX_IMAGE_SIDE. */
bool picture_load(struct picture *picture, const char *path, uint32_t longest_side,
                  struct problem *problem);

/* What a file holds that its picture does not. */
struct picture_extras {
    bool more_frames;
    bool attachments; /* a video or further pictures, after a JPEG's own */
    bool text;        /* XMP, IPTC or comments, where captions, keywords and rights are kept */
    bool deep;        /* more than 8 bits a channel */
    bool bad_profile; /* a profile or a colour tag of no use, so the pixels were taken as sRGB */
    GBytes *exif;     /* the caller's to free; NULL if there is none */
};

/* As picture_load, but leaves it to the caller to warn of a bad profile. */
bool picture_load_with_extras(struct picture *picture, struct picture_extras *extras,
                              const char *path, uint32_t longest_side, struct problem *problem);
void picture_warn_of_profile(const char *name);

/* Where two pictures of one size differ, as a new array of pel_box. */
GArray *picture_difference(const struct picture *before, const struct picture *after);

#endif
