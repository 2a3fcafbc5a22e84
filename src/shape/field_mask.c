/* A mask's coverage, and the contour where that is a half. */
#include "base/footprint.h"
#include "shape/field_steps.h"

enum {
    /* Columns of a mask are averaged this many at a time. */
    HELD_COLUMNS = 128
};

uint8_t pel_mask_alpha(const struct buffer *mask, int32_t x, int32_t y) {
    return mask->format.alpha ? buffer_at(mask, x, y)[mask->format.bytes - 1] : 255;
}

/* The texels of a mask that one pixel of the field averages, along one axis. */
struct average {
    struct footprint footprint;
    double centre;
    struct span texels;
    float share; /* of the pixel, that lies within the node's rect */
};

static struct average average_for(int32_t pixel, float extent, int32_t size) {
    float share = min_float(extent - (float)pixel, 1);
    double step = size / (double)extent;
    struct footprint footprint = footprint_for(step * share, 0);
    double centre = (pixel + share / 2.0) * step;
    double radius = footprint_radius(footprint);
    int32_t first = clamp_int(floor_int(centre - radius), 0, size - 1);
    return (struct average){
        footprint, centre, {first, clamp_int(ceil_int(centre + radius), first + 1, size)}, share};
}

/* The weight of all its texels up to and including this one. A mask's edges go on for ever. */
static float weight_through(const struct average *average, int32_t texel) {
    if (texel + 1 == average->texels.end) {
        return 1;
    }
    return footprint_before(average->footprint, (float)(texel + 1 - average->centre));
}

/* Some columns of a mask, averaged down the rows of one row of the field. */
struct columns {
    struct span held;
    float means[HELD_COLUMNS];
};

static void hold_columns(struct columns *columns, const struct buffer *mask,
                         const struct average *down, int32_t first) {
    columns->held = (struct span){first, min_int(first + HELD_COLUMNS, mask->width)};
    memset(columns->means, 0, sizeof columns->means);
    float done = 0;
    for (int32_t y = down->texels.start; y < down->texels.end; y++) {
        float weight = weight_through(down, y) - done;
        done += weight;
        for (int32_t x = first; x < columns->held.end; x++) {
            columns->means[x - first] += weight * (float)pel_mask_alpha(mask, x, y);
        }
    }
}

static void cover_row(const struct field_build *build, const struct buffer *mask, int32_t y,
                      uint8_t *out) {
    const struct average down = average_for(y, build->key.extent[1], mask->height);
    struct columns columns;
    columns.held = (struct span){0, 0};
    for (int32_t x = 0; x < build->field.size[0]; x++) {
        const struct average across = average_for(x, build->key.extent[0], mask->width);
        float sum = 0;
        float done = 0;
        for (int32_t texel = across.texels.start; texel < across.texels.end; texel++) {
            if (texel < columns.held.start || texel >= columns.held.end) {
                hold_columns(&columns, mask, &down, max_int(texel - HELD_COLUMNS / 8, 0));
            }
            float weight = weight_through(&across, texel) - done;
            done += weight;
            sum += weight * columns.means[texel - columns.held.start];
        }
        out[x] = (uint8_t)clamp_int(round_int(sum * across.share * down.share), 0, 255);
    }
}

void pel_cover_mask(const struct field_build *build, const struct buffer *mask) {
    const struct field *field = &build->field;
    const float *extent = build->key.extent;
    bool unscaled = extent[0] == (float)mask->width && extent[1] == (float)mask->height;
    for (int32_t y = 0; y < field->size[1]; y++) {
        uint8_t *row = field->coverage + (ptrdiff_t)y * field->size[0];
        if (!unscaled) {
            cover_row(build, mask, y, row);
            continue;
        }
        for (int32_t x = 0; x < field->size[0]; x++) {
            row[x] = pel_mask_alpha(mask, x, y);
        }
    }
}

static float level_at(const struct field *field, int32_t x, int32_t y) {
    bool within = x >= 0 && y >= 0 && x < field->size[0] && y < field->size[1];
    return (within ? (float)field->coverage[(ptrdiff_t)y * field->size[0] + x] : 0) - 127.5F;
}

/* One cell of marching squares, between the centres of four pixels. */
static void trace_cell(struct field_build *build, int32_t x, int32_t y) {
    static const int32_t corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    pel_point crossings[4];
    int count = 0;
    float from = level_at(&build->field, x, y);
    for (int side = 0; side < 4; side++) {
        const int32_t *a = corners[side];
        const int32_t *b = corners[side + 1];
        float to = level_at(&build->field, x + b[0], y + b[1]);
        if ((from > 0) != (to > 0)) {
            float t = from / (from - to);
            crossings[count++] = (pel_point){(float)(x + a[0]) + 0.5F + (float)(b[0] - a[0]) * t,
                                             (float)(y + a[1]) + 0.5F + (float)(b[1] - a[1]) * t};
        }
        from = to;
    }
    for (int i = 0; i + 1 < count; i += 2) {
        build_add_segment(build, (struct segment){crossings[i].x, crossings[i].y,
                                                  crossings[i + 1].x, crossings[i + 1].y});
    }
}

void pel_trace_coverage(struct field_build *build) {
    const struct field *field = &build->field;
    for (int32_t y = -1; y < field->size[1]; y++) {
        int before = 0;
        for (int32_t x = -1; x < field->size[0]; x++) {
            int next = (level_at(field, x + 1, y) > 0) + (level_at(field, x + 1, y + 1) > 0);
            if (before != next || next == 1) {
                trace_cell(build, x, y);
            }
            before = next;
        }
    }
}
