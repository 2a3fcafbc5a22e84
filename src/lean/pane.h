/* Draws a lean pane, a row at a time. A pixel has the same value whichever part of its row is
 * drawn.
 */
#ifndef PEL_LEAN_PANE_H
#define PEL_LEAN_PANE_H

#include "lean/layer.h"
#include "lean/relief.h"

/* A layer, as it is sampled. */
struct lean_source {
    struct lean_texture texture;
    struct warp_axis axes[2];
    int32_t origins[2]; /* added to a place that is not mirrored, they make it one in the texture */
    int32_t last_column; /* of the whole grid */
    bool packed;
};

/* A stretch of a row, and the bytes of one map for it. */
struct lean_part {
    struct span columns;
    const uint8_t *bytes; /* at the first column; NULL if the map does nothing there */
    int step;             /* in entries, from one column to the next */
    int32_t length;       /* of the run that it is part of */
};

enum {
    /* A row's left end, its middle and its right end. */
    ROW_PARTS = 3
};

struct lean_painter {
    const struct kernels *kernels;
    const struct look *look;
    const struct lean_relief *relief;
    struct lean_source sources[LEAN_LAYERS];
    struct span columns;       /* that are drawn */
    int32_t origins[2], scale; /* a pixel's place before it is bent, in 1/65536 pixel */
    bool mirrors;              /* some sample may lie off the screen */

    /* The caller may set this, to copy the pixels that are just those of a layer of RGB565 by
     * itself. They are then left out of the sums. */
    bool leaves_copies;

    /* Scratch. The rows have an entry for each of the columns. */
    uint32_t *sums, *other, *spare, *texels;
    int32_t *places[2];
    struct lean_tone *tone; /* NULL if the layers are toned already */

    /* The row that was drawn last */
    int32_t y;
    struct span touched; /* outside this, nothing is covered */
    struct lean_part rim[ROW_PARTS];
    struct span copied; /* the columns that were left out; if none, it is at the end of `touched` */
    const uint16_t *copies;
};

/* Lays out a painter for some columns of a pane. Returns NULL if the carver only counts, and then
 * reads nothing but the look. */
struct lean_painter *pel_lean_painter_create(struct carver *carver, const struct look *look,
                                             struct span columns);

/* Gives it what it draws from. */
void pel_lean_painter_start(struct lean_painter *painter, const struct kernels *kernels,
                            const int32_t size[2], const struct lean_relief *relief,
                            const struct lean_layer layers[LEAN_LAYERS]);

/* Works out the sums of a row, with no regard to coverage or opacity. Returns those of the columns
 * that it touches, which may be none. */
uint32_t *pel_lean_paint_row(struct lean_painter *painter, int32_t y);

/* Finds only which columns of a row it touches, and its rim. For this a painter needs no more than
 * its look, its relief and its columns. */
void pel_lean_find_rim(struct lean_painter *painter, int32_t y);

/* After either, the coverage of those columns. */
void pel_lean_row_coverage(const struct lean_painter *painter, uint8_t *out);

/* The texels of a layer that a box of the pane reads. */
pel_box pel_lean_reads(const struct look *look, const struct lean_relief *relief, int layer,
                       const struct view *view, pel_box box);

#endif
