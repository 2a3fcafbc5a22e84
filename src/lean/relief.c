#include "lean/relief.h"

#include "kernels/pixel.h"

enum {
    /* Pixels that are worked out at once, on the stack. */
    RELIEF_BATCH = 16
};

/* One corner of the folded shape. */
struct corner {
    const struct relief *relief;
    struct shape shape;
    int number;
    int32_t sides[2];
};

struct run_batch {
    int count;
    float x[RELIEF_BATCH], y[RELIEF_BATCH], distance[RELIEF_BATCH];
    float normal_x[RELIEF_BATCH], normal_y[RELIEF_BATCH];
    float bend[RELIEF_BATCH], edge[RELIEF_BATCH], spare[RELIEF_BATCH];
};

static struct corner corner_of(const struct relief *relief, int number) {
    int32_t width = (int32_t)relief->shape.width;
    int32_t height = (int32_t)relief->shape.height;
    return (struct corner){relief,
                           {{0, 0, width, height}, .rounded = relief->shape},
                           number,
                           {(width + 1) / 2, (height + 1) / 2}};
}

static bool is_flipped(const struct corner *corner, int axis) {
    return has_bit((uint32_t)corner->number, axis);
}

/* From a corner's column or row to the shape's. */
static int32_t unflip(const struct corner *corner, int axis, int32_t index) {
    return is_flipped(corner, axis) ? box_span(corner->shape.box, axis).end - 1 - index : index;
}

/* Whether it is the mirror image of the top left one. */
static bool repeats_first(const struct rounded *shape, int number) {
    static const int radii[CORNERS] = {0, 1, 3, 2};
    return number > 0 && shape->radii[radii[number]] == shape->radii[0] &&
           shape->insets[number & CORNER_RIGHT ? 2 : 0] == shape->insets[0] &&
           shape->insets[number & CORNER_BOTTOM ? 3 : 1] == shape->insets[1];
}

static bool has_run(const struct relief *relief, enum relief_run run) {
    return run == RUN_RIM || relief->run_depths[run] > 0;
}

/* How many of a corner's columns come before a span of the shape's. */
static int32_t columns_before(const struct corner *corner, struct span span) {
    int32_t count = is_flipped(corner, 0) ? corner->shape.box.x1 - span.end : span.start;
    return span.start < span.end ? clamp_int(count, 0, corner->sides[0]) : corner->sides[0];
}

/* `row` has the offsets of the last one's end, and is moved on to the next. */
static void measure_row(const struct corner *corner, int32_t index, struct relief_row *row) {
    int32_t y = unflip(corner, 1, index);
    const struct span line = {y, y + 1};
    int32_t start = columns_before(corner, pel_shape_touched_columns(&corner->shape, line));
    start = min_int(start, corner->sides[0] - 1);
    row->start = (uint16_t)start;
    for (int run = 0; run < RUN_COUNT; run++) {
        struct span inside =
            pel_shape_inside_columns(&corner->shape, corner->relief->run_depths[run], line);
        int32_t end =
            has_run(corner->relief, (enum relief_run)run) ? columns_before(corner, inside) : 0;
        row->ends[run] = (uint16_t)max_int(end, start);
    }
}

static void pass_row(const struct relief *relief, struct relief_row *row) {
    size_t edges = has_bit(relief->maps, MAP_EDGE) ? (size_t)run_length(row, RUN_BEND) : 0;
    row->rim += (uint32_t)run_length(row, RUN_RIM) * (relief_is_lit(relief) ? 3 : 1);
    row->bend += (uint32_t)(run_length(row, RUN_BEND) + 2 * run_length(row, RUN_FRINGE)) * 4 +
                 (uint32_t)align_size(edges, 4);
}

/* Places the corners' parts, and returns the size of the whole. */
static size_t lay_out(struct lean_relief *out, const struct relief *relief) {
    size_t size = sizeof *out;
    size_t first_rims = 0;
    for (int number = 0; number < CORNERS; number++) {
        struct relief_corner *parts = &out->corners[number];
        if (repeats_first(&relief->shape, number)) {
            /* Light falls differently on each corner. */
            *parts = out->corners[0];
            parts->rims = relief_is_lit(relief) ? (uint32_t)size : parts->rims;
            size += relief_is_lit(relief) ? first_rims : 0;
            continue;
        }
        const struct corner corner = corner_of(relief, number);
        struct relief_row row = {0};
        for (int32_t index = 0; index < corner.sides[1]; index++) {
            measure_row(&corner, index, &row);
            pass_row(relief, &row);
        }
        parts->rows = (uint32_t)size;
        parts->bends = parts->rows + (uint32_t)corner.sides[1] * (uint32_t)sizeof row;
        parts->rims = parts->bends + row.bend;
        size = parts->rims + align_size(row.rim, 4);
        first_rims = number == 0 ? size - parts->rims : first_rims;
    }
    return size;
}

