/* The screen, mirrored at its edges, as a halved grid sees it. */
#ifndef PEL_FILL_MIRROR_H
#define PEL_FILL_MIRROR_H

#include "kernels/pixel.h"

/* One axis of a level. Its far edge is at `extent` device pixels, maybe inside its last texel. */
struct axis {
    int32_t extent, level;
};

/* A texel past an edge, as a mix of one within and the next. */
struct tap {
    int32_t index, weight; /* the weight is the next one's, in 1/128 */
};

static inline int32_t axis_size(struct axis axis) {
    return shift_up(axis.extent, axis.level);
}

static inline bool axis_ends_whole(struct axis axis) {
    return (axis.extent & ((1 << axis.level) - 1)) == 0;
}

static inline struct tap mirror_tap(struct axis axis, int32_t index) {
    assert(axis.extent > 0);
    int32_t size = axis_size(axis);
    if (index >= 0 && index < size) {
        return (struct tap){index, 0};
    }
    /* The texel's centre, in half pixels. */
    int64_t period = 4 * (int64_t)axis.extent;
    int64_t centre = (2 * (int64_t)index + 1) * (1 << axis.level) % period;
    centre = centre < 0 ? -centre : centre;
    centre = centre > period / 2 ? period - centre : centre;
    int32_t position = (int32_t)(centre * (POSITION_ONE / 2) >> axis.level) - POSITION_ONE / 2;
    position = clamp_int(position, 0, (size - 1) * POSITION_ONE);
    return (struct tap){position / POSITION_ONE, position % POSITION_ONE};
}

/* `row` starts at the texel `first`. */
static inline uint32_t tap_pixel(const uint8_t *row, int32_t first, struct tap tap) {
    uint32_t near = pixel_load(row, tap.index - first);
    return tap.weight == 0
               ? near
               : pixel_mix(near, pixel_load(row, tap.index + 1 - first), 2 * (uint32_t)tap.weight);
}

#endif
