#include "render/lean.h"

#include "fill/convert.h"
#include "render/context.h"
#include "resolve/resolve.h"
#include "scene/pose.h"

bool pel_lean_resolve(const pel_context *context, struct view view, struct look *look) {
    const pel_node *node = context->shown;
    const struct node_details *details = node->details;
    if (!context->wants_lean || node_has_field(node) || (HAS_SCENES && pel_node_has_pose(node)) ||
        details->shadow.color.a > 0 || (details->border.width > 0 && details->border.color.a > 0)) {
        return false;
    }
    view.quality.lean = LEAN_ALL;
    view.fed = false;
    struct placed_node placed;
    pel_place_node(&placed, node, &view, (struct placement){.scale = context->scale}, NULL);
    memset(look, 0, sizeof *look);
    if (placed.hidden) {
        return true;
    }
    look->shape = placed.shape;
    look->opacity = unit_to_byte(node->opacity);
    look->bounds = box_intersect(look->shape.box, view_box(&view));
    pel_resolve_pane(&placed, look);
    pel_lean_set_filters(&look->material);
    return look_is_lean(look);
}

/* Memory */

void pel_lean_release(pel_context *context) {
    struct lean_drawing *lean = context->lean;
    if (lean) {
        pel_block_release(&context->heap, &lean->relief);
        pel_block_release(&context->heap, &lean->texels);
        pel_heap_release(&context->heap, lean, sizeof *lean);
        context->lean = NULL;
    }
}

static bool prepare_relief(pel_context *context) {
    struct lean_drawing *lean = context->lean;
    const struct relief *relief = &lean->look.material.relief;
    if (lean->relief.data && same_bytes(&lean->filled, relief, sizeof *relief)) {
        return true;
    }
    if (!pel_block_reserve(&context->heap, &lean->relief, pel_lean_relief_size(relief))) {
        return false;
    }
    pel_lean_relief_fill(lean->relief.data, relief, &context_kernels(context)->geometry);
    memcpy(&lean->filled, relief, sizeof *relief);
    return true;
}

static void lay_out_layers(struct lean_drawing *lean, struct carver *carver) {
    for (int index = 0; index < LEAN_LAYERS; index++) {
        struct lean_layer *layer = &lean->layers[index];
        size_t row = (size_t)box_width(layer->box) *
                     (size_t)lean_texel_bytes(&lean->look.material.filters[index]);
        layer->rows.data = carve(carver, row * (size_t)box_height(layer->box));
        layer->rows.stride = (ptrdiff_t)row;
    }
}

static struct lean_task task_for(const pel_context *context, int index, pel_box screen) {
    const struct material *material = &context->lean->look.material;
    return (struct lean_task){context_kernels(context),
                              {box_width(screen), box_height(screen)},
                              material->filters[index],
                              pel_lean_colors(material, index),
                              .dst = context->lean->layers[index].rows};
}

/* The host draws all that a layer reads a second time, and the outermost boxes of a wide blur weigh
 * little. So they are left out, as if the screen ended before them. This goes by the whole pane, so
 * that a clip changes no pixel. */
static pel_box trimmed_screen(const pel_context *context, int index, const struct view *view) {
    const struct lean_drawing *lean = context->lean;
    const int32_t side = 1 << LEAN_MAX_LEVEL;
    const pel_box screen = view_box(view);
    struct lean_task task = task_for(context, index, screen);
    if (task.filter.level[0] < LEAN_MAX_LEVEL) {
        return screen;
    }
    pel_box input;
    task.texels = pel_lean_reads(&lean->look, lean->relief.data, index, view, lean->look.bounds);
    pel_lean_maker_create(&(struct carver){0}, &task, &input);
    struct span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        const struct span read = box_span(input, axis);
        const int32_t size = view->size[axis];
        /* Where it meets an edge, its other end may be what that edge mirrors. */
        spans[axis] = read.start > 0 && read.end < size
                          ? (struct span){read.start + side, read.end - side}
                          : (struct span){0, size};
    }
    return box_of_spans(spans[0], spans[1]);
}

