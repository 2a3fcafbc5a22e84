/* The memory of records, and the comings and goings of their items. */
#include "list/record.h"

#include "list/cuts.h"

#define PAGE_BYTES (RECORDS_PER_PAGE * sizeof(struct record))

bool pel_records_resize(struct draw_list *list, uint32_t slots) {
    uint32_t count = (slots + RECORDS_PER_PAGE - 1) / RECORDS_PER_PAGE;
    while (list->page_count > count) {
        pel_heap_release(list->heap, record_at(list, --list->page_count * RECORDS_PER_PAGE),
                         PAGE_BYTES);
    }
    if (!pel_block_fit(list->heap, &list->pages, count * sizeof(struct record *))) {
        return false;
    }
    for (struct record **pages = (struct record **)list->pages.data; list->page_count < count;
         list->page_count++) {
        pages[list->page_count] = pel_heap_zeroed(list->heap, PAGE_BYTES);
        if (!pages[list->page_count]) {
            return false;
        }
    }
    return true;
}

/* A relief takes more scratch than other paints. Where memory is spared, one that only bends and
 * lights is found to need none. */
static bool needs_more_scratch(const struct material *material) {
    const uint32_t plain = 1U << MAP_SHIFT | 1U << MAP_SHADE | 1U << MAP_LIGHT | 1U << MAP_COVERAGE;
    bool modest = material->mirrored && box_empty(material->pressed);
    return (material->relief.maps & (modest ? ~plain : ~0U)) != 0;
}

static void count(struct item_counts *counts, const struct look *look, uint32_t change) {
    if (look->paint == PAINT_NONE) {
        return;
    }
    bool image = look->paint == PAINT_IMAGE;
    counts->brackets += look->paint == PAINT_BRACKET ? change : 0;
    counts->items += look->paint != PAINT_BRACKET ? change : 0;
    counts->images += image ? change : 0;
    counts->nearest += image && look->image.scaled && look->image.nearest ? change : 0;
    counts->smooth += image && look->image.scaled && !look->image.nearest ? change : 0;
    counts->panes += look->paint == PAINT_PANE ? change : 0;
    counts->adapting += look_is_pane(look) && look->material.adapts ? change : 0;
    counts->grainy += look_is_pane(look) && look->material.noise > 0 ? change : 0;
    counts->surfaces += look_is_pane(look) ? change : 0;
    counts->reliefs += look_is_pane(look) && needs_more_scratch(&look->material) ? change : 0;
    counts->fields += look_upright(look)->outline.kind == OUTLINE_FIELD ? change : 0;
    counts->posed_reliefs += look_is_pane(look) && look_is_posed(look) ? change : 0;
    for (int kind = 0; look->degraded != 0 && kind < DEGRADED_KINDS; kind++) {
        counts->degraded[kind] += has_bit(look->degraded, kind) ? change : 0;
    }
}

void pel_item_drop_planes(struct draw_list *list, struct item *item) {
    if (!item_is_plain(item)) {
        pel_cache_unbind(list->cache, &item->details->table);
        pel_cache_unbind(list->cache, &item->details->field);
        pel_cache_unbind(list->cache, &item->details->scaled);
        pel_cache_unbind(list->cache, &item->details->quadrant);
        pel_cache_unbind(list->cache, &item->details->grain);
        pel_cache_unbind(list->cache, &item->details->mean);
        pel_pane_drop_layers(list, item);
    }
}

static void relink(struct draw_list *list, struct item *item, const struct look *look,
                   struct cut *cut) {
    struct item_details *details = item->details;
    cut = look_has_cut(look) ? cut : NULL;
    if (details->cut != cut) {
        pel_cut_remove_pane(list, item);
    }
    list_remove(&details->link);
    if (cut) {
        pel_cut_add_pane(list, cut, item);
    } else if (look_is_ink(look)) {
        list_move_before(&list->inks, &details->link);
    }
    details->following.stale = true;
    /* What goes off screen keeps its other planes, since it is likely to come back. */
    if (look->paint != item->look.paint && look->paint != PAINT_NONE &&
        item->look.paint != PAINT_NONE) {
        pel_item_drop_planes(list, item);
    }
    details->tier.edited = details->tier.edited || !list->changes.by_policy;
}

void pel_item_set_look(struct draw_list *list, struct item *item, const struct look *look,
                       struct cut *cut) {
    if (!item_is_plain(item)) {
        relink(list, item, look, cut);
    }
    count(&list->counts, &item->look, UINT32_MAX);
    memcpy(&item->look, look, item_look_size(item));
    count(&list->counts, look, 1);
    pel_item_set_visible(NULL, item, BOX_NONE);
}

void pel_item_set_visible(struct bins *bins, struct item *item, pel_box visible) {
    if (box_equal(visible, item->entry.box)) {
        return;
    }
    pel_bins_remove(&item->entry);
    item->entry.box = visible;
    if (item->look.paint != PAINT_BRACKET) {
        pel_bins_add(bins, &item->entry);
    }
}

void pel_item_withdraw(struct draw_list *list, struct item *item) {
    static const struct look none;
    if (item->look.paint != PAINT_BRACKET) {
        pel_item_changed(list, item, item->order, BOX_ALL);
    }
    pel_item_set_look(list, item, &none, NULL);
}

static void destroy_item(struct draw_list *list, struct item *item) {
    if (item) {
        pel_item_withdraw(list, item);
        pel_item_drop_planes(list, item);
        pel_item_destroy(list->heap, item);
    }
}

bool pel_record_add_details(struct draw_list *list, struct record *record) {
    if (record->details) {
        return true;
    }
    /* It may have been a plain rect until now, with too small an item. */
    destroy_item(list, record->body);
    record->body = NULL;
    record->details = pel_heap_zeroed(list->heap, sizeof *record->details);
    return record->details != NULL;
}

void pel_record_clear(struct draw_list *list, struct record *record) {
    /* The item that shows a space goes last, since the others pass their changes on to it. */
    for (int part = PART_COUNT - 1; part >= 0; part--) {
        destroy_item(list, record_item(record, (enum part)part));
    }
    pel_bins_remove(&record->extent);
    struct record_details *details = record->details;
    if (details) {
        if (details->cut) {
            pel_cut_destroy(list, details->cut);
        }
        pel_cache_unbind(list->cache, &details->stencil);
        if (details->veil) {
            pel_cut_destroy(list, details->veil);
        }
        pel_space_destroy(list, details->space);
        pel_bins_finish(&details->children, list->heap);
        pel_heap_release(list->heap, details->fusion, sizeof *details->fusion);
        pel_heap_release(list->heap, details, sizeof *details);
    }
    *record = (struct record){0};
}
