#include "plan/sharing.h"

#include "list/cuts.h"

enum {
    /* Each change under a host is checked against all of its planes, so they must be few. */
    MOST_GUESTS = 63
};

struct two_cuts {
    order earlier, later;
};

static bool shows_the_same(void *data, struct bin_entry *entry) {
    const struct two_cuts *cuts = data;
    const struct item *item = item_at_entry(entry);
    if (item->order >= cuts->earlier) {
        return item->order >= cuts->later;
    }
    for (const struct item *bracket = item->bracket; bracket; bracket = bracket->bracket) {
        if (bracket_opacity(bracket, cuts->earlier) != bracket_opacity(bracket, cuts->later)) {
            return false;
        }
    }
    return true;
}

static bool same_picture(const struct draw_list *list, const struct cut *host,
                         const struct cut *cut, pel_box box) {
    struct two_cuts cuts = {host->order, cut->order};
    return pel_bins_search(&list->bins, box, shows_the_same, &cuts);
}

/* Whether the cut has no planes, or ones that this frame has made stale. */
static bool has_nothing_to_lose(const struct draw_list *list, const struct cut *cut) {
    LIST_EACH (at, &cut->panes) {
        const struct item_details *pane = pel_item_at_link(at)->details;
        if (pane->renewed[0] != list->updates && !list_empty(&cut->planes)) {
            return false;
        }
    }
    return true;
}

void pel_choose_host(const struct draw_list *list, struct cut *cut, pel_box reads,
                     struct cut *offered) {
    if (cut->host != cut && !same_picture(list, cut->host, cut, reads)) {
        pel_cut_set_host(cut, cut);
    }
    if (cut->host == cut && cut->guest_count == 0 && offered &&
        offered->guest_count < MOST_GUESTS && has_nothing_to_lose(list, cut) &&
        same_picture(list, offered, cut, reads)) {
        pel_cut_set_host(cut, offered);
    }
}
