/* Images below half size: each level is the mean of pairs in the one before. */
#include "cpu/convert.h"
#include "cpu/tables.h"

size_t pel_prefilter_scratch(const struct plane *plane, const struct pieces *pieces) {
    const int32_t *level = plane->recipe.filter.level;
    size_t block = (size_t)(pieces->chunk + 2 * pieces->chunk_width) * 4;
    return (size_t)(max_int(level[0], level[1]) + 2) * block;
}

/* Where a span of one level samples the level before, of which `source` is at hand. */
static const int32_t *pair_positions(struct worker *worker, struct span span, int32_t halved,
                                     struct span source) {
    int32_t count = span.end - span.start;
    int32_t *out = scratch_ints(worker, count);
    worker->kernels->ramp(out, halved * RAMP_ONE / 2, RAMP_ONE << halved,
                          (source.end - source.start - 1) * POSITION_ONE, -1, count);
    return out;
}

static void reduce(struct worker *worker, const struct plane *plane, const int32_t level[2],
                   pel_box box, struct rows dst) {
    const int32_t halved[2] = {level[0] > 0 && level[0] >= level[1],
                               level[1] > 0 && level[1] >= level[0]};
    const int32_t before[2] = {level[0] - halved[0], level[1] - halved[1]};
    pel_box whole = cutout_extent(&plane->recipe.cutout);
    whole = (pel_box){0, 0, shift_up(whole.x1, before[0]), shift_up(whole.y1, before[1])};
    size_t mark = worker->used;
    int32_t width = worker->pieces.chunk_width;
    struct chunks chunks =
        chunks_of(box, width >> halved[0], worker->pieces.chunk / width >> halved[1]);
    while (chunks_next(&chunks)) {
        pel_box part = chunks.box;
        pel_box reads = {part.x0 << halved[0], part.y0 << halved[1], part.x1 << halved[0],
                         part.y1 << halved[1]};
        reads = box_intersect(reads, whole);
        struct texture source;
        if (before[0] == 0 && before[1] == 0) {
            source = pel_cutout_texture(worker, plane->item->picture, &plane->recipe.cutout, reads);
        } else {
            struct rows rows = scratch_pixels(worker, reads);
            reduce(worker, plane, before, reads, rows);
            source =
                (struct texture){rows.data, rows.stride, box_width(reads), box_height(reads), 0};
        }
        const int32_t *xs =
            pair_positions(worker, box_span(part, 0), halved[0], box_span(reads, 0));
        const int32_t *ys =
            pair_positions(worker, box_span(part, 1), halved[1], box_span(reads, 1));
        worker->kernels->resample(rows_within(dst, box, part), &source, xs, ys, box_width(part),
                                  box_height(part));
        worker->used = mark;
    }
}

void pel_prefilter(struct worker *worker, const struct plane *plane, pel_box box, struct rows dst) {
    reduce(worker, plane, plane->recipe.filter.level, box, dst);
}
