/* A line moves down the picture, and stops wherever an edge begins, ends or crosses another.
 * Between two stops the edges keep their order, so the fill rule says which of them bound the
 * shape. Only those count, which is why loops that overlap come out right. Each adds to each pixel
 * the change in covered area from the pixel before, and a running sum along the row gives the
 * coverage. The work follows the length of the edges, and not the area. */
#include "shape/sweep.h"

#include <math.h>

#include "base/box.h"
#include "base/sort.h"
#include "shape/runs.h"

enum {
    /* Places are in 2^-X_BITS of a pixel across, and 2^-Y_BITS down. */
    X_BITS = 10,
    Y_BITS = 6,
    SLOPE_BITS = 24,
    WHOLE_AREA = 1 << (X_BITS + Y_BITS),
    /* Edges that change places by no more than this only lie on each other. */
    CROSSING_SLACK = 4,
    /* To bound the time, an intricate shape has fewer stops to a row. It gives up those beyond
     * GOOD_STOPS if its edges would be met more often than FEW_MEETINGS, and then more. */
    GOOD_STOPS = 16,
    LEAST_STOPS = 4,
    FEW_MEETINGS = 1 << 19,
    MOST_MEETINGS = 1 << 22
};

struct edge {
    int64_t slope;
    int32_t x; /* at its top */
    int32_t top, bottom;
    uint8_t counted;  /* its area has been added down to here, from the top of the row */
    int8_t direction; /* 1 if it runs down, and -1 if up */
    int8_t weight;    /* 1 where the shape begins at it, -1 where that ends, and otherwise 0 */
};

struct sweep {
    struct edge *all;      /* one for each segment */
    struct span *bounding; /* for each, from where to where it has had a weight; or NULL */
    /* In order of their tops. Those before `active` meet the line, and those from `next` on lie
     * below it. */
    struct keyed *edges;
    size_t active, next, count;
    /* The least step between stops. It is 0 for a shape too intricate to keep in order, whose
     * edges all count, and whose overlaps are then only roughly right. */
    int32_t grain;
    int32_t winding_mask;

    /* The row. Sums wrap around, and so close exactly. */
    int32_t top, width;
    uint32_t *changes;
    uint8_t *touched; /* 1 for each change that may not be 0 */
    int32_t first_touched, last_touched;
    uint8_t *levels, *runs;
};

static size_t row_cells(int32_t width) {
    return (size_t)width + 2;
}

size_t pel_sweep_bytes(struct loops loops) {
    size_t each =
        sizeof(struct edge) + sizeof(struct keyed) + (loops.trims ? sizeof(struct span) : 0);
    return loops.count * each + row_cells(loops.width) * (sizeof(uint32_t) + 2) +
           runs_most_bytes(loops.width);
}

/* Edges */

static int32_t grain_for(struct loops loops) {
    float rise = 0;
    for (size_t i = 0; i < loops.count; i++) {
        rise += fabsf(loops.segments[i].y1 - loops.segments[i].y0);
    }
    for (int32_t stops = 1 << Y_BITS; stops >= LEAST_STOPS; stops /= 2) {
        if (rise * (float)stops <= (float)(stops > GOOD_STOPS ? FEW_MEETINGS : MOST_MEETINGS)) {
            return (1 << Y_BITS) / stops;
        }
    }
    return 0;
}

