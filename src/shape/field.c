/* The layout of a field, and reading it. */
#include "kernels/float_math.h"
#include "shape/field_steps.h"

static int32_t coarse_size(const struct field_key *key, int axis) {
    return key->range > 0 ? (key->size[axis] - 1) / key->spacing + 2 + 2 * FIELD_PADDING : 0;
}

size_t pel_field_bytes(const struct field_key *key) {
    size_t pixels = (size_t)key->size[0] * (size_t)key->size[1];
    size_t points = (size_t)coarse_size(key, 0) * (size_t)coarse_size(key, 1);
    size_t zones = (size_t)zones_along(key->size[0]) * (size_t)zones_along(key->size[1]);
    return pixels +
           (key->range > 0 ? 3 * points * sizeof(float) + pixels * sizeof(int16_t) + zones : 0);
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
        field.zones = field.coverage + (size_t)key->size[0] * (size_t)key->size[1];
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

float pel_field_survey(const struct field *field, float x, float y, float slope[2]) {
    struct taps coarse = taps_at(field->coarse, coarse_place(field, x), coarse_place(field, y));
    struct taps fine = taps_at(field->size, x - 0.5F, y - 0.5F);
    slope[0] = SAMPLE(field->slope_x, coarse);
    slope[1] = SAMPLE(field->slope_y, coarse);
    return SAMPLE(field->distance, fine) / FIELD_UNIT;
}

/* Lattices. Each row of the grid is interpolated across once, and the rest is vectors' work. */

/* One of a field's grids. Those of floats are the coarse ones. */
struct samples {
    enum {
        SAMPLES_OF_BYTES,
        SAMPLES_OF_SHORTS,
        SAMPLES_OF_FLOATS
    } kind;
    const void *data;
};

/* Where the columns of a lattice lie in a grid, and the two rows of it that are at hand. */
struct columns {
    int32_t count;
    int32_t *lefts;
    float *shares;
    bool exact; /* they are neighbouring entries of the grid */
    float *rows[2];
};

static float grid_place(const struct field *field, bool coarse, int axis, float place) {
    int32_t size = coarse ? field->coarse[axis] : field->size[axis];
    return clamp_float(coarse ? coarse_place(field, place) : place - 0.5F, 0, (float)(size - 1));
}

ALWAYS_INLINE struct columns columns_of(const struct field *field, bool coarse, struct lattice at) {
    ptrdiff_t width = at.width;
    int32_t *restrict lefts = (int32_t *)(void *)at.spare;
    float *restrict shares = at.spare + width;
    const struct field own = *field;
    int32_t first = (int32_t)grid_place(&own, coarse, 0, at.xs[0]);
    int32_t strays = 0;
    for (int32_t i = 0; i < at.width; i++) {
        float place = grid_place(&own, coarse, 0, at.xs[i]);
        lefts[i] = (int32_t)place;
        shares[i] = place - (float)lefts[i];
        strays += place != (float)(first + i);
    }
    return (struct columns){
        at.width, lefts, shares, strays == 0, {shares + width, shares + 2 * width}};
}

ALWAYS_INLINE float sample_at(struct samples grid, ptrdiff_t index) {
    if (grid.kind == SAMPLES_OF_FLOATS) {
        return ((const float *)grid.data)[index];
    }
    return grid.kind == SAMPLES_OF_SHORTS ? (float)((const int16_t *)grid.data)[index]
                                          : (float)((const uint8_t *)grid.data)[index];
}

ALWAYS_INLINE void interpolate_row(struct samples grid, ptrdiff_t start, struct columns at,
                                   float *restrict out) {
    for (int32_t i = 0, first = at.lefts[0]; at.exact && i < at.count; i++) {
        out[i] = sample_at(grid, start + first + i);
    }
    for (int32_t i = 0; !at.exact && i < at.count; i++) {
        float left = sample_at(grid, start + at.lefts[i]);
        out[i] = left +
                 (sample_at(grid, start + at.lefts[i] + (at.shares[i] > 0)) - left) * at.shares[i];
    }
}

ALWAYS_INLINE void interpolate_lattice(const struct field *field, struct samples grid,
                                       struct columns columns, struct lattice at,
                                       float *restrict out) {
    bool coarse = grid.kind == SAMPLES_OF_FLOATS;
    ptrdiff_t pitch = coarse ? field->coarse[0] : field->size[0];
    /* Row r of the grid is held in rows[r % 2]. */
    int32_t held[2] = {-1, -1};
    for (int32_t j = 0; j < at.height; j++, out += at.width) {
        float place = grid_place(field, coarse, 1, at.ys[j]);
        int32_t top = (int32_t)place;
        float share = place - (float)top;
        int32_t bottom = top + (share > 0);
        for (int32_t row = top; row <= bottom; row++) {
            if (held[row & 1] != row) {
                held[row & 1] = row;
                interpolate_row(grid, row * pitch, columns, columns.rows[row & 1]);
            }
        }
        const float *upper = columns.rows[top & 1];
        const float *lower = columns.rows[bottom & 1];
        for (int32_t i = 0; i < at.width; i++) {
            out[i] = upper[i] + (lower[i] - upper[i]) * share;
        }
    }
}

void pel_field_coverages(const struct field *field, struct lattice at, float *out) {
    interpolate_lattice(field, (struct samples){SAMPLES_OF_BYTES, field->coverage},
                        columns_of(field, false, at), at, out);
    for (int32_t j = 0; j < at.height; j++, out += at.width) {
        float down = share_within(at.ys[j], field->size[1]);
        for (int32_t i = 0; i < at.width; i++) {
            out[i] = out[i] * share_within(at.xs[i], field->size[0]) * down;
        }
    }
}

void pel_field_distances(const struct field *field, struct lattice at, float *out) {
    interpolate_lattice(field, (struct samples){SAMPLES_OF_SHORTS, field->distance},
                        columns_of(field, false, at), at, out);
    for (int32_t i = 0; i < at.width * at.height; i++) {
        out[i] /= FIELD_UNIT;
    }
}

void pel_field_slopes(const struct field *field, struct lattice at, struct points out) {
    float *restrict x = out.x;
    float *restrict y = out.y;
    const struct columns columns = columns_of(field, true, at);
    interpolate_lattice(field, (struct samples){SAMPLES_OF_FLOATS, field->slope_x}, columns, at, x);
    interpolate_lattice(field, (struct samples){SAMPLES_OF_FLOATS, field->slope_y}, columns, at, y);
}

/* Zones */

void pel_note_zones(const struct field_build *build) {
    const struct field *field = &build->field;
    int32_t width = field->size[0];
    int16_t deep = (int16_t)(-build->key.range * FIELD_UNIT);
    struct chunks squares = chunks_of((pel_box){0, 0, width, field->size[1]}, ZONE_SIDE, ZONE_SIDE);
    for (uint8_t *zone = field->zones; chunks_next(&squares); zone++) {
        pel_box box = squares.box;
        uint8_t first = field->coverage[(ptrdiff_t)box.y0 * width + box.x0];
        uint8_t uniform[ZONE_SIDE];
        memset(uniform, first, sizeof uniform);
        bool even = first == 0 || first == 255;
        int16_t shallowest = deep;
        for (int32_t y = box.y0; y < box.y1 && even && shallowest == deep; y++) {
            ptrdiff_t start = (ptrdiff_t)y * width + box.x0;
            even = box_width(box) == ZONE_SIDE
                       ? same_bytes(field->coverage + start, uniform, ZONE_SIDE)
                       : same_bytes(field->coverage + start, uniform, (size_t)box_width(box));
            for (int32_t x = 0; first == 255 && x < box_width(box); x++) {
                shallowest = (int16_t)max_int(shallowest, field->distance[start + x]);
            }
        }
        const enum field_zone uniform_zone = first == 0 ? FIELD_CLEAR : FIELD_DEEP;
        *zone = even && shallowest == deep ? uniform_zone : FIELD_MIXED;
    }
}

enum field_zone pel_field_zone(const struct field *field, pel_box box) {
    int32_t columns = zones_along(field->size[0]);
    int32_t x0 = clamp_int(box.x0, 0, field->size[0] - 1) / ZONE_SIDE;
    int32_t x1 = clamp_int(box.x1 - 1, 0, field->size[0] - 1) / ZONE_SIDE;
    int32_t y0 = clamp_int(box.y0, 0, field->size[1] - 1) / ZONE_SIDE;
    int32_t y1 = clamp_int(box.y1 - 1, 0, field->size[1] - 1) / ZONE_SIDE;
    /* Coverage fades at the edges, so nothing that reaches past them is deep. */
    bool within = box_contains((pel_box){0, 0, field->size[0], field->size[1]}, box);
    unsigned zone = field->zones ? FIELD_CLEAR | (within ? FIELD_DEEP : 0) : FIELD_MIXED;
    for (int32_t y = y0; y <= y1 && zone != FIELD_MIXED; y++) {
        for (int32_t x = x0; x <= x1; x++) {
            zone &= field->zones[(ptrdiff_t)y * columns + x];
        }
    }
    if (zone & FIELD_CLEAR) {
        return FIELD_CLEAR;
    }
    return zone & FIELD_DEEP ? FIELD_DEEP : FIELD_MIXED;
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
