/* The coverage of closed loops of segments, row by row, under either fill rule. */
#ifndef PEL_SHAPE_SWEEP_H
#define PEL_SHAPE_SWEEP_H

#include "base/box.h"
#include "kernels/geometry.h"

/* Takes a row that an edge crosses, as runs (see shape/runs.h). */
typedef void (*row_sink)(void *data, int32_t y, const uint8_t *runs, size_t size);

/* The segments lie between columns 0 and `width`, and not above row 0. */
struct loops {
    struct segment *segments;
    size_t count;
    int32_t width;
    bool even_odd;
    /* The sweep is to cut off the ends of segments that it finds to lie inside the shape, or
     * outside it. Otherwise it reads them only before it gives the first row. */
    bool trims;
};

/* The bytes of workspace that a sweep takes. It must be aligned to 8 bytes. This reads no segment.
 */
size_t pel_sweep_bytes(struct loops loops);

/* How finely loops can be swept in good time. */
int32_t pel_sweep_grain(struct loops loops);

/* Gives some rows, from the top down. Each depends only on the grain, and on the segments that
 * touch it, so any others may be left out. */
void pel_sweep(struct loops loops, int32_t grain, struct span rows, void *workspace, row_sink sink,
               void *data);

#endif
