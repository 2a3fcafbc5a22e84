#ifndef PEL_PLAN_TIER_H
#define PEL_PLAN_TIER_H

#include "list/draw_list.h"

/* The adaptive pane that is largest and most blurred, or NULL. */
const struct item *pel_costliest_pane(const struct draw_list *list);

/* Counts a pane's cadence and picks its tier, once a frame. A change of tier is recorded. */
void pel_pick_tier(struct draw_list *list, struct item *pane, bool new_input, bool costliest);

#endif
