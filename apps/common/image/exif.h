/* EXIF data, with or without its "Exif" heading. */
#ifndef APPS_EXIF_H
#define APPS_EXIF_H

#include "picture.h"

/* What comes before the data in a JPEG. Its size counts two zeros. */
#define EXIF_HEADING "Exif\0"

enum {
    ORIENTATION_UPRIGHT = 1,
    LAST_ORIENTATION = 8,
};

/* How the camera was held: upright, unless the data says otherwise. */
bool exif_orientation(GBytes *exif, unsigned *out, struct problem *problem);

/* The data, without its heading, as it should be for the picture now that it is upright, in sRGB
 * and retouched. It has no thumbnail, which would show what a blur is meant to hide. */
GBytes *exif_for_retouched(GBytes *exif, const struct picture *picture, struct problem *problem);

#endif
