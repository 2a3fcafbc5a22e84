/* An outline in device pixels. */
#ifndef PEL_SHAPE_SHAPE_H
#define PEL_SHAPE_SHAPE_H

#include "base/box.h"
#include "shape/stencil.h"

/* Places are clamped to this many device pixels from the origin, where floats still hold halves. */
#define SHAPE_LIMIT 4000000.0

/* Left, top, right, bottom. */
struct edges {
    double x0, y0, x1, y1;
};

static inline double edges_start(struct edges edges, int axis) {
    return axis == 0 ? edges.x0 : edges.y0;
}

static inline double edges_length(struct edges edges, int axis) {
    return axis == 0 ? edges.x1 - edges.x0 : edges.y1 - edges.y0;
}

enum outline_kind {
    OUTLINE_ROUNDED,
    OUTLINE_FUSED,
    OUTLINE_FIELD,
    OUTLINE_POSED /* the shape is only the box around one that is turned or tilted */
};

/* What stands in for the corners of a rounded rectangle, which then only holds it. It has no
 * padding, and is all zero for OUTLINE_ROUNDED. */
struct outline {
    enum outline_kind kind;
    int32_t reserved;
    float stretch[2];     /* the field's pixels per device pixel */
    struct field_key key; /* a fusion has only an id, which is a hash of it */
};

/* Rounded rectangles joined by a smooth minimum. Places are from the corner of the shape's box.
 *
 * Members that look different are drawn by an item each, over the same outline. Such an item covers
 * only its *share* of each pixel, which is the greater the deeper the pixel lies in its members. */
struct fusion {
    int32_t count;
    float width;
    float least_radius; /* of the members' corners, as far as their normals go */
    int32_t shared;     /* other items draw some of it */
    struct member {
        float x, y;
        struct rounded shape;
        float own;   /* 1 if this item draws it, and else 0 */
        float above; /* the opacity of the later item that draws it, or 0 */
    } members[PEL_MAX_MERGED];
};

struct shape {
    pel_box box; /* the whole pixels that it touches */
    struct rounded rounded;
    uint32_t space; /* whose pixels these are: 0 for the screen, or one more than a node's slot */
    struct outline outline;
};

/* What an outline that is not rounded is read from. */
struct outline_data {
    const struct fusion *fusion;
    struct field field;
    const struct stencil *stencil; /* if not NULL, the field has only its size */
};

/* Returns false, and leaves the box empty, if it has no area. */
bool pel_shape_init(struct shape *shape, struct edges edges, const double radii[4], float power);

void pel_shape_of_box(struct shape *shape, pel_box box);

static inline float rounded_size(const struct rounded *rounded, int axis) {
    float whole = axis == 0 ? rounded->width : rounded->height;
    return whole - rounded->insets[axis] - rounded->insets[axis + 2];
}

static inline float rounded_inradius(const struct rounded *rounded) {
    return min_float(rounded_size(rounded, 0), rounded_size(rounded, 1)) / 2;
}

static inline double shape_centre(const struct shape *shape, int axis) {
    return (double)box_span(shape->box, axis).start + shape->rounded.insets[axis] +
           rounded_size(&shape->rounded, axis) / 2;
}

/* A box of device pixels, from the corner of the shape's own. */
static inline pel_box shape_local(const struct shape *shape, pel_box box) {
    return box_move(box, -shape->box.x0, -shape->box.y0);
}

/* Normals are those of a shape with corners so much rounder, so that the band has no crease. */
#define NORMAL_ROUNDING 1.5F

static inline float rounded_normal_radius(const struct rounded *rounded, int corner, float least) {
    return min_float(max_float(NORMAL_ROUNDING * rounded->radii[corner], least),
                     rounded_inradius(rounded));
}

/* The shape whose normals a pane takes. */
static inline struct rounded rounded_for_normals(const struct rounded *rounded, float least) {
    struct rounded rounder = *rounded;
    for (int corner = 0; corner < 4; corner++) {
        rounder.radii[corner] = rounded_normal_radius(rounded, corner, least);
    }
    return rounder;
}

/* Whether distance alone fails to tell coverage: where the shape, moved `inset` inward, is thin, or
 * has a sharp corner inside a pixel. */
static inline bool rounded_needs_area(const struct rounded *rounded, float inset) {
    bool sharp = false;
    bool on_pixels = inset == (float)floor_int(inset);
    for (int i = 0; i < 4; i++) {
        sharp = sharp || rounded->radii[i] - inset < 1;
        on_pixels = on_pixels && rounded->insets[i] == 0;
    }
    return rounded_inradius(rounded) - inset < 1 || (sharp && !on_pixels);
}

/* The larger of the two radii on a side: 0 is left, 1 top, 2 right and 3 bottom. */
static inline float rounded_side_radius(const struct rounded *rounded, int side) {
    return max_float(rounded->radii[side], rounded->radii[(side + 3) % 4]);
}

/* Whether a point lies within the shape's rounded rectangle. */
bool pel_shape_holds(const struct shape *shape, double x, double y);

/* Two boxes, one as wide and one as tall as can be, whose pixels are wholly covered. */
void pel_shape_solid(const struct shape *shape, pel_box solid[2]);

/* The rows that lie `inset` or more inside, and the columns that do throughout some rows. Either
 * may end before it starts. */
struct span pel_shape_inside_rows(const struct shape *shape, float inset);
struct span pel_shape_inside_columns(const struct shape *shape, float inset, struct span rows);

/* The rows in which the outline, moved `inset` inward, has no corner. It may end before it starts.
 */
struct span pel_shape_straight_rows(const struct shape *shape, float inset);

/* The columns outside which some rows have no coverage at all. */
struct span pel_shape_touched_columns(const struct shape *shape, struct span rows);

enum zone {
    ZONE_EDGE,   /* coverage has to be worked out */
    ZONE_INSIDE, /* wholly covered, and clear of the inset */
    ZONE_OUTSIDE /* not covered at all; only a posed outline has such pieces */
};

struct piece {
    pel_box box;
    enum zone zone;
};

enum {
    SHAPE_MAX_PIECES = 15
};

/* Splits a part of the shape's box by how the outline, moved `inset` pixels inward, covers it. */
int pel_shape_split(const struct shape *shape, float inset, pel_box box,
                    struct piece pieces[SHAPE_MAX_PIECES]);

#endif
