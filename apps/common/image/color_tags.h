/* The ways of naming a colour space without an ICC profile, each as a profile for lcms2. */
#ifndef APPS_COLOR_TAGS_H
#define APPS_COLOR_TAGS_H

#include <lcms2.h>
#include <stdbool.h>

struct chromaticities {
    cmsCIExyY white;
    cmsCIExyYTRIPLE primaries;
};

/* From the code points of ITU-T H.273, which a PNG's cICP chunk and a HEIF file's nclx box hold.
 * Returns NULL for a code that is not known. */
cmsHPROFILE profile_of_code_points(unsigned primaries, unsigned transfer, bool full_range);

/* From a PNG's cHRM and gAMA chunks. NULL stands for sRGB's chromaticities, and a gamma of 0 for
 * its curve. Returns NULL if they make no colour space. */
cmsHPROFILE profile_of_gamma(const struct chromaticities *chromaticities, double gamma);

#endif
