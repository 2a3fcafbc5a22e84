#include "cpu/stream.h"

#include "cpu/compose.h"
#include "cpu/mirror.h"
#include "cpu/outline.h"

enum {
    /* A level keeps this many rows: four to halve, and those that mirror them at an edge. */
    RING_ROWS = 8,
    /* Room on each side of a split row for texels past the ends. */
    SPLIT_MARGIN = 16,
    /* Rows blurred down at once, which share their reads. */
    GAUSS_BATCH = 4,
    LEAST_STRIP_ROWS = 4
};

struct level {
    struct axis x, y;
    struct span columns; /* that its rows hold */
    struct rows ring;    /* RING_ROWS rows, and two for rows past an edge */
    int32_t held[RING_ROWS];
};

/* Rows of the backdrop, composed a few at a time. */
struct strip {
    struct rows memory, rows;
    struct span held;
};

struct stream {
    struct worker *worker;
    const struct plane *plane, *source;
    struct level levels[FILTER_MAX_LEVEL + 1];
    int32_t top;    /* the last level */
    uint32_t alpha; /* to force on the first level's pixels */
    struct split_row split;
    struct span source_rows;
    struct strip strips[2];
    int32_t strip_rows;
};

static struct split_row split_from(struct split_row row, int32_t index) {
    return (struct split_row){row.even + index, row.odd + index};
}

/* The stream's split row holds the level's columns. This adds those of `needed` that lie past the
 * edges, and returns the row from there on. */
static struct split_row pad(const struct stream *stream, const struct level *level,
                            struct span needed) {
    struct split_row row = stream->split;
    int32_t first = level->columns.start;
    int32_t size = axis_size(level->x);
    for (int32_t index = needed.start; index < needed.end; index++) {
        if (index >= 0 && index < size) {
            index = size - 1;
            continue;
        }
        struct tap tap = mirror_tap(level->x, index);
        row.even[index - first] = mix_halves(row.even + (tap.index - first), tap.weight);
        row.odd[index - first] = mix_halves(row.odd + (tap.index - first), tap.weight);
    }
    return split_from(row, needed.start - first);
}

/* Sources */

static const uint8_t *composed_row(struct stream *stream, int32_t y) {
    for (const struct strip *strip = stream->strips; strip < stream->strips + 2; strip++) {
        if (y >= strip->held.start && y < strip->held.end) {
            return row_at(strip->rows, y - strip->held.start);
        }
    }
    int32_t index = (y - stream->source_rows.start) / stream->strip_rows;
    int32_t first = stream->source_rows.start + index * stream->strip_rows;
    struct strip *strip = &stream->strips[index % 2];
    strip->held =
        (struct span){first, min_int(first + stream->strip_rows, stream->source_rows.end)};
    pel_box box = box_of_spans(stream->levels[0].columns, strip->held);
    strip->rows = strip->memory;
    if (box_width(box) <= TILE_WIDTH && box_area(box) <= stream->worker->pieces.tile) {
        strip->rows = pel_compose_or_borrow(stream->worker, stream->plane->cut, box, strip->memory);
    } else {
        pel_compose(stream->worker, stream->plane->cut, box, strip->memory);
    }
    return row_at(strip->rows, y - first);
}

static void draw_shadow_row(struct stream *stream, int32_t y, struct rows dst) {
    struct worker *worker = stream->worker;
    const struct shadow_texture *texture = &stream->plane->recipe.shadow;
    const struct contour contour = {&texture->shape, &texture->outline,
                                    &stream->plane->item->outline};
    struct span columns = stream->levels[0].columns;
    int32_t count = columns.end - columns.start;
    size_t mark = worker->used;
    struct points at = scratch_points(worker, (size_t)count);
    struct rows mask = {scratch_take(worker, (size_t)count), 0};
    worker->kernels->geometry.grid(
        at, ((float)(columns.start - texture->margin) + 0.5F) * texture->texel,
        ((float)(y - texture->margin) + 0.5F) * texture->texel, texture->texel, count, 1);
    pel_contour_coarse_mask(worker, contour, at, texture->texel, mask.data, count);
    worker->kernels->fill(dst, 0, count, 1);
    worker->kernels->over_color(dst, texture->color, mask, count, 1);
    worker->used = mark;
}

/* Levels */

static const uint8_t *row_of(struct stream *stream, int32_t depth, int32_t y);

/* An edge that lies between two of the level's texels mirrors to the column beside it. */
static bool mirrors_simply(const struct level *level) {
    return level->columns.end < axis_size(level->x) || level->x.extent % (1 << level->x.level) == 0;
}

