#include "fill/pyramid.h"

#include "fill/doubling.h"
#include "fill/mirror.h"

enum {
    /* A power of two above the rows that any stage reads at once. */
    MOST_HELD = 32,
    /* A halving reads this many rows past the far edge. */
    HALVING_OVERHANG = 2
};

/* The rows of one level, or those that have been blurred across. */
struct stage {
    struct axis x, y;
    struct span columns, rows; /* that are needed */
    int32_t next;              /* row to come */
    struct rows ring;
    int32_t ring_rows, slot;
    struct rows spare; /* for rows past the far edge, which mirror to between two others */
    const uint8_t *held[MOST_HELD];
};

struct pyramid {
    const struct kernels *kernels;
    struct pyramid_task task;  /* as far as the blur */
    struct doubling *doubling; /* takes the blurred rows, if the filter has that step */
    int32_t top;               /* the last level's stage; the blur's follows */
    struct gauss across, down;
    int32_t next;     /* row of the result, if it blurs */
    uint32_t *padded; /* a row with its mirror images, where the blur reaches an edge */
    struct tap pads[2][GAUSS_MAX_RADIUS]; /* before the row and after it, outward */
    struct stage stages[];
};

static uint32_t *row_words(struct rows rows, int32_t y) {
    return rows_words(rows_from(rows, 0, y));
}

/* Memory for the stage's next row, in place of its oldest. */
static uint32_t *take_row(struct stage *stage) {
    stage->slot = stage->slot + 1 < stage->ring_rows ? stage->slot + 1 : 0;
    return row_words(stage->ring, stage->slot);
}

static const uint8_t *mirrored_row(const struct pyramid *pyramid, const struct stage *stage,
                                   int32_t y, int32_t *spares) {
    struct tap tap = mirror_tap(stage->y, y);
    const struct rows near = {(uint8_t *)stage->held[tap.index % MOST_HELD], 0};
    if (tap.weight == 0) {
        return near.data;
    }
    const struct rows far = {(uint8_t *)stage->held[(tap.index + 1) % MOST_HELD], 0};
    struct rows mixed = rows_from(stage->spare, 0, (*spares)++);
    pyramid->kernels->mix(mixed, near, far, NO_MASK, (uint8_t)(2 * tap.weight),
                          span_length(stage->columns), 1);
    return mixed.data;
}

static inline void find_rows(const struct pyramid *pyramid, const struct stage *stage,
                             int32_t first, int32_t count, const uint8_t **rows) {
    int32_t spares = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t y = (uint32_t)(first + i);
        rows[i] = y < (uint32_t)stage->next ? stage->held[y % MOST_HELD]
                                            : mirrored_row(pyramid, stage, first + i, &spares);
    }
}

/* Blurring */

static const uint8_t *pad_row(struct pyramid *pyramid, const uint8_t *row, struct span needed) {
    const struct stage *level = &pyramid->stages[pyramid->top];
    int32_t first = level->columns.start;
    struct span real = {max_int(needed.start, 0), min_int(needed.end, axis_size(level->x))};
    uint32_t *start = pyramid->padded + (real.start - needed.start);
    memcpy(start, row + (ptrdiff_t)(real.start - first) * 4, (size_t)span_length(real) * 4);
    for (int32_t i = 0; i < real.start - needed.start; i++) {
        start[-1 - i] = tap_pixel(row, first, pyramid->pads[0][i]);
    }
    for (int32_t i = 0; i < needed.end - real.end; i++) {
        start[span_length(real) + i] = tap_pixel(row, first, pyramid->pads[1][i]);
    }
    return (const uint8_t *)pyramid->padded;
}

static void blur_row(struct pyramid *pyramid, const uint8_t *row, uintptr_t ahead) {
    const struct pyramid_task *task = &pyramid->task;
    struct stage *stage = &pyramid->stages[pyramid->top + 1];
    const uint8_t *taps[2 * GAUSS_MAX_RADIUS + 1];
    int32_t radius = pyramid->across.radius;
    struct span needed = {task->box.x0 - radius, task->box.x1 + radius};
    row = pyramid->padded ? pad_row(pyramid, row, needed)
                          : row + (ptrdiff_t)(needed.start - stage[-1].columns.start) * 4;
    for (int32_t i = 0; i <= 2 * radius; i++) {
        taps[i] = row + (ptrdiff_t)i * 4;
    }
    uint32_t *blurred = take_row(stage);
    pyramid->kernels->convolve(blurred, taps, &pyramid->across, task->alpha, ahead,
                               box_width(task->box));
    stage->held[stage->next++ % MOST_HELD] = (const uint8_t *)blurred;

    radius = pyramid->down.radius;
    for (; pyramid->next < task->box.y1 &&
           min_int(pyramid->next + radius + 1, stage->rows.end) <= stage->next;
         pyramid->next++) {
        struct rows dst = pyramid->doubling ? pel_doubling_next_row(pyramid->doubling)
                                            : rows_from(task->dst, 0, pyramid->next - task->box.y0);
        find_rows(pyramid, stage, pyramid->next - radius, 2 * radius + 1, taps);
        pyramid->kernels->convolve(rows_words(dst), taps, &pyramid->down, 0,
                                   (uintptr_t)dst.data + (uintptr_t)dst.stride,
                                   box_width(task->box));
        if (pyramid->doubling) {
            pel_doubling_take(pyramid->doubling);
        }
    }
}

