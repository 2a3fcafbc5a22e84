/* Panes that adapt to their backdrops, and inks that adapt to their panes.
 *
 * The mean of such a pane's backdrop is measured among the fills of a frame, and the fade that this
 * may start shows from the next frame on. A pane that has just appeared does not wait: it and its
 * inks are marked as changed, and get their colours as soon as the mean is known, before anything
 * that shows them is drawn. */
#ifndef PEL_LIST_FOLLOWING_H
#define PEL_LIST_FOLLOWING_H

#include "list/draw_list.h"

static inline bool list_follows_backdrops(const struct draw_list *list) {
    /* A context follows its one pane by itself. */
    return !list->view.fleeting && (list->counts.adapting > 0 || !list_empty(&list->inks));
}

/* The last step of an update. It finds the pane of each ink, and moves the fades on. */
void pel_follow_backdrops(struct draw_list *list);

/* Whether this frame has to measure the backdrop of a pane that has a cut. */
bool pel_pane_needs_mean(const struct draw_list *list, const struct item *pane);

/* Gives it the result. */
void pel_pane_keep_mean(struct item *pane, uint32_t mean);

/* Once a frame has ended, asks for the next that a fade or a measurement needs. */
void pel_settle_following(struct draw_list *list);

#endif