static void halve_row(struct stream *stream, int32_t depth, int32_t y, struct rows dst) {
    const struct kernels *kernels = stream->worker->kernels;
    const struct level *level = &stream->levels[depth];
    const struct level *source = level - 1;
    const uint8_t *rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = row_of(stream, depth - 1, level->y.level > source->y.level ? 2 * y - 1 + i : y);
    }
    uint32_t alpha = depth == 1 ? stream->alpha : 0;
    int32_t count = level->columns.end - level->columns.start;
    if (level->x.level > source->x.level && mirrors_simply(level)) {
        for (int i = 0; i < 4; i++) {
            rows[i] += (ptrdiff_t)(2 * level->columns.start - source->columns.start) * 4;
        }
        int before = level->columns.start > 0 ? -1 : 0;
        int after = level->columns.end < axis_size(level->x) ? 2 * count : 2 * count - 1;
        kernels->halve(rows_words(dst), rows, before, after, alpha, count);
        return;
    }
    kernels->reduce_down(stream->split, rows, source->columns.end - source->columns.start);
    if (level->x.level > source->x.level) {
        kernels->reduce_across(rows_words(dst), pad(stream, source, span_doubled(level->columns)),
                               alpha, count);
        return;
    }
    /* The filter of a single tap of 1 would divide by 64; the sums hold only 8 times a level. */
    for (int32_t i = 0; i < count; i++) {
        uint32_t even = (stream->split.even[i] + 0x00040004) >> 3 & EVEN_BYTES;
        uint32_t odd = (stream->split.odd[i] + 0x00040004) >> 3 & EVEN_BYTES;
        rows_words(dst)[i] = even | odd << 8 | alpha;
    }
}

static const uint8_t *real_row(struct stream *stream, int32_t depth, int32_t y) {
    const struct plane *plane = stream->plane;
    struct level *level = &stream->levels[depth];
    if (depth == 0 && stream->source) {
        return plane_rows(stream->source, level->columns.start, y).data;
    }
    if (depth == 0 && plane->recipe.kind == PLANE_BACKDROP) {
        return composed_row(stream, y);
    }
    struct rows row = rows_from(level->ring, 0, y % RING_ROWS);
    if (level->held[y % RING_ROWS] != y) {
        level->held[y % RING_ROWS] = y;
        if (depth == 0) {
            draw_shadow_row(stream, y, row);
        } else {
            halve_row(stream, depth, y, row);
        }
    }
    return row.data;
}

/* A row from the level's first column on. It may lie past an edge. */
static const uint8_t *row_of(struct stream *stream, int32_t depth, int32_t y) {
    const struct level *level = &stream->levels[depth];
    /* Most rows were asked for just before. */
    if (y >= 0 && level->held[y % RING_ROWS] == y) {
        return row_at(level->ring, y % RING_ROWS);
    }
    struct tap tap = mirror_tap(level->y, y);
    struct rows near = {(uint8_t *)real_row(stream, depth, tap.index), 0};
    if (tap.weight == 0) {
        return near.data;
    }
    struct rows far = {(uint8_t *)real_row(stream, depth, tap.index + 1), 0};
    struct rows mixed = rows_from(level->ring, 0, RING_ROWS + (y & 1));
    stream->worker->kernels->mix(mixed, near, far, NO_MASK, (uint8_t)(2 * tap.weight),
                                 level->columns.end - level->columns.start, 1);
    return mixed.data;
}

static size_t split_entries(int32_t columns) {
    return align_size((size_t)columns + 2 * SPLIT_MARGIN + SPLIT_SLACK, 16);
}

static struct split_row take_split(struct worker *worker, int32_t columns) {
    size_t entries = split_entries(columns);
    uint32_t *words = scratch_take(worker, 2 * entries * sizeof *words);
    return (struct split_row){words + SPLIT_MARGIN, words + entries + SPLIT_MARGIN};
}

static void blur_rows(struct stream *stream, pel_box box) {
    const struct kernels *kernels = stream->worker->kernels;
    const struct level *level = &stream->levels[stream->top];
    struct gauss across;
    struct gauss down;
    pel_gauss_init(&across, stream->plane->recipe.filter.sigma[0]);
    pel_gauss_init(&down, stream->plane->recipe.filter.sigma[1]);

    /* Twice over, so that any run of rows is a run of the array. */
    struct split_row ring[2 * (2 * GAUSS_MAX_RADIUS + GAUSS_BATCH)] = {0};
    assert(down.radius >= 0);
    int32_t held = 2 * down.radius + GAUSS_BATCH;
    for (int32_t i = 0; i < held; i++) {
        ring[i] = ring[i + held] = take_split(stream->worker, box_width(box));
    }
    const struct span needed = {box.x0 - across.radius, box.x1 + across.radius};
    int32_t next = 0;
    for (int32_t y = 0; y < box_height(box); y += GAUSS_BATCH) {
        int32_t height = min_int(box_height(box) - y, GAUSS_BATCH);
        for (; next < y + height + 2 * down.radius; next++) {
            const uint8_t *row = row_of(stream, stream->top, box.y0 - down.radius + next);
            kernels->split(stream->split, row, stream->top == 0 ? stream->strips[0].rows.stride : 0,
                           stream->top == 0 ? stream->alpha : 0,
                           level->columns.end - level->columns.start);
            kernels->gauss_across(ring[next % held], pad(stream, level, needed), &across,
                                  box_width(box));
        }
        kernels->gauss_down(plane_rows(stream->plane, box.x0, box.y0 + y), ring + y % held, &down,
                            box_width(box), height);
    }
}

/* Setting up */

static int32_t first_level(const struct plane *source) {
    return source ? source->recipe.filter.level[0] : 0;
}

