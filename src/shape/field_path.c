/* A path's segments, and which of them bound it. */
#include <math.h>

#include "shape/field_steps.h"

enum {
    /* How finely a segment is cut where it passes into the shape. */
    TESTS_PER_PIXEL = 2
};

/* Tracing */

static void add_segment(struct field_build *build, struct vertex from, struct vertex to) {
    struct segment segment = {(float)from.x, (float)from.y, (float)to.x, (float)to.y};
    if (segment.x0 != segment.x1 || segment.y0 != segment.y1) {
        build_add_segment(build, segment);
    }
}

/* A line runs from `start` to `end` along one axis, and from `from` to `to` along the other. This
 * is where it is along the second, at `place` along the first. */
static double crossing(double start, double end, double place, double from, double to) {
    if (place == start || place == end) {
        return place == start ? from : to;
    }
    double crossed = from + (to - from) * ((place - start) / (end - start));
    return clamp_double(crossed, from < to ? from : to, from < to ? to : from);
}

/* What lies beside the field still winds, so it is pressed against the edge. */
NEVER_INLINE void add_pressed(struct field_build *build, struct vertex from, struct vertex to) {
    struct vertex first = {clamp_double(from.x, 0, build->key.extent[0]), from.y};
    struct vertex last = {clamp_double(to.x, 0, build->key.extent[0]), to.y};
    if (first.x == last.x) {
        add_segment(build, first, last);
        return;
    }
    struct vertex in = {first.x, crossing(from.x, to.x, first.x, from.y, to.y)};
    struct vertex out = {last.x, crossing(from.x, to.x, last.x, from.y, to.y)};
    add_segment(build, first, in);
    add_segment(build, in, out);
    add_segment(build, out, last);
}

/* What lies above or below the field is dropped. */
static void add_line(void *data, struct vertex from, struct vertex to) {
    struct field_build *build = data;
    const float *extent = build->key.extent;
    if (from.x >= 0 && from.y >= 0 && to.x >= 0 && to.y >= 0 && from.x <= extent[0] &&
        from.y <= extent[1] && to.x <= extent[0] && to.y <= extent[1]) {
        add_segment(build, from, to);
        return;
    }
    double first = clamp_double(from.y, 0, build->key.extent[1]);
    double last = clamp_double(to.y, 0, build->key.extent[1]);
    if (first != last) {
        add_pressed(build, (struct vertex){crossing(from.y, to.y, first, from.x, to.x), first},
                    (struct vertex){crossing(from.y, to.y, last, from.x, to.x), last});
    } else if (from.y == first && to.y == last) {
        add_pressed(build, from, to);
    }
}

void pel_trace_path(struct field_build *build, const struct path *path) {
    const struct field_key *key = &build->key;
    const struct pen pen = {{key->scale[0], key->scale[1]}, key->stroke, key->even_odd};
    pel_path_outline(path, pen, add_line, build);
}

static struct span ink_along(const struct field_key *key, int axis, double least, double greatest) {
    /* With room for a stroke's corners, and for rounding. */
    const double rounding = 1e-9;
    double scale = key->scale[axis];
    double reach = key->stroke / 2.0 + (fabs(least) + fabs(greatest) + key->stroke) * rounding;
    double spare = 2 * PATH_TOLERANCE;
    return (struct span){
        floor_int(clamp_double((least - reach) * scale - spare, 0, key->size[axis])),
        ceil_int(clamp_double((greatest + reach) * scale + spare, 0, key->size[axis]))};
}

pel_box pel_field_ink(const struct field_key *key, const struct path *path) {
    return path->count == 0 ? BOX_NONE
                            : box_of_spans(ink_along(key, 0, path->least.x, path->greatest.x),
                                           ink_along(key, 1, path->least.y, path->greatest.y));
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
