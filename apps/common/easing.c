#include "easing.h"

#include <math.h>

const struct name easing_names[] = {
    {"linear", EASING_LINEAR},
    {"ease-in", EASING_IN},
    {"ease-out", EASING_OUT},
    {"ease-in-out", EASING_IN_OUT},
    {"ease", EASING_EASE},
    {"spring", EASING_SPRING},
    {0},
};

/* The inner control points of a cubic Bézier curve from (0, 0) to (1, 1), as in CSS. */
struct curve {
    double x1, y1, x2, y2;
};

static double bezier(double first, double second, double t) {
    const double rest = 1 - t;
    return (3 * rest * t * (rest * first + t * second)) + (t * t * t);
}

static double follow_curve(const struct curve *curve, double x) {
    const int halvings = 40;
    double low = 0;
    double high = 1;
    for (int i = 0; i < halvings; i++) {
        const double middle = (low + high) / 2;
        if (bezier(curve->x1, curve->x2, middle) < x) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return bezier(curve->y1, curve->y2, low);
}

/* A damped spring let go from rest. It overshoots by 5%, and swings exactly once in the time
 * given, so that it also ends at rest. */
static double swing(double t) {
    const double decay = 6;
    const double frequency = 2 * G_PI;
    const double left = cos(frequency * t) + (decay / frequency * sin(frequency * t));
    return (1 - exp(-decay * t) * left) / (1 - exp(-decay));
}

double ease(enum easing easing, double progress) {
    static const struct curve curves[] = {
        [EASING_IN] = {0.42, 0, 1, 1},
        [EASING_OUT] = {0, 0, 0.58, 1},
        [EASING_IN_OUT] = {0.42, 0, 0.58, 1},
        [EASING_EASE] = {0.25, 0.1, 0.25, 1},
    };
    if (easing == EASING_LINEAR || progress <= 0 || progress >= 1) {
        return CLAMP(progress, 0, 1);
    }
    return easing == EASING_SPRING ? swing(progress) : follow_curve(&curves[easing], progress);
}