static const int32_t *extent_of(const struct plane *plane, const struct view *view) {
    return plane->recipe.kind == PLANE_BACKDROP ? view->size : plane->recipe.size;
}

/* The texels that one more on each side of a box adds to what it reads, at most. */
static int32_t apron_of(const struct filter *filter) {
    return 2 * gauss_radius(filter->sigma[0]) + 6;
}

/* The widest box that is streamed at once. */
static int32_t widest_box(const struct fill *fill, const struct pieces *pieces) {
    const struct filter *filter = &fill->plane->recipe.filter;
    int32_t apron = apron_of(filter);
    return max_int((pieces->stream_width >> (filter->level[0] - first_level(fill->source))) - apron,
                   apron / 2);
}

static int32_t strip_rows_for(int32_t columns, int32_t tile_pixels) {
    return max_int(tile_pixels / max_int(columns, 1), LEAST_STRIP_ROWS);
}

size_t pel_stream_scratch(const struct fill *fill, const struct view *view,
                          const struct pieces *pieces) {
    const struct plane *plane = fill->plane;
    const struct filter *filter = &plane->recipe.filter;
    int32_t first = first_level(fill->source);
    int32_t columns = (widest_box(fill, pieces) + apron_of(filter)) << (filter->level[0] - first);
    columns = min_int(columns, shift_up(extent_of(plane, view)[0], first));
    size_t row = split_entries(columns) * 4;
    /* Levels that are narrower by half each time add up to twice the first. */
    size_t rings = 2 + (size_t)max_int(filter->level[1] - filter->level[0], 0);
    size_t narrow = (size_t)(FILTER_MAX_LEVEL + 1) * (RING_ROWS + 2) * 2 * CACHE_LINE;
    size_t gauss_row = split_entries(min_int(widest_box(fill, pieces), columns)) * 8;
    size_t strip = max_size((size_t)pieces->tile * 4, row * LEAST_STRIP_ROWS) + CACHE_LINE;
    return row * (2 + rings * (RING_ROWS + 2)) + narrow + (fill->source ? 0 : 2 * strip) +
           gauss_row * (size_t)(2 * gauss_radius(filter->sigma[1]) + GAUSS_BATCH);
}

static void set_up_levels(struct stream *stream, pel_box box) {
    const struct filter *filter = &stream->plane->recipe.filter;
    const int32_t *extent = extent_of(stream->plane, &stream->worker->list->view);
    int32_t first = first_level(stream->source);
    stream->top = max_int(filter->level[0], filter->level[1]) - first;
    for (int32_t depth = 0; depth <= stream->top; depth++) {
        struct level *level = &stream->levels[depth];
        pel_box reads = pel_filter_reads(filter, extent, first + depth, box);
        level->x = (struct axis){extent[0], min_int(first + depth, filter->level[0])};
        level->y = (struct axis){extent[1], min_int(first + depth, filter->level[1])};
        level->columns = box_span(reads, 0);
        size_t stride = align_size((size_t)box_width(reads) * 4, CACHE_LINE);
        level->ring = (struct rows){scratch_take(stream->worker, stride * (RING_ROWS + 2)),
                                    (ptrdiff_t)stride};
        memset(level->held, -1, sizeof level->held);
        if (depth == 0) {
            stream->source_rows = box_span(reads, 1);
        }
    }
}

static void stream_box(struct worker *worker, const struct fill *fill, pel_box box) {
    const struct plane *plane = fill->plane;
    struct stream stream = {.worker = worker, .plane = plane, .source = fill->source};
    set_up_levels(&stream, box);
    int32_t columns = stream.levels[0].columns.end - stream.levels[0].columns.start;
    stream.split = take_split(worker, columns);
    if (plane->recipe.kind == PLANE_BACKDROP && !fill->source) {
        stream.alpha = worker_opaque(worker) ? OPAQUE_ALPHA : 0;
        stream.strip_rows = strip_rows_for(columns, worker->pieces.tile);
        for (int i = 0; i < 2; i++) {
            pel_box strip = {0, 0, columns, stream.strip_rows};
            stream.strips[i] = (struct strip){.memory = scratch_pixels(worker, strip)};
        }
    }
    if (filter_blurs(&plane->recipe.filter)) {
        blur_rows(&stream, box);
        return;
    }
    for (int32_t y = box.y0; y < box.y1; y++) {
        halve_row(&stream, stream.top, y, plane_rows(plane, box.x0, y));
    }
}

void pel_stream_fill(struct worker *worker, const struct fill *fill) {
    const struct plane *plane = fill->plane;
    pel_box box = fill->box;
    const struct filter *filter = &plane->recipe.filter;
    if (!filter_blurs(filter) && filter->level[0] == 0) {
        pel_compose(worker, plane->cut, box, plane_rows(plane, box.x0, box.y0));
        return;
    }
    size_t mark = worker->used;
    struct chunks chunks = pel_chunks_within(box, widest_box(fill, &worker->pieces), 1);
    chunks.height = box_height(box);
    while (chunks_next(&chunks)) {
        stream_box(worker, fill, chunks.box);
        worker->used = mark;
    }
}
