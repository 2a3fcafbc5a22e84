#include "render/renderer.h"

static pel_box screen_of(const pel_renderer *renderer) {
    return (pel_box){0, 0, renderer->options.width, renderer->options.height};
}

static size_t cache_budget(const pel_renderer *renderer) {
    /* A GPU also keeps a copy of each image. */
    size_t usual = renderer->device
                       ? cache_budget_for(screen_of(renderer), 64, 64)
                       : cache_budget_for(screen_of(renderer), 4 * renderer->target_bytes, 8);
    return renderer->options.cache_budget > 0 ? renderer->options.cache_budget : usual;
}

static void set_repaint(pel_renderer *renderer, uint32_t age) {
    struct region *repaint = &renderer->frame.repaint;
    if (age == 0 || age > OLDEST_AGE || age > renderer->presented) {
        region_set(repaint, screen_of(renderer));
        return;
    }
    pel_region_copy(repaint, &renderer->changed);
    for (uint32_t back = 1; back < age; back++) {
        size_t index = (renderer->presented - back) % COUNT_OF(renderer->history);
        pel_region_add_region(repaint, &renderer->history[index]);
    }
}

/* Passes 1 to 3. False if memory is short. */
static bool plan_frame(pel_renderer *renderer, uint32_t age, const struct view *view) {
    struct plan *plan = &renderer->plan;
    bool updated = pel_plan_update(plan, renderer->scene, view);
    renderer->frame.stats.nodes_visited += plan->list.visited;
    if (updated) {
        pel_plan_damage(plan, &renderer->changed);
        set_repaint(renderer, age);
        if (pel_plan_demand(plan, &renderer->frame.repaint) &&
            pel_cpu_admit(&renderer->cpu, plan) &&
            (!renderer->device || renderer->device_calls->admit(renderer))) {
            return true;
        }
    }
    plan->fill_count = 0;
    pel_cache_clear(&plan->cache);
    pel_cpu_trim(&renderer->cpu);
    return false;
}

/* Trying for a full frame damages everything, so it waits for an edit or for room. */
static bool worth_a_full_frame(pel_renderer *renderer) {
    struct heap *heap = &renderer->heap;
    if (renderer->shortfall <= heap->bytes ||
        renderer->plan.list.serial != renderer->scene->serial) {
        return true;
    }
    size_t size = renderer->shortfall - heap->bytes;
    void *probe = pel_heap_allocate(heap, size);
    pel_heap_release(heap, probe, size);
    return probe != NULL;
}

/* Each failure empties the caches, so the second try has all the room that there is. */
static bool plan_within_memory(pel_renderer *renderer, uint32_t age, struct view view) {
    if (worth_a_full_frame(renderer)) {
        for (int attempt = 0; attempt < 2; attempt++) {
            if (plan_frame(renderer, age, &view)) {
                renderer->shortfall = 0;
                renderer->limited = false;
                return true;
            }
        }
        renderer->shortfall = renderer->heap.refused;
    }
    renderer->limited = renderer->heap.limit > 0 && renderer->shortfall > renderer->heap.limit;
    view.simple = true;
    return plan_frame(renderer, age, &view);
}

static void turn_region(const pel_renderer *renderer, struct region *turned,
                        const struct region *upright) {
    const pel_renderer_options *options = &renderer->options;
    turned->count = upright->count;
    for (int i = 0; i < upright->count; i++) {
        turned->boxes[i] = pel_box_transform(upright->boxes[i], options->transform, options->width,
                                             options->height);
    }
}

pel_status pel_frame_begin(pel_renderer *renderer, int64_t time_ns, uint32_t age, pel_frame **out) {
    if (!renderer || !out) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_frame *frame = &renderer->frame;
    if (frame->open) {
        return PEL_ERROR_BUSY;
    }
    int64_t start = renderer_now(renderer);
    if (renderer->output_changed) {
        renderer->output_changed = false;
        renderer->presented = 0;
        region_set(&renderer->changed, screen_of(renderer));
    }
    frame->stats = (pel_stats){.frame = renderer->frames, .time_ns = time_ns};
    const pel_renderer_options *options = &renderer->options;
    const struct view view = {
        .size = {options->width, options->height},
        .scale = options->scale,
        .on_device = renderer->device != NULL,
        .background_fields = options->background_fields,
        .quality = pel_quality_begin(renderer, time_ns),
        .now = time_ns,
    };
    renderer->plan.cache.budget = cache_budget(renderer);
    if (!plan_within_memory(renderer, age, view)) {
        return PEL_ERROR_MEMORY;
    }
    turn_region(renderer, &frame->turned_changed, &renderer->changed);
    turn_region(renderer, &frame->turned_repaint, &frame->repaint);
    frame->open = true;
    frame->filled = false;
    frame->spoilt = false;
    renderer->scene->open_frames++;
    frame->stats.plan_ns = renderer_now(renderer) - start;
    *out = frame;
    return PEL_OK;
}

