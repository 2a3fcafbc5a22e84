/* Scaling by walks: one run of pixels is drawn in each of some rows, while its offsets, its weights
 * and two stretched source rows stay in registers. */
#ifndef PEL_KERNELS_RISCV_WALK_H
#define PEL_KERNELS_RISCV_WALK_H

#include "kernels/kernels.h"

/* The texture is aligned, and at least two texels wide. */
void pel_rvv_resample_in_walks(struct rows dst, const struct texture *src, const int32_t *xs,
                               const int32_t *ys, int width, int height);

#endif
