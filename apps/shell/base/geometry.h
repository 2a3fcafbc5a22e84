/* Points and rectangles, in logical units. */
#ifndef SHELL_BASE_GEOMETRY_H
#define SHELL_BASE_GEOMETRY_H

#include <pellucid/base.h>

/* Where something with coordinates of its own lies on the panel. */
struct placement {
    pel_point origin;
    float scale;
};

static inline pel_point placement_local(struct placement placement, pel_point point) {
    return (pel_point){(point.x - placement.origin.x) / placement.scale,
                       (point.y - placement.origin.y) / placement.scale};
}

static inline pel_point placement_on_panel(struct placement placement, pel_point local) {
    return (pel_point){placement.origin.x + local.x * placement.scale,
                       placement.origin.y + local.y * placement.scale};
}

static inline bool rect_holds(pel_rect rect, pel_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/* A square in the middle of the rect. */
static inline pel_rect square_within(pel_rect rect, float side) {
    return (pel_rect){rect.x + (rect.width - side) / 2, rect.y + (rect.height - side) / 2, side,
                      side};
}

#endif
