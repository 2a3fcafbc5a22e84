/* Splits a pane into its band and its interior, and holds what the two share. */
#include "cpu/pane.h"

#include "cpu/paint.h"

enum {
    /* Beside a corner, the interior's edge steps in by this many rows at a time. */
    STEP_ROWS = 32
};

int32_t *pel_pane_places(struct worker *worker, const struct look *pane, int axis,
                         struct span pixels, int32_t step, float zoom) {
    int32_t count = (span_length(pixels) - 1) / step + 1;
    int32_t *places = scratch_ints(worker, count);
    const int32_t origin = box_span(pane->material.within, axis).start;
    if (zoom == 1) {
        worker->kernels->ramp(places, (pixels.start - origin) * RAMP_ONE + RAMP_ONE / 2,
                              step * RAMP_ONE, PEL_MAX_OUTPUT_SIDE * POSITION_ONE, -1, count);
        return places;
    }
    /* A centre far off screen can put a place anywhere, so it is clamped to what mirrors reach. */
    const double limit = 4.0 * PEL_MAX_OUTPUT_SIDE;
    double centre = shape_centre(&pane->shape, axis);
    for (int32_t i = 0; i < count; i++) {
        double place = centre + (pixels.start + i * step + 0.5 - centre) / zoom - origin;
        places[i] = round_int(clamp_double(place, -limit, limit) * POSITION_ONE);
    }
    return places;
}

struct warp_axis pel_layer_axis(const struct worker *worker, const struct plane *layer, int axis) {
    struct span window = box_span(layer->window.box, axis);
    return (struct warp_axis){
        .extent = filter_grid(&layer->recipe.filter, worker->list->view.size)[axis] * POSITION_ONE,
        .level = layer->recipe.filter.level[axis],
        .origin = window.start * POSITION_ONE,
        .last = (window.end - window.start - 1) * POSITION_ONE,
    };
}

int32_t *pel_layer_positions(struct worker *worker, const struct plane *layer, int axis,
                             const int32_t *places, const uint32_t *shifts, int32_t count) {
    struct warp_axis way = pel_layer_axis(worker, layer, axis);
    int32_t *positions = scratch_ints(worker, count);
    worker->kernels->geometry.positions(positions, places, shifts, axis, &way, count);
    return positions;
}

void pel_pane_tone(struct worker *worker, const struct material *material, struct rows dst,
                   struct rows src, pel_box box) {
    if (material->toned) {
        worker->kernels->tone(dst, src, &material->tone, box_width(box), box_height(box));
    } else {
        worker->kernels->copy(dst, src, 0, box_width(box), box_height(box));
    }
}

struct rows pel_layer_sample(struct worker *worker, const struct plane *layer,
                             const int32_t *const places[2], pel_box box) {
    struct rows dst = scratch_pixels(worker, box);
    struct texture texture = plane_texture(layer);
    const int32_t *xs = pel_layer_positions(worker, layer, 0, places[0], NULL, box_width(box));
    const int32_t *ys = pel_layer_positions(worker, layer, 1, places[1], NULL, box_height(box));
    worker->kernels->resample(dst, &texture, xs, ys, box_width(box), box_height(box));
    return dst;
}

struct detail pel_pane_detail(struct worker *worker, const struct item *pane,
                              const int32_t *const places[2], pel_box box) {
    struct rows wide = pel_layer_sample(worker, pane_layer(worker, pane, LAYER_WIDE), places, box);
    const struct plane *line = pane_layer(worker, pane, LAYER_LINE);
    return (struct detail){wide, line ? pel_layer_sample(worker, line, places, box) : wide,
                           pane->look.material.fine_share};
}

/* A pane's box, and the rows that it is being drawn to. */
struct job {
    struct worker *worker;
    const struct item *pane;
    pel_box box;
    struct rows dst;
};

static struct span folded_span(const struct look *look, int axis) {
    int32_t origin = box_span(look->shape.box, axis).start;
    fold alike = look->material.folds[axis];
    return (struct span){origin + alike.start, origin + alike.end};
}

static void clear(const struct job *job, pel_box box) {
    if (!box_empty(box)) {
        job->worker->kernels->fill(rows_within(job->dst, job->box, box), 0, box_width(box),
                                   box_height(box));
    }
}

