/* The way from a file's colour space to sRGB. */
#ifndef APPS_PROFILE_H
#define APPS_PROFILE_H

#include <lcms2.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Grey pixels come as three equal channels. */
enum samples {
    SAMPLES_BGRA,
    SAMPLES_BGRA_16, /* high byte first */
    SAMPLES_CMYK,    /* 255 is no ink, as Adobe stores it */
};

struct profile;

/* Closes `source`, which is NULL if it was too damaged to open. `is_grey` says that the channels
 * are equal. Returns NULL if there is nothing to convert: either the source is sRGB in effect, or
 * it is damaged or for another kind of pixel, and then `unusable` is set. */
struct profile *profile_create(cmsHPROFILE source, enum samples samples, bool is_grey,
                               bool *unusable);

/* Converts in place, to bytes B, G, R, A. */
void profile_convert(const struct profile *profile, uint8_t *pixels, uint32_t count);

/* Takes NULL. */
void profile_destroy(struct profile *profile);

#endif
