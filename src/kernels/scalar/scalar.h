/* The scalar kernels, which specify all the others. */
#ifndef PEL_KERNELS_SCALAR_SCALAR_H
#define PEL_KERNELS_SCALAR_SCALAR_H

#include "kernels/kernels.h"

void pel_scalar_blend_init(struct kernels *kernels);
void pel_scalar_format_init(struct kernels *kernels);
void pel_scalar_sample_init(struct kernels *kernels);
void pel_scalar_blur_init(struct kernels *kernels);
void pel_scalar_glass_init(struct kernels *kernels);
void pel_scalar_geometry_init(struct kernels *kernels);

/* Other ISAs leave their degenerate cases to these. */
void pel_scalar_ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep,
                     int count);
void pel_scalar_transpose(struct rows dst, struct rows src, int width, int height);
void pel_scalar_resample(struct rows dst, const struct texture *src, const int32_t *xs,
                         const int32_t *ys, int width, int height);
void pel_scalar_resample_nearest(struct rows dst, const struct texture *src, const int32_t *xs,
                                 const int32_t *ys, int width, int height);
void pel_scalar_warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                     int height);

#endif