/* Returns the pixels to feed. */
static pel_box lay_out_makers(const pel_context *context, struct carver *carver) {
    struct lean_drawing *lean = context->lean;
    pel_box backdrop = BOX_NONE;
    for (int index = 0; index < LEAN_LAYERS; index++) {
        const struct lean_layer *layer = &lean->layers[index];
        const pel_box screen = lean->screens[index];
        const int32_t level = lean->look.material.filters[index].level[0];
        struct lean_task task = task_for(context, index, screen);
        task.texels = box_move(layer->box, -(screen.x0 >> level), -(screen.y0 >> level));
        pel_box input = BOX_NONE;
        if (!box_empty(layer->box)) {
            lean->makers[index] = pel_lean_maker_create(carver, &task, &input);
        }
        lean->inputs[index] = box_move(input, screen.x0, screen.y0);
        backdrop = box_union(backdrop, lean->inputs[index]);
    }
    lean->loaded = carve_words(carver, box_width(backdrop));
    return backdrop;
}

/* What drawing some columns takes. The last two serve pixels that are not RGB565. */
struct lean_rows {
    struct lean_painter *painter;
    uint32_t *below;
    uint8_t *coverage;
};

static struct lean_rows lay_out_rows(const struct look *look, struct span columns,
                                     struct carver *carver) {
    int32_t converted = span_length(columns);
    struct lean_rows rows = {.painter = pel_lean_painter_create(carver, look, columns)};
    rows.below = carve_words(carver, converted);
    rows.coverage = carve(carver, (size_t)converted);
    return rows;
}

static bool reserve_all(pel_context *context, pel_box box, pel_box *backdrop) {
    struct lean_drawing *lean = context->lean;
    const struct look *look = &lean->look;
    const struct view view = {.size = {lean->size[0], lean->size[1]}};
    if (!prepare_relief(context)) {
        return false;
    }
    for (int index = 0; index < LEAN_LAYERS; index++) {
        lean->layers[index].box = has_bit(look->material.layers, index)
                                      ? pel_lean_reads(look, lean->relief.data, index, &view, box)
                                      : BOX_NONE;
        lean->screens[index] = trimmed_screen(context, index, &view);
    }
    struct carver texels = {0};
    struct carver feeding = {0};
    struct carver drawing = {0};
    lay_out_layers(lean, &texels);
    lay_out_makers(context, &feeding);
    lay_out_rows(look, box_span(box, 0), &drawing);
    if (!pel_block_reserve(&context->heap, &lean->texels, texels.used)) {
        return false;
    }
    const struct block *scratch =
        pel_scratch_reserve(context, max_size(feeding.used, drawing.used));
    if (!scratch) {
        return false;
    }
    lay_out_layers(lean, &(struct carver){lean->texels.data, 0});
    *backdrop = lay_out_makers(context, &(struct carver){scratch->data, 0});
    return true;
}

pel_status pel_lean_begin(pel_context *context, const struct look *look, const int32_t size[2],
                          pel_box box, pel_box *backdrop) {
    if (box_empty(box)) {
        pel_lean_release(context);
        return PEL_OK;
    }
    for (int attempt = 0; attempt < 2; attempt++) {
        struct lean_drawing *lean = context->lean;
        lean = context->lean = lean ? lean : pel_heap_zeroed(&context->heap, sizeof *lean);
        if (lean) {
            memcpy(&lean->look, look, sizeof *look);
            memcpy(lean->size, size, sizeof lean->size);
        }
        if (lean && reserve_all(context, box, backdrop)) {
            return PEL_OK;
        }
        pel_context_give_back(context);
    }
    return PEL_ERROR_MEMORY;
}

/* Feeding */

void pel_lean_feed(const pel_context *context, const struct ground *strip, struct span rows) {
    const struct lean_drawing *lean = context->lean;
    const struct format format = strip->buffer.format;
    for (int index = 0; index < LEAN_LAYERS; index++) {
        const pel_box input = lean->inputs[index];
        const int32_t top = lean->screens[index].y0;
        for (int32_t y = max_int(rows.start, input.y0); y < min_int(rows.end, input.y1); y++) {
            pel_box row = box_move((pel_box){input.x0, y, input.x1, y + 1}, -strip->x, -strip->y);
            if (format.bytes == 2) {
                pel_lean_push(lean->makers[index], buffer_at(&strip->buffer, row.x0, row.y0),
                              format.swapped, y - top);
            } else {
                const struct rows loaded = {(uint8_t *)lean->loaded, 0};
                pel_load(context_kernels(context), loaded, &strip->buffer, row);
                pel_lean_push_argb(lean->makers[index], loaded.data, y - top);
            }
        }
    }
}

