#include "look/posed.h"

#include <math.h>

#include "kernels/kernels.h"

struct matrix pel_matrix_of_floats(const float floats[9]) {
    struct matrix matrix;
    for (size_t i = 0; i < COUNT_OF(matrix.at); i++) {
        matrix.at[i] = floats[i];
    }
    return matrix;
}

pel_box pel_posed_to_screen(const struct posed *posed, pel_box upright) {
    const struct matrix back = pel_matrix_of_floats(posed->to_upright);
    struct matrix forward;
    if (!pel_matrix_invert(&back, &forward)) {
        return BOX_ALL;
    }
    pel_box box = pel_matrix_box(&forward, shape_local(&posed->upright, upright));
    return box_empty(box) ? box : box_intersect(box_grow(box, 1), BOX_ALL);
}

pel_box pel_posed_to_upright(const struct posed *posed, pel_box pixels) {
    const struct matrix back = pel_matrix_of_floats(posed->to_upright);
    pel_box box = pel_matrix_box(&back, pixels);
    return box_empty(box) ? box : box_move(box, posed->upright.box.x0, posed->upright.box.y0);
}

/* Fences */

/* Keeps the upright points that lie no further than `limit` in the direction (x, y). */
static void add_line(struct fence *fence, const float *m, float x, float y, float limit) {
    fence->lines[fence->count++] =
        (struct line){limit * m[6] - x * m[0] - y * m[3], limit * m[7] - x * m[1] - y * m[4],
                      limit * m[8] - x * m[2] - y * m[5]};
}

/* A way to cut a corner: the direction, as of the bottom right one, and how far from the corner's
 * centre the cut lies, in radii. */
struct corner_cut {
    float x, y, distance;
};

static void build_fence(struct fence *fence, const struct posed *posed, const struct shape *shape,
                        float inset, const struct corner_cut *cuts, int cut_count) {
    const struct rounded *rounded = &shape->rounded;
    const float *m = posed->to_upright;
    pel_box box = shape_local(&posed->upright, shape->box);
    /* Outward from the origin: left, top, right and bottom. */
    const float sides[4] = {-((float)box.x0 + rounded->insets[0] + inset),
                            -((float)box.y0 + rounded->insets[1] + inset),
                            (float)box.x1 - rounded->insets[2] - inset,
                            (float)box.y1 - rounded->insets[3] - inset};
    fence->strip_rows = posed->strip_rows;
    fence->count = 0;
    for (int side = 0; side < 4; side++) {
        float sign = side < 2 ? -1 : 1;
        add_line(fence, m, side % 2 ? 0 : sign, side % 2 ? sign : 0, sides[side]);
    }
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner == 1 || corner == 2;
        bool low = corner >= 2;
        float radius = rounded->radii[corner] - inset;
        for (int i = 0; i < cut_count && radius > 0; i++) {
            struct corner_cut cut = cuts[i];
            add_line(fence, m, right ? cut.x : -cut.x, low ? cut.y : -cut.y,
                     cut.x * (sides[right ? 2 : 0] - radius) +
                         cut.y * (sides[low ? 3 : 1] - radius) + cut.distance * radius);
        }
    }
}

void pel_fence_around(struct fence *fence, const struct posed *posed, const struct shape *shape) {
    static const struct corner_cut tangent = {0.70711F, 0.70711F, 1.001F};
    /* A field fades out over its last pixel, and a thin shape's corners are drawn square. */
    bool rounded = shape->outline.kind == OUTLINE_ROUNDED;
    build_fence(fence, posed, shape, rounded ? 0 : -1, &tangent,
                rounded && posed->rigid && shape->rounded.power == 2 &&
                    rounded_inradius(&shape->rounded) > 1);
}

void pel_fence_within(struct fence *fence, const struct posed *posed, const struct shape *shape,
                      float inset) {
    /* Three chords of each corner. One that is squarer than a circle holds that circle. */
    static const struct corner_cut chords[] = {
        {0.96593F, 0.25882F, 0.965F}, {0.70711F, 0.70711F, 0.965F}, {0.25882F, 0.96593F, 0.965F}};
    if (shape->outline.kind != OUTLINE_ROUNDED || box_empty(shape->box) ||
        inset >= rounded_inradius(&shape->rounded)) {
        *fence = (struct fence){STRIP_ROWS, 1, {{0, 0, -1}}};
        return;
    }
    const float *m = posed->to_upright;
    build_fence(fence, posed, shape, inset + (shape->rounded.power == 2 ? 0 : 0.3F), chords,
                COUNT_OF(chords));
    fence->lines[fence->count++] = (struct line){m[6], m[7], m[8] - 2 * HORIZON};
}

