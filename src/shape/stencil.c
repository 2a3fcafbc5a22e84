#include "shape/stencil.h"

#include "shape/field_steps.h"

enum {
    /* A comparison gives at most MOST_STRIPS strips of STRIP_BOXES boxes. Boxes of one strip that
     * are nearer than LEAST_GAP are quicker to draw as one. */
    MOST_STRIPS = 32,
    STRIP_BOXES = 4,
    LEAST_GAP = 32,
    /* A strip that covers no more columns than this is taken to change in all of them. */
    NARROW_STRIP = 64
};

/* With one to spare, for the pixel past the end of a row. */
static size_t squares_per_strip(const struct stencil *stencil) {
    return (size_t)stencil->size[0] / ZONE_SIDE + 1;
}

/* Where the squares that hold a row begin. */
static size_t squares_of_row(const struct stencil *stencil, int32_t y) {
    return stencil->squares + (size_t)(y / ZONE_SIDE) * squares_per_strip(stencil);
}

/* Making one */

enum {
    /* While a strip is written, a square's byte has this bit if an edge crosses it. The rest counts
     * how many more of its rows are solid than of the square before it. */
    SQUARE_CROSSED = 1,
    SOLID_ROW = 2
};

struct writer {
    struct stencil *stencil;
    uint32_t *rows;
    int32_t next;       /* row */
    size_t bytes, room; /* runs that do not fit are only counted */
};

/* The rows up to this one, which have yet to be written, are clear. */
static void skip_to(struct writer *writer, int32_t y) {
    for (; writer->next <= y; writer->next++) {
        writer->rows[writer->next] = (uint32_t)writer->bytes;
    }
}

static void append(struct writer *writer, const uint8_t *runs, size_t size) {
    if (writer->bytes + size <= writer->room) {
        memcpy((uint8_t *)writer->stencil + writer->bytes, runs, size);
    }
    writer->bytes += size;
}

static void write_row(void *data, int32_t y, const uint8_t *runs, size_t size) {
    struct writer *writer = data;
    skip_to(writer, y);
    append(writer, runs, size);
    uint8_t *squares = (uint8_t *)writer->stencil + squares_of_row(writer->stencil, y);
    struct span *columns = &writer->stencil->strips[(uint32_t)y / ZONE_SIDE].columns;
    struct run run = run_at(runs, runs + size, 0);
    while (run.start == run.end) {
        run = run_after(run);
    }
    columns->start = min_int(columns->start, run.start);
    for (; !run_is_past(run); run = run_after(run)) {
        uint32_t square = (uint32_t)run.start / ZONE_SIDE;
        if (run.solid) {
            squares[(uint32_t)run.from / ZONE_SIDE] += SOLID_ROW;
            squares[square] -= SOLID_ROW;
        }
        /* A solid part that begins within a square does so after levels, or goes on from another.
         */
        for (; run.end > run.start && square * ZONE_SIDE < (uint32_t)run.end; square++) {
            squares[square] |= SQUARE_CROSSED;
        }
    }
    columns->end = max_int(columns->end, run.from);
}

static void finish_squares(struct stencil *stencil, struct span rows) {
    for (int32_t y = rows.start; y < rows.end; y += ZONE_SIDE) {
        uint8_t *square = (uint8_t *)stencil + squares_of_row(stencil, y);
        uint8_t solid = 0;
        for (const uint8_t *end = square + squares_per_strip(stencil); square < end; square++) {
            solid += *square & ~SQUARE_CROSSED;
            bool even = !(*square & SQUARE_CROSSED) && solid % (ZONE_SIDE * SOLID_ROW) == 0;
            enum field_zone zone = solid == 0 ? FIELD_CLEAR : FIELD_DEEP;
            *square = even ? zone : FIELD_MIXED;
        }
    }
}

