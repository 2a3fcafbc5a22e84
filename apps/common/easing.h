/* Easing curves. */
#ifndef APPS_EASING_H
#define APPS_EASING_H

#include "names.h"

enum easing {
    EASING_LINEAR,
    EASING_IN,
    EASING_OUT,
    EASING_IN_OUT,
    EASING_EASE,
    EASING_SPRING
};

extern const struct name easing_names[];

/* Maps the share of the time, 0 to 1, to the share of the way. A spring goes a little past 1. */
double ease(enum easing easing, double progress);

#endif
