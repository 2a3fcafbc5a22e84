#include "shape/path.h"

#include <math.h>

#include "base/number.h"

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

static void flatten_cubic(const struct vertex points[4], int32_t most, vertex_sink sink,
                          void *data) {
    double first = bend_at(points);
    double second = bend_at(points + 1);
    double bend = first > second ? first : second;
    int32_t lines = ceil_int(clamp_double(sqrt(0.75 * bend / PATH_TOLERANCE), 1, most));
    for (int32_t i = 1; i < lines; i++) {
        double t = (double)i / lines;
        double s = 1 - t;
        const double weights[4] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        struct vertex to = {0, 0};
        for (int j = 0; j < 4; j++) {
            to = (struct vertex){to.x + weights[j] * points[j].x, to.y + weights[j] * points[j].y};
        }
        sink(data, to, false);
    }
    sink(data, points[3], false);
}

int32_t pel_path_lines_per_segment(const struct path *path, int32_t total) {
    return min_int(MOST_LINES_PER_CURVE, total / ((int32_t)path->count + 1));
}

void pel_path_flatten(const struct path *path, struct vertex scale, int32_t most, vertex_sink sink,
                      void *data) {
    struct vertex at = {0, 0};
    sink(data, at, true);
    for (size_t i = 0; i < path->count; i++) {
        const struct path_segment *segment = &path->segments[i];
        struct vertex to = scaled(segment->to, scale);
        if (segment->verb == VERB_CUBIC) {
            const struct vertex points[4] = {at, scaled(segment->controls[0], scale),
                                             scaled(segment->controls[1], scale), to};
            flatten_cubic(points, most, sink, data);
        } else {
            sink(data, to, segment->verb == VERB_MOVE);
        }
        at = to;
    }
}

struct filler {
    line_sink sink;
    void *data;
    struct vertex start, at;
};

/* Closes each subpath as the next one starts. */
static void fill_to(void *data, struct vertex point, bool starts) {
    struct filler *filler = data;
    filler->sink(filler->data, filler->at, starts ? filler->start : point);
    filler->start = starts ? point : filler->start;
    filler->at = point;
}

void pel_path_outline(const struct path *path, struct pen pen, line_sink sink, void *data) {
    if (pen.stroke > 0) {
        pel_path_stroke(path, pen, sink, data);
        return;
    }
    struct filler filler = {.sink = sink, .data = data};
    pel_path_flatten(path, pen.scale, pel_path_lines_per_segment(path, MOST_LINES), fill_to,
                     &filler);
    sink(data, filler.at, filler.start);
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

bool pel_path_holds(const struct path *path, struct pen pen, struct vertex point) {
    struct ray ray = {point, 0};
    pel_path_outline(path, pen, cross_ray, &ray);
    return pen.even_odd ? ray.winding % 2 != 0 : ray.winding != 0;
}

static void take_in(struct path *path, pel_point point) {
    path->least = (pel_point){min_float(path->least.x, point.x), min_float(path->least.y, point.y)};
    path->greatest =
        (pel_point){max_float(path->greatest.x, point.x), max_float(path->greatest.y, point.y)};
}

void pel_path_measure(struct path *path, size_t first) {
    for (size_t i = first; i < path->count; i++) {
        const struct path_segment *segment = &path->segments[i];
        if (i == 0) {
            path->least = segment->verb == VERB_MOVE ? segment->to : (pel_point){0, 0};
            path->greatest = path->least;
        }
        take_in(path, segment->to);
        for (int control = 0; control < 2 && segment->verb == VERB_CUBIC; control++) {
            take_in(path, segment->controls[control]);
        }
    }
}

static pel_point toward(pel_point from, pel_point control) {
    return (pel_point){(float)((from.x + 2.0 * control.x) / 3),
                       (float)((from.y + 2.0 * control.y) / 3)};
}

struct path_segment pel_quadratic_segment(pel_point from, pel_point control, pel_point to) {
    return (struct path_segment){VERB_CUBIC, {toward(from, control), toward(to, control)}, to};
}