static void add_edges(struct sweep *sweep, struct loops loops) {
    int32_t grain = max_int(sweep->grain, 1);
    float grains = (float)(1 << Y_BITS) / (float)grain;
    for (size_t i = 0; i < loops.count; i++) {
        struct segment segment = loops.segments[i];
        int32_t x0 = (int32_t)(segment.x0 * (1 << X_BITS));
        int32_t x1 = (int32_t)(segment.x1 * (1 << X_BITS));
        int32_t y0 = (int32_t)(segment.y0 * grains + 0.5F) * grain;
        int32_t y1 = (int32_t)(segment.y1 * grains + 0.5F) * grain;
        struct edge *edge = &sweep->all[i];
        *edge = (struct edge){.x = y0 < y1 ? x0 : x1,
                              .top = min_int(y0, y1),
                              .bottom = max_int(y0, y1),
                              .direction = y0 < y1 ? 1 : -1};
        if (y0 != y1) {
            edge->slope = (int64_t)(x1 - x0) * (1 << SLOPE_BITS) / (y1 - y0);
            edge->counted = (uint8_t)(edge->top % (1 << Y_BITS));
            edge->weight = (int8_t)(sweep->grain == 0 ? edge->direction : 0);
            sweep->edges[sweep->count++] = (struct keyed){(uint64_t)edge->top, edge};
        }
    }
    pel_sort(sweep->edges, sweep->count);
}

static int32_t x_at(const struct edge *edge, int32_t y) {
    return edge->x + (int32_t)(edge->slope * (y - edge->top) >> SLOPE_BITS);
}

/* Areas */

/* Adds a piece of an edge that lies in one pixel. `middle` is twice its mean place. */
static void add_piece(uint32_t *changes, int32_t middle, int32_t area) {
    int32_t column = middle >> (X_BITS + 1);
    int32_t beyond = area * (middle & ((2 << X_BITS) - 1)) >> (X_BITS + 1);
    changes[column] += (uint32_t)(area - beyond);
    changes[column + 1] += (uint32_t)beyond;
}

static void add_area(struct sweep *sweep, const struct edge *edge, struct span rows) {
    const int share_bits = 15;
    int32_t a = x_at(edge, rows.start);
    int32_t b = x_at(edge, rows.end);
    int32_t left = min_int(a, b);
    int32_t right = max_int(a, b);
    int32_t first = left >> X_BITS;
    int32_t last = right >> X_BITS;
    int32_t area = span_length(rows) << X_BITS;
    uint32_t per_step =
        first < last ? ((uint32_t)area << share_bits) / (uint32_t)(right - left) : 0;
    int32_t from = left;
    int32_t added = 0;
    for (int32_t column = first; column < last; column++) {
        int32_t to = (column + 1) << X_BITS;
        int32_t so_far = (int32_t)(per_step * (uint32_t)(to - left) >> share_bits);
        add_piece(sweep->changes, from + to, (so_far - added) * edge->weight);
        sweep->touched[column] = 1;
        from = to;
        added = so_far;
    }
    add_piece(sweep->changes, from + right, (area - added) * edge->weight);
    sweep->touched[last] = sweep->touched[last + 1] = 1;
    sweep->first_touched = min_int(sweep->first_touched, first);
    sweep->last_touched = max_int(sweep->last_touched, last + 1);
}

/* Adds the area that an edge has gathered in this row, down to `y`. */
static void count_to(struct sweep *sweep, struct edge *edge, int32_t y) {
    const struct span rows = {sweep->top + edge->counted, y};
    edge->counted = (uint8_t)(y & ((1 << Y_BITS) - 1));
    if (edge->weight == 0 || rows.start >= y) {
        return;
    }
    add_area(sweep, edge, rows);
    if (sweep->bounding) {
        struct span *bounding = &sweep->bounding[edge - sweep->all];
        *bounding = (struct span){bounding->end > 0 ? bounding->start : rows.start, y};
    }
}

/* Stops */

/* Lets go of the edges that end by `y`, and takes on those that begin by then. Returns the next
 * place at which one does either, or `end` if that is sooner. */
static int32_t exchange_edges(struct sweep *sweep, int32_t y, int32_t end) {
    struct keyed *edges = sweep->edges;
    while (sweep->next < sweep->count && edges[sweep->next].key <= (uint64_t)y) {
        edges[sweep->active++] = edges[sweep->next++];
    }
    size_t kept = 0;
    for (size_t i = 0; i < sweep->active; i++) {
        struct edge *edge = edges[i].value;
        if (edge->bottom <= y) {
            count_to(sweep, edge, edge->bottom);
        } else {
            end = min_int(end, edge->bottom);
            edges[kept++].value = edge;
        }
    }
    sweep->active = kept;
    return sweep->next < sweep->count ? min_int(end, (int32_t)edges[sweep->next].key) : end;
}

