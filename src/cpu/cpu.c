#include "cpu/cpu.h"

#include "cpu/compose.h"
#include "cpu/feed.h"
#include "cpu/stream.h"
#include "cpu/tables.h"

/* The best, if no name is given. */
static pel_status find_isa(const char *name, size_t *found) {
    size_t count = pel_kernels_count();
    for (size_t index = 0; index < count; index++) {
        *found = index;
        if (name && strcmp(name, pel_kernels_name(index)) == 0) {
            return PEL_OK;
        }
    }
    return name ? PEL_ERROR_UNSUPPORTED : PEL_OK;
}

pel_status pel_cpu_init(struct cpu *cpu, struct heap *heap, const char *isa,
                        struct executor executor) {
    executor.workers = executor.workers > 0 ? executor.workers : 1;
    *cpu = (struct cpu){.executor = executor, .heap = heap};
    size_t tier = 0;
    pel_status status = executor.workers > PEL_MAX_THREADS ? PEL_ERROR_LIMIT : find_isa(isa, &tier);
    if (status != PEL_OK) {
        return status;
    }
    pel_kernels_init(&cpu->kernels, tier);
    if (executor.workers > 1 && !executor.run) {
        status = pel_pool_create(heap, executor.workers, &cpu->pool);
        cpu->executor.run = pel_pool_run;
        cpu->executor.data = cpu->pool;
    }
    size_t stride = align_size(sizeof(struct worker), 2 * (size_t)CACHE_LINE);
    if (status == PEL_OK && !pel_block_grow(heap, &cpu->workers, executor.workers * stride)) {
        return PEL_ERROR_MEMORY;
    }
    return status;
}

void pel_cpu_trim(struct cpu *cpu) {
    for (uint32_t i = 0; cpu->workers.data && i < cpu->executor.workers; i++) {
        pel_block_release(cpu->heap, &cpu_worker(cpu, i)->scratch);
    }
}

void pel_cpu_finish(struct cpu *cpu) {
    pel_pool_destroy(cpu->heap, cpu->pool);
    pel_cpu_trim(cpu);
    pel_block_release(cpu->heap, &cpu->workers);
}

static size_t fill_scratch(const struct fill *fill, const struct view *view,
                           const struct pieces *pieces) {
    const struct plane *plane = fill->plane;
    const struct recipe *recipe = &plane->recipe;
    bool streamed =
        recipe->kind == PLANE_BACKDROP ? !view->on_device : !filter_copies(&recipe->filter);
    return streamed ? pel_stream_scratch(fill, view, pieces) : 0;
}

static size_t frame_scratch(const struct plan *plan, const struct pieces *pieces) {
    size_t most = (size_t)pieces->tile * 4 + 2 * CACHE_LINE;
    size_t feeds = 0;
    const struct fill *fills = plan->fills.data;
    const struct view *view = &plan->list.view;
    for (size_t i = 0; i < plan->fill_count; i++) {
        if (view->fed && fill_composes(&fills[i])) {
            feeds += pel_feed_scratch(&fills[i], view);
        } else {
            most = max_size(most, fill_scratch(&fills[i], view, pieces));
        }
    }
    return max_size(feeds, most + pel_compose_scratch(&plan->list, pieces));
}

/* The largest pieces whose scratch is within the limit, or else the smallest. */
static size_t choose_pieces(const struct plan *plan, size_t limit, struct pieces *pieces) {
    static const struct pieces sizes[] = {{65536, 4096, 256, TILE_WIDTH},
                                          {16384, 2048, 128, 640},
                                          {4096, 1024, 64, 320},
                                          {2048, 512, 64, 160}};
    int64_t area = box_area(view_box(&plan->list.view));
    for (size_t i = 0;; i++) {
        *pieces = sizes[i];
        pieces->tile = 2 * area < pieces->tile ? 2 * (int32_t)area : pieces->tile;
        size_t size = frame_scratch(plan, pieces);
        if (limit == 0 || size <= limit || i + 1 == COUNT_OF(sizes)) {
            return size;
        }
    }
}

bool pel_cpu_admit(struct cpu *cpu, const struct plan *plan) {
    struct pieces pieces;
    size_t limit =
        cpu->scratch_limit > 0 ? cpu->scratch_limit : cpu->heap->limit / 3 / cpu->executor.workers;
    size_t size = choose_pieces(plan, limit, &pieces);
    /* With room to grow, as far as the limit allows. */
    size_t roomy = limit > 0 ? max_size(size, min_size(size + size / 8, limit)) : size + size / 8;
    for (uint32_t i = 0; i < cpu->executor.workers; i++) {
        struct worker *worker = cpu_worker(cpu, i);
        *worker = (struct worker){&cpu->kernels, &plan->list, worker->scratch, 0, pieces};
        if (size > worker->scratch.size && !pel_block_reserve(cpu->heap, &worker->scratch, roomy)) {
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
    case PLANE_PREFILTERED:
        pel_stream_fill(worker, fill, plane_rows(plane, box.x0, box.y0));
        break;
    case PLANE_SCALED:
        pel_fill_scaled(worker, plane, box);
        break;
    case PLANE_NOISE:
        pel_fill_noise(plane, box);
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
