/* The body of the kernels for the optics of glass: a part of geometry_body.h. */
#ifndef PEL_KERNELS_OPTICS_BODY_H
#define PEL_KERNELS_OPTICS_BODY_H

#include "kernels/kernels.h"
#include "kernels/optics_profile.h"

/* Relative depth in the band. With no band, `per_band` is 0 and all lies past it. */
ALWAYS_INLINE float band_depth(float distance_value, float per_band) {
    return per_band > 0 ? unit_clamp(-distance_value * per_band) : 1;
}

static void profile(float *restrict bend, float *restrict edge, const float *restrict distances,
                    const struct optics *optics, int count) {
    float per_band = optics->band > 0 ? 1 / optics->band : 0;
    for (int i = 0; i < count; i++) {
        float rest = 1 - band_depth(distances[i], per_band);
        edge[i] = rest * rest;
    }
    if (optics->snell) {
        float per_ior = 1 / optics->ior;
        float per_greatest = 1 / max_float(snell_shift(0, per_ior), TINY);
        for (int i = 0; i < count; i++) {
            bend[i] = snell_bend(band_depth(distances[i], per_band), per_ior, per_greatest);
        }
    } else {
        for (int i = 0; i < count; i++) {
            bend[i] = edge_bend(band_depth(distances[i], per_band));
        }
    }
}

/* The nearest int16, as the low half of a word. A tie goes away from 0, so that the corners of a
 * pane mirror each other. */
ALWAYS_INLINE uint32_t shift_part(float pixels) {
    int32_t size = whole_part(min_float(fabsf(pixels) * (1 << SHIFT_BITS), 32767) + 0.5F);
    return (uint32_t)(pixels < 0 ? -size : size) & 0xffff;
}

static void disperse(float *restrict out, const float *restrict bend,
                     const float *restrict distance, float share, float least, float furthest,
                     int count) {
    for (int i = 0; i < count; i++) {
        float fringe = share * max_float(bend[i] * bend[i] - least, 0);
        out[i] = bend[i] + (distance[i] <= furthest ? fringe : 0);
    }
}

static void displace(uint32_t *restrict out, struct points direction, const float *restrict amount,
                     float reach, int count) {
    for (int i = 0; i < count; i++) {
        float length = amount[i] * reach;
        out[i] = shift_part(direction.x[i] * length) | shift_part(direction.y[i] * length) << 16;
    }
}

static void light_and_shade(uint8_t *restrict shade, uint8_t *restrict light,
                            const struct surface *surface, const struct optics *optics, int count) {
    const struct optics own = *optics;
    const float *distances = surface->distance;
    const struct points direction = surface->normal;
    float per_band = own.band > 0 ? 1 / own.band : 0;
    float per_rim = own.rim > 0 ? 1 / own.rim : 0;
    float reflectance = (own.ior - 1) / (own.ior + 1);
    float fresnel = own.terms[PEL_STYLE_FRESNEL] * (1 - reflectance * reflectance);
    /* Added light would burn an edge out on white. So with an edge, light blends toward white. */
    float blending = own.terms[PEL_STYLE_EDGE] > 0 ? 1 : 0;
    for (int i = 0; i < count; i++) {
        float facing = direction.x[i] * own.light_x + direction.y[i] * own.light_y;
        float rim = 1 - smooth_step(band_depth(distances[i], per_rim));
        float lit = approximate_pow(fabsf(facing), own.terms[PEL_STYLE_SPECULAR_POWER]) *
                    (facing > 0 ? 1 : own.terms[PEL_STYLE_COUNTER_LIGHT]);
        float sine = incidence_sine(band_depth(distances[i], per_band));
        float grazing = max_float(1 - sqrtf(1 - sine * sine), 1e-6F);
        float squared = grazing * grazing;
        /* Where the normal fades, as in the middle of a thin neck, there is no rim to darken. */
        float whole = direction.x[i] * direction.x[i] + direction.y[i] * direction.y[i];
        float contour = own.terms[PEL_STYLE_CONTOUR] * rim * max_float(whole - fabsf(facing), 0);
        float glint =
            own.terms[PEL_STYLE_SPECULAR] * lit * rim + fresnel * squared * squared * grazing;
        float line = own.terms[PEL_STYLE_EDGE] * rim * min_float(whole, 1);
        glint = min_float(glint, 1 - line);
        shade[i] = unit_byte(contour + line + blending * glint);
        light[i] = unit_byte(glint + line * 0.5F);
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

/* From 1 under the finger to 0 at the press's radius. */
ALWAYS_INLINE float press_weight(struct press press, float x, float y) {
    float squared = (x - press.x) * (x - press.x) + (y - press.y) * (y - press.y);
    float rest = max_float(1 - squared * (1 / (press.radius * press.radius)), 0);
    return rest * rest;
}

static void press_pull(uint32_t *restrict shifts, struct points at, const struct press *press,
                       int count) {
    const struct press own = *press;
    for (int i = 0; i < count; i++) {
        float pull = own.pull * press_weight(own, at.x[i], at.y[i]);
        uint32_t x = (shifts[i] + shift_part((own.x - at.x[i]) * pull)) & 0xffff;
        shifts[i] = x | ((shifts[i] >> 16) + shift_part((own.y - at.y[i]) * pull)) << 16;
    }
}

static void press_glow(uint8_t *restrict shade, uint8_t *restrict light, struct points at,
                       const struct press *press, int count) {
    const struct press own = *press;
    for (int i = 0; i < count; i++) {
        float weight = press_weight(own, at.x[i], at.y[i]);
        float glow = own.glow * weight * weight;
        shade[i] = level_byte((float)shade[i] + (255 - (float)shade[i]) * glow);
        light[i] = level_byte((float)light[i] + (255 * GLOW_LEVEL - (float)light[i]) * glow);
    }
}

#endif
