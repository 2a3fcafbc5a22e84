/* Passes 2 and 3: the pixels to draw ask for cells, and stale cells ask the items below them, from
 * the top down. Each plane is admitted to the cache as it is first asked for. */
#include "plan/tables.h"

enum {
    /* A fill is not split for threads into fewer texels than this, since each part rereads a
     * margin. */
    LEAST_SHARE = 65536,
    STAGES_OF_A_CUT = 2
};

/* Backdrops */

static bool admit_backdrop(struct plan *plan, struct cut *cut, struct plane **holder,
                           const struct filter *filter, pel_box need) {
    const int32_t *size = filter_grid(filter, plan->list.view.size);
    struct recipe recipe;
    recipe_init(&recipe, PLANE_BACKDROP, cut->id, shift_up(size[0], filter->level[0]),
                shift_up(size[1], filter->level[1]));
    recipe.filter = *filter;
    recipe_keep_on_device(&recipe, &plan->list.view);
    /* Its interest has to hold the window. */
    draw_list_wake(&plan->list, cut);
    if (!pel_cache_bind(&plan->cache, holder, &recipe, need)) {
        return false;
    }
    (*holder)->cut = cut->order;
    if (list_empty(&(*holder)->link)) {
        list_move_before(&cut->planes, &(*holder)->link);
    }
    return true;
}

static bool admit_layers(struct plan *plan, struct item *item) {
    const struct material *material = &item->look.material;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        struct plane **holder = &item->layers[layer];
        if (!has_bit(material->layers, layer)) {
            pel_cache_unbind(&plan->cache, holder);
            continue;
        }
        pel_box need = pel_pane_reads(&item->look, layer, &plan->list.view, item->look.bounds);
        /* A layer of a progressive blur may show nowhere on screen, and still has to be there. */
        need = box_empty(need) ? (pel_box){0, 0, 1, 1} : need;
        if (!admit_backdrop(plan, item->cut, holder, &material->filters[layer], need)) {
            return false;
        }
        (*holder)->source_level = min_int(
            (*holder)->source_level, pel_material_source_level(material, plan->list.view.fleeting));
    }
    return true;
}

/* Asking */

static void note_picture(struct plan *plan, const struct picture *picture) {
    if (picture) {
        ((const struct picture **)plan->pictures.data)[plan->picture_count++] = picture;
    }
}

/* The brackets around an item are admitted with it, since they may have fields. */
static bool admit_item(struct plan *plan, struct item *item) {
    for (; item && item->frame != plan->cache.frame; item = item->bracket) {
        if (!pel_admit_tables(plan, item) ||
            (item->look.paint == PAINT_PANE && !admit_layers(plan, item))) {
            return false;
        }
        item->frame = plan->cache.frame;
        note_picture(plan, item->picture);
    }
    return true;
}

static bool demand_item(struct plan *plan, struct item *item, pel_box box) {
    bool pane = item->look.paint == PAINT_PANE;
    if (!admit_item(plan, item) || (casts_as_bracket(item) && !admit_item(plan, item->caster)) ||
        !pel_want_tables(plan, item, box)) {
        return false;
    }
    for (int layer = 0; pane && layer < LAYER_COUNT; layer++) {
        if (item->layers[layer]) {
            pel_plane_want(item->layers[layer],
                           pel_pane_reads(&item->look, layer, &plan->list.view, box));
        }
    }
    return true;
}

/* A hidden pane counts too, since a back end may draw one that is admitted before covering it. */
static void queue_cuts_below(struct plan *plan, size_t count, uint32_t depth) {
    const struct keyed *found = plan->found.data;
    for (size_t i = 0; i < count; i++) {
        struct cut *cut = ((const struct item *)found[i].value)->cut;
        if (cut && cut->asked_in != plan->cache.frame) {
            cut->asked_in = plan->cache.frame;
            cut->depth = 0;
            pel_queue_push(&plan->cuts, (struct keyed){ORDER_LAST - cut->order, cut});
        }
        if (cut && cut->depth < depth) {
            cut->depth = depth;
        }
    }
}

