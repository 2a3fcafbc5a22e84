#include "list/cuts.h"

struct cut *pel_cut_create(struct draw_list *list) {
    struct cut *cut = pel_heap_zeroed(list->heap, sizeof *cut);
    if (cut) {
        cut->id = ++list->last_cut_id;
        cut->host = cut;
        list_init(&cut->link);
        list_init(&cut->awake);
        list_init(&cut->panes);
        list_init(&cut->planes);
        list_init(&cut->guests);
        list_init(&cut->among_guests);
    }
    return cut;
}

void pel_pane_drop_layers(struct draw_list *list, struct item *pane) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        pel_cache_unbind(list->cache, &pane->details->layers[layer]);
    }
}

static void dismiss_guests(struct cut *cut) {
    while (!list_empty(&cut->guests)) {
        struct cut *guest = CONTAINER_OF(cut->guests.next, struct cut, among_guests);
        pel_cut_set_host(guest, guest);
    }
}

void pel_cut_set_host(struct cut *cut, struct cut *host) {
    cut->host->guest_count -= cut->host != cut;
    list_remove(&cut->among_guests);
    cut->host = host;
    if (host != cut) {
        list_move_before(&host->guests, &cut->among_guests);
        host->guest_count++;
        dismiss_guests(cut);
    }
}

void pel_cut_renew(struct draw_list *list, struct cut *cut) {
    pel_cut_set_host(cut, cut);
    dismiss_guests(cut);
    /* Their recipes name the old id, so nothing will find these planes again. */
    while (!list_empty(&cut->planes)) {
        list_remove(cut->planes.next);
    }
    cut->id = ++list->last_cut_id;
}

void pel_cut_add_pane(struct draw_list *list, struct cut *cut, struct item *pane) {
    if (list_empty(&cut->link)) {
        list_move_before(&list->cuts, &cut->link);
        list->cut_count++;
    }
    pane->details->cut = cut;
    list_move_before(&cut->panes, &pane->details->link);
    draw_list_wake(list, cut);
}

void pel_cut_remove_pane(struct draw_list *list, struct item *pane) {
    struct cut *cut = pane->details->cut;
    if (!cut) {
        return;
    }
    pel_pane_drop_layers(list, pane);
    pane->details->cut = NULL;
    list_remove(&pane->details->link);
    if (list_empty(&cut->panes)) {
        /* It will hear of no more changes. */
        pel_cut_renew(list, cut);
        list_remove(&cut->link);
        list_remove(&cut->awake);
        pel_bins_remove(&cut->interest);
        list->cut_count--;
    }
}

void pel_cut_destroy(struct draw_list *list, struct cut *cut) {
    /* These panes were moved out of a shared group before it was destroyed. */
    while (!list_empty(&cut->panes)) {
        pel_cut_remove_pane(list, pel_item_at_link(cut->panes.next));
    }
    pel_heap_release(list->heap, cut, sizeof *cut);
}
