/* The paints that stretch one texture: images, shadows and gradients. */
#include "cpu/paint.h"
#include "cpu/shrink.h"
#include "fill/convert.h"

/* Positions within a texture that holds `texels` of the mapping's grid, and all that are read. */
static const int32_t *positions_of(struct worker *worker, const struct mapping *mapping,
                                   struct span pixels, struct span texels, bool nearest) {
    int32_t *out = scratch_ints(worker, pixels.end - pixels.start);
    int64_t start = mapping->start - texels.start * RAMP_ONE;
    int32_t last = (texels.end - texels.start - 1) * POSITION_ONE;
    int32_t keep = nearest ? -POSITION_ONE : -1;
    int32_t resume = clamp_int(mapping->resume, pixels.start, pixels.end);
    if (resume > pixels.start) {
        int32_t hold = clamp_int((mapping->hold - texels.start) * POSITION_ONE, 0, last);
        worker->kernels->ramp(out, start + pixels.start * mapping->step, mapping->step, hold, keep,
                              resume - pixels.start);
    }
    if (resume < pixels.end) {
        worker->kernels->ramp(out + (resume - pixels.start),
                              start + resume * mapping->step - mapping->skip, mapping->step, last,
                              keep, pixels.end - resume);
    }
    return out;
}

static void stretch(struct worker *worker, const struct texel_source *source,
                    const struct mapping axes[2], bool nearest, pel_box box, struct rows dst) {
    if (mapping_shrinks(&axes[0]) || mapping_shrinks(&axes[1])) {
        pel_shrink(worker, source, axes, box, dst);
        return;
    }
    size_t mark = worker->used;
    const int32_t *places[2];
    for (int axis = 0; axis < 2; axis++) {
        places[axis] = positions_of(worker, &axes[axis], box_span(box, axis),
                                    box_span(source->texels, axis), nearest);
    }
    (nearest ? worker->kernels->resample_nearest : worker->kernels->resample)(
        dst, &source->texture, places[0], places[1], box_width(box), box_height(box));
    worker->used = mark;
}

static struct texel_source source_of_plane(const struct plane *plane) {
    return (struct texel_source){plane_texture(plane), .texels = plane->window.box};
}

void pel_paint_shadow(struct worker *worker, const struct item *item, pel_box box,
                      struct rows dst) {
    struct texel_source source = source_of_plane(item->details->table);
    stretch(worker, &source, item->look.shadow.axes, false, box, dst);
}

/* `texels` must hold all that the box reads. */
static void paint_cutout(struct worker *worker, const struct item *item, pel_box texels,
                         uint32_t alpha, pel_box box, struct rows dst) {
    const struct image_paint *image = &item->look.image;
    size_t mark = worker->used;
    struct texel_source source = {
        pel_cutout_texture(worker, item->details->picture, &image->cutout, texels),
        .texels = texels};
    source.texture.alpha |= alpha;
    pel_box aligned = box_intersect(box, image->aligned);
    if (!box_empty(aligned)) {
        struct rows rows = rows_from(texture_rows(source.texture),
                                     aligned.x0 + mapping_offset(&image->axes[0]) - texels.x0,
                                     aligned.y0 + mapping_offset(&image->axes[1]) - texels.y0);
        worker->kernels->copy(rows_within(dst, box, aligned), rows, source.texture.alpha,
                              box_width(aligned), box_height(aligned));
    }
    pel_box rest[4];
    for (int i = pel_box_subtract(box, aligned, rest); i-- > 0;) {
        stretch(worker, &source, image->axes, image->nearest, rest[i],
                rows_within(dst, box, rest[i]));
    }
    worker->used = mark;
}

/* How many pixels read fewer than `texels`, where the mapping does not shrink. */
static int32_t pixels_for(const struct mapping *mapping, int32_t texels) {
    int64_t step = mapping->step > RAMP_ONE ? mapping->step : RAMP_ONE;
    return (int32_t)((texels - 4) * RAMP_ONE / step) + 1;
}

/* Whether the pixels of a box are those of a box of the buffer, in the same order. */
static bool lies_upright_in(const struct image_paint *image, pel_box box) {
    return box_contains(image->aligned, box) && image->cutout.transform == PEL_TRANSFORM_NORMAL;
}

static pel_box box_in_buffer(const struct image_paint *image, pel_box box) {
    return box_move(box, image->cutout.crop.x0 + mapping_offset(&image->axes[0]),
                    image->cutout.crop.y0 + mapping_offset(&image->axes[1]));
}

