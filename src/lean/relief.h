/* The relief of a lean pane. It is kept by corners, each as if it were the top left one, and only
 * for the runs of pixels near the outline. Corners that are alike share their bend.
 *
 * A corner's last column stands for the straight part of its rows, and its last row for that of its
 * columns. The relief holds no pointers, so it may be moved. */
#ifndef PEL_LEAN_RELIEF_H
#define PEL_LEAN_RELIEF_H

#include "look/lean.h"

enum {
    /* A corner's number has these bits. */
    CORNER_RIGHT = 1,
    CORNER_BOTTOM = 2,
    CORNERS = 4
};

/* One row of a corner. Every run begins at `start`, before which nothing is covered. */
struct relief_row {
    uint16_t start;
    uint16_t ends[RUN_COUNT];
    /* In bytes, among the corner's maps. The rim has its coverage, then its shade and then its
     * light. The bend has its displacements, then those of the red fringe and the blue, and then
     * the weights of the edge. */
    uint32_t rim, bend;
};

/* Where a corner's parts lie, in bytes from the relief's start. */
struct relief_corner {
    uint32_t rows, rims, bends;
};

struct lean_relief {
    int32_t sides[2]; /* of a corner */
    struct relief_corner corners[CORNERS];
    int32_t straight_rows[RUN_COUNT][2]; /* how many, from the top and the bottom, have each run
                                            all along */
    /* In sixteenths of a pixel, how far the samples of the bend stay from the left, top, right and
     * bottom of the shape's box. It is negative where they pass it. */
    int32_t clearances[4];
};

/* The bytes that it takes. */
size_t pel_lean_relief_size(const struct relief *relief);

void pel_lean_relief_fill(struct lean_relief *out, const struct relief *relief,
                          const struct geometry_kernels *geometry);

static inline bool relief_is_lit(const struct relief *relief) {
    return has_bit(relief->maps, MAP_LIGHT);
}

static inline int32_t run_length(const struct relief_row *row, enum relief_run run) {
    return row->ends[run] - row->start;
}

#endif