/* Asks for a box of the picture at a cut, or of the output if there is no `asker`. */
static bool ask(struct plan *plan, pel_box box, const struct cut *asker) {
    order cut = asker ? asker->order : ORDER_LAST;
    struct keyed *found = plan->found.data;
    size_t count = pel_find_items(&plan->list.bins, box, cut, found);
    queue_cuts_below(plan, count, asker ? asker->depth + 1 : 0);
    pel_sort(found, count);
    struct region shown;
    region_set(&shown, box);
    while (count > 0 && shown.count > 0) {
        struct item *item = found[--count].value;
        for (int i = 0; item_needs_admission(&plan->list, item) && i < shown.count; i++) {
            pel_box part = box_intersect(shown.boxes[i], item->visible);
            if (!box_empty(part) && !demand_item(plan, item, part)) {
                return false;
            }
        }
        pel_plan_occlude(&shown, item, cut);
    }
    return true;
}

static bool add_fills(struct plan *plan, struct fill fill) {
    pel_box box = fill.box;
    int32_t level = fill.plane->recipe.filter.level[0] + fill.plane->recipe.filter.level[1];
    int32_t source_level = fill.source ? 2 * fill.source->recipe.filter.level[0] : 0;
    int64_t worth = (box_area(box) << max_int(level - source_level, 0)) / LEAST_SHARE;
    worth = plan->list.view.on_device ? 1 : worth;
    int32_t shares = worth < plan->workers ? max_int((int32_t)worth, 1) : (int32_t)plan->workers;
    struct chunks chunks = chunks_of(box, box_width(box), (box_height(box) - 1) / shares + 1);
    while (chunks_next(&chunks)) {
        if (!pel_block_grow(plan->list.heap, &plan->fills,
                            (plan->fill_count + 1) * sizeof(struct fill))) {
            return false;
        }
        fill.box = chunks.box;
        ((struct fill *)plan->fills.data)[plan->fill_count++] = fill;
    }
    return true;
}

static bool serves(const struct plane *source, int32_t level) {
    return source && source->recipe.filter.level[0] == level && !box_empty(source->window.box);
}

/* The holder of the source window that is nearest, unless none is near and one is free. */
static struct plane **source_holder(struct plane *plane, pel_box need) {
    struct plane **nearest = NULL;
    struct plane **unused = NULL;
    int64_t least = INT64_MAX;
    for (struct plane **holder = plane->sources; holder < plane->sources + SOURCE_WINDOWS;
         holder++) {
        if (!serves(*holder, plane->source_level)) {
            unused = unused ? unused : holder;
            continue;
        }
        pel_box window = (*holder)->window.box;
        int64_t growth = box_area(box_union(window, need)) - box_area(window);
        nearest = growth < least ? holder : nearest;
        least = growth < least ? growth : least;
    }
    return nearest && (!unused || window_is_near((*nearest)->window.box, need)) ? nearest : unused;
}

/* NULL if memory is short. */
static struct plane *admit_source(struct plan *plan, struct cut *cut, struct plane *plane,
                                  pel_box need) {
    int32_t level = plane->source_level;
    struct plane **holder = source_holder(plane, need);
    /* One that this frame has fills for must not be let go of. */
    if (serves(*holder, level) && (*holder)->frame == plan->cache.frame) {
        return pel_cache_extend(&plan->cache, *holder, need) ? *holder : NULL;
    }
    const int32_t *grid = plane->recipe.filter.grid;
    const struct filter halving = {.level = {level, level}, .grid = {grid[0], grid[1]}};
    return admit_backdrop(plan, cut, holder, &halving, need) ? *holder : NULL;
}

/* Asks a source, or else the items, for what a fill reads. */
static bool demand_input(struct plan *plan, struct cut *cut, struct fill *fill) {
    const int32_t *size = plan->list.view.size;
    const struct filter *filter = &fill->plane->recipe.filter;
    int32_t level = filter_blurs(filter) ? fill->plane->source_level : -1;
    pel_box reads = pel_filter_reads(filter, size, max_int(level, 0), fill->box);
    if (level < 0) {
        return ask(plan, pel_filter_pixels(filter, size, reads), cut);
    }
    struct plane *source = admit_source(plan, cut, fill->plane, reads);
    if (source) {
        pel_plane_want(source, reads);
    }
    fill->source = source;
    return source != NULL;
}

