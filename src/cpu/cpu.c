#include "cpu/cpu.h"

#include "cpu/compose.h"
#include "cpu/stream.h"
#include "cpu/tables.h"

bool pel_cpu_init(struct cpu *cpu, struct heap *heap, size_t isa, struct executor executor) {
    *cpu = (struct cpu){.executor = executor, .heap = heap};
    pel_kernels_init(&cpu->kernels, isa);
    size_t stride = align_size(sizeof(struct worker), 2 * (size_t)CACHE_LINE);
    return pel_block_grow(heap, &cpu->workers, executor.workers * stride);
}

void pel_cpu_trim(struct cpu *cpu) {
    for (uint32_t i = 0; cpu->workers.data && i < cpu->executor.workers; i++) {
        pel_block_release(cpu->heap, &cpu_worker(cpu, i)->scratch);
    }
}

void pel_cpu_finish(struct cpu *cpu) {
    pel_cpu_trim(cpu);
    pel_block_release(cpu->heap, &cpu->workers);
}

static size_t fill_scratch(const struct fill *fill, const struct view *view, int32_t tile_pixels) {
    const struct plane *plane = fill->plane;
    if (plane->recipe.kind == PLANE_PREFILTERED) {
        return pel_prefilter_scratch(plane);
    }
    bool streamed = (plane->recipe.kind == PLANE_BACKDROP && !view->on_device) ||
                    plane->recipe.kind == PLANE_SHADOW;
    return streamed ? pel_stream_scratch(fill, view, tile_pixels) : 0;
}

bool pel_cpu_admit(struct cpu *cpu, const struct plan *plan) {
    const struct draw_list *list = &plan->list;
    int64_t area = box_area(view_box(&list->view));
    int32_t tile_pixels = area < TILE_PIXELS ? (int32_t)area : TILE_PIXELS;
    /* The output takes a tile, and another to turn it. */
    size_t most = 2 * ((size_t)tile_pixels * 4 + CACHE_LINE);
    const struct fill *fills = plan->fills.data;
    for (size_t i = 0; i < plan->fill_count; i++) {
        most = max_size(most, fill_scratch(&fills[i], &list->view, tile_pixels));
    }
    size_t size = most + pel_compose_scratch(list, tile_pixels);
    for (uint32_t i = 0; i < cpu->executor.workers; i++) {
        struct worker *worker = cpu_worker(cpu, i);
        *worker = (struct worker){&cpu->kernels, list, worker->scratch, 0, tile_pixels};
        if (size > worker->scratch.size &&
            !pel_block_reserve(cpu->heap, &worker->scratch, size + size / 8)) {
            return false;
        }
    }
    return true;
}

void pel_cpu_run(struct cpu *cpu, pel_job job, void *context, uint32_t count) {
    if (cpu->executor.run && count > 1) {
        cpu->executor.run(cpu->executor.data, job, context, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        job(context, i, 0);
    }
}

struct stage {
    const struct cpu *cpu;
    const struct fill *fills;
};

void pel_cpu_fill_one(struct worker *worker, const struct fill *fill) {
    struct plane *plane = fill->plane;
    pel_box box = fill->box;
    switch (plane->recipe.kind) {
    case PLANE_BACKDROP:
    case PLANE_SHADOW:
        pel_stream_fill(worker, fill);
        break;
    case PLANE_SCALED:
        pel_fill_scaled(worker, plane, box);
        break;
    case PLANE_NOISE:
        pel_fill_noise(plane, box);
        break;
    case PLANE_PREFILTERED:
        pel_prefilter(worker, plane, box, plane_rows(plane, box.x0, box.y0));
        break;
    case PLANE_GRADIENT:
        pel_fill_gradient(plane, box);
        break;
    default:
        assert(plane->recipe.kind == PLANE_RELIEF);
        pel_fill_relief(worker, plane, box);
        break;
    }
}

static void fill_job(void *context, uint32_t index, uint32_t worker_index) {
    const struct stage *stage = context;
    pel_cpu_fill_one(cpu_worker(stage->cpu, worker_index), &stage->fills[index]);
}

void pel_cpu_fill(struct cpu *cpu, const struct plan *plan) {
    const struct fill *fills = plan->fills.data;
    for (size_t end = plan->fill_count; end > 0;) {
        size_t first = end - 1;
        while (first > 0 && fills[first - 1].stage == fills[first].stage) {
            first--;
        }
        struct stage stage = {cpu, fills + first};
        pel_cpu_run(cpu, fill_job, &stage, (uint32_t)(end - first));
        end = first;
    }
}
