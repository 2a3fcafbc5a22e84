/* The geometry kernels of nodes that are turned or tilted. It is part of geometry_body.h. */
#ifndef PEL_KERNELS_POSE_BODY_H
#define PEL_KERNELS_POSE_BODY_H

#include "kernels/rounded.h"

/* Further than any shape reaches, with a square that is still a float. */
#define NOWHERE (-1e9F)

struct nine {
    float at[9];
};

static inline struct nine nine_of(const float matrix[9]) {
    struct nine copy;
    memcpy(copy.at, matrix, sizeof copy.at);
    return copy;
}

static void unpose(const struct unposed *points, int count) {
    const struct nine m = nine_of(points->matrix);
    float *restrict xs = points->at.x;
    float *restrict ys = points->at.y;
    float *restrict scales = points->scales;
    for (int i = 0; i < count; i++) {
        float x = xs[i];
        float y = ys[i];
        float w = m.at[6] * x + (m.at[7] * y + m.at[8]);
        float scale = 1 / max_float(w, HORIZON);
        float u = clamp_float((m.at[0] * x + (m.at[1] * y + m.at[2])) * scale, NOWHERE, -NOWHERE);
        xs[i] = w > HORIZON ? u : NOWHERE;
        ys[i] = clamp_float((m.at[3] * x + (m.at[4] * y + m.at[5])) * scale, NOWHERE, -NOWHERE);
        scales[i] = scale;
    }
}

/* How much something grows for a step across the screen, and for one down it. */
struct slope {
    float across, down;
};

/* That of an upright point's x or y, which is `place`. */
ALWAYS_INLINE struct slope slope_of(const struct nine *m, int axis, float place, float scale,
                                    bool affine) {
    const float *row = axis == 0 ? m->at : m->at + 3;
    if (affine) {
        return (struct slope){row[0], row[1]};
    }
    return (struct slope){(row[0] - place * m->at[6]) * scale, (row[1] - place * m->at[7]) * scale};
}

ALWAYS_INLINE struct slope slope_along(struct slope of_x, struct slope of_y, float x, float y) {
    return (struct slope){x * of_x.across + y * of_y.across, x * of_x.down + y * of_y.down};
}

static void turn_each(float *restrict xs, float *restrict ys, float *restrict steps,
                      struct unposed points, int count) {
    const struct nine m = nine_of(points.matrix);
    for (int i = 0; i < count; i++) {
        struct slope turned =
            slope_along(slope_of(&m, 0, points.at.x[i], points.scales[i], false),
                        slope_of(&m, 1, points.at.y[i], points.scales[i], false), xs[i], ys[i]);
        float step = sqrtf((turned.across * turned.across + turned.down * turned.down) /
                           max_float(xs[i] * xs[i] + ys[i] * ys[i], TINY));
        float per = 1 / max_float(step, TINY);
        xs[i] = turned.across * per;
        ys[i] = turned.down * per;
        steps[i] = step;
    }
}

static void turn_normals(struct points normal, float *steps, const struct unposed *points,
                         int count) {
    turn_each(normal.x, normal.y, steps, *points, count);
}

/* A pixel as it lies across an edge: a trapezium, which is a box of one width blurred by another.
 */
struct spread {
    float narrow, half_base, per_wide, per_both;
};

ALWAYS_INLINE struct spread spread_of(struct slope slope) {
    float wide = max_float(max_float(fabsf(slope.across), fabsf(slope.down)), TINY);
    float narrow = max_float(min_float(fabsf(slope.across), fabsf(slope.down)), TINY);
    float per_both = 1 / (wide * narrow);
    return (struct spread){narrow, (wide + narrow) / 2, narrow * per_both, per_both / 2};
}

/* The share of a pixel that is inside an edge, when its centre is `depth` inside. */
ALWAYS_INLINE float share_inside(struct spread spread, float depth) {
    float tail = max_float(spread.half_base - fabsf(depth), 0);
    float sloping = min_float(tail, spread.narrow);
    float share = sloping * sloping * spread.per_both + (tail - sloping) * spread.per_wide;
    return depth > 0 ? 1 - share : share;
}

