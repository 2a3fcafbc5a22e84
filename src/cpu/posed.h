/* Drawing items that are turned or tilted. */
#ifndef PEL_CPU_POSED_H
#define PEL_CPU_POSED_H

#include "fill/worker.h"

/* Walks a box in pieces, by how a posed item covers it. Each strip of rows has up to five. */
struct posed_pieces {
    struct fence around, within;
    pel_box whole, strip;
    int32_t ends[5]; /* the columns at which the strip's pieces do */
    int next;        /* of those */
    struct piece piece;
};

void pel_posed_pieces_init(struct posed_pieces *pieces, const struct item *item, pel_box box);

/* Whether any piece will lie inside. */
bool pel_posed_pieces_have_inside(const struct posed_pieces *pieces);

/* Moves `piece` on to the next. Returns false when there is none. */
bool pel_posed_pieces_next(struct posed_pieces *pieces);

/* Stores a posed item's coverage of a box, times `peak`, and its border's share of that. The masks
 * are packed, and one that has no data is left out. */
void pel_posed_masks(struct worker *worker, const struct item *item, pel_box box, uint8_t peak,
                     struct rows body, struct rows border);

/* Takes points of the screen to the item's upright pixels, in place. Their scales are in scratch.
 */
struct unposed pel_unpose(struct worker *worker, const struct item *item, struct points at,
                          int count);

/* As pel_paint, for a posed image, gradient, shadow or space. */
void pel_paint_projected(struct worker *worker, const struct item *item, pel_box box,
                         struct rows dst);

/* The scratch that the frame's streamed spaces take, beyond what the rest does. */
size_t pel_streamed_spaces_scratch(const struct draw_list *list, const struct pieces *pieces);

#endif
