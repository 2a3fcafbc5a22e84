/* Draws a texture smaller, with each pixel the mean of its footprint. */
#ifndef PEL_CPU_SHRINK_H
#define PEL_CPU_SHRINK_H

#include "fill/worker.h"

/* The texels of a grid, of which all that a paint reads are to be had. */
struct texel_source {
    struct texture texture; /* holds the box `texels`; with no data, only its alpha counts */
    pel_box texels;
    /* With no texture, blocks of this cutout are converted as they are needed. */
    const struct picture *picture;
    const struct cutout *cutout;
};

void pel_shrink(struct worker *worker, const struct texel_source *source,
                const struct mapping axes[2], pel_box box, struct rows dst);

#endif
