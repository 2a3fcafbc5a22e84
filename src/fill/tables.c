#include "fill/tables.h"

#include "fill/convert.h"
#include "fill/filtered.h"
#include "fill/outline.h"

/* Gradients and noise */

static uint32_t color_between(const struct gradient_stop *before, const struct gradient_stop *after,
                              float offset) {
    float length = after->offset - before->offset;
    float t = length > 0 ? clamp_float((offset - before->offset) / length, 0, 1) : 0;
    pel_color a = color_premultiply(before->color);
    pel_color b = color_premultiply(after->color);
    return color_pack((pel_color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t,
                                  a.b + (b.b - a.b) * t, a.a + (b.a - a.a) * t});
}

void pel_fill_gradient(struct worker *worker, const struct fill *fill) {
    (void)worker;
    const struct plane *plane = fill->plane;
    pel_box box = fill->box;
    const struct gradient_stop *stops = plane->item->details->stops;
    size_t last = plane->item->details->stop_count - 1;
    int32_t end = plane->recipe.size[0] - 1;
    size_t stop = 0;
    for (int32_t x = box.x0; x < box.x1; x++) {
        float offset = (float)(plane->recipe.reversed ? end - x : x) / (float)end;
        while (stop < last && stops[stop + 1].offset <= offset) {
            stop++;
        }
        while (stop > 0 && stops[stop].offset > offset) {
            stop--;
        }
        pixel_store(plane_rows(plane, x, 0).data, 0,
                    color_between(&stops[stop], &stops[stop + (stop < last)], offset));
    }
}

void pel_fill_noise(struct worker *worker, const struct fill *fill) {
    (void)worker;
    const struct plane *plane = fill->plane;
    pel_box box = fill->box;
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            const uint64_t place[2] = {(uint64_t)y * NOISE_SIZE + (uint64_t)x, 1};
            uint32_t grey = (uint32_t)(hash_bytes(0, place, sizeof place) >> 56);
            pixel_store(plane_rows(plane, x, y).data, 0, OPAQUE_ALPHA | grey * 0x010101);
        }
    }
}

/* Shadows */

static void draw_shadow_row(struct worker *worker, const struct plane *plane, pel_box row,
                            struct rows dst) {
    const struct shadow_texture *texture = &plane->recipe.shadow;
    const struct outline_view view = {&texture->shape, &texture->outline,
                                      &plane->item->details->outline};
    int32_t count = box_width(row);
    size_t mark = worker->used;
    struct points at = scratch_points(worker, (size_t)count);
    struct rows mask = {scratch_take(worker, (size_t)count), 0};
    worker->kernels->geometry.grid(at, ((float)(row.x0 - texture->margin) + 0.5F) * texture->texel,
                                   ((float)(row.y0 - texture->margin) + 0.5F) * texture->texel,
                                   texture->texel, count, 1);
    pel_outline_coarse_mask(worker, view, at, texture->texel, texture->growth, mask.data, count);
    worker->kernels->fill(dst, 0, count, 1);
    worker->kernels->over_color(dst, texture->color, mask, count, 1);
    worker->used = mark;
}

static struct rows draw_sharp_shadow(struct worker *worker, const struct plane *plane, pel_box box,
                                     struct rows memory) {
    struct chunks rows = chunks_of(box, worker->pieces.chunk, 1);
    while (chunks_next(&rows)) {
        draw_shadow_row(worker, plane, rows.box, rows_within(memory, box, rows.box));
    }
    return memory;
}

static struct filter_input shadow_input(const struct plane *plane) {
    const int32_t *size = plane->recipe.size;
    return (struct filter_input){{size[0], size[1]}, .draw = draw_sharp_shadow};
}

size_t pel_shadow_scratch(const struct fill *fill, const struct view *view,
                          const struct pieces *pieces) {
    (void)view;
    const struct filter_input input = shadow_input(fill->plane);
    return pel_filtered_scratch(fill, &input, pieces);
}

void pel_fill_shadow(struct worker *worker, const struct fill *fill) {
    const struct filter_input input = shadow_input(fill->plane);
    if (filter_copies(&fill->plane->recipe.filter)) {
        draw_sharp_shadow(worker, fill->plane, fill->box, fill_rows(fill));
    } else {
        pel_fill_filtered(worker, fill, &input, fill_rows(fill));
    }
}

/* Halved images */

static struct rows load_cutout(struct worker *worker, const struct plane *plane, pel_box box,
                               struct rows memory) {
    const struct picture *picture = plane->item->details->picture;
    const struct cutout *cutout = &plane->recipe.cutout;
    if (cutout_in_place(picture, cutout)) {
        return texture_rows(pel_cutout_texture(worker, picture, cutout, box));
    }
    size_t mark = worker->used;
    struct chunks chunks = worker_chunks(worker, box);
    while (chunks_next(&chunks)) {
        struct texture loaded = pel_cutout_texture(worker, picture, cutout, chunks.box);
        worker->kernels->copy(rows_within(memory, box, chunks.box), texture_rows(loaded), 0,
                              loaded.width, loaded.height);
        worker->used = mark;
    }
    return memory;
}

static struct filter_input cutout_input(const struct plane *plane) {
    pel_box extent = cutout_extent(&plane->recipe.cutout);
    bool has_alpha = plane->item->details->picture->buffer.format.alpha;
    return (struct filter_input){
        {extent.x1, extent.y1}, NULL, has_alpha ? 0 : OPAQUE_ALPHA, load_cutout};
}

size_t pel_prefiltered_scratch(const struct fill *fill, const struct view *view,
                               const struct pieces *pieces) {
    (void)view;
    const struct filter_input input = cutout_input(fill->plane);
    return pel_filtered_scratch(fill, &input, pieces);
}

void pel_prefilter_into(struct worker *worker, const struct fill *fill, struct rows dst) {
    const struct filter_input input = cutout_input(fill->plane);
    pel_fill_filtered(worker, fill, &input, dst);
}

void pel_fill_prefiltered(struct worker *worker, const struct fill *fill) {
    pel_prefilter_into(worker, fill, fill_rows(fill));
}

/* Fields */

size_t pel_field_scratch(const struct fill *fill, const struct view *view,
                         const struct pieces *pieces) {
    (void)view;
    (void)pieces;
    struct field_build build;
    const struct plane *plane = fill->plane;
    if (field_is_stencil(&plane->recipe.field)) {
        return 0;
    }
    return pel_field_begin(&build, &plane->recipe.field, fill->segments, plane->window.memory.data,
                           NULL);
}

void pel_fill_field(struct worker *worker, const struct fill *fill) {
    const struct field_key *key = &fill->plane->recipe.field;
    void *memory = fill->plane->window.memory.data;
    if (field_is_stencil(key)) {
        return; /* It was made as the frame was planned. */
    }
    const void *built = builder_field(&worker->list->builder, key);
    if (built) {
        memcpy(memory, built, pel_field_bytes(key));
        return;
    }
    struct field_build build;
    size_t size = pel_field_begin(&build, key, fill->segments, memory, &worker->kernels->geometry);
    size_t mark = worker->used;
    pel_field_trace(&build, fill->plane->item->details->field_source, scratch_take(worker, size));
    pel_field_finish(&build);
    worker->used = mark;
}
