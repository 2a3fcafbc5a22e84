/* The screen, mirrored at its edges, as a halved grid sees it. */
#ifndef PEL_CPU_MIRROR_H
#define PEL_CPU_MIRROR_H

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

static inline uint32_t mix_halves(const uint32_t *pair, int32_t weight) {
    if (weight == 0) {
        return pair[0];
    }
    uint32_t rest = POSITION_ONE - (uint32_t)weight;
    uint32_t low = (pair[0] & 0xffff) * rest + (pair[1] & 0xffff) * (uint32_t)weight;
    uint32_t high = (pair[0] >> 16) * rest + (pair[1] >> 16) * (uint32_t)weight;
    return (low + POSITION_ONE / 2) / POSITION_ONE | (high + POSITION_ONE / 2) / POSITION_ONE << 16;
}

#endif