size_t pel_lean_relief_size(const struct relief *relief) {
    struct lean_relief unused;
    return lay_out(&unused, relief);
}

/* Measures up to a batch of a row's pixels, from the column `first` of the corner to `end`. */
static void survey_batch(struct run_batch *batch, const struct corner *corner,
                         const struct geometry_kernels *geometry, int32_t index, int32_t first,
                         int32_t end) {
    const struct relief *relief = corner->relief;
    batch->count = min_int(end - first, RELIEF_BATCH);
    for (int i = 0; i < batch->count; i++) {
        batch->x[i] = (float)unflip(corner, 0, first + i) + 0.5F;
        batch->y[i] = (float)unflip(corner, 1, index) + 0.5F;
    }
    const struct points at = {batch->x, batch->y};
    const struct rounded rounder = rounded_for_normals(&relief->shape, relief_least_radius(relief));
    geometry->distance(batch->distance, at, &relief->shape, batch->count);
    geometry->normal((struct points){batch->normal_x, batch->normal_y}, at, &rounder, batch->count);
}

static void fill_rim(uint8_t *out, const struct corner *corner,
                     const struct geometry_kernels *geometry, int32_t index,
                     const struct relief_row *row) {
    const struct relief *relief = corner->relief;
    const int32_t length = run_length(row, RUN_RIM);
    struct run_batch batch;
    for (int32_t done = 0; done < length; done += batch.count) {
        survey_batch(&batch, corner, geometry, index, row->start + done, row->ends[RUN_RIM]);
        geometry->area(batch.spare, batch.distance, (struct points){batch.x, batch.y},
                       rounded_needs_area(&relief->shape, 0) ? &relief->shape : NULL, 0,
                       batch.count);
        geometry->coverage(out + done, batch.spare, 0, 1, 255, batch.count);
        if (relief_is_lit(relief)) {
            const struct surface surface = {batch.distance, {batch.normal_x, batch.normal_y}};
            geometry->light_and_shade(out + length + done, out + 2 * length + done, &surface,
                                      &relief->optics, batch.count);
        }
    }
}

/* Three taps share a squeezed pixel. A little under a third apart, they come nearest to the full
 * picture. */
#define TAP_OFFSET 0.31F

/* Gives the first pixels of a batch the bend of a point that lies `outward` of their centres. */
static void aim_taps(struct run_batch *batch, const struct relief *relief,
                     const struct geometry_kernels *geometry, float outward, int count) {
    float distances[RELIEF_BATCH];
    float edges[RELIEF_BATCH];
    for (int i = 0; i < count; i++) {
        distances[i] = batch->distance[i] + outward;
    }
    geometry->profile(batch->spare, edges, distances, &relief->optics, count);
    for (int i = 0; i < count; i++) {
        batch->spare[i] += outward * relief->unbent_span;
    }
}

static void fill_bend(uint32_t *out, const struct corner *corner,
                      const struct geometry_kernels *geometry, int32_t index,
                      const struct relief_row *row) {
    const struct relief *relief = corner->relief;
    const struct optics *optics = &relief->optics;
    const int32_t length = run_length(row, RUN_BEND);
    const int32_t fringe = run_length(row, RUN_FRINGE);
    struct run_batch batch;
    const struct points normal = {batch.normal_x, batch.normal_y};
    for (int32_t done = 0; done < length; done += batch.count) {
        survey_batch(&batch, corner, geometry, index, row->start + done, row->ends[RUN_BEND]);
        for (int i = 0; i < batch.count; i++) {
            normal.x[i] = is_flipped(corner, 0) ? -normal.x[i] : normal.x[i];
            normal.y[i] = is_flipped(corner, 1) ? -normal.y[i] : normal.y[i];
        }
        geometry->profile(batch.bend, batch.edge, batch.distance, optics, batch.count);
        geometry->displace(out + done, normal, batch.bend, optics->reach, batch.count);
        int fringed = min_int(fringe - done, batch.count);
        for (int blue = 0; blue < 2 && fringed > 0; blue++) {
            float share = optics->terms[PEL_STYLE_DISPERSION];
            geometry->disperse(batch.spare, batch.bend, batch.distance, blue ? share : -share,
                               relief->fringe_floor, 1, fringed);
            int squeezed = min_int(run_length(row, RUN_SQUEEZE) - done, fringed);
            if (squeezed > 0) {
                aim_taps(&batch, relief, geometry, blue ? TAP_OFFSET : -TAP_OFFSET, squeezed);
            }
            geometry->displace(out + length + blue * fringe + done, normal, batch.spare,
                               optics->reach, fringed);
        }
        if (has_bit(relief->maps, MAP_EDGE)) {
            geometry->coverage((uint8_t *)(out + length + 2 * fringe) + done, batch.edge, 0, 1, 255,
                               batch.count);
        }
    }
}