/* Halving */

/* Where the edge falls inside the last texel, that reads mixtures of the columns before it. */
static void halve_last(const struct pyramid *pyramid, const struct stage *source,
                       const uint8_t *const rows[4], uint32_t *dst) {
    uint32_t block[4][4];
    const uint8_t *block_rows[4];
    for (int column = 0; column < 4; column++) {
        struct tap tap = mirror_tap(source->x, 2 * source[1].columns.end - 3 + column);
        for (int i = 0; i < 4; i++) {
            block[i][column] = tap_pixel(rows[i], source->columns.start, tap);
            block_rows[i] = (const uint8_t *)&block[i][1];
        }
    }
    pyramid->kernels->halve(dst, block_rows, -1, 2, pyramid->task.alpha, 1);
}

static void halve_across(const struct pyramid *pyramid, const struct stage *source,
                         const uint8_t *rows[4], uint32_t *dst) {
    const struct stage *stage = source + 1;
    int32_t count = span_length(stage->columns);
    bool at_edge = stage->columns.end == axis_size(stage->x);
    if (at_edge && !axis_ends_whole(stage->x)) {
        halve_last(pyramid, source, rows, dst + --count);
        at_edge = false;
    }
    for (int i = 0; i < 4; i++) {
        rows[i] += (ptrdiff_t)(2 * stage->columns.start - source->columns.start) * 4;
    }
    if (count > 0) {
        pyramid->kernels->halve(dst, rows, stage->columns.start > 0 ? -1 : 0, 2 * count - at_edge,
                                pyramid->task.alpha, count);
    }
}

static void halve_row(const struct pyramid *pyramid, const struct stage *source, uint32_t *dst) {
    const struct stage *stage = source + 1;
    const uint8_t *rows[4];
    if (stage->y.level > source->y.level) {
        find_rows(pyramid, source, 2 * stage->next - 1, 4, rows);
    } else {
        rows[0] = rows[1] = rows[2] = rows[3] = source->held[stage->next % MOST_HELD];
    }
    if (stage->x.level > source->x.level) {
        halve_across(pyramid, source, rows, dst);
        return;
    }
    /* [1 3 3 1], with the inner rows taken twice to keep each weight small. */
    static const struct gauss binomial = {3, {0, 48, 48, 32}};
    const uint8_t *const taps[] = {rows[0], rows[1], rows[1], rows[1], rows[2], rows[2], rows[3]};
    pyramid->kernels->convolve(dst, taps, &binomial, pyramid->task.alpha, (uintptr_t)dst,
                               span_length(stage->columns));
}

static bool can_halve(const struct stage *source) {
    const struct stage *stage = source + 1;
    int32_t end = stage->y.level > source->y.level ? 2 * stage->next + 3 : stage->next + 1;
    return stage->next < stage->rows.end && min_int(end, source->rows.end) <= source->next;
}

static void add_row(struct pyramid *pyramid, int32_t depth, const uint8_t *row, uintptr_t ahead) {
    struct stage *source = &pyramid->stages[depth];
    source->held[source->next++ % MOST_HELD] = row;
    if (depth == pyramid->top) {
        blur_row(pyramid, row, ahead);
        return;
    }
    struct stage *stage = source + 1;
    while (can_halve(source)) {
        if (stage->ring.data) {
            uint32_t *halved = take_row(stage);
            halve_row(pyramid, source, halved);
            add_row(pyramid, depth + 1, (const uint8_t *)halved, (uintptr_t)halved);
        } else {
            halve_row(pyramid, source,
                      row_words(pyramid->task.dst, stage->next - stage->rows.start));
            stage->next++;
        }
    }
}

void pel_pyramid_push(struct pyramid *pyramid, struct rows rows, int32_t count) {
    for (int32_t y = 0; y < count; y++) {
        const uint8_t *row = row_at(rows, y);
        add_row(pyramid, 0, row, (uintptr_t)row + (uintptr_t)rows.stride);
    }
}

/* Setting up */

static int32_t top_of(const struct pyramid_task *task) {
    const int32_t *level = task->filter.level;
    return max_int(level[0], level[1]) - task->level;
}

static size_t pyramid_size(const struct pyramid_task *task) {
    return sizeof(struct pyramid) + (size_t)(top_of(task) + 2) * sizeof(struct stage);
}

