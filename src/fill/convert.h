/* Between the caller's formats and orientations, and the upright working format. */
#ifndef PEL_FILL_CONVERT_H
#define PEL_FILL_CONVERT_H

#include "fill/worker.h"

/* Stores a `width` by `height` block, transformed. The two do not overlap. */
void pel_orient(const struct kernels *kernels, struct rows dst, struct rows src,
                pel_transform transform, int32_t width, int32_t height);

/* Stores any box of a buffer of any format, video included, in the working format. */
void pel_load(const struct kernels *kernels, struct rows dst, const struct buffer *buffer,
              pel_box box);

/* Whether a cutout can be sampled where it lies. */
static inline bool cutout_in_place(const struct picture *picture, const struct cutout *cutout) {
    return format_native(picture->buffer.format) && cutout->transform == PEL_TRANSFORM_NORMAL;
}

/* A box of a cutout as a texture: in place if it can be, or else converted in scratch, of which it
 * takes up to twice the box's pixels. */
struct texture pel_cutout_texture(struct worker *worker, const struct picture *picture,
                                  const struct cutout *cutout, pel_box box);

/* Converts and stores a block at (x, y) of a target, and may overwrite `src` to do so.
 * `thresholds` is the dither pattern at the block's corner. */
void pel_store(const struct kernels *kernels, const struct buffer *target, pel_box box,
               struct rows src, const uint8_t *thresholds);

#endif
