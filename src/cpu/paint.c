/* From an item's paint to its pixels: outline, border and opacity. */
#include "cpu/paint.h"

#include "cpu/backdrop.h"
#include "cpu/lean.h"
#include "cpu/posed.h"
#include "fill/outline.h"

void pel_paint(struct worker *worker, const struct item *item, pel_box box, struct rows dst) {
    const struct look *look = &item->look;
    if (look_is_posed(look) && look->paint != PAINT_COLOR && !look_is_pane(look)) {
        pel_paint_projected(worker, item, box, dst);
        return;
    }
    switch (item->look.paint) {
    case PAINT_SHADOW:
        pel_paint_shadow(worker, item, box, dst);
        break;
    case PAINT_COLOR:
        worker->kernels->fill(dst, item->look.color, box_width(box), box_height(box));
        break;
    case PAINT_GRADIENT:
        pel_paint_gradient(worker, item, box, dst);
        break;
    case PAINT_IMAGE:
        pel_paint_image(worker, item, box, dst);
        break;
    default:
        assert(look_is_pane(&item->look));
        if (look_is_lean(&item->look)) {
            pel_paint_lean(worker, item, box, dst);
        } else {
            (pane_is_streamed(item) ? pel_paint_streamed : pel_paint_pane)(worker, item, box, dst);
        }
    }
}

/* The weights of a chunk. A mask has no data where it is not needed. */
struct masks {
    struct rows body; /* coverage times opacity */
    struct rows border;
};

/* `spare` is used if part of the box was folded away. */
static struct rows coverage_in_relief(const struct item *item, pel_box local, struct rows spare) {
    const fold *folds = item->look.material.folds;
    pel_box folded = material_fold_box(&item->look.material, local);
    struct rows map = relief_rows(item->details->table, MAP_COVERAGE, folded.x0, folded.y0);
    if (box_area(folded) == box_area(local)) {
        return map;
    }
    size_t before = (size_t)(clamp_int(folds[0].start, local.x0, local.x1 - 1) - local.x0);
    size_t repeats = (size_t)(box_width(local) - box_width(folded));
    for (int32_t y = local.y0; y < local.y1; y++) {
        const uint8_t *from = row_at(map, fold_place(folds[1], y) - folded.y0);
        uint8_t *to = row_at(spare, y - local.y0);
        memcpy(to, from, before);
        memset(to + before, from[before], repeats);
        memcpy(to + before + repeats, from + before, (size_t)box_width(folded) - before);
    }
    return spare;
}

static struct masks masks_of(struct worker *worker, const struct item *item, uint8_t opacity,
                             struct piece piece) {
    const struct look *look = &item->look;
    struct masks masks = {NO_MASK, NO_MASK};
    if (piece.zone == ZONE_INSIDE) {
        return masks;
    }
    masks.body = look->clipped ? NO_MASK : scratch_mask(worker, piece.box);
    masks.border = look->border_width > 0 ? scratch_mask(worker, piece.box) : NO_MASK;
    if (look_is_posed(look)) {
        if (masks.body.data || masks.border.data) {
            pel_posed_masks(worker, item, piece.box, opacity, masks.body, masks.border);
        }
        return masks;
    }
    pel_box local = shape_local(&look->shape, piece.box);
    bool in_relief = masks.body.data && look_is_pane(look) &&
                     (has_bit(look->material.relief.maps, MAP_COVERAGE) || look_is_lean(look)) &&
                     opacity == 255;
    bool by_distance = masks.body.data && !in_relief && look->shape.outline.kind != OUTLINE_FIELD;
    if (in_relief && look_is_lean(look)) {
        pel_lean_mask(item, piece.box, masks.body);
    } else if (in_relief) {
        masks.body = coverage_in_relief(item, local, masks.body);
    } else if (masks.body.data && !by_distance) {
        masks.body = pel_outline_field_mask(worker, outline_of(item), local, opacity, masks.body);
    }
    if (!by_distance && !masks.border.data) {
        return masks;
    }
    size_t mark = worker->used;
    float *distance = scratch_floats(worker, box_count(local));
    const struct measured pixels = {pel_pixel_centres(worker, local), distance,
                                    (int)box_count(local)};
    pel_outline_distance(worker, outline_of(item), local, pixels.at, look->border_width, distance);
    if (by_distance) {
        pel_outline_coverage(worker, outline_of(item), pixels, opacity, masks.body.data);
    }
    if (masks.border.data) {
        pel_outline_border(worker, outline_of(item), pixels, look->border_width, masks.border.data);
    }
    worker->used = mark;
    return masks;
}

/* Draws a shadow over a box of any size, with no regard to its hole. */
static void blend_shadow(struct worker *worker, const struct item *shadow, pel_box box,
                         struct rows dst) {
    size_t mark = worker->used;
    struct chunks chunks = worker_chunks(worker, box);
    while (chunks_next(&chunks)) {
        struct rows paint = scratch_pixels(worker, chunks.box);
        pel_paint(worker, shadow, chunks.box, paint);
        worker->kernels->over(rows_within(dst, box, chunks.box), paint, NO_MASK,
                              shadow->look.opacity, box_width(chunks.box), box_height(chunks.box));
        worker->used = mark;
    }
}

/* The part of a piece in which the item has to draw its shadow. */
static pel_box shadowed_part(const struct worker *worker, const struct item *item,
                             struct piece piece) {
    const struct item *shadow = piece.zone == ZONE_EDGE ? item_shadow(worker->list, item) : NULL;
    return shadow ? box_intersect(piece.box, shadow->look.bounds) : BOX_NONE;
}

