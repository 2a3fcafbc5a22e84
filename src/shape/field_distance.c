/* Exact distances to a boundary's segments. A box of points is halved again and again, keeping only
 * the segments that can be nearest to one of them, until a kernel can take the few that are left.
 */
#include "kernels/rounded.h"
#include "shape/field_steps.h"

enum {
    /* A box is not halved below this many points, nor below the larger with few segments. */
    SMALLEST_BOX = 128,
    LARGEST_BOX = 1024,
    FEW_SEGMENTS = 16,
    SIGHT_BATCH = 128,
    /* Passes of [1 2 1] over the coarse grid. */
    SMOOTHINGS = 4
};

/* Point (i, j) is the centre of pixel (first + i * spacing, first + j * spacing). */
struct grid {
    const struct field_build *build;
    int32_t first, spacing;
    int32_t columns;
    float range;
    int16_t *fine; /* one of these two gets the result */
    float *coarse;
};

static int32_t pixel_of(const struct grid *grid, int32_t index) {
    return grid->first + index * grid->spacing;
}

static bool is_inside(const struct grid *grid, int32_t i, int32_t j) {
    const struct field *field = &grid->build->field;
    int32_t x = pixel_of(grid, i);
    int32_t y = pixel_of(grid, j);
    return x >= 0 && y >= 0 && x < field->size[0] && y < field->size[1] &&
           field->coverage[(ptrdiff_t)y * field->size[0] + x] > 127;
}

/* For a box that the boundary does not cross. */
static void fill_beyond(const struct grid *grid, pel_box box) {
    float distance = is_inside(grid, box.x0, box.y0) ? -grid->range : grid->range;
    int16_t fixed = (int16_t)(grid->fine ? round_int(distance * FIELD_UNIT) : 0);
    for (int32_t j = box.y0; j < box.y1; j++) {
        ptrdiff_t row = (ptrdiff_t)j * grid->columns;
        for (int32_t i = box.x0; grid->fine && i < box.x1; i++) {
            grid->fine[row + i] = fixed;
        }
        for (int32_t i = box.x0; grid->coarse && i < box.x1; i++) {
            grid->coarse[row + i] = distance;
        }
    }
}

static void measure_points(const struct grid *grid, pel_box box, size_t segments) {
    const struct field_build *build = grid->build;
    float xs[LARGEST_BOX];
    float ys[LARGEST_BOX];
    float distances[LARGEST_BOX];
    int32_t width = box_width(box);
    build->kernels->grid((struct points){xs, ys}, (float)pixel_of(grid, box.x0) + 0.5F,
                         (float)pixel_of(grid, box.y0) + 0.5F, (float)grid->spacing, width,
                         box_height(box));
    build->kernels->nearest(distances, (struct points){xs, ys}, build->segments, (int)segments,
                            grid->range, (int)box_area(box));
    for (int32_t j = box.y0; j < box.y1; j++) {
        const float *values = distances + (ptrdiff_t)(j - box.y0) * width;
        ptrdiff_t start = (ptrdiff_t)j * grid->columns + box.x0;
        if (grid->fine) {
            build->kernels->sign_distances(grid->fine + start, values,
                                           build->field.coverage + start, FIELD_UNIT, width);
        }
        for (int32_t i = 0; grid->coarse && i < width; i++) {
            grid->coarse[start + i] = is_inside(grid, box.x0 + i, j) ? -values[i] : values[i];
        }
    }
}

struct extent {
    pel_point centre, half;
    float radius;
};

/* The centre of a box of points, as seen from a batch of segments. */
struct sights {
    float distances[SIGHT_BATCH];
    float across[SIGHT_BATCH], down[SIGHT_BATCH]; /* the direction in which a distance grows */
};

struct sight {
    float distance, across, down;
};

/* Looks from the segments of `count` that begin at `first`, and returns how many it took. */
static int look_from(const struct field_build *build, struct sights *sights, pel_point centre,
                     size_t first, size_t count) {
    const int taken = (int)min_size(count - first, SIGHT_BATCH);
    build->kernels->sight(sights->distances, (struct points){sights->across, sights->down},
                          build->segments + first, centre.x, centre.y, taken);
    return taken;
}

/* Leaves the sights of the first batch. */
static struct sight nearest_sight(const struct field_build *build, struct sights *sights,
                                  pel_point centre, size_t count) {
    struct sight nearest = {.distance = INFINITY};
    for (size_t first = count; first > 0;) {
        first = (first - 1) / SIGHT_BATCH * SIGHT_BATCH;
        const int taken = look_from(build, sights, centre, first, count);
        int best = -1;
        for (int i = 0; i < taken; i++) {
            best = sights->distances[i] < nearest.distance ? i : best;
            nearest.distance = min_float(nearest.distance, sights->distances[i]);
        }
        if (best >= 0) {
            nearest.across = sights->across[best];
            nearest.down = sights->down[best];
        }
    }
    return nearest;
}

/* Moves the segments that can be nearest to some point of a box to the front, and returns their
 * count. A distance lies above its tangent plane, and the nearest's lies at most `bulge` above its
 * own. So where two segments are seen in much the same direction, the further stays further. */
