/* The life of spaces, and how a change finds its way out of one.
 *
 * A posed item's look is worked out upright, and holds a matrix that takes each pixel of the screen
 * back to that. A posed group with no pane in it is a space instead. Its children are upright items
 * in bins of its own, a cut follows them, and one posed item samples that cut's backdrop. A change
 * within a space makes its cells stale, and leaves through the matrix.
 *
 * A node with a path, a mask or a blur of its content is a space too, and so is an image that is
 * posed far below its size. In a group that holds a pane, each child is posed by itself. */
#include "list/cuts.h"
#include "list/record.h"

bool pel_space_prepare(struct draw_list *list, const pel_node *node) {
    struct record *record = record_of(list, node);
    struct space *space = record->details->space;
    if (!space) {
        space = record->details->space = pel_heap_zeroed(list->heap, sizeof *space);
        if (!space) {
            return false;
        }
        list_init(&space->link);
        list->space_count++;
    }
    if (!ensure_cut(list, &space->cut)) {
        return false;
    }
    space->cut->space = &space->bins;
    space->cut->order = record_end(record, node);
    pel_bins_fit(&space->bins, list->heap, (size_t)node->details->nodes_within + PART_COUNT);
    return true;
}

void pel_space_destroy(struct draw_list *list, struct space *space) {
    if (!space) {
        return;
    }
    if (space->cut) {
        pel_cut_destroy(list, space->cut);
    }
    list_remove(&space->link);
    pel_bins_finish(&space->bins, list->heap);
    pel_heap_release(list->heap, space, sizeof *space);
    list->space_count--;
}

void pel_space_touch(struct draw_list *list, struct space *space) {
    list_move_before(&list->changed_spaces, &space->link);
}

static bool keep_largest_solid(void *data, struct bin_entry *entry) {
    pel_box *largest = data;
    pel_box hidden[2];
    pel_item_hides(item_at_entry(entry), ORDER_LAST, hidden);
    for (int i = 0; i < 2; i++) {
        *largest = box_area(hidden[i]) > box_area(*largest) ? hidden[i] : *largest;
    }
    return true;
}

/* Only the items in the middle are tried, where a card's background is sure to be. */
void pel_spaces_settle(struct draw_list *list) {
    while (!list_empty(&list->changed_spaces)) {
        struct space *space = CONTAINER_OF(list->changed_spaces.next, struct space, link);
        list_remove(&space->link);
        space->solid = BOX_NONE;
        if (!space->item || space->item->look.paint != PAINT_SPACE) {
            continue;
        }
        const struct look *look = &space->item->look;
        pel_box box = look->posed.upright.box;
        int32_t x = (box.x0 + box.x1) / 2;
        int32_t y = (box.y0 + box.y1) / 2;
        pel_bins_search(&space->bins, (pel_box){x, y, x + 1, y + 1}, keep_largest_solid,
                        &space->solid);
        space->solid = box_intersect(box_grow(space->solid, -pel_space_reach(look)), box);
    }
}

/* A space's node may have gone before the items that were in it. */
static struct space *space_of(const struct draw_list *list, const struct item *item) {
    const struct record_details *details = record_at(list, item->look.shape.space - 1)->details;
    return details && details->space && details->space->cut ? details->space : NULL;
}

const struct item *pel_item_on_screen(const struct draw_list *list, const struct item *item) {
    while (item && item->look.shape.space != 0) {
        const struct space *space = space_of(list, item);
        item = space ? space->item : NULL;
    }
    return item;
}

/* Follows a posed outline in strips, so that a thin hand changes little more than it covers. */
NEVER_INLINE void add_strips(struct draw_list *list, const struct item *item, order at,
                             pel_box box) {
    const struct posed *posed = &item->look.posed;
    struct fence fence;
    pel_fence_around(&fence, posed, &posed->upright);
    for (int32_t y = box.y0, rows = coarse_strip_rows(box); y < box.y1;) {
        pel_box strip = strip_at(box, y, rows);
        pel_changes_add(&list->changes, at, pel_fence_touches(&fence, strip));
        y = strip.y1;
    }
}

void pel_item_changed(struct draw_list *list, const struct item *item, order at, pel_box box) {
    box = box_intersect(box, item_visible(item));
    while (item->look.shape.space != 0 && !box_empty(box)) {
        struct space *space = space_of(list, item);
        if (!space) {
            return;
        }
        pel_space_touch(list, space);
        LIST_EACH (link, &space->cut->planes) {
            struct plane *plane = CONTAINER_OF(link, struct plane, link);
            pel_plane_invalidate(
                plane, pel_filter_changes(&plane->recipe.filter, list->space_view.size, box));
        }
        item = space->item;
        if (!item || item->look.paint != PAINT_SPACE) {
            return;
        }
        at = item->order;
        box = pel_posed_to_screen(&item->look.posed, pel_space_changes(&item->look, box));
        box = box_intersect(box, item_visible(item));
    }
    if (look_is_posed(&item->look)) {
        add_strips(list, item, at, box);
    } else {
        pel_changes_add(&list->changes, at, box);
    }
}
