/* The distance from a point to a rounded rectangle, or to a segment. */
#ifndef PEL_KERNELS_ROUNDED_H
#define PEL_KERNELS_ROUNDED_H

#include "kernels/float_math.h"
#include "kernels/geometry.h"

/* A point as seen from its nearest corner. */
struct quadrant {
    float x, y; /* inward from the two edges */
    float radius;
    float sign_x, sign_y;
};

ALWAYS_INLINE struct quadrant quadrant_of(struct rounded shape, float x, float y) {
    float left = x - shape.insets[0];
    float top = y - shape.insets[1];
    float right = (shape.width - x) - shape.insets[2];
    float bottom = (shape.height - y) - shape.insets[3];
    float upper = left < right ? shape.radii[0] : shape.radii[1];
    float lower = left < right ? shape.radii[3] : shape.radii[2];
    return (struct quadrant){min_float(left, right), min_float(top, bottom),
                             top < bottom ? upper : lower, left < right ? -1.0F : 1.0F,
                             top < bottom ? -1.0F : 1.0F};
}

ALWAYS_INLINE float rounded_distance(struct rounded shape, float x, float y, bool circular) {
    struct quadrant at = quadrant_of(shape, x, y);
    float qx = max_float(at.radius - at.x, TINY);
    float qy = max_float(at.radius - at.y, TINY);
    float corner = sqrtf(qx * qx + qy * qy) - at.radius;
    if (!circular) {
        /* The superellipse's norm, over its gradient. That correction fades toward the corner's
         * centre, where it would tear the field. */
        float longer = max_float(qx, qy);
        float ratio = min_float(qx, qy) / longer;
        float slope = approximate_pow(ratio, shape.power - 1);
        float sum = 1 + slope * ratio;
        float root = approximate_pow(sum, 1 / shape.power);
        float stretch = sum / (root * sqrtf(1 + slope * slope));
        float norm = longer * root;
        float fade = min_float(norm / max_float(at.radius, TINY), 1);
        corner = (norm - at.radius) * (1 + (stretch - 1) * fade);
    }
    return max_float(at.x, at.y) < at.radius ? corner : -min_float(at.x, at.y);
}

/* Under a pixel thick, a shape is a box that is fainter by what its corners lose. This is the share
 * that it keeps, when it is `width` by `height` once moved `inset` inward. */
static inline float rounded_share_kept(const struct rounded *shape, float width, float height,
                                       float inset) {
    float corners = 0;
    for (int corner = 0; corner < 4; corner++) {
        float radius = max_float(shape->radii[corner] - inset, 0);
        corners += CORNER_LOSS * radius * radius;
    }
    return unit_clamp(1 - corners / max_float(width * height, TINY));
}

struct segment_offset {
    float x, y;
};

/* From the segment's nearest point to (x, y). */
ALWAYS_INLINE struct segment_offset segment_offset(struct segment segment, float x, float y) {
    float dx = segment.x1 - segment.x0;
    float dy = segment.y1 - segment.y0;
    float per_squared = 1 / max_float(dx * dx + dy * dy, TINY);
    x -= segment.x0;
    y -= segment.y0;
    float along = unit_clamp((x * dx + y * dy) * per_squared);
    return (struct segment_offset){x - along * dx, y - along * dy};
}

ALWAYS_INLINE float segment_distance_squared(struct segment segment, float x, float y) {
    struct segment_offset offset = segment_offset(segment, x, y);
    return offset.x * offset.x + offset.y * offset.y;
}

#endif
