/* Arcs of circles, and SVG's elliptical ones, as cubic curves. */
#ifndef PEL_SHAPE_ARC_H
#define PEL_SHAPE_ARC_H

#include "shape/path.h"

struct arc {
    struct vertex from, to, radii;
    double rotation; /* degrees */
    bool large, clockwise;
};

/* Returns the count of segments, of which there may be none. */
int pel_arc_segments(struct arc arc, struct path_segment segments[4]);

/* An arc of a circle, in degrees clockwise from the x axis. */
struct circular_arc {
    pel_point centre;
    double radius, start, sweep;
};

enum {
    CIRCLE_PIECES = 24
};

/* Returns the count of segments. The first is a line to the arc's start. The rest are of one size
 * but for the last, so an arc that grows keeps all the others. */
int pel_circle_segments(struct circular_arc arc, struct path_segment segments[CIRCLE_PIECES + 1]);

#endif
