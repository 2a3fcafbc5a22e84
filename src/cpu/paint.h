/* Drawing one item. A box here lies within a tile and within the item's bounds. */
#ifndef PEL_CPU_PAINT_H
#define PEL_CPU_PAINT_H

#include "cpu/worker.h"

/* Stores the item's paint, with no regard to its outline, border or opacity. Each pixel of `dst`
 * is stored once and never read, provided that the box lies in or wholly out of its opaque part. */
void pel_paint(struct worker *worker, const struct item *item, pel_box box, struct rows dst);

/* Draws the item over what `dst` holds. */
void pel_blend(struct worker *worker, const struct item *item, struct piece piece, struct rows dst);

/* Mixes from `before` to what `dst` holds, by a bracket's outline and an opacity. It may draw on
 * `before`. */
void pel_blend_bracket(struct worker *worker, const struct item *bracket, uint8_t opacity,
                       struct piece piece, struct rows before, struct rows dst);

/* The kinds of paint. */
void pel_paint_image(struct worker *worker, const struct item *item, pel_box box, struct rows dst);
void pel_paint_shadow(struct worker *worker, const struct item *item, pel_box box, struct rows dst);
void pel_paint_gradient(struct worker *worker, const struct item *item, pel_box box,
                        struct rows dst);
void pel_paint_pane(struct worker *worker, const struct item *item, pel_box box, struct rows dst);

/* The rows of an image whose pixels in `box` lie in its buffer or its copy, but for a junk fourth
 * byte. They have no data if it is not so. */
struct rows pel_image_in_place(const struct item *item, pel_box box);

#endif
