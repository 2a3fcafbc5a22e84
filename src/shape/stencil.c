#include "shape/stencil.h"

#include "shape/field_steps.h"
#include "shape/runs.h"
#include "shape/sweep.h"

enum {
    /* The byte of a square has this bit if anything covers it, plus the count of its solid rows. */
    SQUARE_COVERED = 0x80,
    SQUARE_SOLID = SQUARE_COVERED + ZONE_SIDE,
    /* A comparison gives at most MOST_STRIPS strips of STRIP_BOXES boxes. Boxes of one strip that
     * are nearer than LEAST_GAP are quicker to draw as one. */
    MOST_STRIPS = 32,
    STRIP_BOXES = 4,
    LEAST_GAP = 32
};

static size_t squares_offset(const int32_t size[2]) {
    return sizeof(struct stencil) + (size_t)size[1] * sizeof(uint32_t);
}

/* Where the runs begin, with a row that is clear. */
static size_t runs_offset(const int32_t size[2]) {
    return squares_offset(size) + (size_t)zones_along(size[0]) * (size_t)zones_along(size[1]);
}

/* Where the squares that hold a row begin. */
static size_t squares_of_row(const int32_t size[2], int32_t y) {
    return squares_offset(size) + (size_t)(y / ZONE_SIDE) * (size_t)zones_along(size[0]);
}

/* Any row outside the stencil, or of none, is clear. */
static const uint8_t *row_of(const struct stencil *stencil, int32_t y) {
    static const uint8_t clear = RUN_END;
    bool within = stencil && y >= 0 && y < stencil->size[1];
    return within ? (const uint8_t *)stencil + stencil->rows[y] : &clear;
}

/* Making one */

struct writer {
    struct stencil *stencil;
    size_t bytes, room; /* rows that do not fit are only counted */
};

static void write_row(void *data, int32_t y, const uint8_t *runs, size_t size) {
    struct writer *writer = data;
    size_t offset = writer->bytes;
    writer->bytes += size;
    if (writer->bytes > writer->room) {
        return;
    }
    struct stencil *stencil = writer->stencil;
    stencil->rows[y] = (uint32_t)offset;
    memcpy((uint8_t *)stencil + offset, runs, size);
    uint8_t *squares = (uint8_t *)stencil + squares_of_row(stencil->size, y);
    for (struct run run = run_at(runs, 0); run.kind != RUN_END; run = run_after(run)) {
        for (int32_t x = run.start & -ZONE_SIDE; run.kind != RUN_CLEAR && x < run.end;
             x += ZONE_SIDE) {
            bool spanned = x >= run.start && x + ZONE_SIDE <= run.end && run.kind == RUN_SOLID;
            uint8_t *square = &squares[(uint32_t)x / ZONE_SIDE];
            *square = (uint8_t)((*square | SQUARE_COVERED) + spanned);
        }
    }
}

struct stencil_place pel_stencil_make(const struct field_key *key, const struct path *path,
                                      void *workspace, size_t room) {
    struct field_build build = {*key, .segments = workspace,
                                .capacity = room / sizeof(struct segment)};
    pel_trace_path(&build, path);
    struct loops loops = build_loops(&build);
    size_t traced = loops.count * sizeof(struct segment);
    size_t clear_row = runs_offset(key->size);
    /* The segments move to where the runs will be, which come only once they have been read. */
    size_t moved = align_size(clear_row + 1, sizeof(float));
    struct stencil_place place = {align_size(pel_sweep_bytes(loops), sizeof(uint64_t)),
                                  moved + traced};
    if (place.offset + place.bytes > room) {
        return place;
    }
    struct stencil *stencil = (struct stencil *)(void *)((char *)workspace + place.offset);
    loops.segments = memmove((char *)stencil + moved, loops.segments, traced);
    memset(stencil, 0, moved);
    memcpy(stencil->size, key->size, sizeof stencil->size);
    for (int32_t y = 0; y < key->size[1]; y++) {
        stencil->rows[y] = (uint32_t)clear_row;
    }
    struct writer writer = {stencil, clear_row + 1, room - place.offset};
    pel_sweep(loops, workspace, write_row, &writer);
    place.bytes = writer.bytes;
    return place;
}

/* Reading */

