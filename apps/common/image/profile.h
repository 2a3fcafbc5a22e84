/* The way from a file's ICC profile to sRGB. */
#ifndef APPS_PROFILE_H
#define APPS_PROFILE_H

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

/* NULL if there is nothing to convert: the profile is sRGB in effect, or it is damaged, or it is
 * for another kind of pixel. `is_grey` says that the channels are equal. */
struct profile *profile_create(const void *data, size_t size, enum samples samples, bool is_grey);

/* Converts in place, to bytes B, G, R, A. */
void profile_convert(const struct profile *profile, uint8_t *pixels, uint32_t count);

/* Takes NULL. */
void profile_destroy(struct profile *profile);

#endif
