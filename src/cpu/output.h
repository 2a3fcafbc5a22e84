/* The last step of a frame: composes tiles, and turns, dithers, converts and stores them. */
#ifndef PEL_CPU_OUTPUT_H
#define PEL_CPU_OUTPUT_H

#include "fill/worker.h"

enum {
    DITHER_CELLS = DITHER_SIZE * DITHER_SIZE
};

/* Where the upright picture goes. */
struct output {
    struct buffer target;
    int32_t x, y; /* of the target, in the transformed picture */
    pel_transform transform;
    bool dither;

    /* Set by pel_output_prepare */
    bool as_composed;                 /* the target has the working format */
    uint8_t thresholds[DITHER_CELLS]; /* at the transformed picture's corner */
};

void pel_output_prepare(struct output *output, const struct worker *worker);

/* Splits an upright box into tiles of at most this width and these pixels, which a worker has room
 * for. */
struct chunks pel_output_tiles(const struct output *output, pel_box box, int32_t width,
                               int32_t pixels);

/* The tile lies within the target. */
void pel_output_tile(struct worker *worker, const struct output *output, pel_box tile);

#endif
