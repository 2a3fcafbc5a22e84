/* How much glass bends at each relative depth in its band. */
#ifndef PEL_KERNELS_OPTICS_PROFILE_H
#define PEL_KERNELS_OPTICS_PROFILE_H

#include "kernels/float_math.h"

/* The edge profile, from 1 at the rim. */
ALWAYS_INLINE float edge_bend(float depth) {
    const float decay = -1.44269504F / EDGE_DECAY_DEPTH;
    float window = 1 - depth * depth;
    return approximate_exp2(depth * decay) * window * window;
}

/* The sine of the angle of incidence on a quarter-circle bevel. */
ALWAYS_INLINE float incidence_sine(float depth) {
    return 1 - max_float(depth, LEAST_BEVEL_DEPTH);
}

/* The tangent of the angle by which a ray turns as it enters. */
ALWAYS_INLINE float snell_shift(float depth, float per_ior) {
    float sine = incidence_sine(depth);
    float cosine = sqrtf(1 - sine * sine);
    float inner_sine = sine * per_ior;
    float inner_cosine = sqrtf(1 - inner_sine * inner_sine);
    return (sine * inner_cosine - cosine * inner_sine) /
           (cosine * inner_cosine + sine * inner_sine);
}

/* The Snell profile. `per_greatest` makes it 1 at the rim. */
ALWAYS_INLINE float snell_bend(float depth, float per_ior, float per_greatest) {
    return snell_shift(depth, per_ior) * per_greatest *
           smooth_step(SNELL_FADE_PARTS - SNELL_FADE_PARTS * depth);
}

#endif
