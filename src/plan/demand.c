/* The pass of demand: the pixels to draw ask their items for cells, and the stale cells of a
 * backdrop ask the items before its cut, from the top down. An item is admitted when it is first
 * asked, which gives its planes their memory. All that returns a bool here returns false if memory
 * runs out. */
#include "list/following.h"
#include "list/gather.h"
#include "plan/backdrops.h"
#include "plan/tables.h"

enum {
    /* A box of no more pixels than this is not halved for having too many items. */
    SMALLEST_ASKED = 64 * 64
};

/* The brackets around an item are admitted with it, since they may have fields. */
static bool admit_item(struct plan *plan, struct item *item) {
    for (; item && item->details->frame != plan->cache.frame; item = item->bracket) {
        if (!pel_admit_tables(plan, item) ||
            (item->look.paint == PAINT_PANE && !pel_admit_layers(plan, item)) ||
            (item->look.paint == PAINT_SPACE && !pel_admit_space(plan, item))) {
            return false;
        }
        item->details->frame = plan->cache.frame;
        if (item->look.paint == PAINT_IMAGE) {
            ((const struct picture **)plan->pictures.data)[plan->picture_count++] =
                item->details->picture;
        }
    }
    return true;
}

static bool ask_item(struct plan *plan, struct item *item, pel_box box) {
    if (!admit_item(plan, item_to_admit(&plan->list, item)) ||
        (casts_as_bracket(item) && !admit_item(plan, item->details->caster))) {
        return false;
    }
    if (item->look.paint == PAINT_PANE) {
        pel_want_layers(plan, item, box);
    } else if (item->look.paint == PAINT_SPACE) {
        pel_plane_want(item->details->layers[0], pel_space_reads(&item->look, box));
    }
    return pel_want_tables(plan, item, box);
}

/* In these, a NULL cut is the output. */
static bool ask(struct plan *plan, const struct cut *cut, pel_box box);

static bool ask_with_more_room(struct plan *plan, const struct cut *cut, pel_box box) {
    struct draw_list *list = &plan->list;
    if (box_area(box) > SMALLEST_ASKED) {
        pel_box halves[2];
        box_halve(box, halves);
        return ask(plan, cut, halves[0]) && ask(plan, cut, halves[1]);
    }
    if (!pel_block_grow(list->heap, &plan->found, 2 * list->gather_room * sizeof(struct keyed))) {
        return false;
    }
    list->gather_room *= 2;
    return ask(plan, cut, box);
}

/* Asks each item for what it shows of a box. It is apart from `ask`, which recurses, because a
 * region is large. */
NEVER_INLINE bool ask_found(struct plan *plan, order cut, pel_box box, int32_t count) {
    const struct keyed *found = plan->found.data;
    struct region shown;
    region_set(&shown, box);
    while (count > 0 && shown.count > 0) {
        struct item *item = found[--count].value;
        for (int i = 0; item_to_admit(&plan->list, item) && i < shown.count; i++) {
            pel_box part = box_intersect(shown.boxes[i], item_visible(item));
            if (!box_empty(part) && !ask_item(plan, item, part)) {
                return false;
            }
        }
        pel_item_occlude(item, cut, &shown);
    }
    return true;
}

/* Asks for a box of the picture at a cut. */
static bool ask(struct plan *plan, const struct cut *cut, pel_box box) {
    order at = cut ? cut->order : ORDER_LAST;
    int32_t count = pel_find_items(&plan->list, cut ? cut->space : NULL, at, box, plan->found.data);
    return count == TOO_MANY ? ask_with_more_room(plan, cut, box) : ask_found(plan, at, box, count);
}

static bool demand_backdrop(struct plan *plan, struct cut *cut, struct plane *plane) {
    const struct filter *filter = &plane->recipe.filter;
    const struct view *view = &plan->list.view;
    struct fill fill = {.plane = plane};
    while (pel_plane_take_wanted(plane, &fill.box)) {
        uint64_t pixels = (uint64_t)box_area(fill.box) << (filter->level[0] + filter->level[1]);
        plan->counts.blurred_px += filter_blurs(filter) ? pixels : 0;
        plan->counts.upright_px += cut->space ? pixels : 0;
        if ((filter_blurs(filter) && !pel_admit_source(plan, cut, &fill)) ||
            (fill_composes(&fill) &&
             !ask(plan, cut, pel_geometry_of(plane->recipe.kind)->reads(&fill, view)))) {
            return false;
        }
        if (maker_for(plan->back_end, plane)->home == HOME_SCRATCH) {
            pel_plane_invalidate(plane, fill.box);
        } else if (!pel_plan_add_fill(plan, fill)) {
            return false;
        }
    }
    return true;
}

