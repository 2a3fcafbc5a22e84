/* A stencil is the coverage of a path, packed as runs. Its size, and the time that it takes to
 * make, follow the length of the outline and not the area of the node. */
#ifndef PEL_SHAPE_STENCIL_H
#define PEL_SHAPE_STENCIL_H

#include "shape/field.h"
#include "shape/runs.h"

/* A strip is ZONE_SIDE of its rows. */
struct stencil {
    int32_t size[2];
    /* Where these lie, in bytes from the stencil's start */
    uint32_t rows; /* where the runs of each row start, in the same way, and where the last end */
    uint32_t squares; /* an enum field_zone for each ZONE_SIDE pixels of each strip */
    struct stencil_strip {
        uint64_t hash;       /* of all that decides its pixels */
        struct span columns; /* that it covers; if none, it ends before it starts */
    } strips[];
};

/* The first run of a row. Any row outside the stencil is clear. */
static inline struct run stencil_row(const struct stencil *stencil, int32_t y) {
    const uint8_t *bytes = (const uint8_t *)stencil;
    const uint32_t *rows = (const uint32_t *)(const void *)(bytes + stencil->rows);
    return y >= 0 && y < stencil->size[1] ? run_at(bytes + rows[y], bytes + rows[y + 1], 0)
                                          : run_at(bytes, bytes, 0);
}

/* Whether a field is kept as a stencil. A small one is quicker to draw from plain bytes. */
static inline bool field_is_stencil(const struct field_key *key) {
    const int64_t most_plain_pixels = 4096;
    return field_is_path(key) && key->range == 0 &&
           (int64_t)key->size[0] * key->size[1] > most_plain_pixels;
}

/* Where in its workspace a stencil was made. It needs a larger one if `bytes` do not fit. */
struct stencil_place {
    size_t offset, bytes;
};

/* `workspace` is aligned to 8 bytes. What has not changed is copied from `before`, a stencil of the
 * same size, unless that is NULL. The result is the same either way. */
struct stencil_place pel_stencil_make(const struct field_key *key, const struct path *path,
                                      const struct stencil *before, void *workspace, size_t room);

/* Stores the coverage of a box in packed bytes. Outside the stencil, it is 0. */
void pel_stencil_unpack(const struct stencil *stencil, pel_box box, uint8_t *out);

/* As pel_field_coverages, for places that rise along each row. It needs no `spare`. */
void pel_stencil_coverages(const struct stencil *stencil, struct lattice at, float *out);

/* As pel_field_zone. FIELD_DEEP means no more than that the box is wholly covered. */
enum field_zone pel_stencil_zone(const struct stencil *stencil, pel_box box);

/* The mean coverage of each of some boxes that share their rows, from left to right. */
void pel_stencil_means(const struct stencil *stencil, struct span rows, const struct span *columns,
                       uint8_t *out, int count);

typedef void (*box_sink)(void *data, pel_box box);

/* Gives boxes that hold every pixel in which two stencils of one size differ. With NULL for
 * `after`, they hold every pixel that `before` covers. */
void pel_stencil_compare(const struct stencil *before, const struct stencil *after, box_sink sink,
                         void *data);

#endif
