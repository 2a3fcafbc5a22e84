#include "render/context.h"

#include "base/argument.h"
#include "base/sized.h"
#include "cpu/feed.h"
#include "cpu/schedule.h"
#include "list/record.h"

static void *allocate_within(void *heap, size_t size) {
    return pel_heap_allocate(heap, size);
}

static void release_within(void *heap, void *memory, size_t size) {
    pel_heap_release(heap, memory, size);
}

static pel_status start_planner(pel_context *context, const pel_context_options *options) {
    const struct executor executor = {options->executor, options->executor_data, options->threads};
    pel_status status = pel_cpu_init(&context->cpu, &context->heap, options->isa, executor);
    context->cpu.crew.first_is_lent = true;
    context->scratch_limit = options->scratch_limit;
    pel_plan_init(&context->plan, &context->heap, pel_cpu_back_end(),
                  &context_kernels(context)->geometry);
    return status;
}

static pel_status start(pel_context *context, const pel_context_options *options) {
    pel_scratch_join(context, options->share_scratch);
    pel_status status = PEL_OK;
    if (HAS_PLANNER) {
        status = start_planner(context, options);
    } else {
        pel_kernels_init_lean(&context->cpu.crew.kernels);
    }
    if (status != PEL_OK) {
        return status;
    }
    const pel_allocator within = {sizeof within, allocate_within, release_within, &context->heap};
    const pel_scene_options scene = {sizeof scene, .allocator = &within};
    status = pel_scene_create(&scene, &context->scene);
    if (status != PEL_OK) {
        return status;
    }
    return pel_style_create(context->scene, PEL_PRESET_NONE, &context->style);
}

pel_status pel_context_create(const pel_context_options *options, pel_context **out) {
    if (!out) {
        return REFUSE_NULL(out);
    }
    pel_context_options given = {0};
    pel_status status = options ? pel_sized_read(&given, sizeof given, options, "options") : PEL_OK;
    if (status != PEL_OK) {
        return status;
    }
    struct heap heap;
    status = pel_heap_init(&heap, given.allocator);
    if (status != PEL_OK) {
        return status;
    }
    heap.limit = given.memory_limit;
    pel_context *context = pel_heap_zeroed(&heap, sizeof *context);
    if (!context) {
        return PEL_ERROR_MEMORY;
    }
    context->heap = heap;
    status = start(context, &given);
    if (status != PEL_OK) {
        pel_context_destroy(context);
        return status;
    }
    *out = context;
    return PEL_OK;
}

static void drop_tables(pel_context *context) {
    for (int i = 0; i < KEPT_TABLES; i++) {
        pel_cache_unbind(&context->plan.cache, &context->kept[i]);
    }
}

void pel_context_destroy(pel_context *context) {
    if (!context) {
        return;
    }
    pel_scratch_leave(context);
    pel_lean_release(context);
    if (HAS_PLANNER) {
        drop_tables(context);
        pel_plan_finish(&context->plan);
        pel_cpu_finish(&context->cpu);
    }
    pel_scene_destroy(context->scene);
    pel_heap_release(&context->heap, context, sizeof *context);
}

pel_status pel_context_create_style(pel_context *context, pel_preset preset, pel_style **out) {
    return context ? pel_style_create(context->scene, preset, out) : REFUSE_NULL(context);
}

static struct item *item_of(const pel_context *context, int part) {
    struct item *item =
        record_item(record_of(&context->plan.list, context->shown), (enum part)part);
    return item && item->look.paint != PAINT_NONE && !box_empty(item->look.bounds) ? item : NULL;
}

struct look *pel_context_look(const pel_context *context) {
    struct item *body = item_of(context, PART_BODY);
    return body ? &body->look : NULL;
}

/* The pixels are new at each call. With no window, a backdrop gets just the one that it needs. */
static void forget_backdrops(struct cache *cache) {
    for (struct link *at = cache->recency.next; at != &cache->recency;) {
        struct plane *plane = CONTAINER_OF(at, struct plane, recency);
        at = at->next;
        if (plane->recipe.kind == PLANE_BACKDROP || plane->recipe.kind == PLANE_PREFILTERED) {
            pel_cache_vacate(cache, plane);
        }
    }
}

void pel_context_give_back(pel_context *context) {
    pel_scratch_release(context);
    pel_lean_release(context);
    if (HAS_PLANNER) {
        drop_tables(context);
        pel_plan_trim(&context->plan);
        pel_crew_trim(&context->cpu.crew);
    }
}

pel_status pel_context_resolve(pel_context *context, struct view view, pel_box *bounds) {
    struct plan *plan = &context->plan;
    /* The root has the scale, since a change of the view's would rebuild the list. */
    view.scale = 1;
    view.fleeting = true;
    view.quality.lean = context->wants_lean ? LEAN_ALL : LEAN_NONE;
    context->way = DRAWN_BY_PLAN;
    plan->cache.one_off = view.fed;
    /* The last pane may have been left unfed. */
    pel_plan_abandon(plan);
    forget_backdrops(&plan->cache);
    if (!pel_plan_update(plan, context->scene, view)) {
        pel_context_give_back(context);
        if (!pel_plan_update(plan, context->scene, view)) {
            return PEL_ERROR_MEMORY;
        }
    }
    /* This is where a pane picks its filters. */
    pel_plan_damage(plan, NULL);
    *bounds = BOX_NONE;
    for (int part = 0; part < PART_COUNT; part++) {
        const struct item *item = item_of(context, part);
        *bounds =
            item && item->look.shape.space == 0 ? box_union(*bounds, item->look.bounds) : *bounds;
    }
    *bounds = box_intersect(*bounds, context->clip);
    return PEL_OK;
}

