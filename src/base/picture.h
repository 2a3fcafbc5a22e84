/* A source buffer with a record of its recent damage, from which each reader catches up. */
#ifndef PEL_BASE_PICTURE_H
#define PEL_BASE_PICTURE_H

#include "base/buffer.h"
#include "base/heap.h"

enum {
    SHORT_HISTORY = 32
};

struct picture {
    struct buffer buffer; /* with no data when the picture is empty */
    uint32_t texture;     /* the caller's, in place of the buffer's data */
    bool bottom_up;
    uint64_t id;      /* unique in its scene, and new with each size or format */
    uint64_t version; /* the count of boxes ever damaged */
    pel_box short_history[SHORT_HISTORY];
    struct block long_history; /* takes its place once a commit has had many boxes */
    pel_box opaque;            /* as promised by the caller */
};

void pel_picture_finish(struct picture *picture, struct heap *heap);

/* No boxes means all of it. If memory runs out, it records fewer and larger ones. */
void pel_picture_damage(struct picture *picture, struct heap *heap, const pel_box *boxes,
                        size_t count);

/* Takes the next box that was damaged after `*version`, and moves that on. Returns false once the
 * reader has caught up. */
bool pel_picture_next_damage(const struct picture *picture, uint64_t *version, pel_box *box);

#endif
