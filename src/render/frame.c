/* A frame from its beginning to its end. */
#include "base/argument.h"
#include "cpu/schedule.h"
#include "list/following.h"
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
    struct damage *repaint = &renderer->frame.repaint;
    repaint->count = 0;
    if (age == 0 || age > OLDEST_AGE || age > renderer->presented) {
        pel_damage_add(repaint, screen_of(renderer));
        return;
    }
    (void)pel_damage_copy(repaint, &renderer->changed);
    for (uint32_t back = 1; back < age; back++) {
        size_t index = (renderer->presented - back) % COUNT_OF(renderer->history);
        pel_damage_add_all(repaint, &renderer->history[index]);
    }
    if (age > 1) {
        pel_damage_make_disjoint(repaint);
    }
}

/* Updates the draw list, traces its damage, and reserves all that drawing takes. Returns false,
 * with the caches emptied, if memory runs out. */
static bool plan_frame(pel_renderer *renderer, uint32_t age, struct view view) {
    struct plan *plan = &renderer->plan;
    const struct damage *repaint = &renderer->frame.repaint;
    bool updated = pel_plan_update(plan, renderer->scene, view);
    renderer->frame.stats.nodes_visited += plan->list.visited;
    if (updated) {
        pel_plan_damage(plan, &renderer->changed);
        set_repaint(renderer, age);
        if (pel_plan_demand(plan, damage_boxes(repaint), repaint->count) &&
            pel_crew_admit(&renderer->cpu.crew, plan, 0) &&
            (!renderer->device || renderer->device_calls->admit(renderer))) {
            return true;
        }
    }
    pel_plan_trim(plan);
    pel_crew_trim(&renderer->cpu.crew);
    return false;
}

/* Whether the renderer could hold this much memory now. */
static bool has_room_for(pel_renderer *renderer, size_t bytes) {
    struct heap *heap = &renderer->heap;
    if (bytes <= heap->bytes) {
        return true;
    }
    size_t size = bytes - heap->bytes;
    void *probe = pel_heap_allocate(heap, size);
    pel_heap_release(heap, probe, size);
    return probe != NULL;
}

/* A failure empties the caches, so the second try has all the room that there is. `*need` gets 0,
 * or else the memory that it was refused. */
static bool try_twice(pel_renderer *renderer, uint32_t age, struct view view, size_t *need) {
    bool planned = false;
    for (int tries = 0; tries < 2 && !planned; tries++) {
        planned = plan_frame(renderer, age, view);
    }
    *need = planned ? 0 : renderer->heap.refused;
    return planned;
}

/* A frame that does not fit is first made thrifty, which is slower but has the same bytes. Only
 * then is it simplified. A way that has failed is not tried again until it may succeed. */
static bool plan_within_memory(pel_renderer *renderer, uint32_t age, struct view view) {
    struct plan *plan = &renderer->plan;
    renderer->limited = false;
    plan->cache.thrifty = false;
    if (plan->list.counts.panes < renderer->panes_then ||
        has_room_for(renderer, renderer->usual_need)) {
        if (try_twice(renderer, age, view, &renderer->usual_need)) {
            renderer->thrifty_need = 0;
            renderer->panes_then = 0;
            return true;
        }
        renderer->panes_then = plan->list.counts.panes;
    }
    plan->cache.thrifty = true;
    if ((plan->list.serial != renderer->scene->serial || !plan->list.view.simple ||
         has_room_for(renderer, renderer->thrifty_need)) &&
        try_twice(renderer, age, view, &renderer->thrifty_need)) {
        return true;
    }
    renderer->limited = renderer->heap.limit > 0 && renderer->thrifty_need > renderer->heap.limit;
    renderer->panes_then = 0;
    view.simple = true;
    if (plan_frame(renderer, age, view)) {
        return true;
    }
    /* The last thing to go is the list itself, with the history of its panes. */
    plan->list.rebuild = true;
    return plan_frame(renderer, age, view);
}

static bool turn_damage(const pel_renderer *renderer, struct damage *turned,
                        const struct damage *upright) {
    const pel_renderer_options *options = &renderer->options;
    bool exact = pel_damage_copy(turned, upright);
    pel_damage_transform(turned, options->transform, options->width, options->height);
    return exact;
}