static bool demand_mean(struct plan *plan, const struct cut *cut, struct item *pane) {
    struct recipe recipe;
    pel_recipe_init(&recipe, plan->back_end, PLANE_MEAN, 1, 1);
    recipe.owner = (uintptr_t)pane;
    if (!pel_cache_bind(&plan->cache, &pane->details->mean, &recipe, recipe_box(&recipe))) {
        return false;
    }
    struct plane *plane = pane->details->mean;
    plane->item = pane;
    plane->cut = cut->order;
    plane->shown_in = item_visible(pane);
    return pel_plan_add_fill(plan, (struct fill){plane, .box = recipe_box(&recipe)}) &&
           ask(plan, cut, item_mean_box(pane));
}

/* A mean is measured even if its pane is hidden, so that it never depends on what is drawn. */
static void ask_for_means(struct plan *plan) {
    const struct view *view = &plan->list.view;
    if (!view->simple && view->quality.rung < PEL_RUNG_EFFECTS &&
        !list_follows_backdrops(&plan->list)) {
        return;
    }
    LIST_EACH (link, &plan->list.cuts) {
        struct cut *cut = CONTAINER_OF(link, struct cut, link);
        LIST_EACH (at, &cut->panes) {
            if (pel_pane_needs_mean(&plan->list, pel_item_at_link(at))) {
                pel_ask_cut(plan, cut);
            }
        }
    }
}

/* Blurred planes go first, since they ask for the unblurred ones; and the last of them first, since
 * that is a pane's widest, whose source holds the others'. */
static bool demand_cut(struct plan *plan, struct cut *cut) {
    bool any = false;
    for (int blurred = 1; blurred >= 0; blurred--) {
        for (struct link *at = cut->planes.previous; at != &cut->planes; at = at->previous) {
            struct plane *plane = CONTAINER_OF(at, struct plane, link);
            if (filter_blurs(&plane->recipe.filter) != blurred || box_empty(plane->wanted)) {
                continue;
            }
            any = true;
            if (!demand_backdrop(plan, cut, plane)) {
                return false;
            }
        }
    }
    LIST_EACH (at, &cut->panes) {
        struct item *pane = pel_item_at_link(at);
        if (pel_pane_needs_mean(&plan->list, pane) && !demand_mean(plan, cut, pane)) {
            return false;
        }
    }
    plan->counts.backdrops += any && !cut->space;
    plan->cuts_visited++;
    return true;
}

static bool demand_all(struct plan *plan, const pel_box *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!ask(plan, NULL, boxes[i])) {
            return false;
        }
    }
    ask_for_means(plan);
    for (struct cut *cut; (cut = pel_queue_pop(&plan->cuts));) {
        if (!demand_cut(plan, cut)) {
            return false;
        }
    }
    return pel_demand_tables(plan);
}

bool pel_plan_demand(struct plan *plan, const pel_box *boxes, size_t count) {
    plan->cache.frame++;
    plan->fill_count = 0;
    plan->picture_count = 0;
    plan->stream_count = 0;
    plan->began_streaming = false;
    plan->cuts.count = 0;
    plan->counts = (struct plan_counts){0};
    bool admitted = demand_all(plan, boxes, count);
    while (!list_empty(&plan->tables)) {
        list_remove(plan->tables.next);
    }
    if (!admitted) {
        pel_plan_trim(plan);
        return false;
    }
    /* Memory that a pane has freed by streaming goes back. It does so only once, so that a backdrop
     * that starts and stops does not allocate each time. */
    if (plan->began_streaming) {
        pel_arena_shrink(&plan->cache.arena, 0);
    }
    pel_cache_shrink(&plan->cache, plan->cache.budget);
    return true;
}
