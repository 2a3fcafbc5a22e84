/* The scalar kernels, which specify all the others. */
#ifndef PEL_KERNELS_SCALAR_H
#define PEL_KERNELS_SCALAR_H

#include "kernels/kernels.h"

void pel_scalar_blend_init(struct kernels *kernels);
void pel_scalar_format_init(struct kernels *kernels);
void pel_scalar_sample_init(struct kernels *kernels);
void pel_scalar_blur_init(struct kernels *kernels);
void pel_scalar_glass_init(struct kernels *kernels);
void pel_scalar_geometry_init(struct kernels *kernels);

#endif
