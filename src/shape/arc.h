/* SVG's elliptical arcs, as cubic curves. */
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

#endif
