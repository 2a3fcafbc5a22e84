/* The body of the geometry kernels; each tier includes it once. The loops hold no branch that a
 * compiler cannot turn into a select. */
#ifndef PEL_KERNELS_GEOMETRY_BODY_H
#define PEL_KERNELS_GEOMETRY_BODY_H

#include "kernels/pixel.h"
#include "kernels/rounded.h"

static void grid(struct points out, float x, float y, float step, int width, int height) {
    float *restrict xs = out.x;
    float *restrict ys = out.y;
    for (int j = 0; j < height; j++, xs += width, ys += width) {
        for (int i = 0; i < width; i++) {
            xs[i] = x + (float)i * step;
            ys[i] = y + (float)j * step;
        }
    }
}

static void distance(float *restrict out, struct points at, const struct rounded *shape,
                     int count) {
    const struct rounded own = *shape;
    if (own.power == 2) {
        for (int i = 0; i < count; i++) {
            out[i] = rounded_distance(own, at.x[i], at.y[i], true);
        }
    } else {
        for (int i = 0; i < count; i++) {
            out[i] = rounded_distance(own, at.x[i], at.y[i], false);
        }
    }
}

ALWAYS_INLINE void normal_at(float *restrict nx, float *restrict ny, struct rounded shape, float x,
                             float y, bool circular) {
    struct quadrant at = quadrant_of(shape, x, y);
    float qx = max_float(at.radius - at.x, 0);
    float qy = max_float(at.radius - at.y, 0);
    if (!circular) {
        float longer = max_float(max_float(qx, qy), TINY);
        qx = qx > 0 ? approximate_pow(qx / longer, shape.power - 1) : 0;
        qy = qy > 0 ? approximate_pow(qy / longer, shape.power - 1) : 0;
    }
    float inverse = 1 / max_float(sqrtf(qx * qx + qy * qy), TINY);
    *nx = qx * inverse * at.sign_x;
    *ny = qy * inverse * at.sign_y;
}

static void normal(struct points out, struct points at, const struct rounded *shape, int count) {
    const struct rounded own = *shape;
    if (own.power == 2) {
        for (int i = 0; i < count; i++) {
            normal_at(out.x + i, out.y + i, own, at.x[i], at.y[i], true);
        }
    } else {
        for (int i = 0; i < count; i++) {
            normal_at(out.x + i, out.y + i, own, at.x[i], at.y[i], false);
        }
    }
}

static void coverage(uint8_t *restrict out, const float *restrict distances, float bias,
                     float slope, uint8_t peak, int count) {
    for (int i = 0; i < count; i++) {
        out[i] = level_byte(unit_clamp(bias + distances[i] * slope) * (float)peak);
    }
}

/* Relative depth in the band. With no band, `per_band` is 0 and all lies past it. */
ALWAYS_INLINE float band_depth(float distance_value, float per_band) {
    return per_band > 0 ? unit_clamp(-distance_value * per_band) : 1;
}

