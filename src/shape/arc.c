/* The arc is worked out on the unit circle, and split by halving, so it needs no inverse
 * trigonometry. */
#include "shape/arc.h"

#include <float.h>
#include <math.h>

#include "base/number.h"

/* From the unit circle to the path's units. */
struct ellipse {
    struct vertex centre, radii;
    double sine, cosine;
};

static pel_point on_ellipse(const struct ellipse *ellipse, double x, double y) {
    x *= ellipse->radii.x;
    y *= ellipse->radii.y;
    double path_x = ellipse->centre.x + x * ellipse->cosine - y * ellipse->sine;
    double path_y = ellipse->centre.y + x * ellipse->sine + y * ellipse->cosine;
    return (pel_point){(float)clamp_double(path_x, -FLT_MAX, FLT_MAX),
                       (float)clamp_double(path_y, -FLT_MAX, FLT_MAX)};
}

/* The middle of an arc of the unit circle lies square to its chord. `turn` is 1 or -1. */
static struct vertex middle_of(struct vertex from, struct vertex to, double turn) {
    double x = (to.y - from.y) * turn;
    double y = (from.x - to.x) * turn;
    double length = sqrt(x * x + y * y);
    return length > 0 ? (struct vertex){x / length, y / length} : from;
}

static struct path_segment curve_of(const struct ellipse *ellipse, struct vertex from,
                                    struct vertex to, double turn) {
    double cosine = from.x * to.x + from.y * to.y;
    double half_sine = sqrt(clamp_double((1 - cosine) / 2, 0, 1));
    double handle = turn * 4 / 3 * half_sine / (1 + sqrt(1 - half_sine * half_sine));
    return (struct path_segment){
        VERB_CUBIC,
        {on_ellipse(ellipse, from.x - handle * from.y, from.y + handle * from.x),
         on_ellipse(ellipse, to.x + handle * to.y, to.y - handle * to.x)},
        on_ellipse(ellipse, to.x, to.y),
    };
}

int pel_arc_segments(struct arc arc, struct path_segment segments[4]) {
    pel_point end = {(float)arc.to.x, (float)arc.to.y};
    struct ellipse ellipse = {.radii = {fabs(arc.radii.x), fabs(arc.radii.y)}};
    pel_sin_cos(arc.rotation, &ellipse.sine, &ellipse.cosine);
    double dx = (arc.from.x - arc.to.x) / 2;
    double dy = (arc.from.y - arc.to.y) / 2;
    if (dx == 0 && dy == 0) {
        return 0;
    }
    if (ellipse.radii.x < FLT_MIN || ellipse.radii.y < FLT_MIN) {
        segments[0] = (struct path_segment){.verb = VERB_LINE, .to = end};
        return 1;
    }
    /* Half the chord. Radii too small to span it grow until they do. */
    struct vertex half = {(dx * ellipse.cosine + dy * ellipse.sine) / ellipse.radii.x,
                          (dy * ellipse.cosine - dx * ellipse.sine) / ellipse.radii.y};
    double squared = clamp_double(half.x * half.x + half.y * half.y, DBL_MIN, DBL_MAX);
    double growth = squared > 1 ? sqrt(squared) : 1;
    ellipse.radii = (struct vertex){ellipse.radii.x * growth, ellipse.radii.y * growth};
    half = (struct vertex){half.x / growth, half.y / growth};
    double aside = squared < 1 ? sqrt(1 / squared - 1) * (arc.large == arc.clockwise ? -1 : 1) : 0;
    struct vertex centre = {aside * half.y, -aside * half.x};
    double x = centre.x * ellipse.radii.x;
    double y = centre.y * ellipse.radii.y;
    ellipse.centre = (struct vertex){arc.to.x + dx + x * ellipse.cosine - y * ellipse.sine,
                                     arc.to.y + dy + x * ellipse.sine + y * ellipse.cosine};

    double turn = arc.clockwise ? 1 : -1;
    struct vertex points[5] = {[0] = {half.x - centre.x, half.y - centre.y},
                               [4] = {-half.x - centre.x, -half.y - centre.y}};
    points[2] = middle_of(points[0], points[4], turn);
    points[1] = middle_of(points[0], points[2], turn);
    points[3] = middle_of(points[2], points[4], turn);
    for (int i = 0; i < 4; i++) {
        segments[i] = curve_of(&ellipse, points[i], points[i + 1], turn);
    }
    segments[3].to = end;
    return 4;
}

int pel_circle_segments(struct circular_arc arc, struct path_segment segments[CIRCLE_PIECES + 1]) {
    const double piece = 360.0 / CIRCLE_PIECES;
    const struct ellipse circle = {{arc.centre.x, arc.centre.y}, {arc.radius, arc.radius}, 0, 1};
    double turn = arc.sweep < 0 ? -1 : 1;
    double sweep = clamp_double(arc.sweep * turn, 0, 360);
    struct vertex from;
    pel_sin_cos(arc.start, &from.y, &from.x);
    segments[0] =
        (struct path_segment){.verb = VERB_LINE, .to = on_ellipse(&circle, from.x, from.y)};
    int pieces = ceil_int(sweep / piece);
    for (int i = 1; i <= pieces; i++) {
        struct vertex to;
        pel_sin_cos(arc.start + turn * (i < pieces ? i * piece : sweep), &to.y, &to.x);
        segments[i] = curve_of(&circle, from, to, turn);
        from = to;
    }
    return pieces + 1;
}
