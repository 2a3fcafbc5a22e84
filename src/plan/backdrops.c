#include "plan/backdrops.h"

enum {
    /* A layer of fewer texels than this stays in a CPU's caches, so streaming it saves no time. */
    LEAST_STREAMED = 1024 * 1024,
    /* One of this many is streamed even the first time that its backdrop changes. */
    HUGE_LAYER = 2048 * 2048,
    /* A backdrop is in motion if it changes whole at least once in this many frames. */
    MOTION_FRAMES = 8,
    /* A block of a streamed layer has to hold twice this each way. */
    FURTHEST_STREAMED = 128
};

void pel_ask_cut(struct plan *plan, struct cut *cut) {
    if (cut->asked_in != plan->cache.frame) {
        cut->asked_in = plan->cache.frame;
        pel_queue_push(&plan->cuts, (struct keyed){ORDER_LAST - cut->order, cut});
    }
}

static bool admit_backdrop(struct plan *plan, struct cut *cut, struct plane **holder,
                           enum plane_kind kind, const struct filter *filter,
                           const struct lean_colors *colors, pel_box need) {
    const int32_t *size = filter_grid(filter, view_size(&plan->list.view, cut->space != NULL));
    struct recipe recipe;
    pel_recipe_init(&recipe, plan->back_end, kind, shift_up(size[0], filter->level[0]),
                    shift_up(size[1], filter->level[1]));
    recipe.owner = cut->id;
    recipe.of_space = cut->space != NULL;
    recipe.filter = *filter;
    if (filter->lean) {
        assert(colors);
        recipe.texel_bytes = lean_texel_bytes(filter);
        recipe.colors = *colors;
    }
    /* The window may grow, and the cut's interest has to follow it. */
    if (!cut->space) {
        draw_list_wake(&plan->list, cut);
    }
    if (!pel_cache_bind(&plan->cache, holder, &recipe, need)) {
        return false;
    }
    (*holder)->cut = cut->order;
    (*holder)->space = cut->space;
    if (list_empty(&(*holder)->link)) {
        list_move_before(&cut->planes, &(*holder)->link);
    }
    return true;
}

/* Streaming. It draws the same bytes, so the choice may go by history and by memory. */

/* Whether what would be kept of a pane's backdrop is large, and will be stale by the next frame. */
static bool is_wasteful_to_keep(const struct draw_list *list, const struct item *pane) {
    const uint64_t *renewed = pane->details->renewed;
    const struct material *material = &pane->look.material;
    /* A halving leaves a quarter of the texels, and also doubles the margins of blocks, so it
     * counts as an eighth. */
    int32_t level = material->filters[material_finest_layer(material)].level[0];
    pel_box box = item_visible(pane);
    /* Blocks in the band blur all that their samples may reach, some of it several times. */
    int64_t repeated = 4 * (int64_t)(box_width(box) + box_height(box)) * material->reach;
    int64_t area = (box_area(box) - repeated) / (1 << 3 * min_int(level, 8));
    bool in_motion = renewed[1] > 0 && renewed[1] + MOTION_FRAMES >= renewed[0] &&
                     renewed[0] + MOTION_FRAMES >= list->updates;
    /* A posed pane's blocks read their whole margins, however little of them the pane covers. */
    bool large = area >= (in_motion && !look_is_posed(&pane->look) ? LEAST_STREAMED : HUGE_LAYER);
    return large && (in_motion || renewed[0] == list->updates);
}

/* One pane's blocks must not wait for another's, or scratch would have no bound. */
static bool meets_a_stream(const struct plan *plan, const struct item *pane) {
    for (int i = 0; i < plan->stream_count; i++) {
        const struct item *other = plan->streams[i];
        const struct item *upper = other->order > pane->order ? other : pane;
        const struct item *lower = upper == pane ? other : pane;
        if (lower->order < upper->details->cut->order &&
            box_overlaps(box_grow(upper->look.bounds, pel_pane_reach(&upper->look) + STREAM_SLACK),
                         item_visible(lower))) {
            return true;
        }
    }
    return false;
}

/* Only a pane's finest layer is ever streamed, since the others are small. What is drawn in place
 * cannot be, as it overwrites the backdrop. */
static bool can_stream(const struct plan *plan, const struct item *pane) {
    const struct material *material = &pane->look.material;
    const struct view *view = &plan->list.view;
    const struct filter *filter = &material->filters[material_finest_layer(material)];
    bool zooms_past_screen =
        material->zoom != 1 &&
        !box_contains(view_box(view), box_grow(pane->look.shape.box, material->outward));
    return plan->back_end->makers[PLANE_STREAMED].home != HOME_NONE && !view->fleeting &&
           !filter->lean && !filter->contained && material->progression.count == 0 &&
           max_int(filter->level[0], filter->level[1]) <= 1 &&
           material->reach <= FURTHEST_STREAMED && !zooms_past_screen &&
           plan->stream_count < MOST_STREAMS && !meets_a_stream(plan, pane);
}

