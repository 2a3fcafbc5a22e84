/* The part of a picture that one pixel averages when the picture is drawn smaller.
 *
 * Along each axis a footprint is a trapezium of area 1: one box slid along another. Texels are
 * taken to be squares, so a texel's weight is the area of the trapezium that lies over it. A box
 * one texel wide, slid along nothing, gives the weights of bilinear sampling.
 *
 * For a shrunken picture the wide box is one step long, a step being the texels from one pixel to
 * the next. Every texel then has the same weight in the result as a whole, so thin lines keep their
 * ink wherever they fall. The narrow box brings the variance up to that of a triangle filter as
 * wide as the step. */
#ifndef PEL_BASE_FOOTPRINT_H
#define PEL_BASE_FOOTPRINT_H

#include <math.h>

#include "base/number.h"

/* The lengths of the two boxes, in texels. */
struct footprint {
    float wide, narrow;
};

/* Sampling is plain bilinear up to this step, which is a little under 0.7 of a picture's size. */
#define GREATEST_BILINEAR_STEP 1.44

/* `blurred` is the variance that the texels have been blurred by already, in texels squared. */
static inline struct footprint footprint_for(double step, double blurred) {
    /* From bilinear to the whole footprint there is a fade, so that a zoom shows no jump. */
    const double whole_from = 1 / 0.6;
    double fade =
        clamp_double((step - GREATEST_BILINEAR_STEP) / (whole_from - GREATEST_BILINEAR_STEP), 0, 1);
    double narrow = sqrt(clamp_double(step * step - 1 - 12 * blurred, 0, step * step));
    return (struct footprint){(float)(1 + fade * (step - 1)), (float)(fade * narrow)};
}

/* From its centre to either end. */
static inline float footprint_radius(struct footprint footprint) {
    return (footprint.wide + footprint.narrow) / 2;
}

/* The area of the part that lies before `place`, which is measured from the centre. */
static inline float footprint_before(struct footprint footprint, float place) {
    const float least = 1e-6F;
    float tail = max_float(footprint_radius(footprint) - fabsf(place), 0);
    float slope = min_float(tail, footprint.narrow);
    float area = slope * slope * (0.5F / max_float(footprint.narrow, least)) + (tail - slope);
    area *= 1 / footprint.wide;
    return place < 0 ? area : 1 - area;
}

#endif
