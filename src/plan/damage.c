/* Pass 1: changes rise through the cuts, from the bottom up. Only the cuts that they reach are
 * visited, and those that are awake. */
#include "plan/plan.h"
#include "plan/sampler.h"

enum {
    /* For each cut, the search for what hides its changes stops once it has found every item this
     * many times over. */
    MOST_FINDS = 256
};

/* Adds the pixels of `interest` that differ in the picture at `cut`, by a range of the changes. */
static void add_changes_seen(const struct plan *plan, order cut, pel_box interest, size_t first,
                             size_t end, struct region *seen) {
    const struct draw_list *list = &plan->list;
    if (list->changes.everything) {
        region_set(seen, interest);
        return;
    }
    struct keyed *found = plan->found.data;
    uint64_t finds = 0;
    struct region shown;
    for (size_t i = end; i-- > first;) {
        const struct change *change = change_at(&list->changes, i);
        pel_box box = box_intersect(change->box, interest);
        if (change->first >= cut || box_empty(box) || pel_region_holds(seen, box)) {
            continue;
        }
        region_set(&shown, box);
        bool search = change->last < cut && finds <= (uint64_t)MOST_FINDS * list->census.items;
        size_t count = search ? pel_find_items(&list->bins, box, cut, found) : 0;
        finds += count;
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
    return box_intersect(interest, view_box(view));
}

static void queue_cut(struct plan *plan, struct cut *cut) {
    if (cut->heard_in != plan->list.updates) {
        cut->heard_in = plan->list.updates;
        cut->first_heard = cut->end_heard = 0;
        pel_queue_push(&plan->cuts, (struct keyed){cut->order, cut});
    }
}

/* A cut that is awake may have moved its panes, or grown its planes. */
static void queue_awake(struct plan *plan) {
    struct draw_list *list = &plan->list;
    LIST_EACH (at, &list->awake) {
        struct cut *cut = CONTAINER_OF(at, struct cut, awake);
        pel_bins_remove(&list->interests, &cut->interest);
        cut->interest.box = interest_of(cut, &list->view);
        if (!list->view.fleeting && !box_empty(cut->interest.box)) {
            pel_bins_add(&list->interests, &cut->interest, cut->interest.box);
        }
        queue_cut(plan, cut);
    }
}

/* Queues the cuts after `passed` that are reached by the changes from `first` on. */
static void announce(struct plan *plan, size_t first, order passed) {
    const struct draw_list *list = &plan->list;
    struct keyed *found = plan->found.data;
    for (size_t index = first; index < list->changes.count; index++) {
        const struct change *change = change_at(&list->changes, index);
        for (size_t i = pel_bins_search(&list->interests, change->box, found); i-- > 0;) {
            struct cut *cut = CONTAINER_OF(found[i].value, struct cut, interest);
            if (cut->order > change->first && cut->order > passed) {
                queue_cut(plan, cut);
                cut->first_heard = cut->end_heard > 0 ? cut->first_heard : index;
                cut->end_heard = index + 1;
            }
        }
    }
}

static void queue_all(struct plan *plan, order passed) {
    LIST_EACH (at, &plan->list.cuts) {
        struct cut *cut = CONTAINER_OF(at, struct cut, link);
        if (cut->order > passed) {
            queue_cut(plan, cut);
        }
    }
}

/* True if time alone may change the pane's sampling, or it has just changed. */
static bool damage_pane(struct draw_list *list, struct item *pane, const struct region *seen,
                        bool costliest) {
    struct region changed;
    changed.count = 0;
    for (int i = 0; i < seen->count; i++) {
        pel_region_add(&changed, pel_pane_changes(&pane->look, &list->view, seen->boxes[i]));
    }
    for (int i = 0; i < changed.count; i++) {
        pel_changes_add(&list->changes, pane, pane->order, changed.boxes[i]);
    }
    float fraction = pane->sampler.fraction;
    pel_sample_pane(list, pane, changed.count > 0, costliest);
    return pane->sampler.fraction != fraction ||
           pel_cadence_multiplier(&pane->sampler.cadence, list->view.now) > 1;
}

static void damage_cut(struct plan *plan, struct cut *cut, const struct item *costliest) {
    struct draw_list *list = &plan->list;
    struct region seen;
    seen.count = 0;
    add_changes_seen(plan, cut->order, cut->interest.box, cut->first_heard, cut->end_heard, &seen);
    for (int i = 0; i < seen.count; i++) {
        LIST_EACH (at, &cut->planes) {
            struct plane *plane = CONTAINER_OF(at, struct plane, link);
            pel_plane_invalidate(
                plane, pel_filter_changes(&plane->recipe.filter, list->view.size, seen.boxes[i]));
        }
    }
    list_remove(&cut->awake);
    LIST_EACH (at, &cut->panes) {
        struct item *pane = CONTAINER_OF(at, struct item, link);
        if (damage_pane(list, pane, &seen, costliest && pane == costliest)) {
            draw_list_wake(list, cut);
        }
    }
    plan->cuts_visited++;
}

void pel_plan_damage(struct plan *plan, struct region *changed) {
    struct draw_list *list = &plan->list;
    struct changes *changes = &list->changes;
    const struct item *costliest =
        list->view.quality.rung == PEL_RUNG_COSTLIEST ? pel_costliest_pane(list) : NULL;
    list->sampling_lowered = false;
    queue_awake(plan);
    size_t announced = 0;
    bool all_queued = list->cut_count == 0;
    for (order passed = 0;;) {
        if (!all_queued && changes->everything) {
            queue_all(plan, passed);
            all_queued = true;
        } else if (!all_queued) {
            announce(plan, announced, passed);
            announced = changes->count;
        }
        struct cut *cut = pel_queue_pop(&plan->cuts);
        if (!cut) {
            break;
        }
        damage_cut(plan, cut, costliest);
        passed = cut->order;
    }
    add_changes_seen(plan, ORDER_LAST, view_box(&list->view), 0, changes->count, changed);
    pel_changes_clear(changes);
}
