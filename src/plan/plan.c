#include "plan/plan.h"

#include "list/gather.h"
#include "scene/scene.h"

void pel_plan_init(struct plan *plan, struct heap *heap, const struct back_end *back_end,
                   const struct geometry_kernels *kernels) {
    memset(plan, 0, sizeof *plan);
    plan->back_end = back_end;
    plan->seen.heap = heap;
    pel_cache_init(&plan->cache, heap);
    pel_draw_list_init(&plan->list, &plan->cache, kernels);
    list_init(&plan->tables);
}

void pel_plan_finish(struct plan *plan) {
    struct heap *heap = plan->list.heap;
    pel_draw_list_finish(&plan->list);
    pel_cache_clear(&plan->cache);
    pel_damage_finish(&plan->seen);
    pel_block_release(heap, &plan->found);
    pel_block_release(heap, &plan->queue_memory);
    pel_block_release(heap, &plan->fills);
    pel_block_release(heap, &plan->pictures);
}

bool pel_plan_update(struct plan *plan, pel_scene *scene, struct view view) {
    struct draw_list *list = &plan->list;
    view.abilities = &plan->back_end->abilities;
    if (!pel_draw_list_update(list, scene, &view)) {
        return false;
    }
    pel_scene_compact(scene);
    pel_draw_list_compact(list, scene);
    if (!pel_block_fit(list->heap, &plan->found, (most_found(list) + 1) * sizeof(struct keyed)) ||
        !pel_block_fit(list->heap, &plan->pictures,
                       (list->counts.images + 1) * sizeof(struct picture *)) ||
        !pel_block_fit(list->heap, &plan->queue_memory,
                       (list->cut_count + list->space_count + 1) * sizeof(struct keyed))) {
        list->rebuild = true;
        return false;
    }
    if (list->cut_count > 0 && !view.fleeting) {
        pel_damage_reserve(&plan->seen);
    }
    plan->cuts = (struct queue){plan->queue_memory.data, 0};
    return true;
}

void pel_plan_trim(struct plan *plan) {
    struct draw_list *list = &plan->list;
    plan->fill_count = 0;
    plan->picture_count = 0;
    pel_block_release(list->heap, &plan->fills);
    pel_block_shrink(list->heap, &plan->found, (most_found(list) + 1) * sizeof(struct keyed));
    pel_block_shrink(list->heap, &plan->queue_memory,
                     (list->cut_count + list->space_count + 1) * sizeof(struct keyed));
    plan->cuts = (struct queue){plan->queue_memory.data, 0};
    pel_block_shrink(list->heap, &list->pages, list->page_count * sizeof(void *));
    pel_damage_trim(&plan->seen);
    pel_cache_clear(&plan->cache);
}

bool pel_plan_add_fill(struct plan *plan, struct fill fill) {
    if (!pel_block_grow(plan->list.heap, &plan->fills, (plan->fill_count + 1) * sizeof fill)) {
        return false;
    }
    ((struct fill *)plan->fills.data)[plan->fill_count++] = fill;
    return true;
}

void pel_plan_abandon(struct plan *plan) {
    for (size_t i = 0; i < plan->fill_count; i++) {
        pel_plane_invalidate(fill_at(plan, i)->plane, fill_at(plan, i)->box);
    }
    plan->fill_count = 0;
}
