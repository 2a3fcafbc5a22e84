#include "fill/filtered.h"

enum {
    /* The rows that a blur reads at once hold this many at most, to stay in the first-level cache.
     */
    BLUR_PIXELS = 8192
};

struct pyramid_task pel_filtered_task(const struct fill *fill, const struct filter_input *input) {
    return (struct pyramid_task){
        .filter = fill->plane->recipe.filter,
        .box = fill->box,
        .extent = {input->extent[0], input->extent[1]},
        .level = input->finer ? input->finer->recipe.filter.level[0] : 0,
        .alpha = input->alpha,
    };
}

/* The widest box that goes through a pyramid at once. */
static int32_t widest_box(const struct pyramid_task *task, const struct pieces *pieces) {
    const struct filter *filter = &task->filter;
    int32_t apron = filter_apron(filter);
    int32_t doubled = filter->doubled[0];
    int32_t halvings = filter->level[0] + doubled - task->level;
    int32_t width = max_int((pieces->blur_width >> halvings << doubled) - apron, apron / 2);
    return min_int(width, BLUR_PIXELS / (2 * gauss_radius(filter->sigma[1]) + 2) << doubled);
}

size_t pel_filtered_scratch(const struct fill *fill, const struct filter_input *input,
                            const struct pieces *pieces) {
    const struct filter *filter = &fill->plane->recipe.filter;
    if (filter_copies(filter)) {
        return 0;
    }
    struct pyramid_task task = pel_filtered_task(fill, input);
    /* By the plane and not the fill, so that it is the same in every frame. */
    task.box = (pel_box){0, 0, min_int(widest_box(&task, pieces), fill->plane->recipe.size[0]), 1};
    int32_t columns =
        min_int((task.box.x1 + filter_apron(filter)) << filter->level[0], task.extent[0]);
    size_t strip = (size_t)max_int(pieces->tile / 2, columns * PYRAMID_ROWS) * 4 + CACHE_LINE;
    return pel_pyramid_scratch(&task) + (input->finer ? 0 : 2 * strip);
}

static void filter_box(struct worker *worker, const struct plane *plane,
                       const struct filter_input *input, const struct pyramid_task *task) {
    struct pyramid *pyramid = pel_pyramid_create(worker, task);
    pel_box reads = pyramid_input(task);
    if (input->finer) {
        pel_pyramid_push(pyramid, plane_rows(input->finer, reads.x0, reads.y0), box_height(reads));
        return;
    }
    int32_t width = box_width(reads);
    const pel_box strip = {0, 0, width, max_int(worker->pieces.tile / 2 / width, PYRAMID_ROWS)};
    /* The last rows of one are still read while the next is drawn. */
    struct rows memory[2];
    memory[0] = scratch_pixels(worker, strip);
    memory[1] = scratch_pixels(worker, strip);
    struct chunks strips = chunks_of(reads, width, strip.y1);
    for (int i = 0; chunks_next(&strips); i++) {
        pel_pyramid_push(pyramid, input->draw(worker, plane, strips.box, memory[i % 2]),
                         box_height(strips.box));
    }
}

void pel_fill_filtered(struct worker *worker, const struct fill *fill,
                       const struct filter_input *input, struct rows dst) {
    struct pyramid_task task = pel_filtered_task(fill, input);
    size_t mark = worker->used;
    struct chunks chunks = pel_chunks_within(fill->box, widest_box(&task, &worker->pieces), 1);
    chunks.height = box_height(fill->box);
    while (chunks_next(&chunks)) {
        task.box = chunks.box;
        task.dst = rows_within(dst, fill->box, chunks.box);
        filter_box(worker, fill->plane, input, &task);
        worker->used = mark;
    }
}