/* Corners are the dearest pixels, so those that the outline will drop are not worked out. */
static void paint_part(const struct job *job, enum band_part part, pel_box box) {
    box = box_intersect(box, job->box);
    struct chunks steps =
        chunks_of(box, box_width(box), part == BAND_CORNER ? STEP_ROWS : box_height(box));
    while (chunks_next(&steps)) {
        pel_box step = steps.box;
        if (part == BAND_CORNER) {
            struct span touched =
                pel_shape_touched_columns(&job->pane->look.shape, box_span(step, 1));
            step.x0 = clamp_int(touched.start, box.x0, box.x1);
            step.x1 = clamp_int(touched.end, step.x0, box.x1);
            clear(job, (pel_box){box.x0, step.y0, step.x0, step.y1});
            clear(job, (pel_box){step.x1, step.y0, box.x1, step.y1});
        }
        if (!box_empty(step)) {
            pel_paint_band(job->worker, job->pane, part, step,
                           rows_within(job->dst, job->box, step));
        }
    }
}

/* Rows of the band that lie either all within the fold down the pane's sides, or all out of it. */
static void paint_band_rows(const struct job *job, struct span columns, struct span rows,
                            enum band_part ends) {
    struct span across = folded_span(&job->pane->look, 0);
    int32_t left = clamp_int(across.start, columns.start, columns.end);
    int32_t right = clamp_int(across.end, left, columns.end);
    if (left == right && fold_removed(across) == 0) {
        left = right = columns.end;
    }
    paint_part(job, ends, (pel_box){columns.start, rows.start, left, rows.end});
    paint_part(job, BAND_ACROSS, (pel_box){left, rows.start, right, rows.end});
    paint_part(job, ends, (pel_box){right, rows.start, columns.end, rows.end});
}

static void paint_band(const struct job *job, struct span columns, struct span rows) {
    struct span down = folded_span(&job->pane->look, 1);
    int32_t top = span_length(down) > 0 ? clamp_int(down.start, rows.start, rows.end) : rows.end;
    int32_t bottom = clamp_int(down.end, top, rows.end);
    const int32_t breaks[] = {rows.start, top, bottom, rows.end};
    for (int i = 0; i < 3 && columns.start < columns.end; i++) {
        if (breaks[i] < breaks[i + 1]) {
            paint_band_rows(job, columns, (struct span){breaks[i], breaks[i + 1]},
                            i == 1 ? BAND_DOWN : BAND_CORNER);
        }
    }
}

static void paint_interior(const struct job *job, pel_box box) {
    box = box_intersect(box, job->box);
    if (box_empty(box)) {
        return;
    }
    const struct look *look = &job->pane->look;
    struct rows dst = rows_within(job->dst, job->box, box);
    if (look->paint == PAINT_SURFACE) {
        job->worker->kernels->fill(dst, look->material.surface_color, box_width(box),
                                   box_height(box));
    } else if (look->material.progression.count > 0) {
        pel_paint_progressive(job->worker, job->pane, box, dst);
    } else {
        pel_paint_interior(job->worker, job->pane, box, dst);
    }
}

/* The rows around `y` that have the same interior columns. The interior tones its texels before it
 * stretches them and the band after, which differs wherever a strong saturation clips. So the line
 * between the two follows from the outline alone, and not from how the relief is folded. */
static struct span step_at(const struct look *look, int32_t y) {
    struct span inner = pel_shape_inside_rows(&look->shape, look->material.band);
    struct span down = pel_shape_straight_rows(&look->shape, look->material.band);
    const int32_t breaks[] = {inner.start, down.start, down.end, inner.end};
    struct span rows = box_span(look->shape.box, 1);
    for (size_t i = 0; i < COUNT_OF(breaks); i++) {
        rows = breaks[i] <= y ? (struct span){max_int(rows.start, breaks[i]), rows.end}
                              : (struct span){rows.start, min_int(rows.end, breaks[i])};
    }
    if (y >= inner.start && y < inner.end && (y < down.start || y >= down.end)) {
        rows.start += (y - rows.start) / STEP_ROWS * STEP_ROWS;
        rows.end = min_int(rows.end, rows.start + STEP_ROWS);
    }
    return rows;
}