void pel_stencil_unpack(const struct stencil *stencil, pel_box box, uint8_t *out) {
    memset(out, 0, (size_t)box_area(box));
    for (int32_t y = box.y0; y < box.y1; y++, out += box_width(box)) {
        runs_unpack(row_of(stencil, y), box.x0, box.x1, out);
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
        struct run upper = run_at(row_of(stencil, y), 0);
        struct run lower = run_at(row_of(stencil, y + 1), 0);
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
    unsigned zone = FIELD_CLEAR | (box_equal(within, box) ? FIELD_DEEP : 0);
    for (int32_t y = within.y0 & -ZONE_SIDE; y < within.y1 && zone != FIELD_MIXED; y += ZONE_SIDE) {
        const uint8_t *squares = (const uint8_t *)stencil + squares_of_row(stencil->size, y);
        for (int32_t x = within.x0 / ZONE_SIDE; x * ZONE_SIDE < within.x1; x++) {
            zone &= squares[x] == 0 ? FIELD_CLEAR : squares[x] == SQUARE_SOLID ? FIELD_DEEP : 0;
        }
    }
    return box_empty(within) ? FIELD_CLEAR : (enum field_zone)zone;
}

/* `run` is not past the first of the columns. */
static uint32_t sum_of(struct run run, struct span columns) {
    uint32_t sum = 0;
    for (; run.kind != RUN_END && run.start < columns.end; run = run_after(run)) {
        int32_t first = max_int(run.start, columns.start);
        int32_t last = min_int(run.end, columns.end);
        sum += run.kind == RUN_SOLID ? 255 * (uint32_t)(last - first) : 0;
        for (int32_t x = first; run.kind == RUN_PARTIAL && x < last; x++) {
            sum += run.bytes[x - run.start];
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
            struct run run = run_at(row_of(stencil, y), 0);
            for (int i = 0; i < part && run.kind != RUN_END; i++) {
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

struct strip {
    int count;
    pel_box boxes[STRIP_BOXES];
};

/* Has the nearest box take it in, unless that is far and there is room for another. */
static void add_to_strip(struct strip *strip, pel_box box) {
    int nearest = 0;
    int32_t least = INT32_MAX;
    for (int i = 0; i < strip->count; i++) {
        int32_t gap = max_int(box.x0 - strip->boxes[i].x1, strip->boxes[i].x0 - box.x1);
        nearest = gap < least ? i : nearest;
        least = min_int(least, gap);
    }
    if (least >= LEAST_GAP && strip->count < STRIP_BOXES) {
        strip->boxes[strip->count++] = box;
    } else {
        strip->boxes[nearest] = box_union(strip->boxes[nearest], box);
    }
}

/* Whether two runs agree in some columns that both hold. */
static bool runs_agree(struct run a, struct run b, int32_t start, int32_t end) {
    if (a.kind != b.kind) {
        return run_is_clear(a) && run_is_clear(b);
    }
    return a.kind != RUN_PARTIAL || same_bytes(a.bytes + (start - a.start),
                                               b.bytes + (start - b.start), (size_t)(end - start));
}

static void compare_rows(const uint8_t *before, const uint8_t *after, int32_t y,
                         struct strip *strip) {
    struct run a = run_at(before, 0);
    struct run b = run_at(after, 0);
    for (int32_t x = 0; a.kind != RUN_END || b.kind != RUN_END;) {
        int32_t end = min_int(a.end, b.end);
        if (!runs_agree(a, b, x, end)) {
            add_to_strip(strip, (pel_box){x, y, end, y + 1});
        }
        x = end;
        a = run_seek(a, x);
        b = run_seek(b, x);
    }
}

void pel_stencil_compare(const struct stencil *before, const struct stencil *after, box_sink sink,
                         void *data) {
    int32_t height = before->size[1];
    int32_t rows = ((zones_along(height) - 1) / MOST_STRIPS + 1) * ZONE_SIDE;
    for (int32_t top = 0; top < height; top += rows) {
        struct strip strip = {0};
        for (int32_t y = top; y < min_int(top + rows, height); y++) {
            compare_rows(row_of(before, y), row_of(after, y), y, &strip);
        }
        for (int i = 0; i < strip.count; i++) {
            sink(data, strip.boxes[i]);
        }
    }
}
