/* Passes 2 and 3: the pixels to draw ask for cells, and stale cells ask the items below them, from
 * the top down. Each plane is admitted to the cache as it is first asked for. */
#include "plan/plan.h"

enum {
    /* A kept backdrop is halved at most this often, so that a fill's rows stay short. */
    DEEPEST_SOURCE = 4,
    /* A fill is not split for threads into fewer texels than this. */
    LEAST_SHARE = 4096
};

static void recipe_init(struct recipe *recipe, enum plane_kind kind, uint64_t owner, int32_t width,
                        int32_t height) {
    memset(recipe, 0, sizeof *recipe);
    recipe->kind = kind;
    recipe->owner = owner;
    recipe->texel_bytes = 4;
    recipe->size[0] = width;
    recipe->size[1] = height;
}

/* Tables: the planes that are not backdrops */

/* False if the item has none. */
static bool table_recipe(const struct look *look, struct recipe *recipe) {
    if (look->paint == PAINT_IMAGE) {
        const struct mapping *axes = look->image.axes;
        recipe_init(recipe, PLANE_IMAGE, look->image.id, axes[0].size, axes[1].size);
        recipe->filter.level[0] = axes[0].level;
        recipe->filter.level[1] = axes[1].level;
        recipe->cutout = look->image.cutout;
        return axes[0].level > 0 || axes[1].level > 0;
    }
    if (look->paint == PAINT_SHADOW) {
        recipe_init(recipe, PLANE_SHADOW, 0, look->shadow.axes[0].size, look->shadow.axes[1].size);
        recipe->filter.sigma[0] = look->shadow.texture.sigma;
        recipe->filter.sigma[1] = look->shadow.texture.sigma;
        recipe->shadow = look->shadow.texture;
        return true;
    }
    if (look->paint == PAINT_GRADIENT) {
        recipe_init(recipe, PLANE_GRADIENT, look->gradient.id, look->gradient.size, 1);
        recipe->reversed = look->gradient.reversed;
        return true;
    }
    const struct relief *relief = &look->material.relief;
    recipe_init(recipe, PLANE_RELIEF, 0, (int32_t)relief->shape.width,
                (int32_t)relief->shape.height);
    recipe->texel_bytes = relief_bytes_before(relief, MAP_COUNT);
    recipe->relief = *relief;
    return relief->maps != 0;
}

static pel_box table_reads(const struct look *look, pel_box box) {
    if (look->paint == PAINT_IMAGE) {
        return mapping_box_reads(look->image.axes, box);
    }
    if (look->paint == PAINT_SHADOW) {
        return mapping_box_reads(look->shadow.axes, box);
    }
    if (look->paint == PAINT_GRADIENT) {
        return (pel_box){0, 0, look->gradient.size, 1};
    }
    const fold *folds = look->material.folds;
    box = box_move(box, -look->shape.box.x0, -look->shape.box.y0);
    return (pel_box){fold_place(folds[0], box.x0), fold_place(folds[1], box.y0),
                     fold_place(folds[0], box.x1 - 1) + 1, fold_place(folds[1], box.y1 - 1) + 1};
}

static void catch_up_with_picture(struct plane *plane) {
    pel_box box;
    while (pel_picture_next_damage(plane->picture, &plane->picture_version, &box)) {
        pel_plane_invalidate(
            plane, pel_cutout_texels(&plane->recipe.cutout, plane->recipe.filter.level, box));
    }
}

static bool admit_table(struct plan *plan, struct item *item) {
    struct recipe recipe;
    if (!table_recipe(&item->look, &recipe)) {
        pel_cache_unbind(&plan->cache, &item->table);
        return true;
    }
    pel_box need = table_reads(&item->look, item->look.bounds);
    if (!pel_cache_bind(&plan->cache, &item->table, &recipe, need)) {
        return false;
    }
    item->table->picture = item->picture;
    item->table->stops = item->stops;
    item->table->stop_count = item->stop_count;
    if (item->picture) {
        catch_up_with_picture(item->table);
        plan->counts.scaled_hits++;
    }
    return true;
}

static void want_table(struct plan *plan, struct item *item, pel_box box) {
    struct plane *table = item->table;
    if (table && pel_plane_want(table, table_reads(&item->look, box)) && list_empty(&table->link)) {
        list_move_before(&plan->tables, &table->link);
        plan->counts.scaled_hits -= item->picture != NULL;
        plan->counts.scaled_misses += item->picture != NULL;
    }
}

/* Backdrops */

static bool admit_backdrop(struct plan *plan, struct cut *cut, struct plane **holder,
                           const struct filter *filter, pel_box need) {
    const int32_t *size = plan->list.view.size;
    struct recipe recipe;
    recipe_init(&recipe, PLANE_BACKDROP, cut->id, shift_up(size[0], filter->level[0]),
                shift_up(size[1], filter->level[1]));
    recipe.filter = *filter;
    if (!pel_cache_bind(&plan->cache, holder, &recipe, need)) {
        return false;
    }
    (*holder)->cut = cut->order;
    if (list_empty(&(*holder)->link)) {
        list_move_before(&cut->planes, &(*holder)->link);
    }
    return true;
}

/* The level of the unblurred copy that a pane's layers are made from, so that the backdrop is
 * composed once and a small change recomposes little. -1 where a lone, narrow blur is cheaper
 * straight from the items. */
static int32_t source_level_of(const struct material *material) {
    int32_t level = DEEPEST_SOURCE;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const int32_t *levels = material->filters[layer].level;
        if (has_bit(material->layers, layer)) {
            level = min_int(level, min_int(levels[0], levels[1]));
        }
    }
    bool lone = (material->layers & (material->layers - 1)) == 0;
    return lone && level < 2 ? -1 : level;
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
        if (!admit_backdrop(plan, item->cut, holder, &material->filters[layer], need)) {
            return false;
        }
        (*holder)->source_level = min_int((*holder)->source_level, source_level_of(material));
    }
    return true;
}