static void paint_converted(struct worker *worker, const struct item *item, uint32_t alpha,
                            pel_box box, struct rows dst) {
    const struct image_paint *image = &item->look.image;
    const struct picture *picture = item->details->picture;
    const struct mapping *axes = image->axes;
    if (image_shrinks(image)) {
        const struct texel_source source = {.texture.alpha =
                                                picture->buffer.format.alpha ? alpha : OPAQUE_ALPHA,
                                            .picture = picture,
                                            .cutout = &image->cutout};
        pel_shrink(worker, &source, axes, box, dst);
        return;
    }
    if (format_is_video(picture->buffer.format) && lies_upright_in(image, box)) {
        pel_load(worker->kernels, dst, &picture->buffer, box_in_buffer(image, box));
        return;
    }
    int32_t width = worker->pieces.chunk_width;
    int32_t height = 2 * worker->pieces.chunk / width;
    struct chunks chunks =
        chunks_of(box, pixels_for(&axes[0], width), pixels_for(&axes[1], height));
    while (chunks_next(&chunks)) {
        paint_cutout(worker, item, mapping_box_reads(axes, chunks.box), alpha, chunks.box,
                     rows_within(dst, box, chunks.box));
    }
}

static void paint_source(struct worker *worker, const struct item *item, pel_box box,
                         struct rows dst) {
    const struct image_paint *image = &item->look.image;
    bool opaque = box_contains(image->opaque, box);
    uint32_t alpha = opaque ? OPAQUE_ALPHA : 0;
    if (item->details->table) {
        struct texel_source source = source_of_plane(item->details->table);
        source.texture.alpha = alpha;
        stretch(worker, &source, image->axes, false, box, dst);
    } else if (cutout_in_place(item->details->picture, &image->cutout)) {
        paint_cutout(worker, item, cutout_extent(&image->cutout), alpha, box, dst);
    } else {
        paint_converted(worker, item, alpha, box, dst);
    }
    /* A promise of opacity is kept even where it is false, or the picture would depend on how the
     * box was split. */
    pel_box promised = box_intersect(image->opaque, box);
    if (!opaque && !box_empty(promised)) {
        struct rows part = rows_within(dst, box, promised);
        worker->kernels->copy(part, part, OPAQUE_ALPHA, box_width(promised), box_height(promised));
    }
}

void pel_paint_image(struct worker *worker, const struct item *item, pel_box box, struct rows dst) {
    if (item->details->from_copy) {
        worker->kernels->copy(dst, pel_image_in_place(item, box), 0, box_width(box),
                              box_height(box));
    } else {
        paint_source(worker, item, box, dst);
    }
}

void pel_fill_scaled(struct worker *worker, const struct fill *fill) {
    const struct plane *plane = fill->plane;
    pel_box place = plane->item->look.shape.box;
    struct chunks chunks = pel_chunks_within(fill->box, TILE_WIDTH, TILE_WIDTH * CHUNK_MAX_HEIGHT);
    while (chunks_next(&chunks)) {
        paint_source(worker, plane->item, box_move(chunks.box, place.x0, place.y0),
                     plane_rows(plane, chunks.box.x0, chunks.box.y0));
    }
}

struct rows pel_image_in_place(const struct item *item, pel_box box) {
    const struct image_paint *image = &item->look.image;
    if (item->details->from_copy) {
        pel_box local = shape_local(&item->look.shape, box);
        return plane_rows(item->details->scaled, local.x0, local.y0);
    }
    if (item->look.paint != PAINT_IMAGE || !lies_upright_in(image, box) ||
        !format_native(item->details->picture->buffer.format)) {
        return NO_MASK;
    }
    const struct buffer *buffer = &item->details->picture->buffer;
    pel_box place = box_in_buffer(image, box);
    return (struct rows){buffer_at(buffer, place.x0, place.y0), buffer->stride};
}

void pel_paint_gradient(struct worker *worker, const struct item *item, pel_box box,
                        struct rows dst) {
    const struct kernels *kernels = worker->kernels;
    const struct gradient_paint *gradient = &item->look.gradient;
    struct texture table = plane_texture(item->details->table);
    int32_t last = (gradient->size - 1) * POSITION_ONE;
    int32_t width = box_width(box);
    int32_t height = box_height(box);
    int64_t start = gradient->start + box.x0 * gradient->step_x + box.y0 * gradient->step_y;
    size_t mark = worker->used;
    int32_t *xs = scratch_ints(worker, width);
    uint32_t *colors = scratch_take(worker, (size_t)width * 4);
    const struct rows row = {(uint8_t *)colors, 0};
    const int32_t top = 0;
    if (gradient->step_y == 0) {
        kernels->ramp(xs, start, gradient->step_x, last, -1, width);
        kernels->resample(row, &table, xs, &top, width, 1);
        kernels->copy(dst, row, 0, width, height);
    }
    for (int32_t y = 0; y < height && gradient->step_y != 0; y++, start += gradient->step_y) {
        if (gradient->step_x == 0) {
            kernels->ramp(xs, start, 0, last, -1, 1);
            kernels->resample(row, &table, xs, &top, 1, 1);
            kernels->fill(rows_from(dst, 0, y), colors[0], width, 1);
        } else {
            kernels->ramp(xs, start, gradient->step_x, last, -1, width);
            kernels->resample(rows_from(dst, 0, y), &table, xs, &top, width, 1);
        }
    }
    worker->used = mark;
}