static size_t keep_near(const struct grid *grid, struct sights *sights, size_t count,
                        struct extent box, struct sight nearest) {
    const float rounding = 0.05F;
    struct segment *segments = grid->build->segments;
    float reach = min_float(nearest.distance + box.radius, grid->range) + box.radius;
    float bulge = box.radius * box.radius / max_float(2 * nearest.distance, TINY) + rounding;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t at = i % SIGHT_BATCH;
        if (i > 0 && at == 0) {
            look_from(grid->build, sights, box.centre, i, count);
        }
        const struct segment segment = segments[i];
        float gain = fabsf(sights->across[at] - nearest.across) * box.half.x +
                     fabsf(sights->down[at] - nearest.down) * box.half.y;
        segments[i] = segments[kept];
        segments[kept] = segment;
        kept += sights->distances[at] <= min_float(reach, nearest.distance + gain + bulge);
    }
    return kept;
}

static struct extent extent_of(const struct grid *grid, pel_box box) {
    pel_point half = {(float)((box_width(box) - 1) * grid->spacing) / 2,
                      (float)((box_height(box) - 1) * grid->spacing) / 2};
    pel_point centre = {(float)pixel_of(grid, box.x0) + 0.5F + half.x,
                        (float)pixel_of(grid, box.y0) + 0.5F + half.y};
    return (struct extent){centre, half, sqrtf(half.x * half.x + half.y * half.y) + 0.01F};
}

/* Keeps the first `count` segments that matter to a box, or returns false if it needs no distances.
 * It is not inlined, so that its sights are not on the stack at every depth. */
NEVER_INLINE bool narrow_down(const struct grid *grid, pel_box box, size_t *count) {
    const struct extent extent = extent_of(grid, box);
    struct sights sights;
    const struct sight nearest = nearest_sight(grid->build, &sights, extent.centre, *count);
    float least = nearest.distance - extent.radius;
    /* Pixels well outside a path are never drawn. A mask may be faint there. */
    const float margin = 2;
    bool path = field_is_path(&grid->build->key);
    bool unseen = path && grid->fine && least > margin && !is_inside(grid, box.x0, box.y0);
    if (unseen || least >= grid->range) {
        return false;
    }
    *count = keep_near(grid, &sights, *count, extent, nearest);
    return true;
}

static void measure_box(const struct grid *grid, pel_box box, size_t count) {
    if (!narrow_down(grid, box, &count)) {
        fill_beyond(grid, box);
        return;
    }
    if (box_area(box) <= (count <= FEW_SEGMENTS ? LARGEST_BOX : SMALLEST_BOX)) {
        measure_points(grid, box, count);
        return;
    }
    /* It is split at multiples of 16 columns, so that rows are whole vectors. */
    pel_box first = box;
    pel_box second = box;
    if (box_width(box) > max_int(box_height(box), 16)) {
        first.x1 = second.x0 = box.x0 + shift_up(box_width(box), 5) * 16;
    } else {
        first.y1 = second.y0 = box.y0 + box_height(box) / 2;
    }
    measure_box(grid, first, count);
    measure_box(grid, second, count);
}

/* Entries with no neighbour on one side stay as they are. Along x the ends of rows mix with each
 * other, which stays within the padding. */
static void smooth_along(float *restrict out, const float *restrict in, size_t count, size_t step) {
    memcpy(out, in, step * sizeof *out);
    for (size_t i = step; i + step < count; i++) {
        out[i] = (in[i - step] + in[i + step] + 2 * in[i]) * 0.25F;
    }
    memcpy(out + count - step, in + count - step, step * sizeof *out);
}

static void slope_along(float *restrict out, const float *restrict in, size_t count, size_t step,
                        int32_t spacing) {
    float factor = 0.5F / (float)spacing;
    memset(out, 0, count * sizeof *out);
    for (size_t i = step; i + step < count; i++) {
        out[i] = (in[i + step] - in[i - step]) * factor;
    }
}

void pel_measure_distances(const struct field_build *build) {
    const struct field *field = &build->field;
    const struct grid fine = {build, 0, 1, field->size[0], build->key.range, field->distance, NULL};
    measure_box(&fine, (pel_box){0, 0, field->size[0], field->size[1]}, build->count);

    int32_t padding = FIELD_PADDING * field->spacing;
    const struct grid coarse = {
        build, -padding,     field->spacing, field->coarse[0], build->key.range + (float)padding,
        NULL,  field->smooth};
    measure_box(&coarse, (pel_box){0, 0, field->coarse[0], field->coarse[1]}, build->count);
    size_t columns = (size_t)field->coarse[0];
    size_t count = columns * (size_t)field->coarse[1];
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        smooth_along(build->floats, field->smooth, count, 1);
        smooth_along(field->smooth, build->floats, count, columns);
    }
    slope_along(field->slope_x, field->smooth, count, 1, field->spacing);
    slope_along(field->slope_y, field->smooth, count, columns, field->spacing);
}
