/* Pass 1: changes rise through the cuts, from the bottom up. */
#include "plan/plan.h"
#include "plan/sampler.h"

static bool region_holds(const struct region *region, pel_box box) {
    for (int i = 0; i < region->count; i++) {
        if (box_contains(region->boxes[i], box)) {
            return true;
        }
    }
    return false;
}

/* Adds the pixels that differ in the picture at `cut`, of the changes that touch `interest`. */
static void add_changes_seen(const struct plan *plan, order cut, pel_box interest,
                             struct region *seen) {
    const struct changes *changes = &plan->list.changes;
    struct keyed *found = plan->found.data;
    struct region shown;
    for (int i = changes->count - 1; i >= 0; i--) {
        const struct change *change = &changes->entries[i];
        pel_box box = change->clip_end < cut ? change->visible : change->box;
        if (change->first >= cut || !box_overlaps(box, interest) || region_holds(seen, box)) {
            continue;
        }
        region_set(&shown, box);
        size_t count = change->last < cut ? pel_bins_find(&plan->list.bins, box, cut, found) : 0;
        for (size_t j = 0; j < count && shown.count > 0; j++) {
            if (found[j].key > change->last) {
                pel_plan_occlude(&shown, found[j].value, cut);
            }
        }
        pel_region_add_region(seen, &shown);
    }
}

static pel_box pixels_behind(const struct filter *filter, const struct view *view, pel_box texels) {
    return pel_filter_pixels(filter, view->size, pel_filter_reads(filter, view->size, 0, texels));
}

/* All the pixels that the cut's panes read, or that its planes remember. */
static pel_box interest_of(const struct cut *cut, const struct view *view) {
    pel_box interest = BOX_NONE;
    LIST_EACH (at, &cut->planes) {
        const struct plane *plane = CONTAINER_OF(at, struct plane, link);
        if (!box_empty(plane->window.box)) {
            interest =
                box_union(interest, pixels_behind(&plane->recipe.filter, view, plane->window.box));
        }
    }
    LIST_EACH (at, &cut->panes) {
        const struct look *look = &CONTAINER_OF(at, struct item, link)->look;
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            pel_box texels = has_bit(look->material.layers, layer)
                                 ? pel_pane_reads(look, layer, view, look->bounds)
                                 : BOX_NONE;
            if (!box_empty(texels)) {
                interest = box_union(interest,
                                     pixels_behind(&look->material.filters[layer], view, texels));
            }
        }
    }
    return interest;
}

static void damage_cut(struct plan *plan, const struct cut *cut, const struct region *seen,
                       const struct item *costliest) {
    const struct view *view = &plan->list.view;
    for (int i = 0; i < seen->count; i++) {
        LIST_EACH (at, &cut->planes) {
            struct plane *plane = CONTAINER_OF(at, struct plane, link);
            pel_plane_invalidate(
                plane, pel_filter_changes(&plane->recipe.filter, view->size, seen->boxes[i]));
        }
    }
    LIST_EACH (at, &cut->panes) {
        struct item *pane = CONTAINER_OF(at, struct item, link);
        struct region changed;
        changed.count = 0;
        for (int i = 0; i < seen->count; i++) {
            pel_region_add(&changed, pel_pane_changes(&pane->look, view, seen->boxes[i]));
        }
        for (int i = 0; i < changed.count; i++) {
            pel_changes_add(&plan->list.changes, pane, pane->order, changed.boxes[i]);
        }
        pel_sample_pane(&plan->list, pane, changed.count > 0, costliest && pane == costliest);
    }
}

void pel_plan_damage(struct plan *plan, struct region *changed) {
    struct draw_list *list = &plan->list;
    const struct item *costliest =
        list->view.quality.rung == PEL_RUNG_COSTLIEST ? pel_costliest_pane(list) : NULL;
    list->sampling_lowered = false;
    for (size_t i = 0; i < list->cut_count; i++) {
        const struct cut *cut = plan_cut(plan, i);
        struct region seen;
        seen.count = 0;
        if (list->changes.count > 0) {
            add_changes_seen(plan, cut->order, interest_of(cut, &list->view), &seen);
        }
        damage_cut(plan, cut, &seen, costliest);
    }
    add_changes_seen(plan, ORDER_LAST, view_box(&list->view), changed);
    list->changes.count = 0;
    list->changes.everything = false;
}