static void blend_chunk(struct worker *worker, const struct item *item, struct piece piece,
                        struct rows dst) {
    const struct kernels *kernels = worker->kernels;
    const struct look *look = &item->look;
    int32_t width = box_width(piece.box);
    int32_t height = box_height(piece.box);
    struct masks masks = masks_of(worker, item, look->opacity, piece);
    pel_box shadowed = shadowed_part(worker, item, piece);
    if (look->paint == PAINT_COLOR && masks.body.data && !masks.border.data &&
        box_empty(shadowed)) {
        kernels->over_color(dst, look->color, masks.body, width, height);
        return;
    }
    struct rows paint = scratch_pixels(worker, piece.box);
    pel_paint(worker, item, piece.box, paint);
    if (masks.border.data) {
        kernels->over_color(paint, look->border_color, masks.border, width, height);
    }
    if (!box_empty(shadowed)) {
        struct rows outside = scratch_pixels(worker, piece.box);
        kernels->fill(outside, 0, width * height, 1);
        blend_shadow(worker, item->details->shadow, shadowed,
                     rows_within(outside, piece.box, shadowed));
        kernels->mix(paint, outside, paint, masks.body, 255, width, height);
        masks.body = NO_MASK;
    }
    if (look->paint == PAINT_PANE) {
        kernels->mix(dst, dst, paint, masks.body, look->opacity, width, height);
    } else {
        kernels->over(dst, paint, masks.body, look->opacity, width, height);
    }
}

/* The cases that need no buffer for the paint. Returns false if it is not one of them. */
static bool blend_inside(struct worker *worker, const struct item *item, pel_box box,
                         struct rows dst) {
    const struct look *look = &item->look;
    if (box_contains(look->opaque, box)) {
        pel_paint(worker, item, box, dst);
        return true;
    }
    if (look->paint == PAINT_COLOR) {
        if (look->color != 0) {
            worker->kernels->over_color(dst, pixel_scale(look->color, look->opacity), NO_MASK,
                                        box_width(box), box_height(box));
        }
        return true;
    }
    struct rows own = pel_image_in_place(item, box);
    if (own.data && !box_overlaps(look->image.opaque, box)) {
        worker->kernels->over(dst, own, NO_MASK, look->opacity, box_width(box), box_height(box));
        return true;
    }
    return false;
}

/* Outside a posed outline, but within its box, there is only the shadow to draw. */
NEVER_INLINE void blend_outside(struct worker *worker, const struct item *item, pel_box box,
                                struct rows dst) {
    const struct item *shadow = item_shadow(worker->list, item);
    pel_box part = shadow ? box_intersect(box, shadow->look.bounds) : BOX_NONE;
    if (box_empty(part)) {
        return;
    }
    struct fence fence;
    pel_fence_around(&fence, &shadow->look.posed, &shadow->look.posed.upright);
    part = pel_fence_touches(&fence, part);
    if (!box_empty(part)) {
        blend_shadow(worker, shadow, part, rows_within(dst, box, part));
    }
}

void pel_blend(struct worker *worker, const struct item *item, struct piece piece,
               struct rows dst) {
    if (piece.zone == ZONE_OUTSIDE) {
        blend_outside(worker, item, piece.box, dst);
        return;
    }
    if (item->look.paint == PAINT_SHADOW) {
        pel_box parts[4];
        for (int i = pel_box_subtract(piece.box, item->look.shadow.hole, parts); i-- > 0;) {
            blend_shadow(worker, item, parts[i], rows_within(dst, piece.box, parts[i]));
        }
        return;
    }
    if (piece.zone == ZONE_INSIDE && blend_inside(worker, item, piece.box, dst)) {
        return;
    }
    const struct shape *shape = &item->look.shape;
    if (item->look.paint == PAINT_COLOR && !item->details->shadow &&
        item->details->outline.stencil && outline_is_aligned(outline_of(item))) {
        pel_blend_stencil(worker, item, piece.box, dst);
        return;
    }
    struct zone_runs runs = {.whole = shape_local(shape, piece.box)};
    size_t mark = worker->used;
    while (pel_outline_next_run(outline_of(item), &runs)) {
        if (runs.zone == FIELD_CLEAR && !item->details->shadow) {
            continue;
        }
        struct chunks chunks =
            worker_chunks(worker, box_move(runs.box, shape->box.x0, shape->box.y0));
        while (chunks_next(&chunks)) {
            blend_chunk(worker, item, (struct piece){chunks.box, piece.zone},
                        rows_within(dst, piece.box, chunks.box));
            worker->used = mark;
        }
    }
}

void pel_blend_bracket(struct worker *worker, const struct item *bracket, uint8_t opacity,
                       struct piece piece, struct rows before, struct rows dst) {
    pel_box shadowed = shadowed_part(worker, bracket, piece);
    if (!box_empty(shadowed)) {
        blend_shadow(worker, bracket->details->shadow, shadowed,
                     rows_within(before, piece.box, shadowed));
    }
    size_t mark = worker->used;
    struct chunks chunks = pel_chunks_within(piece.box, TILE_WIDTH, worker->pieces.chunk);
    while (chunks_next(&chunks)) {
        struct masks masks =
            masks_of(worker, bracket, opacity, (struct piece){chunks.box, piece.zone});
        struct rows after = rows_within(dst, piece.box, chunks.box);
        worker->kernels->mix(after, rows_within(before, piece.box, chunks.box), after, masks.body,
                             opacity, box_width(chunks.box), box_height(chunks.box));
        worker->used = mark;
    }
}
