/* The kernels for CPUs without vectors. They keep under 2 KiB on the stack of a 32-bit CPU. */
#ifndef PEL_KERNELS_SWAR_SWAR_H
#define PEL_KERNELS_SWAR_SWAR_H

#include "kernels/scalar/scalar.h"
#include "kernels/swar/lanes.h"

void pel_swar_blend_init(struct kernels *kernels);
void pel_swar_format_init(struct kernels *kernels);
void pel_swar_resample_init(struct kernels *kernels);
void pel_swar_warp_init(struct kernels *kernels);
void pel_swar_blur_init(struct kernels *kernels);
void pel_swar_glass_init(struct kernels *kernels);

void pel_swar_copy(struct rows dst, struct rows src, uint32_t alpha, int width, int height);

#endif
