/* The library draws any sigma, or other length of a style, as if it were no longer than a limit.
 * The programs do not let that pass unsaid. */
#ifndef APPS_STYLE_LENGTHS_H
#define APPS_STYLE_LENGTHS_H

#include <pellucid/style.h>

enum {
    LONGEST_STYLE_PIXELS = 1024
};

/* In logical units. 0 for a NULL style. */
static inline float style_longest_length(const pel_style *style) {
    static const pel_style_key keys[] = {PEL_STYLE_BLUR, PEL_STYLE_SCATTER, PEL_STYLE_WIDE,
                                         PEL_STYLE_BAND, PEL_STYLE_DEPTH,   PEL_STYLE_BEVEL};
    float longest = 0;
    for (size_t i = 0; style && i < sizeof keys / sizeof *keys; i++) {
        float length = 0;
        pel_style_number(style, keys[i], &length);
        longest = length > longest ? length : longest;
    }
    return longest;
}

#endif