/* `rows` begins with a strip, and ends with one. */
static void copy_rows(struct writer *writer, const struct stencil *from, struct span rows) {
    if (span_length(rows) == 0) {
        return;
    }
    const uint8_t *bytes = (const uint8_t *)from;
    const uint32_t *starts = (const uint32_t *)(const void *)(bytes + from->rows);
    uint32_t shift = (uint32_t)writer->bytes - starts[rows.start];
    for (int32_t y = rows.start; y < rows.end; y++) {
        writer->rows[y] = starts[y] + shift;
    }
    writer->next = rows.end;
    append(writer, bytes + starts[rows.start], starts[rows.end] - starts[rows.start]);
    for (int32_t strip = rows.start / ZONE_SIDE; strip < zones_along(rows.end); strip++) {
        writer->stencil->strips[strip] = from->strips[strip];
    }
    size_t first = squares_of_row(from, rows.start);
    memcpy((uint8_t *)writer->stencil + first, bytes + first,
           squares_of_row(from, rows.end + ZONE_SIDE - 1) - first);
}

static struct span rows_touched(const struct segment *segment) {
    return (struct span){(int32_t)min_float(segment->y0, segment->y1),
                         (int32_t)max_float(segment->y0, segment->y1) + 1};
}

static void hash_strips(struct stencil *stencil, struct loops loops, int32_t grain) {
    int32_t strips = zones_along(stencil->size[1]);
    for (int32_t strip = 0; strip < strips; strip++) {
        stencil->strips[strip] =
            (struct stencil_strip){2 * (uint64_t)grain + loops.even_odd, {INT32_MAX, 0}};
    }
    for (const struct segment *at = loops.segments; at < loops.segments + loops.count; at++) {
        uint64_t hash = hash_bytes(1, at, sizeof *at);
        struct span rows = rows_touched(at);
        int32_t end = min_int(zones_along(rows.end), strips);
        for (int32_t strip = rows.start / ZONE_SIDE; strip < end; strip++) {
            stencil->strips[strip].hash =
                hash_bytes(stencil->strips[strip].hash, &hash, sizeof hash);
        }
    }
}

/* From the first strip that differs to the last. */
static struct span rows_changed(const struct stencil *before, const struct stencil *after) {
    struct span strips = {0, zones_along(after->size[1])};
    while (before && span_length(strips) > 0 &&
           before->strips[strips.end - 1].hash == after->strips[strips.end - 1].hash) {
        strips.end--;
    }
    while (before && span_length(strips) > 0 &&
           before->strips[strips.start].hash == after->strips[strips.start].hash) {
        strips.start++;
    }
    return (struct span){strips.start * ZONE_SIDE, min_int(strips.end * ZONE_SIDE, after->size[1])};
}

static void keep_segments_in(struct loops *loops, struct span rows) {
    size_t kept = 0;
    for (size_t i = 0; i < loops->count; i++) {
        struct span touched = rows_touched(&loops->segments[i]);
        if (touched.start < rows.end && touched.end > rows.start) {
            loops->segments[kept++] = loops->segments[i];
        }
    }
    loops->count = kept;
}

/* The workspace holds the sweep's memory, and then the stencil. The segments start at its
 * front, and move to where the runs will be: those come only once the segments have been read. */
struct stencil_place pel_stencil_make(const struct field_key *key, const struct path *path,
                                      const struct stencil *before, void *workspace, size_t room) {
    struct field_build build = {*key, .segments = workspace,
                                .capacity = room / sizeof(struct segment)};
    pel_trace_path(&build, path);
    struct loops loops = build_loops(&build);
    int32_t height = key->size[1];
    struct stencil head = {{key->size[0], height}, 0, 0};
    head.rows =
        (uint32_t)(sizeof head + (size_t)zones_along(height) * sizeof(struct stencil_strip));
    head.squares = head.rows + (uint32_t)((height + 1) * sizeof(uint32_t));
    size_t runs = align_size(squares_of_row(&head, height + ZONE_SIDE - 1), sizeof(float));
    size_t traced = loops.count * sizeof(struct segment);
    struct stencil_place place = {align_size(pel_sweep_bytes(loops), sizeof(uint64_t)),
                                  runs + traced};
    if (place.offset + place.bytes > room) {
        return place;
    }
    struct stencil *stencil = (struct stencil *)(void *)((char *)workspace + place.offset);
    loops.segments = memmove((char *)stencil + runs, loops.segments, traced);
    *stencil = head;
    memset((char *)stencil + head.squares, 0, runs - head.squares);
    int32_t grain = pel_sweep_grain(loops);
    hash_strips(stencil, loops, grain);
    struct span changed = rows_changed(before, stencil);
    keep_segments_in(&loops, changed);

    /* The rows above are copied last, since their runs lie where the segments do. */
    struct writer above = {stencil, (uint32_t *)(void *)((char *)stencil + head.rows), 0, runs,
                           room - place.offset};
    struct writer writer = above;
    writer.next = changed.start;
    writer.bytes =
        changed.start > 0
            ? (size_t)(stencil_row(before, changed.start - 1).row_end - (const uint8_t *)before)
            : runs;
    pel_sweep(loops, grain, changed, workspace, write_row, &writer);
    finish_squares(stencil, changed);
    skip_to(&writer, changed.end - 1);
    copy_rows(&writer, before, (struct span){changed.end, height});
    skip_to(&writer, height);
    copy_rows(&above, before, (struct span){0, changed.start});
    place.bytes = writer.bytes;
    return place;
}