/* The interior reads the unrefracted layers at its own texels. That is wrong where those are
 * coarser than theirs, or where zoom shows them elsewhere. */
static bool wide_needs_every_pixel(const struct material *material) {
    int32_t level = material->filters[material_inner_layer(material)].level[0];
    for (int layer = LAYER_WIDE; layer <= LAYER_LINE && material->progression.count == 0; layer++) {
        const int32_t *levels = material->filters[layer].level;
        if (has_bit(material->layers, layer) &&
            (material->zoom != 1 || min_int(levels[0], levels[1]) < level)) {
            return true;
        }
    }
    return false;
}

/* The line between a posed pane's band and its interior is a staircase that is anchored to the
 * screen. All of the band is gathered, since none of it is straight. */
NEVER_INLINE void paint_posed_rows(const struct job *job, bool all_band) {
    const struct look *look = &job->pane->look;
    struct fence fence;
    pel_item_fence_within(job->pane, look->material.band, &fence);
    for (int32_t y = job->box.y0 & -STRIP_ROWS; y < job->box.y1; y += STRIP_ROWS) {
        pel_box strip = {job->box.x0, y, job->box.x1, y + STRIP_ROWS};
        pel_box inner =
            all_band ? BOX_NONE : box_intersect(pel_fence_holds(&fence, strip), job->box);
        pel_box parts[4];
        for (int i = pel_box_subtract(box_intersect(strip, job->box), inner, parts); i-- > 0;) {
            pel_paint_band(job->worker, job->pane, BAND_CORNER, parts[i],
                           rows_within(job->dst, job->box, parts[i]));
        }
        paint_interior(job, inner);
    }
}

static void paint_rows(struct job job, pel_box box, bool pressed) {
    const struct look *look = &job.pane->look;
    bool all_band = pressed || wide_needs_every_pixel(&look->material);
    job.dst = rows_within(job.dst, job.box, box);
    job.box = box;
    if (look->material.relief.maps == 0 && !all_band) {
        paint_interior(&job, box);
        return;
    }
    if (look_is_posed(look)) {
        paint_posed_rows(&job, all_band);
        return;
    }
    for (int32_t y = box.y0; y < box.y1;) {
        struct span rows = step_at(look, y);
        struct span inner = pel_shape_inside_columns(&look->shape, look->material.band, rows);
        inner.start = all_band ? box.x1 : clamp_int(inner.start, box.x0, box.x1);
        inner.end = clamp_int(inner.end, inner.start, box.x1);
        paint_band(&job, (struct span){box.x0, inner.start}, rows);
        paint_interior(&job, box_of_spans(inner, rows));
        paint_band(&job, (struct span){inner.end, box.x1}, rows);
        y = rows.end;
    }
}

static void paint_smooth(struct worker *worker, const struct item *item, pel_box box,
                         struct rows dst) {
    const struct job job = {worker, item, box, dst};
    pel_box pressed = box_intersect(box, item->look.material.pressed);
    pel_box parts[4];
    int count = pel_box_subtract(box, pressed, parts);
    for (int i = 0; i < count; i++) {
        paint_rows(job, parts[i], false);
    }
    if (!box_empty(pressed)) {
        paint_rows(job, pressed, true);
    }
}

void pel_paint_pane(struct worker *worker, const struct item *item, pel_box box, struct rows dst) {
    if (item->look.material.noise == 0) {
        paint_smooth(worker, item, box, dst);
        return;
    }
    /* Grain reads what it lies on, and `dst` may not be read. */
    size_t mark = worker->used;
    struct chunks chunks = worker_chunks(worker, box);
    while (chunks_next(&chunks)) {
        const struct rows pixels = scratch_pixels(worker, chunks.box);
        paint_smooth(worker, item, chunks.box, pixels);
        pel_add_noise(worker, item, chunks.box, pixels);
        worker->kernels->copy(rows_within(dst, box, chunks.box), pixels, 0, box_width(chunks.box),
                              box_height(chunks.box));
        worker->used = mark;
    }
}
