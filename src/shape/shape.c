#include "shape/shape.h"

#include <math.h>
#include <string.h>

#include "kernels/rounded.h"

bool pel_shape_init(struct shape *shape, struct edges edges, const double radii[4], float power) {
    memset(shape, 0, sizeof *shape);
    double x0 = clamp_double(edges.x0, -SHAPE_LIMIT, SHAPE_LIMIT);
    double y0 = clamp_double(edges.y0, -SHAPE_LIMIT, SHAPE_LIMIT);
    double x1 = clamp_double(edges.x1, -SHAPE_LIMIT, SHAPE_LIMIT);
    double y1 = clamp_double(edges.y1, -SHAPE_LIMIT, SHAPE_LIMIT);
    const double least = 1.0 / 4096;
    if (x1 - x0 < least || y1 - y0 < least) {
        return false;
    }
    pel_box box = {floor_int(x0), floor_int(y0), ceil_int(x1), ceil_int(y1)};
    shape->box = box;
    shape->rounded = (struct rounded){
        .width = (float)box_width(box),
        .height = (float)box_height(box),
        .insets = {(float)(x0 - box.x0), (float)(y0 - box.y0), (float)(box.x1 - x1),
                   (float)(box.y1 - y1)},
        .power = power,
    };
    for (int corner = 0; corner < 4; corner++) {
        double limit = rounded_inradius(&shape->rounded);
        shape->rounded.radii[corner] = (float)clamp_double(radii[corner], 0, limit);
    }
    return true;
}

void pel_shape_of_box(struct shape *shape, pel_box box) {
    const double square[4] = {0};
    pel_shape_init(shape, (struct edges){box.x0, box.y0, box.x1, box.y1}, square, 2);
}

bool pel_shape_holds(const struct shape *shape, double x, double y) {
    return rounded_distance(shape->rounded, (float)(x - shape->box.x0), (float)(y - shape->box.y0),
                            shape->rounded.power == 2) <= 0;
}

/* How many pixels from a side of the box to the first that lies `depth` or more inside. */
static int32_t margin(const struct rounded *rounded, int side, float depth) {
    return ceil_int((double)rounded->insets[side] + depth);
}

void pel_shape_solid(const struct shape *shape, pel_box solid[2]) {
    const struct rounded *rounded = &shape->rounded;
    for (int tall = 0; tall < 2; tall++) {
        int32_t margins[4];
        for (int side = 0; side < 4; side++) {
            float depth = side % 2 != tall ? rounded_side_radius(rounded, side) : 0;
            margins[side] = margin(rounded, side, depth);
        }
        pel_box box = {shape->box.x0 + margins[0], shape->box.y0 + margins[1],
                       shape->box.x1 - margins[2], shape->box.y1 - margins[3]};
        solid[tall] = box_empty(box) || shape->outline.kind != OUTLINE_ROUNDED ? BOX_NONE : box;
    }
}

/* How far inside its side a pixel must begin to be `inset` clear of a corner, when its centre is
 * `rise` inside the top or bottom edge. Corners squarer than a circle hold that circle. */
static float corner_depth(const struct rounded *rounded, int corner, float rise, float inset) {
    float radius = rounded->radii[corner];
    if (rise >= radius || inset >= radius) {
        return inset;
    }
    double slack = 0.01 + radius * 1e-6 + (rounded->power == 2 ? 0 : 0.25 + radius * 1e-4);
    double inner = radius - inset - 0.5 - slack;
    double drop = radius - rise;
    if (drop >= inner) {
        return radius;
    }
    return max_float((float)(radius - sqrt(inner * inner - drop * drop) - 0.5), inset);
}

struct span pel_shape_inside_rows(const struct shape *shape, float inset) {
    if (shape->outline.kind != OUTLINE_ROUNDED) {
        return (struct span){shape->box.y1, shape->box.y1};
    }
    return (struct span){shape->box.y0 + margin(&shape->rounded, 1, inset),
                         shape->box.y1 - margin(&shape->rounded, 3, inset)};
}

