/* Halves and blurs rows into a box of a smaller grid as they are pushed, from the top down. Each
 * level keeps only the last few, so nothing in between leaves the cache. */
#ifndef PEL_FILL_PYRAMID_H
#define PEL_FILL_PYRAMID_H

#include "fill/worker.h"

enum {
    /* A pushed row is read until this many more have been pushed. */
    PYRAMID_ROWS = 4
};

struct pyramid;

/* What a pyramid is made for. */
struct pyramid_task {
    struct filter filter;
    pel_box box;       /* of the result */
    struct rows dst;   /* for that box */
    int32_t extent[2]; /* of level 0 */
    int32_t level;     /* of the rows that are pushed */
    uint32_t alpha;    /* to force on them */
};

/* The texels that are to be pushed. */
static inline pel_box pyramid_input(const struct pyramid_task *task) {
    return pel_filter_reads(&task->filter, task->extent, task->level, task->box);
}

/* The scratch that pel_pyramid_create takes for any box of the task's width, or a narrower one. */
size_t pel_pyramid_scratch(const struct pyramid_task *whole);
struct pyramid *pel_pyramid_create(struct worker *worker, const struct pyramid_task *whole);

/* Takes the next `count` rows of the input. */
void pel_pyramid_push(struct pyramid *pyramid, struct rows rows, int32_t count);

#endif
