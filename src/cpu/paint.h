/* Drawing one item. A box here lies within a tile and within the item's bounds. */
#ifndef PEL_CPU_PAINT_H
#define PEL_CPU_PAINT_H

#include "fill/worker.h"

/* The scratch that drawing any one item of the list takes. */
static inline size_t paint_scratch(const struct draw_list *list, const struct pieces *pieces) {
    size_t chunks = (list->counts.reliefs > 0 ? 18 : 12) + (list->counts.grainy > 0);
    /* A posed pane keeps the maps of a chunk, with the padding of their rows. */
    size_t maps = list->counts.posed_reliefs > 0 ? 4 * (size_t)pieces->chunk * 4 + 16384 : 0;
    return chunks * (size_t)pieces->chunk * 4 + maps;
}

/* Stores the item's paint, with no regard to its outline, border or opacity. Each pixel of `dst`
 * is stored once and never read, provided that the box lies in or wholly out of its opaque part. */
void pel_paint(struct worker *worker, const struct item *item, pel_box box, struct rows dst);

/* Draws the item over what `dst` holds. */
void pel_blend(struct worker *worker, const struct item *item, struct piece piece, struct rows dst);

/* Mixes from `before` to what `dst` holds, by a bracket's outline and an opacity. It may draw on
 * `before`. */
void pel_blend_bracket(struct worker *worker, const struct item *bracket, uint8_t opacity,
                       struct piece piece, struct rows before, struct rows dst);

/* What pel_blend does for one colour, through a stencil whose pixels are the screen's. */
void pel_blend_stencil(struct worker *worker, const struct item *item, pel_box box,
                       struct rows dst);

/* The kinds of paint. */
void pel_paint_image(struct worker *worker, const struct item *item, pel_box box, struct rows dst);
void pel_paint_shadow(struct worker *worker, const struct item *item, pel_box box, struct rows dst);
void pel_paint_gradient(struct worker *worker, const struct item *item, pel_box box,
                        struct rows dst);
void pel_paint_pane(struct worker *worker, const struct item *item, pel_box box, struct rows dst);

/* The makers of the two planes that only this back end draws from. */
void pel_fill_scaled(struct worker *worker, const struct fill *fill);
void pel_fill_relief(struct worker *worker, const struct fill *fill);

/* Works out a posed pane's maps for a box of the screen, in scratch. Their grid starts at the
 * corner of the pane's box. */
const struct plane *pel_posed_relief(struct worker *worker, const struct item *pane, pel_box box);

/* The rows of an image whose pixels in `box` lie in its buffer or its copy, but for a junk fourth
 * byte. They have no data if it is not so. */
struct rows pel_image_in_place(const struct item *item, pel_box box);

#endif
