#include "plan/record.h"

static void count(struct census *census, const struct look *look, uint32_t change) {
    bool image = look->paint == PAINT_IMAGE;
    census->brackets += look->paint == PAINT_BRACKET ? change : 0;
    census->items += look->paint != PAINT_BRACKET ? change : 0;
    census->nearest += image && look->image.scaled && look->image.nearest ? change : 0;
    census->smooth += image && look->image.scaled && !look->image.nearest ? change : 0;
    census->panes += look->paint == PAINT_PANE ? change : 0;
    census->reliefs += look_is_pane(look) && look->material.relief.maps != 0 ? change : 0;
    census->fields += look->shape.outline.kind == OUTLINE_FIELD ? change : 0;
    for (int kind = 0; kind < DEGRADED_KINDS; kind++) {
        census->degraded[kind] += has_bit(look->degraded, kind) ? change : 0;
    }
}

void pel_item_enter(struct draw_list *list, struct item *item) {
    if (item->look.paint == PAINT_NONE) {
        return;
    }
    count(&list->census, &item->look, 1);
    if (item->look.paint != PAINT_BRACKET) {
        pel_bins_add(&list->bins, &item->resident, item->look.bounds);
    }
    if (item->cut) {
        if (list_empty(&item->cut->panes)) {
            list_move_before(&list->cuts, &item->cut->link);
            list->cut_count++;
        }
        list_move_before(&item->cut->panes, &item->link);
        draw_list_wake(list, item->cut);
    }
}

static void leave_cut(struct draw_list *list, struct item *item) {
    struct cut *cut = item->cut;
    item->cut = NULL;
    list_remove(&item->link);
    if (cut && list_empty(&cut->panes)) {
        list_remove(&cut->link);
        list_remove(&cut->awake);
        pel_bins_remove(&list->interests, &cut->interest);
        list->cut_count--;
    }
}

void pel_item_leave(struct draw_list *list, struct item *item) {
    if (item->look.paint == PAINT_NONE) {
        return;
    }
    count(&list->census, &item->look, UINT32_MAX);
    pel_bins_remove(&list->bins, &item->resident);
    leave_cut(list, item);
}

void pel_item_drop_planes(struct draw_list *list, struct item *item) {
    pel_cache_unbind(list->cache, &item->table);
    pel_cache_unbind(list->cache, &item->field);
    pel_cache_unbind(list->cache, &item->scaled);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        pel_cache_unbind(list->cache, &item->layers[layer]);
    }
}

/* Their recipes name the cut's old id, so nothing will find them again. */
static void disown_planes(struct cut *cut) {
    while (!list_empty(&cut->planes)) {
        list_remove(cut->planes.next);
    }
}

struct cut *pel_record_cut(struct draw_list *list, struct record *record, bool moved) {
    struct cut *cut = record->cut;
    if (!cut) {
        cut = pel_heap_zeroed(list->heap, sizeof *cut);
        if (!cut) {
            return NULL;
        }
        list_init(&cut->link);
        list_init(&cut->awake);
        list_init(&cut->panes);
        list_init(&cut->planes);
        record->cut = cut;
    }
    if (moved || cut->id == 0) {
        disown_planes(cut);
        cut->id = ++list->last_cut_id;
    }
    cut->order = record->begin;
    return cut;
}

void pel_record_clear(struct draw_list *list, struct record *record) {
    for (int part = 0; part < PART_COUNT; part++) {
        struct item *item = record->items[part];
        if (!item) {
            continue;
        }
        if (item->look.paint != PAINT_BRACKET) {
            pel_changes_add(&list->changes, item, item->order, BOX_ALL);
        }
        pel_item_leave(list, item);
        pel_item_drop_planes(list, item);
        pel_heap_release(list->heap, item, sizeof *item);
    }
    struct cut *cut = record->cut;
    if (cut) {
        /* Panes that were moved out of a shared group before it was destroyed. */
        while (!list_empty(&cut->panes)) {
            leave_cut(list, CONTAINER_OF(cut->panes.next, struct item, link));
        }
        disown_planes(cut);
        pel_heap_release(list->heap, cut, sizeof *cut);
    }
    pel_heap_release(list->heap, record->fusion, sizeof *record->fusion);
    *record = (struct record){0};
}
