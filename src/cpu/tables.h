/* Fills of the planes that are not streamed. */
#ifndef PEL_CPU_TABLES_H
#define PEL_CPU_TABLES_H

#include "cpu/worker.h"

void pel_fill_scaled(struct worker *worker, struct plane *plane, pel_box box);
void pel_fill_gradient(struct plane *plane, pel_box box);
void pel_fill_noise(struct plane *plane, pel_box box);
void pel_fill_relief(struct worker *worker, struct plane *plane, pel_box box);

#endif