/* Drawing */

static void store_565(const pel_context *context, const struct lean_painter *painter,
                      uint32_t *sums, const struct ground *strip) {
    static const uint8_t whole = 255;
    static const uint32_t to_nearest[DITHER_SIZE] = {
        16 * SPREAD_ONES, 16 * SPREAD_ONES, 16 * SPREAD_ONES, 16 * SPREAD_ONES,
        16 * SPREAD_ONES, 16 * SPREAD_ONES, 16 * SPREAD_ONES, 16 * SPREAD_ONES};
    const struct lean_kernels *kernels = &painter->kernels->lean;
    const struct span touched = painter->touched;
    const uint8_t opacity = painter->look->opacity;
    const bool swap = strip->buffer.format.swapped;
    uint8_t *pixels = buffer_at(&strip->buffer, touched.start - strip->x, painter->y - strip->y);
    for (const struct lean_part *part = painter->rim; part < painter->rim + ROW_PARTS; part++) {
        const uint8_t *coverage = part->bytes ? part->bytes : &whole;
        ptrdiff_t skipped = part->columns.start - touched.start;
        if (span_length(part->columns) > 0 && (part->step != 0 || (*coverage & opacity) < 255)) {
            kernels->cover(sums + skipped, pixels + 2 * skipped, swap, coverage, part->step,
                           opacity, span_length(part->columns));
        }
    }
    const struct span copied = painter->copied;
    const struct span ends[2] = {{touched.start, copied.start}, {copied.end, touched.end}};
    for (const struct span *end = ends; end < ends + 2; end++) {
        ptrdiff_t skipped = end->start - touched.start;
        if (span_length(*end) > 0) {
            kernels->pack(pixels + 2 * skipped, sums + skipped,
                          context->dither ? pel_lean_dither(end->start, painter->y) : to_nearest,
                          swap, span_length(*end));
        }
    }
    if (span_length(copied) > 0) {
        kernels->copy_565(pixels + (ptrdiff_t)2 * (copied.start - touched.start), painter->copies,
                          swap, span_length(copied));
    }
}

static void store_converted(const struct lean_rows *rows, uint32_t *sums,
                            const struct ground *strip) {
    const struct lean_painter *painter = rows->painter;
    const struct kernels *kernels = painter->kernels;
    const int32_t count = span_length(painter->touched);
    const pel_box place =
        box_move(box_of_spans(painter->touched, (struct span){painter->y, painter->y + 1}),
                 -strip->x, -strip->y);
    const struct rows below = {(uint8_t *)rows->below, 0};
    kernels->lean.widen(sums, sums, count);
    pel_lean_row_coverage(painter, rows->coverage);
    for (int32_t i = 0; painter->look->opacity < 255 && i < count; i++) {
        rows->coverage[i] = (uint8_t)pixel_scale(rows->coverage[i], painter->look->opacity);
    }
    pel_load(kernels, below, &strip->buffer, place);
    kernels->mix(below, below, (struct rows){(uint8_t *)sums, 0}, (struct rows){rows->coverage, 0},
                 255, count, 1);
    pel_store(kernels, &strip->buffer, place, below, NULL);
}

pel_status pel_lean_draw(pel_context *context, const struct ground *strip, pel_box box) {
    const struct lean_drawing *lean = context->lean;
    struct carver size = {0};
    lay_out_rows(&lean->look, box_span(box, 0), &size);
    const struct block *scratch = pel_scratch_reserve(context, size.used);
    if (!scratch) {
        return PEL_ERROR_MEMORY;
    }
    const struct lean_rows rows =
        lay_out_rows(&lean->look, box_span(box, 0), &(struct carver){scratch->data, 0});
    assert(rows.coverage);
    pel_lean_painter_start(rows.painter, context_kernels(context), lean->size, lean->relief.data,
                           lean->layers);
    rows.painter->leaves_copies = strip->buffer.format.bytes == 2 && lean->look.opacity == 255;
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint32_t *sums = pel_lean_paint_row(rows.painter, y);
        if (span_length(rows.painter->touched) == 0) {
            continue;
        }
        if (strip->buffer.format.bytes == 2) {
            store_565(context, rows.painter, sums, strip);
        } else {
            store_converted(&rows, sums, strip);
        }
    }
    return PEL_OK;
}
