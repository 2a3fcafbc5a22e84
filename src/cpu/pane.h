/* The two ways in which a pane's pixels are drawn. Which one a pixel takes depends on geometry
 * alone, since they round differently. */
#ifndef PEL_CPU_PANE_H
#define PEL_CPU_PANE_H

#include "fill/worker.h"

/* Where a box lies in the band, which says how its maps vary. */
enum band_part {
    BAND_CORNER, /* from pixel to pixel */
    BAND_ACROSS, /* along the top or bottom: from row to row */
    BAND_DOWN    /* along a side: from column to column */
};

/* The plane that holds one of a pane's layers, or NULL if it has no such layer. */
static inline const struct plane *pane_layer(const struct worker *worker, const struct item *pane,
                                             int layer) {
    const struct plane *plane = pane->details->layers[layer];
    return plane && plane->recipe.kind == PLANE_STREAMED ? worker->window : plane;
}

/* The whole material, pixel by pixel. The box lies within the press or wholly out of it. */
void pel_paint_band(struct worker *worker, const struct item *pane, enum band_part part,
                    pel_box box, struct rows dst);

/* Samples of the band that have been taken from its fine layer with one tap each. */
struct bent_samples {
    const struct plane *layer;
    enum band_part part;
    int32_t width, height;
    const int32_t *places[2];
    /* Along the top or the bottom these have only a first column, and along a side a first row. */
    struct rows bends; /* the relief's displacements */
    /* Those, with the pull of a press; and the same for red and for blue, if taps have a fringe. */
    struct rows shifts[3];
    struct rows coverage; /* of a corner; it may have no data */
    bool plain;           /* as in a warp */
    bool convex;          /* in each row, those that bend little lie together */
    struct rows seen;
};

/* Averages more taps into those at which the bend squeezes the layer. */
void pel_filter_squeezed(struct worker *worker, const struct material *material,
                         const struct bent_samples *samples);

/* Past the band nothing is bent or lit, so the small texels are toned and then stretched. */
void pel_paint_interior(struct worker *worker, const struct item *pane, pel_box box,
                        struct rows dst);

void pel_paint_progressive(struct worker *worker, const struct item *pane, pel_box box,
                           struct rows dst);
void pel_add_noise(struct worker *worker, const struct item *pane, pel_box box, struct rows pixels);

/* Stores pixels of a box's size with the material's tone, if it has one. */
void pel_pane_tone(struct worker *worker, const struct material *material, struct rows dst,
                   struct rows src, pel_box box);

/* A layer at these places of a box's columns and rows, packed in scratch. */
struct rows pel_layer_sample(struct worker *worker, const struct plane *layer,
                             const int32_t *const places[2], pel_box box);

/* Where pixels that lie `step` apart look along one axis before they are bent, in 1/128 pixel
 * from the corner of what the pane may read. */
int32_t *pel_pane_places(struct worker *worker, const struct look *pane, int axis,
                         struct span pixels, int32_t step, float zoom);

struct warp_axis pel_layer_axis(const struct worker *worker, const struct plane *layer, int axis);

/* The positions in a layer of some places, each moved by its shift if there are any. */
int32_t *pel_layer_positions(struct worker *worker, const struct plane *layer, int axis,
                             const int32_t *places, const uint32_t *shifts, int32_t count);

/* The wide layer of a pane that has one, at these places of a box's columns and rows, in scratch.
 */
struct detail pel_pane_detail(struct worker *worker, const struct item *pane,
                              const int32_t *const places[2], pel_box box);

#endif