static bool demand_backdrop(struct plan *plan, struct cut *cut, struct plane *plane,
                            uint32_t stage) {
    const struct filter *filter = &plane->recipe.filter;
    pel_box box;
    while (pel_plane_take_wanted(plane, &box)) {
        struct fill fill = {plane, NULL, box, stage};
        if (!demand_input(plan, cut, &fill) || !add_fills(plan, fill)) {
            return false;
        }
        if (filter_blurs(filter)) {
            plan->counts.blurred_px += (uint64_t)box_area(box)
                                       << (filter->level[0] + filter->level[1]);
        }
    }
    return true;
}

/* Blurred planes go first, since they ask for the unblurred ones; and the last of them first, since
 * that is a pane's widest, whose source holds the others'. */
static bool demand_cut(struct plan *plan, struct cut *cut, uint32_t stage) {
    size_t fills_before = plan->fill_count;
    for (int blurred = 1; blurred >= 0; blurred--, stage++) {
        for (struct link *at = cut->planes.previous; at != &cut->planes; at = at->previous) {
            struct plane *plane = CONTAINER_OF(at, struct plane, link);
            if (filter_blurs(&plane->recipe.filter) == blurred && !box_empty(plane->wanted) &&
                !demand_backdrop(plan, cut, plane, stage)) {
                return false;
            }
        }
    }
    plan->counts.backdrops += plan->fill_count > fills_before;
    plan->cuts_visited++;
    return true;
}

/* Scaled copies are a stage of their own, since they may be made from prefiltered ones. */
static bool fill_tables(struct plan *plan, bool copies, uint32_t stage) {
    LIST_EACH (at, &plan->tables) {
        struct plane *table = CONTAINER_OF(at, struct plane, link);
        pel_box box;
        while ((table->recipe.kind == PLANE_SCALED) == copies &&
               pel_plane_take_wanted(table, &box)) {
            if (!add_fills(plan, (struct fill){table, NULL, box, stage})) {
                return false;
            }
        }
    }
    return true;
}

/* A counting sort, through room past the fills' end. */
static bool order_by_stage(struct plan *plan, uint32_t stages) {
    size_t size = plan->fill_count * sizeof(struct fill);
    if (!pel_block_grow(plan->list.heap, &plan->fills, 2 * size + (stages + 1) * sizeof(size_t))) {
        return false;
    }
    struct fill *fills = plan->fills.data;
    struct fill *copies = memcpy(fills + plan->fill_count, fills, size);
    size_t *places = memset(copies + plan->fill_count, 0, (stages + 1) * sizeof(size_t));
    for (size_t i = 0; i < plan->fill_count; i++) {
        places[copies[i].stage + 1]++;
    }
    for (uint32_t stage = 0; stage < stages; stage++) {
        places[stage + 1] += places[stage];
    }
    for (size_t i = 0; i < plan->fill_count; i++) {
        fills[places[copies[i].stage]++] = copies[i];
    }
    return true;
}

static bool demand_all(struct plan *plan, const struct region *repaint) {
    for (int i = 0; i < repaint->count; i++) {
        if (!ask(plan, repaint->boxes[i], NULL)) {
            return false;
        }
    }
    /* Threads want few stages, so cuts that do not see each other share theirs. One thread is
     * better off with a cut's layers still in its caches when it blurs them. */
    uint32_t stage = 0;
    for (struct cut *cut; (cut = pel_queue_pop(&plan->cuts));) {
        uint32_t first = plan->workers > 1 ? STAGES_OF_A_CUT * cut->depth : stage;
        if (!demand_cut(plan, cut, first)) {
            return false;
        }
        stage = first + STAGES_OF_A_CUT > stage ? first + STAGES_OF_A_CUT : stage;
    }
    if (plan->workers > 1 && !order_by_stage(plan, stage)) {
        return false;
    }
    return fill_tables(plan, true, stage) && fill_tables(plan, false, stage + 1);
}

bool pel_plan_demand(struct plan *plan, const struct region *repaint) {
    plan->cache.frame++;
    plan->fill_count = 0;
    plan->picture_count = 0;
    plan->cuts.count = 0;
    plan->counts = (struct plan_counts){0};
    bool admitted = demand_all(plan, repaint);
    while (!list_empty(&plan->tables)) {
        list_remove(plan->tables.next);
    }
    if (admitted) {
        pel_cache_shrink(&plan->cache, plan->cache.budget);
    } else {
        plan->fill_count = 0;
        pel_cache_clear(&plan->cache);
    }
    return admitted;
}