static void note_sample(struct lean_relief *out, const struct corner *corner, int32_t column,
                        int32_t index, uint32_t shift) {
    const int32_t places[2] = {column * SHIFT_ONE + SHIFT_ONE / 2 + (int16_t)(shift & 0xffff),
                               index * SHIFT_ONE + SHIFT_ONE / 2 + (int16_t)(shift >> 16)};
    for (int axis = 0; axis < 2; axis++) {
        int32_t *near = &out->clearances[axis + 2 * is_flipped(corner, axis)];
        int32_t *far = &out->clearances[axis + 2 * !is_flipped(corner, axis)];
        *near = min_int(*near, places[axis]);
        *far = min_int(*far, box_span(corner->shape.box, axis).end * SHIFT_ONE - places[axis]);
    }
}

static void note_samples(struct lean_relief *out, const struct corner *corner, int32_t index,
                         const struct relief_row *row, const uint32_t *shifts) {
    const int32_t length = run_length(row, RUN_BEND);
    const int32_t fringe = run_length(row, RUN_FRINGE);
    for (int32_t i = 0; i < length + 2 * fringe; i++) {
        int32_t column = i < length ? i : (i - length) % fringe;
        note_sample(out, corner, row->start + column, index, shifts[i]);
    }
    /* Between the runs of a row that is not bent all along, pixels sample their own places. */
    if (index >= out->straight_rows[RUN_BEND][is_flipped(corner, 1)]) {
        note_sample(out, corner, min_int(row->ends[RUN_BEND], corner->sides[0] - 1), index, 0);
    }
}

static void fill_corner(struct lean_relief *out, const struct corner *corner,
                        const struct geometry_kernels *geometry) {
    const struct relief *relief = corner->relief;
    const struct relief_corner *parts = &out->corners[corner->number];
    struct relief_row *rows = (struct relief_row *)(void *)((uint8_t *)out + parts->rows);
    bool repeats = repeats_first(&relief->shape, corner->number);
    struct relief_row next = {0};
    for (int32_t index = 0; index < corner->sides[1]; index++) {
        if (!repeats) {
            measure_row(corner, index, &next);
            rows[index] = next;
            pass_row(relief, &next);
        }
        const struct relief_row *row = &rows[index];
        uint32_t *shifts = (uint32_t *)(void *)((uint8_t *)out + parts->bends + row->bend);
        if (!repeats) {
            fill_bend(shifts, corner, geometry, index, row);
        }
        if (!repeats || relief_is_lit(relief)) {
            fill_rim((uint8_t *)out + parts->rims + row->rim, corner, geometry, index, row);
        }
        note_samples(out, corner, index, row, shifts);
    }
}

void pel_lean_relief_fill(struct lean_relief *out, const struct relief *relief,
                          const struct geometry_kernels *geometry) {
    const struct corner first = corner_of(relief, 0);
    *out = (struct lean_relief){{first.sides[0], first.sides[1]},
                                .clearances = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}};
    lay_out(out, relief);
    for (int run = 0; run < RUN_COUNT; run++) {
        struct span inside = pel_shape_inside_rows(&first.shape, relief->run_depths[run]);
        if (has_run(relief, (enum relief_run)run)) {
            out->straight_rows[run][0] = inside.start;
            out->straight_rows[run][1] = first.shape.box.y1 - inside.end;
        }
    }
    for (int number = 0; number < CORNERS; number++) {
        const struct corner corner = corner_of(relief, number);
        fill_corner(out, &corner, geometry);
    }
}