ALWAYS_INLINE void posed_areas(float *restrict out, const float *restrict distances,
                               struct unposed points, const struct rounded *shape, float inset,
                               int count, bool affine) {
    const struct nine m = nine_of(points.matrix);
    const struct rounded own = *shape;
    float width = own.width - own.insets[0] - own.insets[2] - 2 * inset;
    float height = own.height - own.insets[1] - own.insets[3] - 2 * inset;
    float kept = rounded_share_kept(&own, width, height, inset);
    for (int i = 0; i < count; i++) {
        struct quadrant at = quadrant_of(own, points.at.x[i], points.at.y[i]);
        struct slope of_x = slope_of(&m, 0, points.at.x[i], points.scales[i], affine);
        struct slope of_y = slope_of(&m, 1, points.at.y[i], points.scales[i], affine);
        struct spread x = spread_of(of_x);
        struct spread y = spread_of(of_y);
        float box =
            max_float(share_inside(x, at.x - inset) - share_inside(x, at.x - inset - width), 0) *
            max_float(share_inside(y, at.y - inset) - share_inside(y, at.y - inset - height), 0);
        /* A corner is taken to be its tangent. */
        float out_x = clamp_float(at.radius - at.x, 0, -NOWHERE);
        float out_y = clamp_float(at.radius - at.y, 0, -NOWHERE);
        float per = 1 / max_float(sqrtf(out_x * out_x + out_y * out_y), TINY);
        struct spread curve =
            spread_of(slope_along(of_x, of_y, out_x * per * at.sign_x, out_y * per * at.sign_y));
        float beside = min_float(share_inside(curve, -inset - distances[i]), box);
        beside = min_float(min_float(out_x, out_y), at.radius - inset) > 0 ? beside : box;
        float thick = unit_clamp(min_float(width * x.per_wide, height * y.per_wide) - 1);
        out[i] = beside >= WHOLE_PIXEL ? 1 : box * kept + (beside - box * kept) * thick;
    }
}

static void posed_area(float *out, const float *distances, const struct unposed *points,
                       const struct rounded *shape, float inset, int count) {
    const float *m = points->matrix;
    if (m[6] == 0 && m[7] == 0 && m[8] == 1) {
        posed_areas(out, distances, *points, shape, inset, count, true);
    } else {
        posed_areas(out, distances, *points, shape, inset, count, false);
    }
}

ALWAYS_INLINE void project_rows(uint32_t *restrict out, const struct projection *projection,
                                int width, int height, bool held) {
    const struct projection own = *projection;
    const float *m = own.matrix;
    const float first[2] = {(float)own.first[0], (float)own.first[1]};
    const float last[2] = {(float)own.last[0], (float)own.last[1]};
    for (int j = 0; j < height; j++, out += width) {
        float y = (float)(own.corner[1] + j);
        const float starts[3] = {m[1] * y + m[2], m[4] * y + m[5], m[7] * y + m[8]};
        for (int i = 0; i < width; i++) {
            float x = (float)(own.corner[0] + i);
            float w = m[6] * x + starts[2];
            float per = w > HORIZON ? 1 / max_float(w, HORIZON) : 0;
            float u = (m[0] * x + starts[0]) * per;
            float v = (m[3] * x + starts[1]) * per;
            if (held) {
                u = min_float(u, max_float(own.hold[0], u - own.skip[0]));
                v = min_float(v, max_float(own.hold[1], v - own.skip[1]));
            }
            uint32_t across =
                (uint32_t)(whole_part(clamp_float(u, first[0], last[0])) - own.origin[0]);
            uint32_t down =
                (uint32_t)(whole_part(clamp_float(v, first[1], last[1])) - own.origin[1]);
            out[i] = ((across & 0xffff) | down << 16) & own.keep;
        }
    }
}

static void project(uint32_t *out, const struct projection *projection, int width, int height) {
    if (projection->skip[0] > 0 || projection->skip[1] > 0) {
        project_rows(out, projection, width, height, true);
    } else {
        project_rows(out, projection, width, height, false);
    }
}

static void project_affine(uint32_t *restrict out, const struct affine_steps *steps, int width,
                           int height) {
    const struct affine_steps own = *steps;
    for (int j = 0; j < height; j++, out += width) {
        for (int i = 0; i < width; i++) {
            out[i] =
                (affine_step(&own, 0, i, j) >> 16 | (affine_step(&own, 1, i, j) & 0xffff0000)) &
                own.keep;
        }
    }
}

static void pose_init(struct geometry_kernels *kernels) {
    kernels->unpose = unpose;
    kernels->turn_normals = turn_normals;
    kernels->posed_area = posed_area;
    kernels->project = project;
    kernels->project_affine = project_affine;
}

#endif