/* Sorts the edges by their places at `y`, and then at `end`. A key holds the two. From one stop to
 * the next few change places, which suits an insertion sort until it has had to do much. */
static void sort_edges(struct sweep *sweep, int32_t y, int32_t end) {
    const size_t moves_per_edge = 16;
    struct keyed *edges = sweep->edges;
    size_t allowed = moves_per_edge * sweep->active;
    size_t moves = 0;
    for (size_t i = 0; i < sweep->active; i++) {
        struct edge *edge = edges[i].value;
        uint64_t key = (uint64_t)x_at(edge, y) << 32 | (uint32_t)x_at(edge, end);
        size_t place = i;
        for (; place > 0 && edges[place - 1].key > key && moves < allowed; place--, moves++) {
            edges[place] = edges[place - 1];
        }
        edges[place] = (struct keyed){key, edge};
    }
    if (moves == allowed) {
        pel_sort(edges, sweep->active);
    }
}

/* How far down, of `height`, two neighbours keep their order. */
static int32_t height_in_order(const struct sweep *sweep, uint64_t left, uint64_t right,
                               int32_t height) {
    int32_t overtaken = (int32_t)(uint32_t)left - (int32_t)(uint32_t)right;
    if (overtaken <= CROSSING_SLACK) {
        return height;
    }
    int32_t gap = (int32_t)(right >> 32) - (int32_t)(left >> 32);
    float crossing = (float)height * (float)gap / (float)(gap + overtaken);
    return min_int(((int32_t)crossing & -sweep->grain) + sweep->grain, height);
}

/* Gives the edges their weights from `y` on, and returns the next stop. */
static int32_t stop_at(struct sweep *sweep, int32_t y, int32_t row_end) {
    int32_t end = exchange_edges(sweep, y, row_end);
    sort_edges(sweep, y, end);
    const struct keyed *edges = sweep->edges;
    int32_t height = end - y;
    int32_t winding = 0;
    bool inside = false;
    for (size_t i = 0; i < sweep->active; i++) {
        struct edge *edge = edges[i].value;
        bool was_inside = inside;
        winding += edge->direction;
        inside = (winding & sweep->winding_mask) != 0;
        if (edge->weight != inside - was_inside) {
            count_to(sweep, edge, y);
            edge->weight = (int8_t)(inside - was_inside);
        }
        if (i > 0) {
            height =
                min_int(height, height_in_order(sweep, edges[i - 1].key, edges[i].key, end - y));
        }
    }
    return y + height;
}

static void add_row(struct sweep *sweep) {
    int32_t end = sweep->top + (1 << Y_BITS);
    for (int32_t y = sweep->top; y < end && sweep->grain > 0;) {
        y = stop_at(sweep, y, end);
    }
    if (sweep->grain == 0) {
        exchange_edges(sweep, end - 1, end);
    }
    for (size_t i = 0; i < sweep->active; i++) {
        count_to(sweep, sweep->edges[i].value, end);
    }
}

/* Rows */

static uint8_t level_of(const struct sweep *sweep, uint32_t sum) {
    uint32_t area = sum > INT32_MAX ? 0 - sum : sum;
    if (area > WHOLE_AREA) {
        uint32_t folded = area % (2 * WHOLE_AREA);
        folded = folded > WHOLE_AREA ? 2 * WHOLE_AREA - folded : folded;
        area = sweep->winding_mask == 1 ? folded : WHOLE_AREA;
    }
    return (uint8_t)((area * 255 + WHOLE_AREA / 2) / WHOLE_AREA);
}

