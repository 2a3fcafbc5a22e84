/* Works out the layers of a backdrop: into planes that are kept, or block by block as a pane is
 * drawn. Both give the same bytes. */
#ifndef PEL_CPU_BACKDROP_H
#define PEL_CPU_BACKDROP_H

#include "fill/filtered.h"

/* What a fill of a backdrop is made from. */
struct filter_input pel_backdrop_input(const struct fill *fill, const struct view *view);

size_t pel_backdrop_scratch(const struct fill *fill, const struct view *view,
                            const struct pieces *pieces);
void pel_fill_backdrop(struct worker *worker, const struct fill *fill);

/* The same, into other rows than the plane's. */
void pel_make_backdrop(struct worker *worker, const struct fill *fill, struct rows dst);

size_t pel_mean_scratch(const struct fill *fill, const struct view *view,
                        const struct pieces *pieces);
void pel_fill_mean(struct worker *worker, const struct fill *fill);

static inline bool pane_is_streamed(const struct item *pane) {
    const struct plane *finest = pane->details->layers[material_finest_layer(&pane->look.material)];
    return finest && finest->recipe.kind == PLANE_STREAMED;
}

/* The scratch that a streamed pane takes, beyond what any other would. */
size_t pel_stream_scratch(const struct draw_list *list, const struct item *pane,
                          const struct pieces *pieces);

/* As pel_paint_pane, for a pane that is streamed. */
void pel_paint_streamed(struct worker *worker, const struct item *pane, pel_box box,
                        struct rows dst);

#endif
