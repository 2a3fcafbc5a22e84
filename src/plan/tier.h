#ifndef PEL_PLAN_TIER_H
#define PEL_PLAN_TIER_H

#include "list/draw_list.h"

/* Of the panes that the governor may lower, the largest and most blurred; or NULL. */
const struct item *pel_costliest_pane(const struct draw_list *list);

/* Counts a pane's cadence and picks its tier, once a frame. A change of tier is recorded.
 * Returns true if the tier has just changed, or if time alone may change it. */
bool pel_pick_tier(struct draw_list *list, struct item *pane, bool costliest);

#endif
