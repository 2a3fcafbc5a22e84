/* How light a pane's backdrop is, from the layers that are held of it. */
#ifndef PEL_RENDER_LUMINANCE_H
#define PEL_RENDER_LUMINANCE_H

#include "list/item.h"

/* The mean luma within some edges, from 0 to 1. */
pel_status pel_pane_luminance(const struct item *item, struct edges edges, float *out);

#endif
