/* A stroke with round caps and joins is the union of a rectangle for each line and a wedge of a
 * disc at each bend and end. Its outline is the two sides of the line, which both wind clockwise.
 * On the inside of a bend, a side goes by way of the vertex unless it can cut the corner. */
#include <math.h>

#include "base/number.h"
#include "shape/path.h"

enum {
    /* Past this many lines in all, curves and joins are drawn more coarsely. */
    MOST_STROKED_LINES = 1 << 17
};

/* A line of the path. Its direction has a length of 1. */
struct heading {
    struct vertex direction;
    double length;
};

/* Where a subpath stands on one side of a line. */
struct side {
    double sign; /* 1 on the left, whose lines run forward, and -1 on the right */
    struct vertex at;
    struct vertex second; /* where the side of the first line ends */
    bool begun;
};

struct stroker {
    line_sink sink;
    void *data;
    struct vertex squeeze; /* from the units in which the pen is round */
    double radius;
    double flat; /* the cosine of the widest half angle that one line may stand for */
    int32_t most;

    /* The subpath */
    struct vertex start, at;
    struct heading first, last;
    size_t lines;
    bool drawn; /* it is more than a move */
    struct side sides[2];
};

static double dot(struct vertex a, struct vertex b) {
    return a.x * b.x + a.y * b.y;
}

static struct vertex along(struct vertex from, struct vertex direction, double distance) {
    return (struct vertex){from.x + direction.x * distance, from.y + direction.y * distance};
}

static struct vertex normal_of(struct vertex direction, const struct side *side) {
    return (struct vertex){direction.y * side->sign, -direction.x * side->sign};
}

/* The side of the first line waits until it is known whether the subpath closes. */
static void side_to(const struct stroker *stroker, struct side *side, struct vertex to) {
    struct vertex a = {side->at.x * stroker->squeeze.x, side->at.y * stroker->squeeze.y};
    struct vertex b = {to.x * stroker->squeeze.x, to.y * stroker->squeeze.y};
    if (side->begun) {
        stroker->sink(stroker->data, side->sign > 0 ? a : b, side->sign > 0 ? b : a);
    } else {
        side->second = to;
    }
    side->begun = true;
    side->at = to;
}

/* Goes round the current point between two normals, which are at most a right angle apart. */
static void round_to(const struct stroker *stroker, struct side *side, struct vertex from,
                     struct vertex to, int32_t most) {
    double half_cosine = sqrt((1 + dot(from, to)) / 2);
    if (half_cosine >= stroker->flat || most < 2) {
        side_to(stroker, side, along(stroker->at, to, stroker->radius));
        return;
    }
    struct vertex middle = {(from.x + to.x) / (2 * half_cosine),
                            (from.y + to.y) / (2 * half_cosine)};
    round_to(stroker, side, from, middle, most / 2);
    round_to(stroker, side, middle, to, most / 2);
}

static void join_outside(const struct stroker *stroker, struct side *side, struct vertex before,
                         struct vertex after) {
    struct vertex from = normal_of(before, side);
    side_to(stroker, side, along(stroker->at, from, stroker->radius));
    if (dot(before, after) < 0) {
        struct vertex tip = along(before, after, -1);
        tip = along((struct vertex){0, 0}, tip, 1 / sqrt(dot(tip, tip)));
        round_to(stroker, side, from, tip, stroker->most);
        from = tip;
    }
    round_to(stroker, side, from, normal_of(after, side), stroker->most);
}

