/* Boxes of whole pixels. A box with no area is empty, whatever its corners. */
#ifndef PEL_BASE_BOX_H
#define PEL_BASE_BOX_H

#include <pellucid/base.h>

#include "base/number.h"

#define BOX_NONE ((pel_box){0, 0, 0, 0})
#define BOX_ALL ((pel_box){-(1 << 28), -(1 << 28), 1 << 28, 1 << 28})

/* One axis of a box. */
struct span {
    int32_t start, end;
};

static inline int32_t span_length(struct span span) {
    return span.end - span.start;
}

static inline pel_box box_of_spans(struct span x, struct span y) {
    return (pel_box){x.start, y.start, x.end, y.end};
}

/* Axis 0 is x, and 1 is y. */
static inline struct span box_span(pel_box box, int axis) {
    return axis == 0 ? (struct span){box.x0, box.x1} : (struct span){box.y0, box.y1};
}

static inline int32_t box_width(pel_box box) {
    return box.x1 - box.x0;
}

static inline int32_t box_height(pel_box box) {
    return box.y1 - box.y0;
}

static inline bool box_empty(pel_box box) {
    return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline int64_t box_area(pel_box box) {
    return box_empty(box) ? 0 : (int64_t)box_width(box) * box_height(box);
}

static inline bool box_equal(pel_box a, pel_box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline pel_box box_intersect(pel_box a, pel_box b) {
    pel_box box = {max_int(a.x0, b.x0), max_int(a.y0, b.y0), min_int(a.x1, b.x1),
                   min_int(a.y1, b.y1)};
    return box_empty(box) ? BOX_NONE : box;
}

static inline bool box_overlaps(pel_box a, pel_box b) {
    return max_int(a.x0, b.x0) < min_int(a.x1, b.x1) && max_int(a.y0, b.y0) < min_int(a.y1, b.y1);
}

static inline bool box_contains(pel_box outer, pel_box inner) {
    return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 &&
           inner.y1 <= outer.y1;
}

/* The least box around both. */
static inline pel_box box_union(pel_box a, pel_box b) {
    if (box_empty(a) || box_empty(b)) {
        return box_empty(a) ? b : a;
    }
    return (pel_box){min_int(a.x0, b.x0), min_int(a.y0, b.y0), max_int(a.x1, b.x1),
                     max_int(a.y1, b.y1)};
}

static inline pel_box box_grow(pel_box box, int32_t by) {
    return (pel_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}

static inline pel_box box_move(pel_box box, int32_t dx, int32_t dy) {
    return (pel_box){box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy};
}

static inline bool transform_turns(pel_transform transform) {
    return (transform & 1U) != 0;
}

static inline bool transform_valid(pel_transform transform) {
    return (unsigned)transform <= PEL_TRANSFORM_FLIPPED_270;
}

static inline pel_transform transform_inverse(pel_transform transform) {
    if (transform == PEL_TRANSFORM_90 || transform == PEL_TRANSFORM_270) {
        return transform == PEL_TRANSFORM_90 ? PEL_TRANSFORM_270 : PEL_TRANSFORM_90;
    }
    return transform;
}

/* Where a box of a `width` by `height` picture lies once the picture is transformed. */
pel_box pel_box_transform(pel_box box, pel_transform transform, int32_t width, int32_t height);

/* Writes the parts of `box` outside `hole`, from the top down, and returns their count. */
int pel_box_subtract(pel_box box, pel_box hole, pel_box parts[4]);

/* Halves a box across its longer side. The box has more than one pixel. */
static inline void box_halve(pel_box box, pel_box halves[2]) {
    halves[0] = halves[1] = box;
    if (box_width(box) > box_height(box)) {
        halves[0].x1 = halves[1].x0 = box.x0 + box_width(box) / 2;
    } else {
        halves[0].y1 = halves[1].y0 = box.y0 + box_height(box) / 2;
    }
}

/* Walks a box in chunks of at most `width` by `height`, row by row. */
struct chunks {
    pel_box whole, box;
    int32_t width, height;
};

static inline struct chunks chunks_of(pel_box whole, int32_t width, int32_t height) {
    return (struct chunks){whole, {whole.x0, whole.y0, whole.x0, whole.y0}, width, height};
}

enum {
    CHUNK_MAX_HEIGHT = 1024
};

/* Chunks of at most `pixels`, as wide as `width` allows and of about equal widths. */
struct chunks pel_chunks_within(pel_box whole, int32_t width, int32_t pixels);

/* Moves `box` on to the next chunk. Returns false when there is none. */
static inline bool chunks_next(struct chunks *chunks) {
    pel_box *box = &chunks->box;
    box->x0 = box->x1;
    if (box->x0 >= chunks->whole.x1) {
        box->x0 = chunks->whole.x0;
        box->y0 = box->y1;
    }
    box->x1 = min_int(box->x0 + chunks->width, chunks->whole.x1);
    box->y1 = min_int(box->y0 + chunks->height, chunks->whole.y1);
    return !box_empty(*box);
}

#endif
