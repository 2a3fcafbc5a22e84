#include "fill/doubling.h"

enum {
    /* Rows are doubled this many at a time, since each call of the scaler has to set itself up. */
    BATCH_ROWS = 9
};

struct doubling {
    const struct kernels *kernels;
    pel_box from, to;
    struct rows dst;
    bool down;        /* whether rows are doubled, and not columns alone */
    struct rows held; /* the rows of `from` between these: */
    struct span rows;
    int32_t next; /* row of `to` */
    int32_t xs[]; /* where each column of `to` lies in a row */
};

size_t pel_doubling_scratch(int32_t from, int32_t to) {
    return align_size(sizeof(struct doubling) + (size_t)to * sizeof(int32_t), CACHE_LINE) +
           align_size(BATCH_ROWS * (size_t)from * 4, CACHE_LINE);
}

/* Where the centre of a texel of the result lies among the texels `from`. */
static int32_t position_of(int32_t texel, bool doubled, struct span from) {
    int32_t position = doubled ? (2 * texel - 1) * (POSITION_ONE / 4) : texel * POSITION_ONE;
    return clamp_int(position - from.start * POSITION_ONE, 0,
                     (span_length(from) - 1) * POSITION_ONE);
}

struct doubling *pel_doubling_create(struct worker *worker, const struct filter *filter,
                                     pel_box from, pel_box to, struct rows dst) {
    struct doubling *doubling =
        scratch_take(worker, sizeof *doubling + (size_t)box_width(to) * sizeof(int32_t));
    doubling->kernels = worker->kernels;
    doubling->from = from;
    doubling->to = to;
    doubling->dst = dst;
    doubling->down = filter->doubled[1] > 0;
    doubling->held = scratch_pixels(worker, (pel_box){0, 0, box_width(from), BATCH_ROWS});
    doubling->rows = (struct span){from.y0, from.y0};
    doubling->next = to.y0;
    for (int32_t x = to.x0; x < to.x1; x++) {
        doubling->xs[x - to.x0] = position_of(x, filter->doubled[0] > 0, box_span(from, 0));
    }
    return doubling;
}

struct rows pel_doubling_next_row(const struct doubling *doubling) {
    return rows_from(doubling->held, 0, span_length(doubling->rows));
}

void pel_doubling_take(struct doubling *doubling) {
    struct span *rows = &doubling->rows;
    bool last = ++rows->end == doubling->from.y1;
    if (!last && span_length(*rows) < BATCH_ROWS) {
        return;
    }
    int32_t end = doubling->down ? 2 * rows->end - 1 : rows->end;
    int32_t count = (last ? doubling->to.y1 : end) - doubling->next;
    int32_t ys[2 * BATCH_ROWS];
    for (int32_t i = 0; i < count; i++) {
        ys[i] = position_of(doubling->next + i, doubling->down, *rows);
    }
    int32_t width = box_width(doubling->from);
    const struct texture texture = {doubling->held.data, doubling->held.stride, width,
                                    span_length(*rows), 0};
    struct rows dst = rows_from(doubling->dst, 0, doubling->next - doubling->to.y0);
    struct chunks parts =
        chunks_of((pel_box){0, 0, box_width(doubling->to), count}, TILE_WIDTH, count);
    while (chunks_next(&parts)) {
        doubling->kernels->resample(rows_from(dst, parts.box.x0, 0), &texture,
                                    doubling->xs + parts.box.x0, ys, box_width(parts.box), count);
    }
    doubling->next += count;

    /* The next rows of the result lie between the last that is held and those to come. */
    memmove(doubling->held.data, row_at(doubling->held, span_length(*rows) - 1), (size_t)width * 4);
    rows->start = rows->end - 1;
}