/* A stage but for its memory, and in `spares` how many spare rows that needs. */
static struct stage stage_of(const struct pyramid_task *task, int32_t depth, int32_t *spares) {
    const struct filter *filter = &task->filter;
    int32_t top = top_of(task);
    int32_t level = task->level + min_int(depth, top);
    pel_box reads = pel_filter_reads(filter, task->extent, level, task->box);
    struct stage stage = {
        .x = {task->extent[0], min_int(level, filter->level[0])},
        .y = {task->extent[1], min_int(level, filter->level[1])},
        .columns = box_span(depth > top ? task->box : reads, 0),
        .rows = box_span(reads, 1),
        .next = reads.y0,
    };
    int32_t radius = gauss_radius(filter->sigma[1]);
    if (depth < top) {
        stage.ring_rows = depth > 0 ? PYRAMID_ROWS : 0;
        *spares = HALVING_OVERHANG;
    } else if (depth == top) {
        stage.ring_rows = depth > 0 && filter_blurs(filter);
        *spares = 0;
    } else {
        /* A mirror inside the last texel reaches one row further back. */
        stage.ring_rows = 2 * radius + 2;
        *spares = axis_size(stage.y) > radius ? radius : 2 * radius;
    }
    *spares = axis_ends_whole(stage.y) ? 0 : *spares;
    return stage;
}

static size_t row_size(int32_t columns) {
    return align_size((size_t)columns * 4, CACHE_LINE);
}

static struct pyramid_task before_doubling(struct pyramid_task task) {
    task.box = pel_filter_before_doubling(&task.filter, task.extent, task.box);
    task.filter = filter_undoubled(task.filter);
    return task;
}

size_t pel_pyramid_scratch(const struct pyramid_task *whole) {
    const struct pyramid_task blur = before_doubling(*whole);
    const struct pyramid_task *task = &blur;
    const struct filter *filter = &task->filter;
    int32_t result_width = box_width(whole->box);
    int32_t width = whole->filter.doubled[0] ? result_width / 2 + 2 : result_width;
    size_t size = filter_doubles(&whole->filter) ? pel_doubling_scratch(width, result_width) : 0;
    int32_t top = top_of(task);
    size += align_size(pyramid_size(task), CACHE_LINE) + row_size(width + 2 * GAUSS_MAX_RADIUS);
    for (int32_t depth = 0; depth <= top + filter_blurs(filter); depth++) {
        int32_t spares = 0;
        struct stage stage = stage_of(task, depth, &spares);
        int32_t columns = (width + filter_apron(filter)) << (filter->level[0] - stage.x.level);
        size += row_size(depth > top ? width : min_int(columns, axis_size(stage.x))) *
                (size_t)(stage.ring_rows + spares);
    }
    return size;
}

static void set_up_blur(struct pyramid *pyramid, struct worker *worker) {
    const struct filter *filter = &pyramid->task.filter;
    pel_box box = pyramid->task.box;
    struct axis x = pyramid->stages[pyramid->top].x;
    pel_gauss_init(&pyramid->across, filter->sigma[0]);
    pel_gauss_init(&pyramid->down, filter->sigma[1]);
    pyramid->next = box.y0;
    int32_t radius = pyramid->across.radius;
    if (box.x0 < radius || box.x1 + radius > axis_size(x)) {
        pyramid->padded = scratch_take(worker, row_size(box_width(box) + 2 * radius));
        for (int32_t i = 0; i < radius; i++) {
            pyramid->pads[0][i] = mirror_tap(x, -1 - i);
            pyramid->pads[1][i] = mirror_tap(x, axis_size(x) + i);
        }
    }
}

struct pyramid *pel_pyramid_create(struct worker *worker, const struct pyramid_task *whole) {
    const struct pyramid_task blur = before_doubling(*whole);
    const struct pyramid_task *task = &blur;
    struct pyramid *pyramid = scratch_take(worker, pyramid_size(task));
    bool blurs = filter_blurs(&task->filter);
    memset(pyramid, 0, sizeof *pyramid);
    pyramid->kernels = worker->kernels;
    pyramid->task = *task;
    pyramid->top = top_of(task);
    assert(blurs || pyramid->top > 0);
    for (int32_t depth = 0; depth <= pyramid->top + blurs; depth++) {
        struct stage *stage = &pyramid->stages[depth];
        int32_t spares = 0;
        *stage = stage_of(task, depth, &spares);
        size_t stride = row_size(span_length(stage->columns));
        if (stage->ring_rows > 0) {
            stage->ring = (struct rows){scratch_take(worker, stride * (size_t)stage->ring_rows),
                                        (ptrdiff_t)stride};
        }
        stage->spare =
            (struct rows){scratch_take(worker, stride * (size_t)spares), (ptrdiff_t)stride};
    }
    if (blurs) {
        set_up_blur(pyramid, worker);
    }
    if (filter_doubles(&whole->filter)) {
        pyramid->doubling =
            pel_doubling_create(worker, &whole->filter, task->box, whole->box, whole->dst);
    }
    return pyramid;
}