/* Takes both sides from the last line, round the current point, to the next. */
static void join(struct stroker *stroker, struct heading next) {
    struct vertex before = stroker->last.direction;
    struct vertex after = next.direction;
    double radius = stroker->radius;
    double cosine = dot(before, after);
    double sine = before.x * after.y - before.y * after.x;
    double shorter = next.length < stroker->last.length ? next.length : stroker->last.length;
    /* The corner that the inner side cuts off must lie within both lines' rectangles. */
    double overlap = radius * fabs(sine);
    bool cuts = cosine > -0.99 && overlap <= shorter && 2 * overlap <= shorter * (1 + cosine);
    bool gentle = 1 + cosine >= 2 * stroker->flat * stroker->flat;
    for (struct side *side = stroker->sides; side < stroker->sides + 2; side++) {
        struct vertex from = normal_of(before, side);
        struct vertex to = normal_of(after, side);
        bool outside = (sine >= 0) == (side->sign > 0);
        if (outside ? gentle : cuts) {
            side_to(stroker, side, along(stroker->at, along(from, to, 1), radius / (1 + cosine)));
        } else if (outside) {
            join_outside(stroker, side, before, after);
        } else {
            side_to(stroker, side, along(stroker->at, from, radius));
            side_to(stroker, side, stroker->at);
            side_to(stroker, side, along(stroker->at, to, radius));
        }
    }
}

/* Takes both sides round the ends of a subpath that is open, where they meet. */
static void cap(struct stroker *stroker) {
    struct vertex forward = stroker->last.direction;
    for (struct side *side = stroker->sides; side < stroker->sides + 2; side++) {
        side_to(stroker, side, along(stroker->at, normal_of(forward, side), stroker->radius));
        round_to(stroker, side, normal_of(forward, side), forward, stroker->most);
    }
    stroker->at = stroker->start;
    struct vertex back = {-stroker->first.direction.x, -stroker->first.direction.y};
    for (struct side *side = stroker->sides; side < stroker->sides + 2; side++) {
        side->at = along(stroker->at, back, stroker->radius);
        round_to(stroker, side, back, normal_of(stroker->first.direction, side), stroker->most);
    }
}

/* A line that is shorter than this has no direction to speak of, and is left out. */
static bool is_negligible(struct vertex step) {
    return dot(step, step) < PATH_TOLERANCE * PATH_TOLERANCE / 4;
}

static void end_subpath(struct stroker *stroker) {
    if (!stroker->drawn) {
        return;
    }
    if (stroker->lines > 2 && is_negligible(along(stroker->at, stroker->start, -1))) {
        join(stroker, stroker->first);
    } else {
        cap(stroker);
    }
    for (struct side *side = stroker->sides; side < stroker->sides + 2; side++) {
        side_to(stroker, side, side->second);
    }
}

static void start_subpath(struct stroker *stroker, struct vertex point) {
    stroker->start = stroker->at = point;
    /* One that goes nowhere is a dot. */
    stroker->first = stroker->last = (struct heading){{1, 0}, 0};
    stroker->lines = 0;
    stroker->drawn = false;
    stroker->sides[0] = (struct side){.sign = 1};
    stroker->sides[1] = (struct side){.sign = -1};
}

static void stroke_to(void *data, struct vertex point, bool starts) {
    struct stroker *stroker = data;
    if (starts) {
        end_subpath(stroker);
        start_subpath(stroker, point);
        return;
    }
    stroker->drawn = true;
    struct vertex step = along(point, stroker->at, -1);
    if (is_negligible(step)) {
        return;
    }
    double length = sqrt(dot(step, step));
    const struct heading next = {{step.x / length, step.y / length}, length};
    if (stroker->lines++ == 0) {
        stroker->first = next;
    } else {
        join(stroker, next);
    }
    stroker->last = next;
    stroker->at = point;
}

void pel_path_stroke(const struct path *path, struct pen pen, line_sink sink, void *data) {
    double scale = pen.scale.x > pen.scale.y ? pen.scale.x : pen.scale.y;
    double radius = pen.stroke * scale / 2;
    if (!(radius > 0)) {
        return;
    }
    /* However small a disc is, it has at least 16 sides, or it would be too faint. */
    const double coarsest = 0.98;
    struct stroker stroker = {sink,
                              data,
                              {pen.scale.x / scale, pen.scale.y / scale},
                              radius,
                              clamp_double(1 - PATH_TOLERANCE / radius, coarsest, 1),
                              .most = pel_path_lines_per_segment(path, MOST_STROKED_LINES)};
    pel_path_flatten(path, (struct vertex){scale, scale}, stroker.most, stroke_to, &stroker);
    end_subpath(&stroker);
}
