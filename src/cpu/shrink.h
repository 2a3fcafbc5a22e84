/* Draws a texture smaller, with each pixel the mean of its footprint. */
#ifndef PEL_CPU_SHRINK_H
#define PEL_CPU_SHRINK_H

#include "fill/worker.h"

/* `texture` holds the box `texels` of the mappings' grid, and that holds all that `box` reads. */
void pel_shrink(struct worker *worker, const struct texture *texture, pel_box texels,
                const struct mapping axes[2], pel_box box, struct rows dst);

#endif