static size_t offer(const pel_frame *frame, size_t member, const pel_box **boxes) {
    const struct region *region =
        frame && frame->open ? (const void *)((const char *)frame + member) : NULL;
    if (boxes) {
        *boxes = region ? region->boxes : NULL;
    }
    return region ? (size_t)region->count : 0;
}

size_t pel_frame_changed(const pel_frame *frame, const pel_box **boxes) {
    return offer(frame, offsetof(pel_frame, turned_changed), boxes);
}

size_t pel_frame_repaint(const pel_frame *frame, const pel_box **boxes) {
    return offer(frame, offsetof(pel_frame, turned_repaint), boxes);
}

static bool reads_target(const struct plan *plan, const struct buffer *target) {
    const struct picture *const *pictures = (const struct picture *const *)plan->pictures.data;
    for (size_t i = 0; i < plan->picture_count; i++) {
        if (pel_buffers_overlap(&pictures[i]->buffer, target)) {
            return true;
        }
    }
    return false;
}

/* The upright boxes of the repaint that lie in the target. */
static void boxes_within(const pel_frame *frame, const struct output *output,
                         struct region *boxes) {
    const pel_renderer_options *options = &frame->renderer->options;
    pel_box whole = pel_box_transform(screen_of(frame->renderer), options->transform,
                                      options->width, options->height);
    pel_box place = box_move(buffer_box(&output->target), output->x, output->y);
    pel_box upright = pel_box_transform(box_intersect(place, whole),
                                        transform_inverse(options->transform), whole.x1, whole.y1);
    boxes->count = 0;
    for (int i = 0; i < frame->repaint.count; i++) {
        boxes->boxes[boxes->count] = box_intersect(frame->repaint.boxes[i], upright);
        boxes->count += !box_empty(boxes->boxes[boxes->count]);
    }
}

pel_status pel_frame_draw(pel_frame *frame, const pel_pixels *target, int32_t x, int32_t y) {
    if (!frame || !frame->open || frame->renderer->device) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_renderer *renderer = frame->renderer;
    struct output output = {
        .x = buffer_place(x),
        .y = buffer_place(y),
        .transform = renderer->options.transform,
        .dither = !renderer->options.no_dither,
    };
    pel_status status = pel_buffer_init(&output.target, target, NULL);
    if (status != PEL_OK) {
        return status;
    }
    if (reads_target(&renderer->plan, &output.target)) {
        return PEL_ERROR_OVERLAP;
    }
    renderer->target_bytes = output.target.format.bytes;
    int64_t start = renderer_now(renderer);
    if (!frame->filled) {
        frame->filled = true;
        pel_cpu_fill(&renderer->cpu, &renderer->plan);
        frame->stats.backdrop_ns = renderer_now(renderer) - start;
        start += frame->stats.backdrop_ns;
    }
    struct region boxes;
    boxes_within(frame, &output, &boxes);
    pel_cpu_output(&renderer->cpu, boxes.boxes, boxes.count, &output);
    frame->stats.written_px += (uint64_t)pel_region_area(&boxes);
    frame->stats.draw_ns += renderer_now(renderer) - start;
    return PEL_OK;
}

void pel_frame_end(pel_frame *frame, bool presented) {
    if (!frame || !frame->open) {
        return;
    }
    pel_renderer *renderer = frame->renderer;
    pel_stats_close(renderer);
    pel_quality_end(renderer);
    if (!frame->filled) {
        pel_plan_abandon(&renderer->plan);
    }
    if (frame->spoilt) {
        pel_cache_clear(&renderer->plan.cache);
    }
    if (presented) {
        size_t index = renderer->presented++ % COUNT_OF(renderer->history);
        pel_region_copy(&renderer->history[index], &renderer->changed);
        renderer->changed.count = 0;
    }
    frame->open = false;
    renderer->scene->open_frames--;
}