static void start_stream(struct plan *plan, struct item *pane, const struct plane *before) {
    struct item_details *details = pane->details;
    plan->streams[plan->stream_count++] = pane;
    plan->began_streaming = plan->began_streaming || !details->has_streamed;
    details->has_streamed = true;
    if (!before || before->recipe.kind != PLANE_STREAMED) {
        memset(details->probes, 0, sizeof details->probes);
    }
}

/* Layers */

static bool admit_layer(struct plan *plan, struct item *pane, int layer, enum plane_kind kind,
                        int32_t source_level) {
    struct cut *cut = pane->details->cut->host;
    struct plane **holder = &pane->details->layers[layer];
    bool changed_host = *holder && (*holder)->recipe.owner != cut->id;
    pel_box need = pel_pane_reads(&pane->look, layer, &plan->list.view, pane->look.bounds);
    const struct lean_colors colors = pel_lean_colors(&pane->look.material, layer);
    /* A layer of a progressive blur may show nowhere on screen, and still has to be there. */
    need = box_empty(need) ? (pel_box){0, 0, 1, 1} : need;
    if (!admit_backdrop(plan, cut, holder, kind, &pane->look.material.filters[layer], &colors,
                        need)) {
        return false;
    }
    struct plane *plane = *holder;
    plane->source_level = min_int(plane->source_level, source_level);
    plane->shown_in = box_union(plane->shown_in, item_visible(pane));
    plane->stray = max_int(plane->stray, pel_pane_stray(&pane->look, layer));
    /* A pane's luminance is the mean of the cells that are up to date, so a new host has to have
     * all that the old one had. */
    if (changed_host && kind == PLANE_BACKDROP) {
        pel_plane_want(plane, need);
    }
    return true;
}

bool pel_admit_layers(struct plan *plan, struct item *pane) {
    const struct material *material = &pane->look.material;
    struct plane **layers = pane->details->layers;
    bool sparing = plan->cache.thrifty || is_wasteful_to_keep(&plan->list, pane);
    int streamed = sparing && can_stream(plan, pane) ? material_finest_layer(material) : -1;
    if (streamed >= 0) {
        start_stream(plan, pane, layers[streamed]);
    }
    int32_t source_level =
        streamed >= 0 || plan->cache.thrifty || plan->list.view.fed || material->relief.lean
            ? -1
            : pel_material_source_level(material, plan->list.view.fleeting);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!has_bit(material->layers, layer)) {
            pel_cache_unbind(&plan->cache, &layers[layer]);
        } else if (!admit_layer(plan, pane, layer,
                                layer == streamed ? PLANE_STREAMED : PLANE_BACKDROP,
                                source_level)) {
            return false;
        }
    }
    pel_ask_cut(plan, pane->details->cut->host);
    return true;
}

void pel_want_layers(struct plan *plan, const struct item *pane, pel_box box) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        struct plane *plane = pane->details->layers[layer];
        if (plane) {
            pel_plane_want(plane, pel_pane_reads(&pane->look, layer, &plan->list.view, box));
        }
    }
}

/* Spaces */

bool pel_admit_space(struct plan *plan, struct item *item) {
    struct cut *cut = item->details->space->cut;
    struct plane **holder = &item->details->layers[0];
    bool streamed = plan->cache.thrifty && plan->back_end->makers[PLANE_STREAMED].home != HOME_NONE;
    if (!admit_backdrop(plan, cut, holder, streamed ? PLANE_STREAMED : PLANE_BACKDROP,
                        &item->look.space.filter, NULL,
                        pel_space_reads(&item->look, item_visible(item)))) {
        return false;
    }
    (*holder)->source_level = -1;
    (*holder)->shown_in = item_shown_in(item);
    pel_ask_cut(plan, cut);
    return true;
}

/* Sources */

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

static bool bind_source(struct plan *plan, struct cut *cut, const struct plane *plane,
                        struct plane **holder, pel_box need) {
    int32_t level = plane->source_level;
    /* One that this frame has fills for must not be let go of. */
    if (serves(*holder, level) && (*holder)->frame == plan->cache.frame) {
        return pel_cache_extend(&plan->cache, *holder, need);
    }
    const struct filter *blur = &plane->recipe.filter;
    const struct filter halving = {.level = {level, level},
                                   .grid = {blur->grid[0], blur->grid[1]},
                                   .contained = blur->contained,
                                   .origin = {blur->origin[0], blur->origin[1]}};
    return admit_backdrop(plan, cut, holder, PLANE_BACKDROP, &halving, NULL, need);
}

bool pel_admit_source(struct plan *plan, struct cut *cut, struct fill *fill) {
    struct plane *plane = fill->plane;
    if (plane->source_level < 0) {
        for (int i = 0; i < SOURCE_WINDOWS; i++) {
            pel_cache_unbind(&plan->cache, &plane->sources[i]);
        }
        return true;
    }
    pel_box reads = pel_filter_reads(&plane->recipe.filter, plan->list.view.size,
                                     plane->source_level, fill->box);
    struct plane **holder = source_holder(plane, reads);
    if (!bind_source(plan, cut, plane, holder, reads)) {
        return false;
    }
    pel_plane_want(*holder, reads);
    fill->source = *holder;
    return true;
}
