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

/* Only those of the last that lean panes take. */
void pel_scalar_lean_geometry_init(struct geometry_kernels *kernels);

/* Other ISAs leave their rare cases to these. */
void pel_scalar_ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep,
                     int count);
void pel_scalar_transpose(struct rows dst, struct rows src, int width, int height);
void pel_scalar_resample(struct rows dst, const struct texture *src, const int32_t *xs,
                         const int32_t *ys, int width, int height);
void pel_scalar_resample_nearest(struct rows dst, const struct texture *src, const int32_t *xs,
                                 const int32_t *ys, int width, int height);
void pel_scalar_warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                     int height);
void pel_scalar_gather(struct rows dst, const struct texture *src, const uint32_t *places,
                       int width, int height);
void pel_scalar_gather_affine(struct rows dst, const struct texture *src,
                              const struct affine_steps *steps, int width, int height);
void pel_scalar_fill(struct rows dst, uint32_t color, int width, int height);
void pel_scalar_copy(struct rows dst, struct rows src, uint32_t alpha, int width, int height);
void pel_scalar_over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                     int height);
void pel_scalar_over_color(struct rows dst, uint32_t color, struct rows mask, int width,
                           int height);
void pel_scalar_mix(struct rows dst, struct rows from, struct rows to, struct rows mask,
                    uint8_t opacity, int width, int height);
void pel_scalar_halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                      uint32_t alpha, int count);
void pel_scalar_convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                         uint32_t alpha, uintptr_t ahead, int count);
void pel_scalar_mirror(struct rows dst, struct rows src, int width, int height);
void pel_scalar_swap_red_blue(struct rows dst, struct rows src, uint32_t alpha, int width,
                              int height);
void pel_scalar_premultiply(struct rows dst, struct rows src, int width, int height);
void pel_scalar_unpremultiply(struct rows dst, struct rows src, int width, int height);
void pel_scalar_load_888(struct rows dst, struct rows src, bool swap, int width, int height);
void pel_scalar_store_888(struct rows dst, struct rows src, bool swap, int width, int height);
void pel_scalar_load_565(struct rows dst, struct rows src, bool swap, int width, int height);
void pel_scalar_store_565(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                          int width, int height);
void pel_scalar_tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                     int height);
void pel_scalar_tone_detail(struct rows dst, struct rows src, const struct detail *detail,
                            const struct tone *settings, int width, int height);
void pel_scalar_light(struct rows dst, struct rows src, struct rows shade, struct rows glow,
                      int width, int height);
void pel_scalar_mix_rows(struct rows dst, struct rows src, const struct row_mix *mixes,
                         int32_t origin, uint32_t alpha, int width, int height);

/* One pixel of `tone`, and of the step that `tone_detail` takes before it. */
uint32_t pel_scalar_toned(uint32_t pixel, const struct tone *tone);
uint32_t pel_scalar_detailed(uint32_t fine, uint32_t wide, uint32_t line, int16_t share);

#endif
