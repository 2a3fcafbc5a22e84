#include "plan/plan.h"

#include "scene/scene.h"

enum {
    LEAST_OCCLUDER = 256 /* pixels */
};

void pel_plan_init(struct plan *plan, struct heap *heap, uint32_t workers,
                   const struct geometry_kernels *kernels) {
    memset(plan, 0, sizeof *plan);
    pel_cache_init(&plan->cache, heap);
    pel_draw_list_init(&plan->list, &plan->cache, kernels);
    list_init(&plan->tables);
    plan->workers = workers;
}

void pel_plan_finish(struct plan *plan) {
    struct heap *heap = plan->list.heap;
    pel_draw_list_finish(&plan->list);
    pel_cache_finish(&plan->cache);
    pel_block_release(heap, &plan->found);
    pel_block_release(heap, &plan->queue_memory);
    pel_block_release(heap, &plan->fills);
    pel_block_release(heap, &plan->pictures);
}

bool pel_plan_update(struct plan *plan, pel_scene *scene, const struct view *view) {
    struct draw_list *list = &plan->list;
    if (!pel_draw_list_update(list, scene, view)) {
        return false;
    }
    pel_scene_compact(scene);
    pel_draw_list_compact(list, scene);
    size_t items = (size_t)list->census.items + 1;
    if (!pel_block_fit(list->heap, &plan->found, items * sizeof(struct keyed)) ||
        !pel_block_fit(list->heap, &plan->pictures, items * sizeof(struct picture *)) ||
        !pel_block_fit(list->heap, &plan->queue_memory,
                       (list->cut_count + 1) * sizeof(struct keyed))) {
        list->rebuild = true;
        return false;
    }
    plan->cuts = (struct queue){plan->queue_memory.data, 0};
    return true;
}

void pel_plan_abandon(struct plan *plan) {
    const struct fill *fills = plan->fills.data;
    for (size_t i = 0; i < plan->fill_count; i++) {
        pel_plane_invalidate(fills[i].plane, fills[i].box);
    }
    plan->fill_count = 0;
}

void pel_plan_occlude(struct region *region, const struct item *item, order cut) {
    bool whole = region->count == 1 && box_contains(item->look.opaque, region->boxes[0]);
    if (whole || box_area(item->look.opaque) >= LEAST_OCCLUDER) {
        pel_box hidden[2];
        pel_item_hides(item, cut, hidden);
        pel_region_subtract(region, hidden[0]);
        pel_region_subtract(region, hidden[1]);
    }
}