/* The sine of the angle of incidence on a quarter-circle bevel. */
ALWAYS_INLINE float incidence_sine(float depth) {
    return 1 - max_float(depth, 0.002F);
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

static void profile(float *restrict bend, float *restrict edge, const float *restrict distances,
                    const struct optics *optics, int count) {
    const float edge_decay = -1.44269504F / 0.225F;
    float per_band = optics->band > 0 ? 1 / optics->band : 0;
    for (int i = 0; i < count; i++) {
        float rest = 1 - band_depth(distances[i], per_band);
        edge[i] = rest * rest;
    }
    if (optics->snell) {
        float per_ior = 1 / optics->ior;
        float per_greatest = 1 / max_float(snell_shift(0, per_ior), TINY);
        for (int i = 0; i < count; i++) {
            float depth = band_depth(distances[i], per_band);
            bend[i] = snell_shift(depth, per_ior) * per_greatest * smooth_step(4 - 4 * depth);
        }
    } else {
        for (int i = 0; i < count; i++) {
            float depth = band_depth(distances[i], per_band);
            float window = 1 - depth * depth;
            bend[i] = approximate_exp2(depth * edge_decay) * window * window;
        }
    }
}

/* The nearest int16, as the low half of a word. */
ALWAYS_INLINE uint32_t shift_part(float pixels) {
    float biased = clamp_float(pixels * (1 << SHIFT_BITS), -32767, 32767) + 32768.5F;
    return (uint32_t)(int32_t)biased ^ 0x8000;
}

static void displace(uint32_t *restrict out, struct points direction, const float *restrict amount,
                     float linear, float square, int count) {
    for (int i = 0; i < count; i++) {
        float length = amount[i] * (linear + square * amount[i]);
        out[i] = shift_part(direction.x[i] * length) | shift_part(direction.y[i] * length) << 16;
    }
}

static void rim_light(uint8_t *restrict shade, uint8_t *restrict light,
                      const struct surface *surface, const struct optics *optics, int count) {
    const struct optics own = *optics;
    const float *distances = surface->distance;
    const struct points direction = surface->normal;
    float per_band = own.band > 0 ? 1 / own.band : 0;
    float per_rim = own.rim > 0 ? 1 / own.rim : 0;
    float reflectance = (own.ior - 1) / (own.ior + 1);
    float fresnel = own.fresnel * (1 - reflectance * reflectance);
    for (int i = 0; i < count; i++) {
        float facing = direction.x[i] * own.light_x + direction.y[i] * own.light_y;
        float rim = 1 - smooth_step(band_depth(distances[i], per_rim));
        float lit = approximate_pow(fabsf(facing), own.specular_power) *
                    (facing > 0 ? 1 : own.counter_light);
        float sine = incidence_sine(band_depth(distances[i], per_band));
        float grazing = max_float(1 - sqrtf(1 - sine * sine), 1e-6F);
        float squared = grazing * grazing;
        shade[i] = unit_byte(own.contour * rim * (1 - fabsf(facing)));
        light[i] = unit_byte(own.specular * lit * rim + fresnel * squared * squared * grazing);
    }
}

static void move_points(struct points at, struct points direction, const float *restrict amount,
                        float reach, float x, float y, int count) {
    for (int i = 0; i < count; i++) {
        at.x[i] += direction.x[i] * amount[i] * reach + x;
    }
    for (int i = 0; i < count; i++) {
        at.y[i] += direction.y[i] * amount[i] * reach + y;
    }
}

static void contact(uint8_t *restrict out, const float *restrict distances,
                    const float *restrict edge, const struct contact *shadow, int count) {
    float fine = -1 / shadow->sigma;
    float scattered = -1 / shadow->scattered_sigma;
    float alpha = shadow->alpha;
    for (int i = 0; i < count; i++) {
        float slope = scattered + (fine - scattered) * edge[i];
        out[i] = unit_byte(alpha * approximate_cdf(distances[i] * slope));
    }
}

static void positions(int32_t *restrict out, const int32_t *restrict places,
                      const uint32_t *restrict shifts, int part, const struct warp_axis *axis,
                      int count) {
    const struct warp_axis own = *axis;
    if (!shifts) {
        for (int i = 0; i < count; i++) {
            out[i] = pel_warp_position(&own, places[i]);
        }
        return;
    }
    int raise = part == 0 ? 16 : 0;
    for (int i = 0; i < count; i++) {
        out[i] = pel_warp_position(&own, places[i] + shift_y(shifts[i] << raise));
    }
}

static void geometry_init(struct geometry_kernels *kernels) {
    kernels->grid = grid;
    kernels->distance = distance;
    kernels->normal = normal;
    kernels->coverage = coverage;
    kernels->profile = profile;
    kernels->displace = displace;
    kernels->rim_light = rim_light;
    kernels->move_points = move_points;
    kernels->contact = contact;
    kernels->positions = positions;
}

#endif
