/* A path or mask, drawn once at a whole-pixel size: its coverage, and how deep each pixel lies. */
#ifndef PEL_SHAPE_FIELD_H
#define PEL_SHAPE_FIELD_H

#include "base/picture.h"
#include "kernels/geometry.h"
#include "shape/path.h"

enum {
    /* Distances are int16 with this many steps to a pixel. */
    FIELD_UNIT = 32,
    FIELD_MAX_RANGE = 1000,
    /* A larger node stretches a field of this many pixels. */
    FIELD_MAX_PIXELS = 4096 * 4096,
    /* Points of the coarse grid that lie outside the field on each side. */
    FIELD_PADDING = 6,
    /* The side of the squares for which a field with distances notes a zone. */
    ZONE_SIDE = 16
};

/* A slope this steep counts as whole, which a gentle curve's is. */
#define FIELD_WHOLE_SLOPE 0.9F

/* All that a field depends on. */
struct field_key {
    uint64_t id, version; /* of the path or the mask */
    int32_t size[2];
    float extent[2]; /* of the node's rect, which may end inside the last pixel */
    float scale[2];  /* pixels per unit of a path; 0 for a mask */
    float range;     /* distances stop here; 0 where only coverage is needed */
    int32_t spacing; /* of the coarse grid, in pixels; it sets how smooth the normals are */
    float stroke;    /* as in a pen */
    int32_t even_odd;
};

static inline bool field_is_path(const struct field_key *key) {
    return key->scale[0] > 0;
}

/* The key of a field that has the same coverage, and no distances. */
static inline struct field_key field_coverage_key(struct field_key key) {
    key.range = 0;
    key.spacing = 0;
    return key;
}

/* Holds the pixels of its field that a path covers. */
pel_box pel_field_ink(const struct field_key *key, const struct path *path);

/* What is true of every pixel in some part of a field. */
enum field_zone {
    FIELD_MIXED = 0,
    FIELD_CLEAR = 1, /* nothing covers it */
    FIELD_DEEP = 2   /* it is wholly covered, and lies deeper than the range */
};

struct field {
    int32_t size[2];
    uint8_t *coverage;
    int16_t *distance; /* negative inside; NULL with no range */

    uint8_t *zones; /* an enum field_zone for each square; NULL with no range */
    /* A smoothed copy on a coarse, padded grid, from which the normals come. */
    int32_t spacing;
    int32_t coarse[2];
    float *smooth, *slope_x, *slope_y;
};

size_t pel_field_bytes(const struct field_key *key);

/* Lays a field out in memory that is aligned for floats. */
struct field pel_field_in(const struct field_key *key, void *memory);

/* Places are in the field's pixels, and these interpolate. Outside it, coverage is 0. */
float pel_field_coverage(const struct field *field, float x, float y);
float pel_field_smooth_distance(const struct field *field, float x, float y);

/* The distance at a point, and in `slope` that of the smoothed copy. */
float pel_field_survey(const struct field *field, float x, float y, float slope[2]);

/* The places (xs[i], ys[j]), and results for them row by row. `spare` has room for 4 rows. */
struct lattice {
    const float *xs, *ys;
    int32_t width, height;
    float *spare;
};

void pel_field_coverages(const struct field *field, struct lattice at, float *out);
void pel_field_distances(const struct field *field, struct lattice at, float *out);

/* Outward. They shorten toward the medial axis, where they would otherwise flip. */
void pel_field_slopes(const struct field *field, struct lattice at, struct points out);

/* Of a box of pixels. Past the field's edges, its last pixels go on. */
enum field_zone pel_field_zone(const struct field *field, pel_box box);

/* The mean coverage of a box of pixels, from 0 to 255. */
uint8_t pel_field_mean(const struct field *field, pel_box box);

/* A path or a mask; the other is NULL. */
struct field_source {
    const struct path *path;
    const struct picture *mask;
};

/* A mask's alpha, from 0 to 255, at a pixel of its buffer. */
uint8_t pel_mask_alpha(const struct buffer *mask, int32_t x, int32_t y);

/* A build takes four steps, of which only the last is slow. That one reads nothing but the build's
 * own memory, so it may run on any thread while the scene changes. */
struct field_build {
    struct field_key key;
    struct field field;
    const struct geometry_kernels *kernels;
    struct segment *segments;
    size_t count, capacity;
    float *floats;
};

/* Returns the count of the outline's segments. A mask's coverage is stored in `memory` by now. */
size_t pel_field_count(const struct field_key *key, struct field_source source, void *memory);

/* Returns the bytes of workspace that pel_field_trace is to be given. */
size_t pel_field_begin(struct field_build *build, const struct field_key *key, size_t segments,
                       void *memory, const struct geometry_kernels *kernels);
void pel_field_trace(struct field_build *build, struct field_source source, void *workspace);
void pel_field_finish(struct field_build *build);

#endif
