/* The layout of a field, and reading it. */
#include "shape/field.h"

#include "kernels/float_math.h"

static int32_t coarse_size(const struct field_key *key, int axis) {
    return key->range > 0 ? (key->size[axis] - 1) / key->spacing + 2 + 2 * FIELD_PADDING : 0;
}

size_t pel_field_bytes(const struct field_key *key) {
    size_t pixels = (size_t)key->size[0] * (size_t)key->size[1];
    size_t points = (size_t)coarse_size(key, 0) * (size_t)coarse_size(key, 1);
    return 3 * points * sizeof(float) + pixels * (key->range > 0 ? 1 + sizeof(int16_t) : 1);
}

struct field pel_field_in(const struct field_key *key, void *memory) {
    struct field field = {
        .size = {key->size[0], key->size[1]},
        .coverage = memory,
        .spacing = key->spacing,
        .coarse = {coarse_size(key, 0), coarse_size(key, 1)},
    };
    if (key->range > 0) {
        size_t points = (size_t)field.coarse[0] * (size_t)field.coarse[1];
        field.smooth = memory;
        field.slope_x = field.smooth + points;
        field.slope_y = field.slope_x + points;
        field.distance = (int16_t *)(void *)(field.slope_y + points);
        field.coverage = (uint8_t *)(field.distance + (size_t)key->size[0] * (size_t)key->size[1]);
    }
    return field;
}

/* The four entries of a grid around a place, with entry i centred on i. */
struct taps {
    ptrdiff_t at[4];
    float x, y;
};

static struct taps taps_at(const int32_t size[2], float x, float y) {
    x = clamp_float(x, 0, (float)(size[0] - 1));
    y = clamp_float(y, 0, (float)(size[1] - 1));
    int32_t column = (int32_t)x;
    int32_t row = (int32_t)y;
    ptrdiff_t first = (ptrdiff_t)row * size[0] + column;
    ptrdiff_t right = column + 1 < size[0];
    ptrdiff_t down = row + 1 < size[1] ? size[0] : 0;
    return (struct taps){{first, first + right, first + down, first + down + right},
                         x - (float)column,
                         y - (float)row};
}

static float interpolate(const struct taps *taps, float a, float b, float c, float d) {
    float upper = a + (b - a) * taps->x;
    return upper + (c + (d - c) * taps->x - upper) * taps->y;
}

#define SAMPLE(grid, taps)                                                                         \
    interpolate(&(taps), (grid)[(taps).at[0]], (grid)[(taps).at[1]], (grid)[(taps).at[2]],         \
                (grid)[(taps).at[3]])

/* How much of a pixel's width, centred here, lies within a length. */
static float share_within(float place, int32_t length) {
    return unit_clamp(min_float(place, (float)length - place) + 0.5F);
}

float pel_field_coverage(const struct field *field, float x, float y) {
    struct taps taps = taps_at(field->size, x - 0.5F, y - 0.5F);
    return SAMPLE(field->coverage, taps) * share_within(x, field->size[0]) *
           share_within(y, field->size[1]);
}

float pel_field_distance(const struct field *field, float x, float y) {
    struct taps taps = taps_at(field->size, x - 0.5F, y - 0.5F);
    return SAMPLE(field->distance, taps) / FIELD_UNIT;
}

static float coarse_place(const struct field *field, float place) {
    return (place - 0.5F) / (float)field->spacing + FIELD_PADDING;
}

float pel_field_smooth_distance(const struct field *field, float x, float y) {
    x = coarse_place(field, x);
    y = coarse_place(field, y);
    struct taps taps = taps_at(field->coarse, x, y);
    float beyond = max_float(max_float(-x, x - (float)(field->coarse[0] - 1)),
                             max_float(-y, y - (float)(field->coarse[1] - 1)));
    return SAMPLE(field->smooth, taps) + max_float(beyond, 0) * (float)field->spacing;
}

pel_point pel_field_normal(const struct field *field, float x, float y) {
    struct taps taps = taps_at(field->coarse, coarse_place(field, x), coarse_place(field, y));
    pel_point slope = {SAMPLE(field->slope_x, taps), SAMPLE(field->slope_y, taps)};
    float length = max_float(sqrtf(slope.x * slope.x + slope.y * slope.y), TINY);
    float share = min_float(length / FIELD_WHOLE_SLOPE, 1);
    float factor = share * (2 - share) / length;
    return (pel_point){slope.x * factor, slope.y * factor};
}

uint8_t pel_field_mean(const struct field *field, pel_box box) {
    pel_box within = box_intersect(box, (pel_box){0, 0, field->size[0], field->size[1]});
    uint64_t sum = 0;
    for (int32_t y = within.y0; y < within.y1; y++) {
        const uint8_t *row = field->coverage + (ptrdiff_t)y * field->size[0];
        for (int32_t x = within.x0; x < within.x1; x++) {
            sum += row[x];
        }
    }
    uint64_t area = (uint64_t)box_area(box);
    return area > 0 ? (uint8_t)((sum + area / 2) / area) : 0;
}
