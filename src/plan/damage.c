/* The pass of damage: changes rise through the cuts, from the bottom up. Only the cuts that they
 * reach are visited, and those that are awake. */
#include "plan/plan.h"
#include "plan/sharing.h"
#include "plan/tier.h"

enum {
    /* At each cut, the search for what hides its changes may try this many items for each
     * change, on average. The changes that are left then count as showing. */
    TRIES_PER_CHANGE = 64,
    SPARE_TRIES = 16384
};

/* What a cut sees */

struct occlusion {
    order above, cut; /* the items between these may hide the change */
    size_t tries_left;
    struct region shown;
};

static bool occlude(void *data, struct bin_entry *entry) {
    struct occlusion *occlusion = data;
    const struct item *item = item_at_entry(entry);
    if (item->order > occlusion->above && item->order < occlusion->cut) {
        pel_item_occlude(item, occlusion->cut, &occlusion->shown);
    }
    return --occlusion->tries_left > 0 && occlusion->shown.count > 0;
}

/* Some of the list's changes: those from `first` to just before `end` that have these causes. */
struct some_changes {
    size_t first, end;
    bool by_edit, by_policy;
};

/* Adds the pixels of `interest` in which some changes show in the picture at `cut`. */
static void add_changes_seen(const struct draw_list *list, order cut, pel_box interest,
                             struct some_changes some, struct damage *seen) {
    if (list->changes.everything) {
        seen->count = 0;
        pel_damage_add(seen, some.by_edit ? interest : BOX_NONE);
        return;
    }
    struct occlusion occlusion;
    occlusion.cut = cut;
    occlusion.tries_left = SPARE_TRIES + TRIES_PER_CHANGE * (some.end - some.first);
    pel_box largest = BOX_NONE;
    for (size_t i = some.first; i < some.end; i++) {
        const struct change *change = change_at(&list->changes, i);
        pel_box box = box_intersect(change->box, interest);
        if (!(change->by_policy ? some.by_policy : some.by_edit) || change->first >= cut ||
            box_empty(box) || box_contains(largest, box)) {
            continue;
        }
        region_set(&occlusion.shown, box);
        occlusion.above = change->last;
        if (change->last < cut && occlusion.tries_left > 0) {
            pel_bins_search(&list->bins, box, occlude, &occlusion);
        }
        for (int j = 0; j < occlusion.shown.count; j++) {
            box = occlusion.shown.boxes[j];
            largest = box_area(box) > box_area(largest) ? box : largest;
            pel_damage_add(seen, box);
        }
    }
    pel_damage_make_disjoint(seen);
}

static pel_box read_by_panes(const struct cut *cut, const struct view *view) {
    pel_box pixels = BOX_NONE;
    LIST_EACH (at, &cut->panes) {
        pixels = box_union(pixels, pel_pane_backdrop(&pel_item_at_link(at)->look, view));
    }
    return pixels;
}

static pel_box interest_of(const struct cut *cut, const struct view *view) {
    pel_box interest = read_by_panes(cut, view);
    LIST_EACH (at, &cut->planes) {
        const struct plane *plane = CONTAINER_OF(at, struct plane, link);
        interest = box_union(
            interest, pel_filter_backdrop(&plane->recipe.filter, view->size, plane->window.box));
    }
    return box_intersect(interest, view_box(view));
}

/* The queue of cuts */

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
        pel_bins_remove(&cut->interest);
        cut->interest.box = interest_of(cut, &list->view);
        pel_bins_add(&list->interests, &cut->interest);
        queue_cut(plan, cut);
    }
}

struct announcement {
    struct plan *plan;
    size_t index; /* of the change */
    order passed; /* the last cut that has been visited */
};

static bool hear(void *data, struct bin_entry *interest) {
    const struct announcement *news = data;
    struct cut *cut = CONTAINER_OF(interest, struct cut, interest);
    if (cut->order > change_at(&news->plan->list.changes, news->index)->first &&
        cut->order > news->passed) {
        queue_cut(news->plan, cut);
        cut->first_heard = cut->end_heard > 0 ? cut->first_heard : news->index;
        cut->end_heard = news->index + 1;
    }
    return true;
}

