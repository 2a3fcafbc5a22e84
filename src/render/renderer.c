#include "render/renderer.h"

#include <math.h>

#include "base/argument.h"
#include "base/clock.h"
#include "base/features.h"
#include "base/sized.h"

static int64_t system_clock(void *data) {
    (void)data;
    return pel_clock_ns();
}

const char *pel_isa_name(size_t index) {
    return index < pel_kernels_count() ? pel_kernels_name(index) : NULL;
}

static pel_status check_output(const pel_renderer_options *options) {
    if (options->width <= 0 || options->height <= 0 || !isfinite(options->scale) ||
        options->scale < 0) {
        return PEL_ERROR_NUMBER;
    }
    if (options->width > PEL_MAX_OUTPUT_SIDE || options->height > PEL_MAX_OUTPUT_SIDE) {
        return PEL_ERROR_LIMIT;
    }
    return enumerator_status(transform_valid(options->transform), "transform");
}

static void adopt_options(pel_renderer *renderer, const pel_renderer_options *options) {
    renderer->options = *options;
    renderer->options.scale = options->scale > 0 ? options->scale : 1;
    renderer->options.clock = options->clock ? options->clock : system_clock;
}

static void each_damage(pel_renderer *renderer, void (*apply)(struct damage *)) {
    pel_frame *frame = &renderer->frame;
    struct damage *all[] = {&renderer->changed, &frame->repaint, &frame->turned_changed,
                            &frame->turned_repaint};
    for (size_t i = 0; i < COUNT_OF(all) + COUNT_OF(renderer->history); i++) {
        struct damage *damage = i < COUNT_OF(all) ? all[i] : &renderer->history[i - COUNT_OF(all)];
        damage->heap = &renderer->heap;
        apply(damage);
    }
}

static pel_status start(pel_renderer *renderer, const pel_renderer_options *options) {
    const struct executor executor = {options->executor, options->executor_data, options->threads};
    pel_status status = pel_cpu_init(&renderer->cpu, &renderer->heap, options->isa, executor);
    renderer->cpu.crew.scratch_limit = options->scratch_limit;
    pel_plan_init(&renderer->plan, &renderer->heap, pel_cpu_back_end(),
                  &renderer->cpu.crew.kernels.geometry);
    if (status == PEL_OK) {
        renderer->plan.cache.workspace = &crew_worker(&renderer->cpu.crew, 0)->scratch;
    }
    each_damage(renderer, pel_damage_reserve);
    list_init(&renderer->reader.link);
    list_move_before(&renderer->scene->readers, &renderer->reader.link);
    renderer->reader.serial = &renderer->plan.list.serial;
    adopt_options(renderer, options);
    renderer->frame.renderer = renderer;
    renderer->greatest_side = PEL_MAX_OUTPUT_SIDE;
    renderer->output_changed = true;
    return status;
}

pel_status pel_renderer_create(pel_scene *scene, const pel_renderer_options *options,
                               pel_renderer **out) {
    if (!scene || !out) {
        return REFUSE_EITHER_NULL(scene, out);
    }
    if (!HAS_PLANNER) {
        return PEL_ERROR_UNSUPPORTED;
    }
    pel_renderer_options given;
    pel_status status = pel_sized_read(&given, sizeof given, options, "options");
    if (status != PEL_OK) {
        return status;
    }
    status = check_output(&given);
    if (status != PEL_OK) {
        return status;
    }
    struct heap heap;
    status = pel_heap_init(&heap, given.allocator ? given.allocator : &scene->heap.allocator);
    if (status != PEL_OK) {
        return status;
    }
    heap.limit = given.memory_limit;
    pel_renderer *renderer = pel_heap_zeroed(&heap, sizeof *renderer);
    if (!renderer) {
        return PEL_ERROR_MEMORY;
    }
    renderer->heap = heap;
    renderer->scene = scene;
    scene->references++;
    status = start(renderer, &given);
    if (status != PEL_OK) {
        pel_renderer_destroy(renderer);
        return status;
    }
    *out = renderer;
    return PEL_OK;
}

void pel_renderer_destroy(pel_renderer *renderer) {
    if (!renderer) {
        return;
    }
    pel_scene *scene = renderer->scene;
    pel_frame_end(&renderer->frame, false);
    list_remove(&renderer->reader.link);
    pel_plan_finish(&renderer->plan);
    if (renderer->device) {
        renderer->device_calls->destroy(renderer);
    }
    pel_cpu_finish(&renderer->cpu);
    each_damage(renderer, pel_damage_finish);
    pel_heap_release(&renderer->heap, renderer, sizeof *renderer);
    pel_scene_destroy(scene);
}

pel_status pel_renderer_set_output(pel_renderer *renderer, int32_t width, int32_t height,
                                   float scale, pel_transform transform) {
    pel_status status = renderer_idle(renderer);
    if (status != PEL_OK) {
        return status;
    }
    pel_renderer_options options = renderer->options;
    options.width = width;
    options.height = height;
    options.scale = scale == 0 ? 1 : scale;
    options.transform = transform;
    status =
        max_int(width, height) > renderer->greatest_side ? PEL_ERROR_LIMIT : check_output(&options);
    const pel_renderer_options *before = &renderer->options;
    if (status == PEL_OK && (width != before->width || height != before->height ||
                             options.scale != before->scale || transform != before->transform)) {
        adopt_options(renderer, &options);
        renderer->output_changed = true;
    }
    return status;
}

pel_status pel_renderer_trim(pel_renderer *renderer) {
    pel_status status = renderer_idle(renderer);
    if (status == PEL_OK) {
        pel_plan_trim(&renderer->plan);
        pel_crew_trim(&renderer->cpu.crew);
        each_damage(renderer, pel_damage_trim);
        if (renderer->device) {
            renderer->device_calls->trim(renderer);
        }
    }
    return status;
}

pel_status pel_renderer_set_memory_limit(pel_renderer *renderer, size_t bytes) {
    pel_status status = renderer_idle(renderer);
    if (status != PEL_OK) {
        return status;
    }
    renderer->heap.limit = bytes;
    return bytes > 0 && renderer->heap.bytes > bytes ? pel_renderer_trim(renderer) : PEL_OK;
}

int64_t pel_renderer_next_due(const pel_renderer *renderer) {
    if (!renderer) {
        return PEL_DUE_NEVER;
    }
    const struct draw_list *list = &renderer->plan.list;
    bool room = renderer->heap.limit == 0 || renderer->heap.limit >= renderer->thrifty_need;
    bool due = renderer->output_changed || renderer->changed.count > 0 || list->rebuild ||
               list->serial != renderer->scene->serial || (renderer->limited && room);
    if (due || builder_is_done(&list->builder)) {
        return PEL_DUE_NOW;
    }
    int64_t quality = pel_quality_due(renderer);
    return quality < list->settles ? quality : list->settles;
}