/* Sums the row's changes into runs, and clears them. Returns the bytes of the runs. */
static size_t pack_row(struct sweep *sweep) {
    uint8_t *touched = sweep->touched;
    uint8_t *levels = sweep->levels;
    uint8_t *out = sweep->runs;
    enum run_kind kind = RUN_CLEAR;
    int32_t start = 0;
    uint32_t sum = 0;
    for (int32_t x = sweep->first_touched; x <= sweep->last_touched; x++) {
        if (!touched[x]) {
            const uint8_t *next = memchr(touched + x, 1, (size_t)(sweep->last_touched + 1 - x));
            if (kind == RUN_PARTIAL) {
                memset(levels + x, levels[x - 1], (size_t)(next - touched - x));
            }
            x = (int32_t)(next - touched);
        }
        sum += sweep->changes[x];
        sweep->changes[x] = touched[x] = 0;
        uint8_t level = levels[x] = x < sweep->width ? level_of(sweep, sum) : 0;
        enum run_kind own = level == 0 ? RUN_CLEAR : level == 255 ? RUN_SOLID : RUN_PARTIAL;
        if (own != kind) {
            out = x > start ? run_write(out, kind, x - start, levels + start) : out;
            kind = own;
            start = x;
        }
    }
    *out++ = RUN_END;
    return (size_t)(out - sweep->runs);
}

static void trim(const struct sweep *sweep, size_t index, struct segment *segment) {
    const struct edge *edge = &sweep->all[index];
    struct span bounding = sweep->bounding[index];
    float height = (float)(edge->bottom - edge->top);
    float dx = segment->x1 - segment->x0;
    float dy = segment->y1 - segment->y0;
    /* A flat one may come out of the shape for a long way between two stops. */
    if (2 * fabsf(dx) * (float)sweep->grain >= height) {
        return;
    }
    float first = max_float((float)(bounding.start - sweep->grain - edge->top) / height, 0);
    float last = min_float((float)(bounding.end + sweep->grain - edge->top) / height, 1);
    float cut_before = edge->direction > 0 ? first : 1 - last;
    float cut_after = edge->direction > 0 ? 1 - last : first;
    *segment = bounding.end == 0
                   ? (struct segment){0}
                   : (struct segment){segment->x0 + dx * cut_before, segment->y0 + dy * cut_before,
                                      segment->x1 - dx * cut_after, segment->y1 - dy * cut_after};
}

void pel_sweep(struct loops loops, void *workspace, row_sink sink, void *data) {
    size_t cells = row_cells(loops.width);
    size_t spans = loops.trims ? loops.count : 0;
    struct sweep sweep = {.all = workspace,
                          .grain = grain_for(loops),
                          .winding_mask = loops.even_odd ? 1 : -1,
                          .width = loops.width};
    sweep.edges = (struct keyed *)(void *)(sweep.all + loops.count);
    struct span *bounding = (struct span *)(void *)(sweep.edges + loops.count);
    sweep.bounding = loops.trims ? bounding : NULL;
    sweep.changes = (uint32_t *)(void *)(bounding + spans);
    sweep.touched = (uint8_t *)(sweep.changes + cells);
    sweep.levels = sweep.touched + cells;
    sweep.runs = sweep.levels + cells;
    memset(bounding, 0, spans * sizeof *bounding + cells * (sizeof(uint32_t) + 1));
    add_edges(&sweep, loops);
    for (int32_t row = 0; sweep.active > 0 || sweep.next < sweep.count; row++) {
        row = sweep.active > 0 ? row : (int32_t)(sweep.edges[sweep.next].key >> Y_BITS);
        sweep.first_touched = loops.width;
        sweep.last_touched = -1;
        sweep.top = row << Y_BITS;
        add_row(&sweep);
        size_t size = pack_row(&sweep);
        if (size > 1) {
            sink(data, row, sweep.runs, size);
        }
    }
    for (size_t i = 0; i < spans; i++) {
        trim(&sweep, i, &loops.segments[i]);
    }
}
