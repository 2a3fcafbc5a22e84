#include "cpu/cpu.h"

#include "cpu/backdrop.h"
#include "cpu/compose.h"
#include "cpu/lean.h"
#include "cpu/paint.h"
#include "cpu/posed.h"
#include "cpu/schedule.h"
#include "fill/tables.h"

/* To draw a fraction as it stands would be slower than to draw it all. So a fraction is the least
 * detail that will do, and levels come only in halves. */
static float detail_for(float fraction) {
    return fraction <= LOWEST_FRACTION ? LOWEST_FRACTION : 1;
}

static double grid_scale(float detail) {
    (void)detail;
    return 1;
}

static size_t usual_scratch(const struct plan *plan, const struct pieces *pieces) {
    size_t stream = 0;
    for (int i = 0; i < plan->stream_count; i++) {
        stream = max_size(stream, pel_stream_scratch(&plan->list, plan->streams[i], pieces));
    }
    return stream + pel_streamed_spaces_scratch(&plan->list, pieces) +
           pel_compose_scratch(&plan->list, pieces) + paint_scratch(&plan->list, pieces);
}

const struct back_end *pel_cpu_back_end(void) {
    static const struct back_end back_end = {
        .abilities = {detail_for, grid_scale, .coarseness = 1},
        .makers =
            {
                [PLANE_MEAN] = {HOME_MEMORY, pel_mean_scratch, pel_fill_mean},
                [PLANE_BACKDROP] = {HOME_MEMORY, pel_backdrop_scratch, pel_fill_backdrop},
                [PLANE_STREAMED] = {HOME_SCRATCH, NULL, NULL},
                [PLANE_SCALED] = {HOME_MEMORY, NULL, pel_fill_scaled},
                [PLANE_PREFILTERED] = {HOME_MEMORY, pel_prefiltered_scratch, pel_fill_prefiltered},
                [PLANE_PICTURE] = {HOME_NONE, NULL, NULL},
                [PLANE_SHADOW] = {HOME_MEMORY, pel_shadow_scratch, pel_fill_shadow},
                [PLANE_GRADIENT] = {HOME_MEMORY, NULL, pel_fill_gradient},
                [PLANE_RELIEF] = {HOME_MEMORY, NULL, pel_fill_relief},
                [PLANE_LEAN_RELIEF] = {HOME_MEMORY, NULL, pel_fill_lean_relief},
                [PLANE_NOISE] = {HOME_MEMORY, NULL, pel_fill_noise},
                [PLANE_FIELD] = {HOME_MEMORY, pel_field_scratch, pel_fill_field},
            },
        .usual_scratch = usual_scratch,
    };
    return &back_end;
}

pel_status pel_cpu_init(struct cpu *cpu, struct heap *heap, const char *isa,
                        struct executor executor) {
    executor.workers = executor.workers > 0 ? executor.workers : 1;
    *cpu = (struct cpu){.executor = executor};
    pel_status status = pel_crew_init(&cpu->crew, heap, isa, executor.workers);
    if (status != PEL_OK || executor.workers == 1) {
        return status;
    }
    if (!pel_block_reserve(heap, &cpu->jobs, BATCH_JOBS * sizeof(struct job))) {
        return PEL_ERROR_MEMORY;
    }
    if (executor.run) {
        return PEL_OK;
    }
    status = pel_pool_create(heap, executor.workers, &cpu->pool);
    cpu->executor = (struct executor){pel_pool_run, cpu->pool, executor.workers};
    return status;
}

void pel_cpu_finish(struct cpu *cpu) {
    pel_pool_destroy(cpu->crew.heap, cpu->pool);
    pel_block_release(cpu->crew.heap, &cpu->jobs);
    pel_crew_finish(&cpu->crew);
}
