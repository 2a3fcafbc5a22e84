/* The life of cuts: which are in the draw list, and which use another's planes. */
#ifndef PEL_LIST_CUTS_H
#define PEL_LIST_CUTS_H

#include "list/draw_list.h"

/* Returns NULL if memory runs out. */
struct cut *pel_cut_create(struct draw_list *list);

/* Creates one unless there is one. Returns false if memory runs out. */
static inline bool ensure_cut(struct draw_list *list, struct cut **cut) {
    *cut = *cut ? *cut : pel_cut_create(list);
    return *cut != NULL;
}
void pel_cut_destroy(struct draw_list *list, struct cut *cut);

/* Has a cut that has moved in paint order start again, with no planes and no guests. */
void pel_cut_renew(struct draw_list *list, struct cut *cut);

void pel_cut_add_pane(struct draw_list *list, struct cut *cut, struct item *pane);

/* Takes a pane out of its cut, if it is in one. */
void pel_cut_remove_pane(struct draw_list *list, struct item *pane);

/* `host` is the cut itself, or an earlier one of the list that is its own host. The cut's panes
 * take up the host's planes when they are next admitted. */
void pel_cut_set_host(struct cut *cut, struct cut *host);

void pel_pane_drop_layers(struct draw_list *list, struct item *pane);

#endif
