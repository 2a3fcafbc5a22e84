/* What one thread draws with. */
#ifndef PEL_FILL_WORKER_H
#define PEL_FILL_WORKER_H

#include <assert.h>

#include "kernels/pixel.h"
#include "plan/kinds.h"

enum {
    TILE_WIDTH = RESAMPLE_MAX_WIDTH
};

/* How much is worked on at once. Smaller pieces take less scratch and draw the same bytes. */
struct pieces {
    int32_t tile;  /* pixels that are composed at once; half as many if they must stay in the
                      second-level cache */
    int32_t chunk; /* pixels that one paint works on at once, in the first */
    int32_t chunk_width;
    int32_t blur_width; /* source pixels across a blur */
};

/* Scratch is taken like a stack: a function notes `used`, takes what it needs, and puts it back. */
struct worker {
    const struct kernels *kernels;
    const struct draw_list *list;
    struct block scratch;
    size_t used;
    struct pieces pieces;
    void *device;               /* the state of a back end that draws on a GPU */
    const struct plane *window; /* onto a streamed layer, while a block of its pane is drawn */
    const struct bins *space;   /* the items that it is composing, if they are not the screen's */
    bool at_output;             /* it is drawing a tile of the output, and not a fill */
};

static inline struct chunks worker_chunks(const struct worker *worker, pel_box box) {
    return pel_chunks_within(box, worker->pieces.chunk_width, worker->pieces.chunk);
}

static inline void *scratch_take(struct worker *worker, size_t size) {
    void *memory = (char *)worker->scratch.data + worker->used;
    worker->used += align_size(size, CACHE_LINE);
    assert(worker->used <= worker->scratch.size);
    return memory;
}

static inline size_t box_count(pel_box box) {
    return (size_t)box_area(box);
}

/* Packed pixels for a box. */
static inline struct rows scratch_pixels(struct worker *worker, pel_box box) {
    return (struct rows){scratch_take(worker, box_count(box) * 4), (ptrdiff_t)box_width(box) * 4};
}

/* Packed bytes for a box. */
static inline struct rows scratch_mask(struct worker *worker, pel_box box) {
    return (struct rows){scratch_take(worker, box_count(box)), box_width(box)};
}

static inline float *scratch_floats(struct worker *worker, size_t count) {
    return scratch_take(worker, count * sizeof(float));
}

static inline int32_t *scratch_ints(struct worker *worker, int32_t count) {
    return scratch_take(worker, (size_t)count * sizeof(int32_t));
}

static inline struct points scratch_points(struct worker *worker, size_t count) {
    float *x = scratch_floats(worker, count);
    return (struct points){x, scratch_floats(worker, count)};
}

/* The words of packed scratch pixels. */
static inline uint32_t *rows_words(struct rows rows) {
    return (uint32_t *)(void *)rows.data;
}

#define NO_MASK ((struct rows){NULL, 0})

/* Where `part` lies in the rows of `whole`. */
static inline struct rows rows_within(struct rows rows, pel_box whole, pel_box part) {
    return rows_from(rows, part.x0 - whole.x0, part.y0 - whole.y0);
}

/* Whether every pixel of every cut is opaque. */
static inline bool worker_opaque(const struct worker *worker) {
    const struct ground *ground = worker->list->ground;
    if (worker->space) {
        return false;
    }
    return ground ? !ground->buffer.format.alpha : worker->list->background >= OPAQUE_ALPHA;
}

#endif