/* Reading */

void pel_stencil_unpack(const struct stencil *stencil, pel_box box, uint8_t *out) {
    memset(out, 0, (size_t)box_area(box));
    for (int32_t y = box.y0; y < box.y1; y++, out += box_width(box)) {
        runs_unpack(stencil_row(stencil, y), box.x0, box.x1, out);
    }
}

/* A row's coverage, `share` of the way from a column to the next. */
static float level_between(struct run *run, int32_t x, float share) {
    *run = run_seek(*run, x);
    float left = x < 0 ? 0 : (float)run_level(*run, x);
    float right = x < -1 ? 0 : (float)run_level(run_seek(*run, x + 1), x + 1);
    return left + (right - left) * share;
}

/* The pixel before a place, and how far on it lies. */
static int32_t pixel_before(float place, float *share) {
    const float far = 1 << 20;
    place = clamp_float(place - 0.5F, -far, far);
    int32_t pixel = (int32_t)place - (place < (float)(int32_t)place);
    *share = place - (float)pixel;
    return pixel;
}

void pel_stencil_coverages(const struct stencil *stencil, struct lattice at, float *out) {
    for (int32_t j = 0; j < at.height; j++) {
        float down = 0;
        int32_t y = pixel_before(at.ys[j], &down);
        struct run upper = stencil_row(stencil, y);
        struct run lower = stencil_row(stencil, y + 1);
        for (int32_t i = 0; i < at.width; i++) {
            float across = 0;
            int32_t x = pixel_before(at.xs[i], &across);
            float above = level_between(&upper, x, across);
            *out++ = above + (level_between(&lower, x, across) - above) * down;
        }
    }
}

enum field_zone pel_stencil_zone(const struct stencil *stencil, pel_box box) {
    pel_box within = box_intersect(box, (pel_box){0, 0, stencil->size[0], stencil->size[1]});
    if (box_empty(within)) {
        return FIELD_CLEAR;
    }
    unsigned zones = FIELD_CLEAR | (box_equal(within, box) ? FIELD_DEEP : 0);
    for (int32_t y = within.y0 & -ZONE_SIDE; y < within.y1 && zones != 0; y += ZONE_SIDE) {
        const uint8_t *squares = (const uint8_t *)stencil + squares_of_row(stencil, y);
        for (int32_t x = within.x0 / ZONE_SIDE; x * ZONE_SIDE < within.x1; x++) {
            zones &= squares[x];
        }
    }
    return zones & FIELD_CLEAR ? FIELD_CLEAR : (enum field_zone)(zones & FIELD_DEEP);
}

/* `run` is not past the first of the columns. */
static uint32_t sum_of(struct run run, struct span columns) {
    uint32_t sum = 0;
    for (; !run_is_past(run) && run.from < columns.end; run = run_after(run)) {
        int32_t even = min_int(run.start, columns.end) - max_int(run.from, columns.start);
        sum += run.solid && even > 0 ? 255 * (uint32_t)even : 0;
        for (int32_t x = max_int(run.start, columns.start); x < min_int(run.end, columns.end);
             x++) {
            sum += run.levels[x - run.start];
        }
    }
    return sum;
}

