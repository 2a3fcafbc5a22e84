/* Lets panes that do not see each other use the planes of one cut. Where their blurs read the same
 * pixels, those are then composed and blurred once. No pixel changes by it. */
#ifndef PEL_PLAN_SHARING_H
#define PEL_PLAN_SHARING_H

#include "list/draw_list.h"

/* Has a cut leave a host whose picture is no longer its own in `reads`, which holds all that its
 * panes read. Then, if it has no host and nothing to lose, it may take `offered`. That is an
 * earlier cut that is its own host, or NULL. */
void pel_choose_host(const struct draw_list *list, struct cut *cut, pel_box reads,
                     struct cut *offered);

#endif