struct span pel_shape_straight_rows(const struct shape *shape, float inset) {
    const struct rounded *rounded = &shape->rounded;
    float top = max_float(rounded_side_radius(rounded, 1), inset);
    float bottom = max_float(rounded_side_radius(rounded, 3), inset);
    return (struct span){shape->box.y0 + margin(rounded, 1, top),
                         shape->box.y1 - margin(rounded, 3, bottom)};
}

struct span pel_shape_inside_columns(const struct shape *shape, float inset, struct span rows) {
    const struct rounded *rounded = &shape->rounded;
    struct span inner = pel_shape_inside_rows(shape, inset);
    if (rows.start < inner.start || rows.end > inner.end) {
        return (struct span){shape->box.x1, shape->box.x1};
    }
    float top = (float)(rows.start - shape->box.y0) + 0.5F - rounded->insets[1];
    float bottom = (float)(shape->box.y1 - rows.end) + 0.5F - rounded->insets[3];
    float left =
        max_float(corner_depth(rounded, 0, top, inset), corner_depth(rounded, 3, bottom, inset));
    float right =
        max_float(corner_depth(rounded, 1, top, inset), corner_depth(rounded, 2, bottom, inset));
    return (struct span){shape->box.x0 + margin(rounded, 0, left),
                         shape->box.x1 - margin(rounded, 2, right)};
}

/* How many whole pixels a circular corner leaves bare, `rise` inside the top or bottom edge. */
static int32_t corner_bareness(const struct rounded *rounded, int corner, float rise) {
    double radius = rounded->radii[corner];
    double outer = radius + 1 + radius * 1e-6;
    double drop = clamp_double(radius - rise, 0, outer);
    return max_int(floor_int(radius - sqrt(outer * outer - drop * drop)), 0);
}

struct span pel_shape_touched_columns(const struct shape *shape, struct span rows) {
    const struct rounded *rounded = &shape->rounded;
    struct span columns = box_span(shape->box, 0);
    if (shape->outline.kind != OUTLINE_ROUNDED || rounded->power != 2) {
        return columns;
    }
    float top = (float)(rows.end - shape->box.y0);
    float bottom = (float)(shape->box.y1 - rows.start);
    columns.start += max_int(corner_bareness(rounded, 0, top), corner_bareness(rounded, 3, bottom));
    columns.end -= max_int(corner_bareness(rounded, 1, top), corner_bareness(rounded, 2, bottom));
    return columns;
}

static int add_piece(struct piece *pieces, int count, pel_box box, enum zone zone) {
    if (!box_empty(box)) {
        pieces[count++] = (struct piece){box, zone};
    }
    return count;
}

int pel_shape_split(const struct shape *shape, float inset, pel_box box,
                    struct piece pieces[SHAPE_MAX_PIECES]) {
    if (shape->outline.kind != OUTLINE_ROUNDED) {
        return add_piece(pieces, 0, box, ZONE_EDGE);
    }
    int count = 0;
    struct span inner = pel_shape_inside_rows(shape, inset);
    struct span straight = pel_shape_straight_rows(shape, inset);
    const int32_t cuts[] = {inner.start, straight.start, straight.end, inner.end, box.y1};
    int32_t y = box.y0;
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        struct span rows = {y, clamp_int(cuts[i], y, box.y1)};
        if (rows.end == y) {
            continue;
        }
        struct span columns = pel_shape_inside_columns(shape, inset, rows);
        int32_t left = clamp_int(columns.start, box.x0, box.x1);
        int32_t right = clamp_int(columns.end, left, box.x1);
        count = add_piece(pieces, count, (pel_box){box.x0, y, left, rows.end}, ZONE_EDGE);
        count = add_piece(pieces, count, (pel_box){left, y, right, rows.end}, ZONE_INSIDE);
        count = add_piece(pieces, count, (pel_box){right, y, box.x1, rows.end}, ZONE_EDGE);
        y = rows.end;
    }
    return count;
}
