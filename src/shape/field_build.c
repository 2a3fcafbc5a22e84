#include "shape/field_steps.h"
#include "shape/runs.h"

static void trace(struct field_build *build, struct field_source source) {
    build->count = 0;
    if (source.path) {
        pel_trace_path(build, source.path);
    } else if (build->key.range > 0) {
        pel_trace_coverage(build);
    }
}

size_t pel_field_count(const struct field_key *key, struct field_source source, void *memory) {
    struct field_build build = {*key, .field = pel_field_in(key, memory)};
    if (source.mask) {
        pel_cover_mask(&build, &source.mask->buffer);
    }
    trace(&build, source);
    return build.count;
}

size_t pel_field_begin(struct field_build *build, const struct field_key *key, size_t segments,
                       void *memory, const struct geometry_kernels *kernels) {
    /* Where a path crosses itself, a segment's boundary may come in several parts. */
    const size_t spare_segments = 256;
    *build = (struct field_build){*key, pel_field_in(key, memory), kernels, .count = segments};
    build->capacity = field_is_path(key) ? 2 * segments + spare_segments : segments;
    size_t grid = (size_t)build->field.coarse[0] * (size_t)build->field.coarse[1] * sizeof(float);
    size_t sweep = field_is_path(key) ? pel_sweep_bytes(build_loops(build)) : 1;
    return build->capacity * sizeof(struct segment) + max_size(grid, sweep);
}

void pel_field_trace(struct field_build *build, struct field_source source, void *workspace) {
    build->segments = workspace;
    build->floats = (float *)(void *)(build->segments + build->capacity);
    trace(build, source);
}

static void unpack_row(void *data, int32_t y, const uint8_t *runs, size_t size) {
    const struct field *field = data;
    runs_unpack(run_at(runs, runs + size, 0), 0, field->size[0],
                field->coverage + (ptrdiff_t)y * field->size[0]);
}

void pel_field_finish(struct field_build *build) {
    if (field_is_path(&build->key)) {
        struct field *field = &build->field;
        memset(field->coverage, 0, (size_t)field->size[0] * (size_t)field->size[1]);
        const struct loops loops = build_loops(build);
        pel_sweep(loops, pel_sweep_grain(loops), (struct span){0, field->size[1]}, build->floats,
                  unpack_row, field);
    }
    if (build->key.range == 0) {
        return;
    }
    if (field_is_path(&build->key)) {
        pel_keep_boundary(build);
    }
    pel_measure_distances(build);
    pel_note_zones(build);
}
