#include "shape/path.h"

#include <math.h>

#include "base/number.h"

#define TOLERANCE 0.05

enum {
    MOST_LINES_PER_CURVE = 256,
    /* Past this many in all, curves are drawn more coarsely, which bounds time and memory. */
    MOST_LINES = 1 << 19
};

static struct vertex scaled(pel_point point, struct vertex scale) {
    return (struct vertex){point.x * scale.x, point.y * scale.y};
}

static double bend_at(const struct vertex points[3]) {
    double x = points[0].x - 2 * points[1].x + points[2].x;
    double y = points[0].y - 2 * points[1].y + points[2].y;
    return sqrt(x * x + y * y);
}

static void flatten_cubic(const struct vertex points[4], int32_t most, line_sink sink, void *data) {
    double first = bend_at(points);
    double second = bend_at(points + 1);
    double bend = first > second ? first : second;
    int32_t lines = ceil_int(clamp_double(sqrt(0.75 * bend / TOLERANCE), 1, most));
    struct vertex from = points[0];
    for (int32_t i = 1; i < lines; i++) {
        double t = (double)i / lines;
        double s = 1 - t;
        const double weights[4] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        struct vertex to = {0, 0};
        for (int j = 0; j < 4; j++) {
            to = (struct vertex){to.x + weights[j] * points[j].x, to.y + weights[j] * points[j].y};
        }
        sink(data, from, to);
        from = to;
    }
    sink(data, from, points[3]);
}

void pel_path_flatten(const struct path *path, struct vertex scale, line_sink sink, void *data) {
    int32_t most = min_int(MOST_LINES_PER_CURVE, (int32_t)(MOST_LINES / (path->count + 1)));
    struct vertex start = {0, 0};
    struct vertex at = start;
    for (size_t i = 0; i < path->count; i++) {
        const struct path_segment *segment = &path->segments[i];
        struct vertex to = scaled(segment->to, scale);
        if (segment->verb == VERB_MOVE) {
            sink(data, at, start);
            start = to;
        } else if (segment->verb == VERB_LINE) {
            sink(data, at, to);
        } else {
            const struct vertex points[4] = {at, scaled(segment->controls[0], scale),
                                             scaled(segment->controls[1], scale), to};
            flatten_cubic(points, most, sink, data);
        }
        at = to;
    }
    sink(data, at, start);
}

struct ray {
    struct vertex origin;
    int32_t winding;
};

static void cross_ray(void *data, struct vertex from, struct vertex to) {
    struct ray *ray = data;
    if ((from.y <= ray->origin.y) != (to.y <= ray->origin.y) &&
        from.x + (to.x - from.x) * (ray->origin.y - from.y) / (to.y - from.y) > ray->origin.x) {
        ray->winding += to.y > from.y ? 1 : -1;
    }
}

bool pel_path_holds(const struct path *path, struct vertex scale, struct vertex point) {
    struct ray ray = {point, 0};
    pel_path_flatten(path, scale, cross_ray, &ray);
    return ray.winding != 0;
}

static pel_point toward(pel_point from, pel_point control) {
    return (pel_point){(float)((from.x + 2.0 * control.x) / 3),
                       (float)((from.y + 2.0 * control.y) / 3)};
}

struct path_segment pel_quadratic_segment(pel_point from, pel_point control, pel_point to) {
    return (struct path_segment){VERB_CUBIC, {toward(from, control), toward(to, control)}, to};
}
