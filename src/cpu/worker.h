/* What one thread draws with. */
#ifndef PEL_CPU_WORKER_H
#define PEL_CPU_WORKER_H

#include <assert.h>

#include "kernels/pixel.h"
#include "plan/draw_list.h"

/* Scratch comes in two sizes, which draw the same bytes. The small one is for microcontrollers. */
#ifdef PEL_SMALL_SCRATCH
#define SCRATCH_SCALE 1
#else
#define SCRATCH_SCALE 4
#endif

enum {
    /* A tile is what is composed at once. It is sized for the second-level cache. */
    TILE_PIXELS = 2048 * SCRATCH_SCALE * SCRATCH_SCALE,
    TILE_WIDTH = RESAMPLE_MAX_WIDTH,
    /* A chunk is what one paint works on at once, in buffers for the first-level cache. */
    CHUNK_PIXELS = 1024 * SCRATCH_SCALE,
    CHUNK_WIDTH = 64 * SCRATCH_SCALE,
    /* The most scratch that painting one item takes. */
    PAINT_SCRATCH = 18 * CHUNK_PIXELS * 4
};

/* Scratch is taken like a stack: a function notes `used`, takes what it needs, and puts it back. */
struct worker {
    const struct kernels *kernels;
    const struct draw_list *list;
    struct block scratch;
    size_t used;
    int32_t tile_pixels;
};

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
    return worker->list->background >= OPAQUE_ALPHA;
}

#endif
