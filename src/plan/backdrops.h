/* Demand for the planes that panes look through. Those with a result return false if memory runs
 * out. */
#ifndef PEL_PLAN_BACKDROPS_H
#define PEL_PLAN_BACKDROPS_H

#include "plan/plan.h"

/* Has the pass of demand visit a cut, once it is done with all that lies above. */
void pel_ask_cut(struct plan *plan, struct cut *cut);

/* Binds a pane's layers for the frame, and queues the cut that holds them. */
bool pel_admit_layers(struct plan *plan, struct item *pane);

/* Wants the cells that a box of an admitted pane reads. */
void pel_want_layers(struct plan *plan, const struct item *pane, pel_box box);

/* Binds the plane of the space that an item shows, and queues its cut. */
bool pel_admit_space(struct plan *plan, struct item *item);

/* Gives a fill of a blurred plane its source, if it is to have one, and wants what it reads. */
bool pel_admit_source(struct plan *plan, struct cut *cut, struct fill *fill);

#endif