static void keep_table(pel_context *context, struct plane *table) {
    for (int i = 0; i < KEPT_TABLES; i++) {
        table = context->kept[i] == table ? NULL : table;
    }
    if (table && table->recipe.kind != PLANE_PREFILTERED) {
        struct plane **holder = &context->kept[context->kept_count++ % KEPT_TABLES];
        pel_cache_unbind(&context->plan.cache, holder);
        table->users++;
        *holder = table;
    }
}

static size_t cache_budget(const pel_context *context) {
    const struct view *view = &context->plan.list.view;
    size_t budget = cache_budget_for(view_box(view), 16, 8);
    budget = context->heap.limit > 0 ? min_size(budget, context->heap.limit / 2) : budget;
    return view->fed ? 0 : budget;
}

static size_t scratch_for_feeds(const struct plan *plan) {
    size_t size = 0;
    for (size_t i = 0; i < plan->fill_count && plan->list.view.fed; i++) {
        const struct fill *fill = fill_at(plan, i);
        size += fill_composes(fill) ? pel_feed_scratch(fill, &plan->list.view) : 0;
    }
    return size;
}

static bool lend_scratch(pel_context *context) {
    const struct crew *crew = &context->cpu.crew;
    const struct block *scratch = pel_scratch_reserve(context, crew->first_need);
    if (scratch) {
        crew_worker(crew, 0)->scratch = *scratch;
    }
    return scratch;
}

static pel_status admit(pel_context *context, pel_box box) {
    struct plan *plan = &context->plan;
    plan->cache.budget = cache_budget(context);
    context->cpu.crew.scratch_limit =
        context->scratch_limit == 0 && plan->list.view.fed ? 1 : context->scratch_limit;
    for (int attempt = 0; attempt < 2; attempt++) {
        if (pel_plan_demand(plan, &box, 1) &&
            pel_crew_admit(&context->cpu.crew, plan, scratch_for_feeds(plan)) &&
            lend_scratch(context)) {
            for (int part = 0; part < PART_COUNT; part++) {
                const struct item *item = item_of(context, part);
                keep_table(context, item ? item->details->table : NULL);
                keep_table(context, item ? item->details->field : NULL);
                keep_table(context, item ? item->details->grain : NULL);
            }
            return PEL_OK;
        }
        pel_context_give_back(context);
    }
    return PEL_ERROR_MEMORY;
}

/* Returns false if it is not a pane that needs no plan. The look is off the stack by the time that
 * the planner wants that. */
NEVER_INLINE bool begin_lean(pel_context *context, const struct view *view, pel_box *bounds,
                             pel_box *backdrop, pel_status *status) {
    struct look look;
    if (!pel_lean_resolve(context, *view, &look)) {
        return false;
    }
    context->way = DRAWN_LEAN;
    *bounds = box_intersect(look.bounds, context->clip);
    *status = pel_lean_begin(context, &look, view->size, *bounds, backdrop);
    return true;
}

pel_status pel_context_begin(pel_context *context, struct view view, pel_box *bounds,
                             pel_box *backdrop) {
    pel_status status = PEL_ERROR_UNSUPPORTED;
    *bounds = *backdrop = BOX_NONE;
    if (begin_lean(context, &view, bounds, backdrop, &status) || !HAS_PLANNER) {
        return status;
    }
    status = pel_context_resolve(context, view, bounds);
    return status == PEL_OK && !box_empty(*bounds) ? admit(context, *bounds) : status;
}

void pel_context_fill(pel_context *context, const struct ground *ground, pel_box box) {
    context->plan.list.ground = ground;
    struct schedule schedule =
        pel_schedule_begin(&context->cpu, &context->plan, NULL, box_area(box));
    pel_schedule_fills(&schedule);
    pel_schedule_finish(&schedule);
    context->plan.list.ground = NULL;
    context->plan.fill_count = 0;
}

static pel_status output_by_plan(pel_context *context, const struct ground *ground, pel_box box) {
    struct output output = {ground->buffer, ground->x, ground->y, .dither = context->dither};
    if (!lend_scratch(context)) {
        return PEL_ERROR_MEMORY;
    }
    context->plan.list.ground = ground;
    pel_output_prepare(&output, crew_worker(&context->cpu.crew, 0));
    struct schedule schedule =
        pel_schedule_begin(&context->cpu, &context->plan, &output, box_area(box));
    pel_schedule_output(&schedule, box);
    pel_schedule_finish(&schedule);
    context->plan.list.ground = NULL;
    return PEL_OK;
}

pel_status pel_context_output(pel_context *context, const struct ground *ground, pel_box box) {
    if (box_empty(box)) {
        return PEL_OK;
    }
    return context_is_planned(context) ? output_by_plan(context, ground, box)
                                       : pel_lean_draw(context, ground, box);
}
