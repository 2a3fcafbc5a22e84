/* The body of the geometry kernels; each ISA includes it once. The loops hold no branch that a
 * compiler cannot turn into a select. */
#ifndef PEL_KERNELS_GEOMETRY_BODY_H
#define PEL_KERNELS_GEOMETRY_BODY_H

#include "kernels/optics_body.h"
#include "kernels/pixel.h"
#include "kernels/pose_body.h"
#include "kernels/rounded.h"

static void grid(struct points out, float x, float y, float step, int width, int height) {
    float *restrict xs = out.x;
    float *restrict ys = out.y;
    /* A border's straight side is one column, which would otherwise go point by point. */
    if (width == 1) {
        for (int j = 0; j < height; j++) {
            xs[j] = x;
            ys[j] = y + (float)j * step;
        }
        return;
    }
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

/* The share of a pixel's side that lies between two edges, this far before and after its centre. */
ALWAYS_INLINE float share_between(float before, float after) {
    return max_float(min_float(before, 0.5F) + min_float(after, 0.5F), 0);
}

static void area(float *restrict out, const float *restrict distances, struct points at,
                 const struct rounded *shape, float inset, int count) {
    for (int i = 0; i < count; i++) {
        out[i] = unit_clamp(0.5F - inset - distances[i]);
    }
    if (!shape) {
        return;
    }
    const struct rounded own = *shape;
    float width = own.width - own.insets[0] - own.insets[2] - 2 * inset;
    float height = own.height - own.insets[1] - own.insets[3] - 2 * inset;
    float kept = rounded_share_kept(&own, width, height, inset);
    float thick = unit_clamp(min_float(width, height) - 1);
    for (int i = 0; i < count; i++) {
        float box = share_between(at.x[i] - own.insets[0] - inset,
                                  (own.width - at.x[i]) - own.insets[2] - inset) *
                    share_between(at.y[i] - own.insets[1] - inset,
                                  (own.height - at.y[i]) - own.insets[3] - inset);
        float share = box * kept + (min_float(out[i], box) - box * kept) * thick;
        out[i] = min_float(out[i], box) >= WHOLE_PIXEL ? 1 : share;
    }
}

static void ring(uint8_t *restrict out, const float *restrict outer, const float *restrict inner,
                 int count) {
    for (int i = 0; i < count; i++) {
        out[i] = unit_byte(1 - inner[i] / max_float(outer[i], TINY));
    }
}

static void nearest(float *restrict out, struct points at, const struct segment *segments,
                    int segment_count, float range, int count) {
    for (int i = 0; i < count; i++) {
        out[i] = range * range;
    }
    for (int j = 0; j < segment_count; j++) {
        const struct segment segment = segments[j];
        for (int i = 0; i < count; i++) {
            out[i] = min_float(out[i], segment_distance_squared(segment, at.x[i], at.y[i]));
        }
    }
    for (int i = 0; i < count; i++) {
        out[i] = sqrtf(out[i]);
    }
}

static void sight(float *restrict distances, struct points directions,
                  const struct segment *restrict segments, float x, float y, int count) {
    float *restrict across = directions.x;
    float *restrict down = directions.y;
    for (int i = 0; i < count; i++) {
        const struct segment segment = {segments[i].x0, segments[i].y0, segments[i].x1,
                                        segments[i].y1};
        const struct segment_offset offset = segment_offset(segment, x, y);
        distances[i] = sqrtf(offset.x * offset.x + offset.y * offset.y);
        const float inverse = 1 / max_float(distances[i], TINY);
        across[i] = offset.x * inverse;
        down[i] = offset.y * inverse;
    }
}

static void sign_distances(int16_t *restrict out, const float *restrict distances,
                           const uint8_t *restrict covered, float unit, int count) {
    for (int i = 0; i < count; i++) {
        int32_t value = whole_part(distances[i] * unit + 0.5F);
        out[i] = (int16_t)(covered[i] > 127 ? -value : value);
    }
}

static void fuse(const struct surface *surface, const struct surface *other, float width,
                 int count) {
    float *restrict first = surface->distance;
    float *restrict nx = surface->normal.x;
    float *restrict ny = surface->normal.y;
    const float *restrict second = other->distance;
    const float *restrict other_x = other->normal.x;
    const float *restrict other_y = other->normal.y;
    for (int i = 0; i < count; i++) {
        float dx = other_x[i] - nx[i];
        float dy = other_y[i] - ny[i];
        float smoothed = max_float(0.5F * width * sqrtf(dx * dx + dy * dy), LEAST_FUSING);
        float lead = (first[i] - second[i]) / smoothed;
        float share = unit_clamp(0.5F + 0.5F * lead);
        float closeness = max_float(1 - fabsf(lead), 0);
        nx[i] += dx * share;
        ny[i] += dy * share;
        first[i] = min_float(first[i], second[i]) - closeness * closeness * smoothed * 0.25F;
    }
}

static void straighten(const struct surface *surface, float whole, float range, int count) {
    const float *restrict distances = surface->distance;
    float *restrict nx = surface->normal.x;
    float *restrict ny = surface->normal.y;
    for (int i = 0; i < count; i++) {
        float length = max_float(sqrtf(nx[i] * nx[i] + ny[i] * ny[i]), TINY);
        float share = min_float(length / whole, 1);
        float factor = fabsf(distances[i]) < range ? share * (2 - share) / length : 0;
        nx[i] *= factor;
        ny[i] *= factor;
    }
}

static void steepen(const struct surface *surface, float reach, int count) {
    float *restrict distances = surface->distance;
    float *restrict nx = surface->normal.x;
    float *restrict ny = surface->normal.y;
    float per_reach = 1 / reach;
    for (int i = 0; i < count; i++) {
        float lack = 1 / max_float(sqrtf(nx[i] * nx[i] + ny[i] * ny[i]), GENTLEST_SLOPE) - 1;
        float near = 1 / (1 + fabsf(distances[i]) * per_reach);
        distances[i] *= 1 + lack * near;
        nx[i] *= 1 + lack * near * near;
        ny[i] *= 1 + lack * near * near;
    }
}

static void progress(float *restrict out, struct points at, const float line[3], bool radial,
                     int count) {
    float a = line[0];
    float b = line[1];
    float c = line[2];
    if (radial) {
        for (int i = 0; i < count; i++) {
            out[i] = c * sqrtf((at.x[i] - a) * (at.x[i] - a) + (at.y[i] - b) * (at.y[i] - b));
        }
    } else {
        for (int i = 0; i < count; i++) {
            out[i] = a * at.x[i] + b * at.y[i] + c;
        }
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

/* Those that lean panes take. */
static void lean_geometry_init(struct geometry_kernels *kernels) {
    kernels->grid = grid;
    kernels->distance = distance;
    kernels->normal = normal;
    kernels->coverage = coverage;
    kernels->area = area;
    kernels->press_pull = press_pull;
    kernels->press_glow = press_glow;
    kernels->profile = profile;
    kernels->disperse = disperse;
    kernels->displace = displace;
    kernels->light_and_shade = light_and_shade;
}

static void geometry_init(struct geometry_kernels *kernels) {
    lean_geometry_init(kernels);
    kernels->ring = ring;
    kernels->nearest = nearest;
    kernels->sight = sight;
    kernels->sign_distances = sign_distances;
    kernels->fuse = fuse;
    kernels->straighten = straighten;
    kernels->steepen = steepen;
    kernels->progress = progress;
    kernels->move_points = move_points;
    kernels->contact = contact;
    kernels->positions = positions;
    pose_init(kernels);
}

#endif