void pel_stencil_means(const struct stencil *stencil, struct span rows, const struct span *columns,
                       uint8_t *out, int count) {
    enum {
        BATCH = 32
    };
    for (int first = 0; first < count; first += BATCH) {
        uint64_t sums[BATCH] = {0};
        int part = min_int(count - first, BATCH);
        const struct span *own = columns + first;
        for (int32_t y = max_int(rows.start, 0); y < min_int(rows.end, stencil->size[1]); y++) {
            struct run run = stencil_row(stencil, y);
            for (int i = 0; i < part && !run_is_past(run); i++) {
                run = run_seek(run, own[i].start);
                sums[i] += sum_of(run, own[i]);
            }
        }
        for (int i = 0; i < part; i++) {
            uint64_t area = (uint64_t)span_length(own[i]) * (uint64_t)span_length(rows);
            out[first + i] = sums[i] > 0 ? (uint8_t)((sums[i] + area / 2) / area) : 0;
        }
    }
}

/* Comparing */

struct found {
    int count;
    pel_box boxes[STRIP_BOXES];
};

/* Has the nearest box take it in, unless that is far and there is room for another. */
static void add_found(struct found *found, pel_box box) {
    int nearest = 0;
    int32_t least = INT32_MAX;
    for (int i = 0; i < found->count; i++) {
        int32_t gap = max_int(box.x0 - found->boxes[i].x1, found->boxes[i].x0 - box.x1);
        nearest = gap < least ? i : nearest;
        least = min_int(least, gap);
    }
    if (least >= LEAST_GAP && found->count < STRIP_BOXES) {
        found->boxes[found->count++] = box;
    } else {
        found->boxes[nearest] = box_union(found->boxes[nearest], box);
    }
}

static bool same_run(const struct run *a, const struct run *b) {
    bool same = a->start == b->start && a->end == b->end && a->solid == b->solid;
    for (int32_t i = 0; same && i < a->end - a->start; i++) {
        same = a->levels[i] == b->levels[i];
    }
    return same;
}

static void compare_rows(struct run a, struct run b, int32_t y, struct found *found) {
    struct span changed = {0, 0};
    for (int32_t x = 0, end = min_int(a.end, b.end); end < INT32_MAX; end = min_int(a.end, b.end)) {
        int32_t start = a.solid != b.solid ? x : max_int(min_int(a.start, b.start), x);
        if (start < end && !same_run(&a, &b)) {
            bool apart = start - changed.end >= LEAST_GAP;
            if (changed.end > 0 && apart) {
                add_found(found, (pel_box){changed.start, y, changed.end, y + 1});
            }
            changed = (struct span){changed.end == 0 || apart ? start : changed.start, end};
        }
        x = end;
        a = a.end == x ? run_after(a) : a;
        b = b.end == x ? run_after(b) : b;
    }
    if (changed.end > 0) {
        add_found(found, (pel_box){changed.start, y, changed.end, y + 1});
    }
}

static void compare_strips(const struct stencil *before, const struct stencil *after, int32_t strip,
                           struct found *found) {
    const struct stencil_strip *a = &before->strips[strip];
    const struct stencil_strip *b = after ? &after->strips[strip] : a;
    if (after && a->hash == b->hash) {
        return;
    }
    const struct span columns = {min_int(a->columns.start, b->columns.start),
                                 max_int(a->columns.end, b->columns.end)};
    const struct span rows = {strip * ZONE_SIDE, min_int((strip + 1) * ZONE_SIDE, before->size[1])};
    if (columns.start >= columns.end) {
        return;
    }
    if (span_length(columns) <= NARROW_STRIP) {
        add_found(found, box_of_spans(columns, rows));
        return;
    }
    for (int32_t y = rows.start; y < rows.end; y++) {
        compare_rows(stencil_row(before, y),
                     after ? stencil_row(after, y) : stencil_row(before, -1), y, found);
    }
}

void pel_stencil_compare(const struct stencil *before, const struct stencil *after, box_sink sink,
                         void *data) {
    int32_t strips = zones_along(before->size[1]);
    int32_t together = (strips - 1) / MOST_STRIPS + 1;
    for (int32_t first = 0; first < strips; first += together) {
        struct found found;
        found.count = 0;
        for (int32_t strip = first; strip < min_int(first + together, strips); strip++) {
            compare_strips(before, after, strip, &found);
        }
        for (int i = 0; i < found.count; i++) {
            sink(data, found.boxes[i]);
        }
    }
}