/* Asking */

static bool demand_item(struct plan *plan, struct item *item, pel_box box) {
    bool pane = item->look.paint == PAINT_PANE;
    if (item->frame != plan->cache.frame) {
        if (!admit_table(plan, item) || (pane && !admit_layers(plan, item))) {
            return false;
        }
        item->frame = plan->cache.frame;
        if (item->picture) {
            ((const struct picture **)plan->pictures.data)[plan->picture_count++] = item->picture;
        }
    }
    want_table(plan, item, box);
    for (int layer = 0; pane && layer < LAYER_COUNT; layer++) {
        if (item->layers[layer]) {
            pel_plane_want(item->layers[layer],
                           pel_pane_reads(&item->look, layer, &plan->list.view, box));
        }
    }
    return true;
}

/* Asks for a box of the picture at `cut`. */
static bool ask(struct plan *plan, pel_box box, order cut) {
    struct keyed *found = plan->found.data;
    size_t count = pel_bins_find(&plan->list.bins, box, cut, found);
    pel_sort(found, count);
    struct region shown;
    region_set(&shown, box);
    while (count > 0 && shown.count > 0) {
        struct item *item = found[--count].value;
        for (int i = 0; item->look.paint != PAINT_COLOR && i < shown.count; i++) {
            pel_box part = box_intersect(shown.boxes[i], item_reach(item, cut));
            if (!box_empty(part) && !demand_item(plan, item, part)) {
                return false;
            }
        }
        pel_plan_occlude(&shown, item, cut);
    }
    return true;
}

static bool add_fills(struct plan *plan, struct plane *plane, pel_box box, uint32_t stage) {
    int32_t level = plane->recipe.filter.level[0] + plane->recipe.filter.level[1];
    int32_t source_level = plane->source ? 2 * plane->source->recipe.filter.level[0] : 0;
    int64_t worth = (box_area(box) << (level - source_level)) / LEAST_SHARE;
    int32_t shares = worth < plan->workers ? max_int((int32_t)worth, 1) : (int32_t)plan->workers;
    struct chunks chunks = chunks_of(box, box_width(box), (box_height(box) - 1) / shares + 1);
    while (chunks_next(&chunks)) {
        if (!pel_block_grow(plan->list.heap, &plan->fills,
                            (plan->fill_count + 1) * sizeof(struct fill))) {
            return false;
        }
        ((struct fill *)plan->fills.data)[plan->fill_count++] =
            (struct fill){plane, chunks.box, stage};
    }
    return true;
}

static bool admit_source(struct plan *plan, struct cut *cut, struct plane *plane) {
    int32_t level = plane->source_level;
    if (level < 0 || !filter_blurs(&plane->recipe.filter)) {
        pel_cache_unbind(&plan->cache, &plane->source);
        return true;
    }
    const struct filter halving = {{level, level}, {0, 0}};
    pel_box need =
        pel_filter_reads(&plane->recipe.filter, plan->list.view.size, level, plane->window.box);
    return admit_backdrop(plan, cut, &plane->source, &halving, need);
}

static bool demand_backdrop(struct plan *plan, struct cut *cut, struct plane *plane,
                            uint32_t stage) {
    if (!admit_source(plan, cut, plane)) {
        return false;
    }
    const struct filter *filter = &plane->recipe.filter;
    int32_t from = plane->source ? plane->source_level : 0;
    pel_box box;
    while (pel_plane_take_wanted(plane, &box)) {
        pel_box reads = pel_filter_reads(filter, plan->list.view.size, from, box);
        if (plane->source) {
            pel_plane_want(plane->source, reads);
        }
        if (!add_fills(plan, plane, box, stage) ||
            (!plane->source && !ask(plan, reads, cut->order))) {
            return false;
        }
        if (filter_blurs(filter)) {
            plan->counts.blurred_px += (uint64_t)box_area(box)
                                       << (filter->level[0] + filter->level[1]);
        }
    }
    return true;
}

/* Blurred planes go first, since they ask for the unblurred ones. */
static bool demand_cut(struct plan *plan, struct cut *cut, uint32_t *stage) {
    size_t fills_before = plan->fill_count;
    for (int blurred = 1; blurred >= 0; blurred--, ++*stage) {
        LIST_EACH (at, &cut->planes) {
            struct plane *plane = CONTAINER_OF(at, struct plane, link);
            if (filter_blurs(&plane->recipe.filter) == blurred && !box_empty(plane->wanted) &&
                !demand_backdrop(plan, cut, plane, *stage)) {
                return false;
            }
        }
    }
    plan->counts.backdrops += plan->fill_count > fills_before;
    return true;
}

static bool demand_all(struct plan *plan, const struct region *repaint) {
    for (int i = 0; i < repaint->count; i++) {
        if (!ask(plan, repaint->boxes[i], ORDER_LAST)) {
            return false;
        }
    }
    uint32_t stage = 0;
    for (size_t i = repaint->count > 0 ? plan->list.cut_count : 0; i > 0; i--) {
        if (!demand_cut(plan, plan_cut(plan, i - 1), &stage)) {
            return false;
        }
    }
    LIST_EACH (at, &plan->tables) {
        struct plane *table = CONTAINER_OF(at, struct plane, link);
        pel_box box;
        while (pel_plane_take_wanted(table, &box)) {
            if (!add_fills(plan, table, box, stage)) {
                return false;
            }
        }
    }
    return true;
}

bool pel_plan_demand(struct plan *plan, const struct region *repaint) {
    plan->cache.frame++;
    plan->fill_count = 0;
    plan->picture_count = 0;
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
