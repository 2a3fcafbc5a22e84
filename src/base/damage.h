/* A set of pixels to draw again, as any number of boxes. A `struct region` is the small kind, in
 * fixed memory. Where memory runs out, damage errs by holding too much, so nothing here fails. */
#ifndef PEL_BASE_DAMAGE_H
#define PEL_BASE_DAMAGE_H

#include "base/box.h"
#include "base/heap.h"

/* No damage is all zero but for the heap. */
struct damage {
    struct heap *heap;
    struct block memory;
    pel_box lone; /* the one box that it has room for with no memory */
    size_t count;
};

static inline const pel_box *damage_boxes(const struct damage *damage) {
    return damage->memory.data ? damage->memory.data : &damage->lone;
}

/* Makes room for the boxes of a usual frame, if there is memory. */
void pel_damage_reserve(struct damage *damage);
/* Makes room for this many boxes, if there is memory. */
void pel_damage_reserve_for(struct damage *damage, size_t count);
/* Gives back its other memory. If it has more boxes than a usual frame, it keeps one around them.
 */
void pel_damage_trim(struct damage *damage);
void pel_damage_finish(struct damage *damage);

/* Returns false if memory runs out, and `damage` is then one box around all of the other's. */
bool pel_damage_copy(struct damage *damage, const struct damage *other);
/* The same within the room that `damage` has, so it never allocates. */
bool pel_damage_copy_in_place(struct damage *damage, const struct damage *other);

/* These may leave boxes that overlap. */
void pel_damage_add(struct damage *damage, pel_box box);
void pel_damage_add_all(struct damage *damage, const struct damage *other);

/* Makes the boxes disjoint, in time that is linear in their number. Up to a few hundred stay exact.
 * Of more, those that lie so densely that one box is quicker to draw become one. */
void pel_damage_make_disjoint(struct damage *damage);

/* Moves each box as pel_box_transform does. */
void pel_damage_transform(struct damage *damage, pel_transform transform, int32_t width,
                          int32_t height);

/* The boxes must be disjoint. */
int64_t pel_damage_area(const struct damage *damage);

#endif
