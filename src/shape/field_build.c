#include "shape/field_steps.h"

static bool is_path(const struct field_key *key) {
    return key->scale[0] > 0;
}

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
    build->capacity = is_path(key) ? 2 * segments + spare_segments : segments;
    size_t floats = max_size(is_path(key) ? pel_cover_path_floats(build) : 1,
                             (size_t)build->field.coarse[0] * (size_t)build->field.coarse[1]);
    return build->capacity * sizeof(struct segment) + floats * sizeof(float);
}

void pel_field_trace(struct field_build *build, struct field_source source, void *workspace) {
    build->segments = workspace;
    build->floats = (float *)(void *)(build->segments + build->capacity);
    trace(build, source);
}

void pel_field_finish(struct field_build *build) {
    if (is_path(&build->key)) {
        pel_cover_path(build);
    }
    if (build->key.range == 0) {
        return;
    }
    if (is_path(&build->key)) {
        pel_keep_boundary(build);
    }
    pel_measure_distances(build);
    pel_note_zones(build);
}