pel_status pel_frame_begin(pel_renderer *renderer, int64_t time_ns, uint32_t age, pel_frame **out) {
    if (!renderer || !out) {
        return REFUSE_EITHER_NULL(renderer, out);
    }
    pel_frame *frame = &renderer->frame;
    if (frame->open) {
        return PEL_ERROR_BUSY;
    }
    int64_t start = renderer_now(renderer);
    if (renderer->output_changed) {
        renderer->output_changed = false;
        renderer->presented = 0;
        renderer->changed.count = 0;
        pel_damage_add(&renderer->changed, screen_of(renderer));
    }
    frame->stats = (pel_stats){.frame = renderer->frames, .time_ns = time_ns};
    const pel_renderer_options *options = &renderer->options;
    const struct view view = {
        .size = {options->width, options->height},
        .scale = options->scale,
        .background_fields = options->background_fields,
        .quality = pel_quality_begin(renderer, time_ns),
        .now = time_ns,
        .frame = renderer->frames,
    };
    renderer->plan.cache.budget = cache_budget(renderer);
    if (!plan_within_memory(renderer, age, view)) {
        return PEL_ERROR_MEMORY;
    }
    if (options->transform != PEL_TRANSFORM_NORMAL &&
        !(turn_damage(renderer, &frame->turned_changed, &renderer->changed) &&
          turn_damage(renderer, &frame->turned_repaint, &frame->repaint))) {
        pel_plan_abandon(&renderer->plan);
        return PEL_ERROR_MEMORY;
    }
    /* When an animation repeats, this frame's damage may fall to any place in the history. */
    for (size_t i = 0; i < COUNT_OF(renderer->history); i++) {
        pel_damage_reserve_for(&renderer->history[i], renderer->changed.count);
    }
    frame->open = true;
    frame->filled = false;
    frame->spoilt = false;
    renderer->scene->open_frames++;
    frame->stats.plan_ns = renderer_now(renderer) - start;
    *out = frame;
    return PEL_OK;
}

static bool is_turned(const pel_frame *frame) {
    return frame->renderer->options.transform != PEL_TRANSFORM_NORMAL;
}

/* `damage` is NULL if the frame is not open. */
static size_t offer(const struct damage *damage, const pel_box **boxes) {
    if (boxes) {
        *boxes = damage ? damage_boxes(damage) : NULL;
    }
    return damage ? damage->count : 0;
}

size_t pel_frame_changed(const pel_frame *frame, const pel_box **boxes) {
    if (!frame || !frame->open) {
        return offer(NULL, boxes);
    }
    return offer(is_turned(frame) ? &frame->turned_changed : &frame->renderer->changed, boxes);
}

size_t pel_frame_repaint(const pel_frame *frame, const pel_box **boxes) {
    if (!frame || !frame->open) {
        return offer(NULL, boxes);
    }
    return offer(is_turned(frame) ? &frame->turned_repaint : &frame->repaint, boxes);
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

/* The part of the upright picture that lies in the target. */
static pel_box upright_target(const pel_renderer *renderer, const struct output *output) {
    const pel_renderer_options *options = &renderer->options;
    pel_box whole =
        pel_box_transform(screen_of(renderer), options->transform, options->width, options->height);
    pel_box place = box_move(buffer_box(&output->target), output->x, output->y);
    return pel_box_transform(box_intersect(place, whole), transform_inverse(options->transform),
                             whole.x1, whole.y1);
}

static void draw(pel_frame *frame, struct output *output) {
    pel_renderer *renderer = frame->renderer;
    int64_t start = renderer_now(renderer);
    pel_box within = upright_target(renderer, output);
    const pel_box *boxes = damage_boxes(&frame->repaint);
    int64_t area = 0;
    for (size_t i = 0; i < frame->repaint.count; i++) {
        area += box_area(box_intersect(boxes[i], within));
    }
    pel_output_prepare(output, crew_worker(&renderer->cpu.crew, 0));
    struct schedule schedule = pel_schedule_begin(&renderer->cpu, &renderer->plan, output, area);
    if (!frame->filled) {
        frame->filled = true;
        pel_schedule_fills(&schedule);
        frame->stats.backdrop_ns = renderer_now(renderer) - start;
        start += frame->stats.backdrop_ns;
    }
    for (size_t i = 0; i < frame->repaint.count; i++) {
        if (box_overlaps(boxes[i], within)) {
            pel_schedule_output(&schedule, box_intersect(boxes[i], within));
        }
    }
    pel_schedule_finish(&schedule);
    frame->stats.written_px += (uint64_t)area;
    frame->stats.draw_ns += renderer_now(renderer) - start;
}

pel_status pel_frame_draw(pel_frame *frame, const pel_pixels *target, int32_t x, int32_t y) {
    if (!frame || !frame->open) {
        return frame ? refuse("frame", "has ended") : REFUSE_NULL(frame);
    }
    if (frame->renderer->device) {
        return refuse("frame", "is of a GLES renderer, and needs pel_gles_frame_draw");
    }
    pel_renderer *renderer = frame->renderer;
    struct output output = {
        .x = buffer_place(x),
        .y = buffer_place(y),
        .transform = renderer->options.transform,
        .dither = !renderer->options.no_dither,
    };
    pel_status status = pel_buffer_init(&output.target, target, "target");
    if (status != PEL_OK) {
        return status;
    }
    if (reads_target(&renderer->plan, &output.target)) {
        return PEL_ERROR_OVERLAP;
    }
    renderer->target_bytes = output.target.format.bytes;
    draw(frame, &output);
    return PEL_OK;
}

void pel_frame_end(pel_frame *frame, bool presented) {
    if (!frame || !frame->open) {
        return;
    }
    pel_renderer *renderer = frame->renderer;
    pel_crew_rest(&renderer->cpu.crew);
    pel_settle_following(&renderer->plan.list);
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
        (void)pel_damage_copy_in_place(&renderer->history[index], &renderer->changed);
        renderer->changed.count = 0;
    }
    frame->open = false;
    renderer->scene->open_frames--;
}
