#include "cpu/stream.h"

#include "cpu/compose.h"
#include "cpu/convert.h"
#include "cpu/outline.h"

enum {
    /* The rows that a blur reads at once hold this many at most, to stay in the first-level cache.
     */
    BLUR_PIXELS = 8192
};

struct pyramid_task pel_stream_task(const struct fill *fill, const struct view *view) {
    const struct plane *plane = fill->plane;
    pel_box extent = recipe_box(&plane->recipe);
    if (plane->recipe.kind == PLANE_BACKDROP) {
        extent = view_box(view);
    } else if (plane->recipe.kind == PLANE_PREFILTERED) {
        extent = cutout_extent(&plane->recipe.cutout);
    }
    return (struct pyramid_task){
        .filter = plane->recipe.filter,
        .box = fill->box,
        .extent = {extent.x1, extent.y1},
        .level = fill->source ? fill->source->recipe.filter.level[0] : 0,
    };
}

/* The widest box that is streamed at once. */
static int32_t widest_box(const struct pyramid_task *task, const struct pieces *pieces) {
    const struct filter *filter = &task->filter;
    int32_t apron = filter_apron(filter);
    int32_t doubled = filter->doubled[0];
    int32_t halvings = filter->level[0] + doubled - task->level;
    int32_t width = max_int((pieces->stream_width >> halvings << doubled) - apron, apron / 2);
    return min_int(width, BLUR_PIXELS / (2 * gauss_radius(filter->sigma[1]) + 2) << doubled);
}

size_t pel_stream_scratch(const struct fill *fill, const struct view *view,
                          const struct pieces *pieces) {
    const struct filter *filter = &fill->plane->recipe.filter;
    struct pyramid_task task = pel_stream_task(fill, view);
    /* By the plane and not the fill, so that it is the same in every frame. */
    task.box = (pel_box){0, 0, min_int(widest_box(&task, pieces), fill->plane->recipe.size[0]), 1};
    int32_t columns =
        min_int((task.box.x1 + filter_apron(filter)) << filter->level[0], task.extent[0]);
    size_t strip = (size_t)max_int(pieces->tile / 2, columns * PYRAMID_ROWS) * 4 + CACHE_LINE;
    return pel_pyramid_scratch(&task) + (fill->source ? 0 : 2 * strip);
}

static void draw_shadow_row(struct worker *worker, const struct plane *plane, pel_box row,
                            struct rows dst) {
    const struct shadow_texture *texture = &plane->recipe.shadow;
    const struct contour contour = {&texture->shape, &texture->outline, &plane->item->outline};
    int32_t count = box_width(row);
    size_t mark = worker->used;
    struct points at = scratch_points(worker, (size_t)count);
    struct rows mask = {scratch_take(worker, (size_t)count), 0};
    worker->kernels->geometry.grid(at, ((float)(row.x0 - texture->margin) + 0.5F) * texture->texel,
                                   ((float)(row.y0 - texture->margin) + 0.5F) * texture->texel,
                                   texture->texel, count, 1);
    pel_contour_coarse_mask(worker, contour, at, texture->texel, mask.data, count);
    worker->kernels->fill(dst, 0, count, 1);
    worker->kernels->over_color(dst, texture->color, mask, count, 1);
    worker->used = mark;
}

/* A box of a shadow or a backdrop, before any halving or blur. */
static void draw_unfiltered(struct worker *worker, const struct plane *plane, pel_box box,
                            struct rows dst) {
    if (plane->recipe.kind == PLANE_BACKDROP) {
        pel_compose(worker, plane->cut, box, dst);
        return;
    }
    struct chunks rows = chunks_of(box, worker->pieces.chunk, 1);
    while (chunks_next(&rows)) {
        draw_shadow_row(worker, plane, rows.box, rows_within(dst, box, rows.box));
    }
}

static struct rows load_cutout(struct worker *worker, const struct plane *plane, pel_box box,
                               struct rows memory) {
    const struct picture *picture = plane->item->picture;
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

/* Returns the rows that hold the strip, which may be a picture's own. */
static struct rows draw_strip(struct worker *worker, const struct plane *plane, pel_box box,
                              struct rows memory) {
    if (plane->recipe.kind == PLANE_PREFILTERED) {
        return load_cutout(worker, plane, box, memory);
    }
    if (plane->recipe.kind == PLANE_BACKDROP && box_width(box) <= TILE_WIDTH &&
        box_area(box) <= worker->pieces.tile) {
        return pel_compose_or_borrow(worker, plane->cut, box, memory);
    }
    draw_unfiltered(worker, plane, box, memory);
    return memory;
}

static void stream_box(struct worker *worker, const struct fill *fill,
                       const struct pyramid_task *task) {
    const struct plane *source = fill->source;
    struct pyramid *pyramid = pel_pyramid_create(worker, task);
    pel_box input = pyramid_input(task);
    if (source) {
        pel_pyramid_push(pyramid, plane_rows(source, input.x0, input.y0), box_height(input));
        return;
    }
    int32_t width = box_width(input);
    const pel_box strip = {0, 0, width, max_int(worker->pieces.tile / 2 / width, PYRAMID_ROWS)};
    /* The last rows of one are still read while the next is drawn. */
    struct rows memory[2];
    memory[0] = scratch_pixels(worker, strip);
    memory[1] = scratch_pixels(worker, strip);
    struct chunks strips = chunks_of(input, width, strip.y1);
    for (int i = 0; chunks_next(&strips); i++) {
        pel_pyramid_push(pyramid, draw_strip(worker, fill->plane, strips.box, memory[i % 2]),
                         box_height(strips.box));
    }
}

/* Whether the fourth byte of what a fill reads may be junk. */
static bool reads_opaque(const struct worker *worker, const struct fill *fill) {
    if (fill->plane->recipe.kind == PLANE_PREFILTERED) {
        return !fill->plane->item->picture->buffer.format.alpha;
    }
    return fill_composes(fill) && worker_opaque(worker);
}

void pel_stream_fill(struct worker *worker, const struct fill *fill, struct rows dst) {
    const struct plane *plane = fill->plane;
    pel_box box = fill->box;
    if (filter_copies(&plane->recipe.filter)) {
        draw_unfiltered(worker, plane, box, dst);
        return;
    }
    struct pyramid_task task = pel_stream_task(fill, &worker->list->view);
    task.alpha = reads_opaque(worker, fill) ? OPAQUE_ALPHA : 0;
    size_t mark = worker->used;
    struct chunks chunks = pel_chunks_within(box, widest_box(&task, &worker->pieces), 1);
    chunks.height = box_height(box);
    while (chunks_next(&chunks)) {
        task.box = chunks.box;
        task.dst = rows_within(dst, box, chunks.box);
        stream_box(worker, fill, &task);
        worker->used = mark;
    }
}
