/* Reading any kind of outline at points, which are from the corner of its box. */
#ifndef PEL_FILL_OUTLINE_H
#define PEL_FILL_OUTLINE_H

#include "fill/worker.h"

struct outline_view {
    const struct rounded *rounded;
    const struct outline *outline;
    const struct outline_data *data;
};

static inline struct outline_view outline_of(const struct item *item) {
    return (struct outline_view){&item->look.shape.rounded, &item->look.shape.outline,
                                 &item->details->outline};
}

/* Whether each pixel is one of its field's. */
static inline bool outline_is_aligned(struct outline_view view) {
    const float *stretch = view.outline->stretch;
    const float *insets = view.rounded->insets;
    return stretch[0] == 1 && stretch[1] == 1 && insets[0] == 0 && insets[1] == 0;
}

/* Whether it is a fusion of which its item draws only a share. */
static inline bool outline_is_shared(struct outline_view view) {
    return view.outline->kind == OUTLINE_FUSED && view.data->fusion->shared;
}

/* The centres of a box's pixels, in scratch. */
struct points pel_pixel_centres(struct worker *worker, pel_box box);

/* Distances at the centres of a box's pixels, which are `at`, and the normals of corners with at
 * least `least_radius`. `out` may have no normals. */
void pel_outline_survey(struct worker *worker, struct outline_view view, pel_box box,
                        struct points at, float least_radius, const struct surface *out);

/* The same at any points, with normals. */
void pel_outline_survey_at(struct worker *worker, struct outline_view view, struct points at,
                           float least_radius, const struct surface *out, int count);

/* A field's coverage at any points, from 0 to 1. */
void pel_outline_field_coverage(struct outline_view view, struct points at, float *out, int count);

/* Distances alone, that are good from just outside the outline to `depth` inside it. */
void pel_outline_distance(struct worker *worker, struct outline_view view, pel_box box,
                          struct points at, float depth, float *out);

/* Distances at any points, that are good far outside and smoothed, as for a shadow. */
void pel_outline_soft_distance(struct worker *worker, struct outline_view view, struct points at,
                               float *out, int count);

/* What is true of a box of pixels, as far as a field knows. Any other outline is FIELD_MIXED. */
enum field_zone pel_outline_zone(struct outline_view view, pel_box box);

/* Walks a box in runs of pixels that lie in one zone. Start with only `whole` set. */
struct zone_runs {
    pel_box whole, box;
    enum field_zone zone;
};

/* Moves `box` on to the next run. Returns false when there is none. */
bool pel_outline_next_run(struct outline_view view, struct zone_runs *runs);

/* The pixels at some points, and their distances. */
struct measured {
    struct points at;
    const float *distance;
    int count;
};

/* Their coverage, times `peak`. It is not for a field, which has that already. */
void pel_outline_coverage(struct worker *worker, struct outline_view view, struct measured pixels,
                          uint8_t peak, uint8_t *out);

/* Where an outline is shared, turns the area that it covers at each point into its item's weight.
 */
void pel_outline_keep_share(struct worker *worker, struct outline_view view, struct points at,
                            float *area, int count);

/* The share of what is covered of each that a border of this width takes. */
void pel_outline_border(struct worker *worker, struct outline_view view, struct measured pixels,
                        float width, uint8_t *out);

/* A field's coverage of a box of pixels, times `peak`: in place if it can be, or else in `spare`,
 * which is packed.
 */
struct rows pel_outline_field_mask(struct worker *worker, struct outline_view view, pel_box box,
                                   uint8_t peak, struct rows spare);

/* The coverage of a row of squares of side `texel`, centred on the points. The outline of a fusion
 * is first moved out by `growth`, as its box has been. */
void pel_outline_coarse_mask(struct worker *worker, struct outline_view view, struct points at,
                             float texel, float growth, uint8_t *out, int count);

#endif