/* Queues the cuts that are reached by the changes that have yet to be announced. */
static void announce(struct announcement *news) {
    const struct draw_list *list = &news->plan->list;
    for (; news->index < list->changes.count; news->index++) {
        pel_bins_search(&list->interests, change_at(&list->changes, news->index)->box, hear, news);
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

/* A visit to a cut */

/* Whether the changes touch a quarter of what a pane reads. A caret or a clock does not. */
static bool is_update(const struct item *pane, const struct damage *seen) {
    pel_box reads = pane->look.material.backdrop;
    int64_t area = 0;
    for (size_t i = 0; i < seen->count; i++) {
        area += box_area(box_intersect(damage_boxes(seen)[i], reads));
    }
    return area > 0 && 4 * area >= box_area(reads);
}

static void damage_pane(struct draw_list *list, struct item *pane, const struct damage *seen) {
    struct region changed;
    changed.count = 0;
    for (size_t i = 0; i < seen->count; i++) {
        pel_region_add(&changed, pel_pane_changes(&pane->look, &list->view, damage_boxes(seen)[i]));
        pane->details->following.stale |= box_overlaps(damage_boxes(seen)[i], item_mean_box(pane));
    }
    int64_t area = 0;
    for (int i = 0; i < changed.count; i++) {
        pel_item_changed(list, pane, pane->order, changed.boxes[i]);
        area += box_area(changed.boxes[i]);
    }
    /* What is left of its layers is then too little to be worth keeping. */
    if (4 * area > 3 * box_area(pane->look.bounds)) {
        item_note_renewal(pane, list->updates);
    }
    struct tier_state *tier = &pane->details->tier;
    tier->edited = tier->edited || (!list->changes.by_policy && is_update(pane, seen));
}

/* Carries the changes of one cause through a cut. What they change has that cause too. */
static void pass_through(struct plan *plan, struct cut *cut, bool by_policy) {
    struct draw_list *list = &plan->list;
    struct damage *seen = &plan->seen;
    const struct some_changes heard = {cut->first_heard, cut->end_heard, !by_policy, by_policy};
    seen->count = 0;
    add_changes_seen(list, cut->order, cut->interest.box, heard, seen);
    list->changes.by_policy = by_policy;
    if (seen->count == 0) {
        return;
    }
    LIST_EACH (at, &cut->planes) {
        struct plane *plane = CONTAINER_OF(at, struct plane, link);
        const struct plane_geometry *geometry = pel_geometry_of(plane->recipe.kind);
        for (size_t i = 0; i < seen->count; i++) {
            pel_plane_invalidate(
                plane, geometry->stales(&plane->recipe, &list->view, damage_boxes(seen)[i]));
        }
    }
    LIST_EACH (at, &cut->panes) {
        damage_pane(list, pel_item_at_link(at), seen);
    }
}

static void damage_cut(struct plan *plan, struct cut *cut, const struct item *costliest) {
    struct draw_list *list = &plan->list;
    pass_through(plan, cut, false);
    pass_through(plan, cut, true);
    list_remove(&cut->awake);
    LIST_EACH (at, &cut->panes) {
        struct item *pane = pel_item_at_link(at);
        if (pel_pick_tier(list, pane, pane == costliest)) {
            draw_list_wake(list, cut);
        }
    }
    plan->cuts_visited++;
}

void pel_plan_damage(struct plan *plan, struct damage *changed) {
    struct draw_list *list = &plan->list;
    struct changes *changes = &list->changes;
    bool lowers_one = quality_gives_up(&list->view.quality, PEL_RUNG_COSTLIEST) &&
                      !quality_gives_up(&list->view.quality, PEL_RUNG_SAMPLING);
    const struct item *costliest = lowers_one ? pel_costliest_pane(list) : NULL;
    list->sampling_lowered = false;
    changes->pinned = true;
    queue_awake(plan);
    struct announcement news = {plan, 0, 0};
    struct cut *host = NULL; /* of the cut before */
    for (bool all_queued = list->cut_count == 0;;) {
        if (!all_queued && changes->everything) {
            queue_all(plan, news.passed);
            all_queued = true;
        } else if (!all_queued) {
            announce(&news);
        }
        struct cut *cut = pel_queue_pop(&plan->cuts);
        if (!cut) {
            break;
        }
        damage_cut(plan, cut, costliest);
        if (host || cut->host != cut) {
            pel_choose_host(list, cut, read_by_panes(cut, &list->view), host);
        }
        host = cut->host;
        news.passed = cut->order;
    }
    if (changed) {
        const struct some_changes all = {0, changes->count, true, true};
        add_changes_seen(list, ORDER_LAST, view_box(&list->view), all, changed);
    }
    pel_changes_clear(changes);
}
