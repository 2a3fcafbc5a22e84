/* Fills of the planes that are not streamed. */
#ifndef PEL_CPU_TABLES_H
#define PEL_CPU_TABLES_H

#include "cpu/worker.h"

/* The scratch that a fill of a prefiltered image takes. */
size_t pel_prefilter_scratch(const struct plane *plane, const struct pieces *pieces);

/* A box of a prefiltered image, into any rows. */
void pel_prefilter(struct worker *worker, const struct plane *plane, pel_box box, struct rows dst);

void pel_fill_scaled(struct worker *worker, struct plane *plane, pel_box box);
void pel_fill_gradient(struct plane *plane, pel_box box);
void pel_fill_noise(struct plane *plane, pel_box box);
void pel_fill_relief(struct worker *worker, struct plane *plane, pel_box box);

#endif
