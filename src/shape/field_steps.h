/* The steps of a field's build. */
#ifndef PEL_SHAPE_FIELD_STEPS_H
#define PEL_SHAPE_FIELD_STEPS_H

#include "shape/field.h"
#include "shape/sweep.h"

/* Both write the build's segments, and only count those that it has no room for. */
void pel_trace_path(struct field_build *build, const struct path *path);
void pel_trace_coverage(struct field_build *build);

static inline void build_add_segment(struct field_build *build, struct segment segment) {
    if (build->count < build->capacity) {
        build->segments[build->count] = segment;
    }
    build->count++;
}

void pel_cover_mask(const struct field_build *build, const struct buffer *mask);

/* Those of a path that has been traced. */
static inline struct loops build_loops(const struct field_build *build) {
    return (struct loops){build->segments, build->count, build->key.size[0], build->key.even_odd,
                          build->key.range > 0};
}

/* Keeps only the parts of a path's segments that have the outside next to them. */
void pel_keep_boundary(struct field_build *build);

/* Takes a float for each point of the coarse grid, and reorders the segments. */
void pel_measure_distances(const struct field_build *build);

static inline int32_t zones_along(int32_t pixels) {
    return (pixels + ZONE_SIDE - 1) / ZONE_SIDE;
}

/* The last step, once coverage and distances are known. */
void pel_note_zones(const struct field_build *build);

#endif
