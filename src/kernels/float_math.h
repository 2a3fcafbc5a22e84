/* Approximations that give the same bits on every CPU, and that compilers can vectorise. */
#ifndef PEL_KERNELS_FLOAT_MATH_H
#define PEL_KERNELS_FLOAT_MATH_H

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "kernels/optics_constants.h"
#include "kernels/whole_part.h"

/* A call in a loop keeps it from being vectorised. A firmware of lean panes would rather be small.
 */
#if defined(__GNUC__) && !defined(PEL_LEAN_ONLY)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif

/* Small enough to change no result, and large enough that its square is a normal float. */
#define TINY 1e-12F

ALWAYS_INLINE float unit_clamp(float value) {
    return clamp_float(value, 0, 1);
}

ALWAYS_INLINE uint8_t level_byte(float level) {
    return (uint8_t)whole_part(level + 0.5F);
}

ALWAYS_INLINE uint8_t unit_byte(float value) {
    return level_byte(unit_clamp(value) * 255);
}

ALWAYS_INLINE float smooth_step(float value) {
    float t = unit_clamp(value);
    return t * t * (3 - 2 * t);
}

/* To about 1e-5. Results stay above 2^-40, clear of subnormals. */
ALWAYS_INLINE float approximate_exp2(float x) {
    float biased = clamp_float(x, -40, 40) + 127;
    int32_t whole = whole_part(biased);
    float f = biased - (float)whole;
    int32_t bits = whole << 23;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    float tail = 0.241565598F + f * (0.0517522761F + f * 0.0136864712F);
    return scale * (1 + f * (0.692995655F + f * tail));
}

/* For a positive normal float, to about 2e-5. */
ALWAYS_INLINE float approximate_log2(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    int32_t mantissa_bits = (bits & 0x007fffff) | 0x3f800000;
    float mantissa;
    memcpy(&mantissa, &mantissa_bits, sizeof mantissa);
    float f = mantissa - 1;
    float tail = -0.70777018F + f * (0.412344216F + f * (-0.190319028F + f * 0.0440046898F));
    return (float)((bits >> 23) - 127) + f * (1.4417403F + f * tail);
}

ALWAYS_INLINE float approximate_pow(float base, float exponent) {
    return approximate_exp2(approximate_log2(max_float(base, TINY)) * exponent);
}

/* The normal distribution's integral to about 0.003, reaching 0 and 1 at three sigmas. */
ALWAYS_INLINE float approximate_cdf(float sigmas) {
    float t = clamp_float(sigmas, -CDF_REACH, CDF_REACH);
    float s = t * t;
    return 0.5F + t * (CDF_TERM_1 + s * (CDF_TERM_3 + s * (CDF_TERM_5 + s * CDF_TERM_7)));
}

#endif
