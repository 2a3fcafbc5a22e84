/* The tables that are worked out on the CPU, whichever back end draws with them. These functions
 * are entries for a back end's makers. */
#ifndef PEL_FILL_TABLES_H
#define PEL_FILL_TABLES_H

#include "fill/worker.h"

void pel_fill_gradient(struct worker *worker, const struct fill *fill);
void pel_fill_noise(struct worker *worker, const struct fill *fill);

size_t pel_shadow_scratch(const struct fill *fill, const struct view *view,
                          const struct pieces *pieces);
void pel_fill_shadow(struct worker *worker, const struct fill *fill);

size_t pel_prefiltered_scratch(const struct fill *fill, const struct view *view,
                               const struct pieces *pieces);
void pel_fill_prefiltered(struct worker *worker, const struct fill *fill);

/* As pel_fill_prefiltered, for a plane that keeps its texels elsewhere. */
void pel_prefilter_into(struct worker *worker, const struct fill *fill, struct rows dst);

size_t pel_field_scratch(const struct fill *fill, const struct view *view,
                         const struct pieces *pieces);
void pel_fill_field(struct worker *worker, const struct fill *fill);

#endif