/* With `sign` 1, the columns that some of the box may have within every line; with -1, those that
 * all of it has. A pixel is taken to reach half a pixel further than it does, which is more than
 * antialiasing and rounding add. */
static pel_box fence_columns(const struct fence *fence, pel_box box, float sign) {
    int32_t top = box.y0 & -fence->strip_rows;
    int32_t bottom = -(-box.y1 & -fence->strip_rows);
    float middle = (float)(top + bottom) / 2;
    float half = (float)(bottom - top) / 2 + 0.5F;
    float first = 0.5F;
    float last = PEL_MAX_OUTPUT_SIDE - 0.5F;
    for (int i = 0; i < fence->count && first <= last; i++) {
        struct line line = fence->lines[i];
        float rest = line.b * middle + line.c + sign * (fabsf(line.b) * half + fabsf(line.a));
        bool first_in = line.a * first + rest >= 0;
        bool last_in = line.a * last + rest >= 0;
        if (!first_in && !last_in) {
            last = first - 1;
        } else if (!first_in) {
            first = clamp_float(-rest / line.a, first, last);
        } else if (!last_in) {
            last = clamp_float(-rest / line.a, first, last);
        }
    }
    box.x0 = clamp_int(ceil_int(first - 0.5F), box.x0, box.x1);
    box.x1 = clamp_int(floor_int(last + 0.5F), box.x0, box.x1);
    return box;
}

pel_box pel_fence_touches(const struct fence *fence, pel_box box) {
    return fence_columns(fence, box, 1);
}

pel_box pel_fence_holds(const struct fence *fence, pel_box box) {
    return fence_columns(fence, box, -1);
}

/* Taps */

struct stretching pel_stretching_at(const float matrix[9], float x, float y) {
    const float *m = matrix;
    const float per_texel = 1.0F / (1 << SHIFT_BITS);
    const float longest = 1e6F;
    float per = 1 / max_float(m[6] * x + m[7] * y + m[8], HORIZON);
    float across[2];
    float down[2];
    for (int axis = 0; axis < 2; axis++) {
        const float *row = axis == 0 ? m : m + 3;
        float place = (row[0] * x + row[1] * y + row[2]) * per;
        across[axis] = clamp_float((row[0] - place * m[6]) * per * per_texel, -longest, longest);
        down[axis] = clamp_float((row[1] - place * m[7]) * per * per_texel, -longest, longest);
    }
    /* The direction on screen in which it shrinks most is an eigenvector of this 2 by 2 matrix. */
    float excess =
        (across[0] * across[0] + across[1] * across[1] - down[0] * down[0] - down[1] * down[1]) / 2;
    float shear = across[0] * down[0] + across[1] * down[1];
    float radius = sqrtf(excess * excess + shear * shear);
    float way[2] = {excess >= 0 ? excess + radius : shear, excess >= 0 ? shear : radius - excess};
    float length = sqrtf(way[0] * way[0] + way[1] * way[1]);
    const float even = 1e-4F;
    way[0] = length > even ? way[0] / length : 1;
    way[1] = length > even ? way[1] / length : 0;
    struct stretching stretching;
    for (int axis = 0; axis < 2; axis++) {
        stretching.steps[0][axis] = across[axis] * way[0] + down[axis] * way[1];
        stretching.steps[1][axis] = down[axis] * way[0] - across[axis] * way[1];
    }
    for (int i = 0; i < 2; i++) {
        const float *step = stretching.steps[i];
        stretching.lengths[i] = sqrtf(step[0] * step[0] + step[1] * step[1]);
    }
    return stretching;
}

/* There are enough of them to lie within 1.3 texels of each other, as far as their reach allows. */
bool pel_taps_at(const struct posed *posed, int32_t x, int32_t y, struct taps_along taps[2]) {
    static const int32_t most[2] = {5, 2};
    static const float reaches[2] = {8, TAP_REACH - 8};
    struct stretching stretching =
        pel_stretching_at(posed->to_texels, (float)((x & -TAP_BLOCK) + (TAP_BLOCK >> 1)),
                          (float)((y & -TAP_BLOCK) + (TAP_BLOCK >> 1)));
    for (int i = 0; i < 2; i++) {
        float length = stretching.lengths[i];
        taps[i] = (struct taps_along){0};
        if (length > PLAIN_STEP) {
            taps[i].count = clamp_int(ceil_int(length / 1.5F) - 1, 1, most[i]);
            taps[i].weight = min_float((length - PLAIN_STEP) / (2 - PLAIN_STEP), 1);
            float share = min_float(TAP_SPAN, reaches[i] / length) / (float)(taps[i].count + 1);
            taps[i].step[0] = stretching.steps[i][0] * share;
            taps[i].step[1] = stretching.steps[i][1] * share;
        }
    }
    return taps[0].count > 0;
}
