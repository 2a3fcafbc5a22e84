/* Demand for tables: the planes that belong to an item's own paint and outline. Each of these
 * returns false if memory runs out. */
#ifndef PEL_PLAN_TABLES_H
#define PEL_PLAN_TABLES_H

#include "plan/plan.h"

/* Binds an item's tables, once a frame, before it is asked for anything. */
bool pel_admit_tables(struct plan *plan, struct item *item);

/* Wants the cells that a box of an admitted item reads. */
bool pel_want_tables(struct plan *plan, struct item *item, pel_box box);

/* Lists the fills for all the cells that have been wanted. */
bool pel_demand_tables(struct plan *plan);

#endif
