/* A path's segments, and which of them bound it. */
#include <math.h>

#include "shape/field_steps.h"

enum {
    /* How finely a segment is cut where it passes into the shape. */
    TESTS_PER_PIXEL = 2
};

/* Tracing */

static struct vertex between(struct vertex from, struct vertex to, double t) {
    return (struct vertex){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t};
}

static void add_clamped(struct field_build *build, struct vertex from, struct vertex to) {
    const float *size = build->key.extent;
    struct segment segment = {
        (float)clamp_double(from.x, 0, size[0]), (float)clamp_double(from.y, 0, size[1]),
        (float)clamp_double(to.x, 0, size[0]), (float)clamp_double(to.y, 0, size[1])};
    if (segment.x0 != segment.x1 || segment.y0 != segment.y1) {
        build_add_segment(build, segment);
    }
}

/* Where a line enters and leaves the span from 0 to `size`, as shares of its length. */
static void crossings(double from, double to, double size, double shares[2]) {
    if (from == to) {
        shares[0] = 0;
        shares[1] = from >= 0 && from <= size;
        return;
    }
    shares[0] = clamp_double(((from < to ? 0 : size) - from) / (to - from), 0, 1);
    shares[1] = clamp_double(((from < to ? size : 0) - from) / (to - from), 0, 1);
}

/* What lies above or below the field is dropped. What lies beside it still winds, so it is pressed
 * against the edge. */
static void add_line(void *data, struct vertex from, struct vertex to) {
    struct field_build *build = data;
    double shares[2];
    crossings(from.y, to.y, build->key.extent[1], shares);
    if (shares[0] >= shares[1]) {
        return;
    }
    struct vertex first = shares[0] > 0 ? between(from, to, shares[0]) : from;
    struct vertex last = shares[1] < 1 ? between(from, to, shares[1]) : to;
    crossings(first.x, last.x, build->key.extent[0], shares);
    struct vertex in = between(first, last, shares[0]);
    struct vertex out = shares[1] < 1 ? between(first, last, shares[1]) : last;
    add_clamped(build, first, in);
    add_clamped(build, in, out);
    add_clamped(build, out, last);
}

void pel_trace_path(struct field_build *build, const struct path *path) {
    pel_path_flatten(path, (struct vertex){build->key.scale[0], build->key.scale[1]}, add_line,
                     build);
}

/* The boundary */

static struct segment part_of(struct segment whole, float from, float to) {
    float dx = whole.x1 - whole.x0;
    float dy = whole.y1 - whole.y0;
    return (struct segment){whole.x0 + dx * from, whole.y0 + dy * from, whole.x0 + dx * to,
                            whole.y0 + dy * to};
}

/* Whether a point of a segment has the outside on one side of it, and something drawn near it.
 * (nx, ny) is its unit normal. */
static bool on_boundary(const struct field *field, float x, float y, float nx, float ny) {
    const float aside = 0.6F;
    const float mostly_outside = 104;
    const float faint = 16;
    float left = pel_field_coverage(field, x + nx * aside, y + ny * aside);
    float right = pel_field_coverage(field, x - nx * aside, y - ny * aside);
    return min_float(left, right) < mostly_outside &&
           (max_float(left, right) > faint || pel_field_coverage(field, x, y) > faint);
}

/* Appends the parts of a segment that bound something, or all the rest of it once room is short. */
static void append_boundary(struct field_build *build, struct segment segment, size_t limit) {
    float dx = segment.x1 - segment.x0;
    float dy = segment.y1 - segment.y0;
    float length = sqrtf(dx * dx + dy * dy);
    int32_t steps = length > 0 ? ceil_int(length * TESTS_PER_PIXEL) : 0;
    int32_t run = -1;
    for (int32_t i = 0; i <= steps; i++) {
        float t = ((float)i + 0.5F) / (float)max_int(steps, 1);
        bool bounds = i < steps && ((run >= 0 && build->count + 1 >= limit) ||
                                    on_boundary(&build->field, segment.x0 + dx * t,
                                                segment.y0 + dy * t, dy / length, -dx / length));
        if (bounds && run < 0) {
            run = i;
        } else if (!bounds && run >= 0) {
            /* The test fails a little short of a crossing, so a part reaches a little on. */
            build_add_segment(build,
                              part_of(segment, max_float(((float)run - 0.25F) / (float)steps, 0),
                                      min_float(((float)i + 0.25F) / (float)steps, 1)));
            run = -1;
        }
    }
}

void pel_keep_boundary(struct field_build *build) {
    /* Where the node's rect cuts the path, the cut is a boundary too. Those at the sides are
     * there already, as the lines that were pressed against them. */
    float width = build->key.extent[0];
    float height = build->key.extent[1];
    build_add_segment(build, (struct segment){0, 0, width, 0});
    build_add_segment(build, (struct segment){0, height, width, height});

    /* The segments move to the end of their room, and their parts are written from its start. */
    size_t count = build->count;
    size_t first = build->capacity - count;
    memmove(build->segments + first, build->segments, count * sizeof(struct segment));
    build->count = 0;
    for (size_t i = first; i < build->capacity; i++) {
        append_boundary(build, build->segments[i], i + 1);
    }
}
