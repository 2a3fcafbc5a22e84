#include "cpu/lean.h"

#include "cpu/compose.h"

enum {
    /* A painter for rows of this many pixels fits the least scratch. */
    WIDEST_PAINTED = 512
};

static struct carver carver_in(const struct worker *worker) {
    return (struct carver){(uint8_t *)worker->scratch.data + worker->used, 0};
}

/* Planes */

static struct lean_task task_of(const struct fill *fill, const struct view *view) {
    const struct recipe *recipe = &fill->plane->recipe;
    return (struct lean_task){.size = {view->size[0], view->size[1]},
                              .filter = recipe->filter,
                              .colors = recipe->colors,
                              .texels = fill->box};
}

size_t pel_lean_maker_scratch(const struct fill *fill, const struct view *view, pel_box *input) {
    const struct lean_task task = task_of(fill, view);
    struct carver carver = {0};
    pel_lean_maker_create(&carver, &task, input);
    return align_size(carver.used, CACHE_LINE);
}

struct lean_maker *pel_start_lean_layer(struct worker *worker, const struct fill *fill,
                                        pel_box *input) {
    struct lean_task task = task_of(fill, &worker->list->view);
    task.kernels = worker->kernels;
    task.dst =
        plane_map_rows(fill->plane, 0, fill->plane->recipe.texel_bytes, fill->box.x0, fill->box.y0);
    struct carver carver = carver_in(worker);
    struct lean_maker *maker = pel_lean_maker_create(&carver, &task, input);
    scratch_take(worker, carver.used);
    return maker;
}

/* As many whole rows as a tile holds, and at least one. */
static pel_box strip_of(pel_box input, const struct pieces *pieces) {
    int32_t rows = clamp_int(pieces->tile / 2 / box_width(input), 1, box_height(input));
    return (pel_box){0, 0, box_width(input), rows};
}

size_t pel_lean_layer_scratch(const struct fill *fill, const struct view *view,
                              const struct pieces *pieces) {
    pel_box input;
    size_t size = pel_lean_maker_scratch(fill, view, &input);
    /* A part of the fill, for one thread, may have a narrower strip with more rows. */
    return size + 4 * (size_t)max_int(pieces->tile / 2, box_width(input)) + CACHE_LINE;
}

void pel_fill_lean_layer(struct worker *worker, const struct fill *fill) {
    assert(!worker->space);
    pel_box input;
    struct lean_maker *maker = pel_start_lean_layer(worker, fill, &input);
    const pel_box strip = strip_of(input, &worker->pieces);
    const struct rows pixels = scratch_pixels(worker, strip);
    struct chunks strips = chunks_of(input, box_width(strip), box_height(strip));
    while (chunks_next(&strips)) {
        pel_compose(worker, fill->plane->cut, strips.box, pixels);
        for (int32_t y = strips.box.y0; y < strips.box.y1; y++) {
            pel_lean_push_argb(maker, row_at(pixels, y - strips.box.y0), y);
        }
    }
}

void pel_fill_lean_relief(struct worker *worker, const struct fill *fill) {
    const struct plane *plane = fill->plane;
    pel_lean_relief_fill(plane->window.memory.data, &plane->recipe.relief,
                         &worker->kernels->geometry);
}

/* Painting */

static const struct lean_relief *relief_of(const struct item *pane) {
    return pane->details->table->window.memory.data;
}

static void paint_columns(struct worker *worker, const struct item *pane, pel_box box,
                          struct rows dst) {
    struct lean_layer layers[LEAN_LAYERS] = {0};
    for (int layer = 0; layer < LEAN_LAYERS; layer++) {
        if (pane->details->layers[layer]) {
            layers[layer] = plane_lean_layer(pane->details->layers[layer]);
        }
    }
    struct carver carver = carver_in(worker);
    struct lean_painter *painter = pel_lean_painter_create(&carver, &pane->look, box_span(box, 0));
    scratch_take(worker, carver.used);
    pel_lean_painter_start(painter, worker->kernels, worker->list->view.size, relief_of(pane),
                           layers);
    for (int32_t y = box.y0; y < box.y1; y++) {
        const uint32_t *sums = pel_lean_paint_row(painter, y);
        const struct span touched = painter->touched;
        uint8_t *row = row_at(dst, y - box.y0);
        memset(row, 0, (size_t)(touched.start - box.x0) * 4);
        if (span_length(touched) > 0) {
            worker->kernels->lean.widen(row + (ptrdiff_t)(touched.start - box.x0) * 4, sums,
                                        span_length(touched));
        }
        memset(row + (ptrdiff_t)(touched.end - box.x0) * 4, 0, (size_t)(box.x1 - touched.end) * 4);
    }
}

void pel_paint_lean(struct worker *worker, const struct item *pane, pel_box box, struct rows dst) {
    size_t mark = worker->used;
    struct chunks parts = chunks_of(box, WIDEST_PAINTED, box_height(box));
    while (chunks_next(&parts)) {
        paint_columns(worker, pane, parts.box, rows_within(dst, box, parts.box));
        worker->used = mark;
    }
}

void pel_lean_mask(const struct item *pane, pel_box box, struct rows mask) {
    struct lean_painter painter = {
        .look = &pane->look, .relief = relief_of(pane), .columns = box_span(box, 0)};
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint8_t *row = memset(row_at(mask, y - box.y0), 0, (size_t)box_width(box));
        pel_lean_find_rim(&painter, y);
        pel_lean_row_coverage(&painter, row + (painter.touched.start - box.x0));
    }
}
