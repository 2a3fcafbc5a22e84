/* Demand for the planes that belong to an item's own paint and outline. */
#ifndef PEL_PLAN_TABLES_H
#define PEL_PLAN_TABLES_H

#include "plan/plan.h"

/* Once a frame, before the item is asked for anything. These fail only for lack of memory. */
bool pel_admit_tables(struct plan *plan, struct item *item);

bool pel_want_tables(struct plan *plan, struct item *item, pel_box box);

#endif
