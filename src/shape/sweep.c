/* A line moves down the picture, and stops wherever an edge begins, ends or crosses another.
 * Between two stops the edges keep their order, so the fill rule says which of them bound the
 * shape. Only those count, which is why loops that overlap come out right. Each adds to each pixel
 * the change in covered area from the pixel before, and a running sum along the row gives the
 * coverage. The work follows the length of the edges, and not the area. */
#include "shape/sweep.h"

#include <math.h>

#include "base/sort.h"
#include "kernels/float_math.h"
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
    int16_t weight;   /* 1 where the shape begins at it, -1 where that ends, and otherwise 0 */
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
    int32_t next_exchange; /* where an edge next begins or ends */

    /* The row. Sums wrap around, and so close exactly. */
    int32_t top, width;
    uint32_t *changes;
    uint8_t *touched; /* 1 for each pixel that an edge crosses, which also changes the next */
    int32_t first_touched, last_touched;
    uint8_t *runs;
};

static size_t row_cells(int32_t width) {
    return (size_t)width + 2;
}

size_t pel_sweep_bytes(struct loops loops) {
    size_t each =
        sizeof(struct edge) + sizeof(struct keyed) + (loops.trims ? sizeof(struct span) : 0);
    return loops.count * each + row_cells(loops.width) * (sizeof(uint32_t) + 1) +
           runs_most_bytes(loops.width);
}

/* Edges */

int32_t pel_sweep_grain(struct loops loops) {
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

/* Ties go by the order of the segments, so that the order is the same however it was reached. */
static bool comes_after(struct keyed a, struct keyed b) {
    return a.key > b.key || (a.key == b.key && (const char *)a.value > (const char *)b.value);
}

/* An insertion sort of entries that lie `gap` apart. Returns false if it ran out of moves. */
static inline bool sort_within(struct keyed *edges, size_t count, size_t gap, size_t moves) {
    for (size_t i = gap; i < count; i++) {
        struct keyed entry = edges[i];
        size_t place = i;
        for (; place >= gap && comes_after(edges[place - gap], entry) && moves > 0; place -= gap) {
            edges[place] = edges[place - gap];
            moves--;
        }
        edges[place] = entry;
    }
    return moves > 0;
}

/* It is quickest if they are nearly in order. */
static void sort_edges(struct keyed *edges, size_t count) {
    const size_t moves_per_edge = 16;
    if (count < 2 || sort_within(edges, count, 1, moves_per_edge * count)) {
        return;
    }
    for (size_t gap = count; gap > 1;) {
        gap = (gap * 4 / 9) | 1;
        sort_within(edges, count, gap, SIZE_MAX);
    }
}

static struct edge edge_of(struct segment segment, int32_t grain) {
    float grains = (float)(1 << Y_BITS) / (float)max_int(grain, 1);
    int32_t x0 = (int32_t)(segment.x0 * (1 << X_BITS));
    int32_t x1 = (int32_t)(segment.x1 * (1 << X_BITS));
    int32_t y0 = (int32_t)(segment.y0 * grains + 0.5F) * max_int(grain, 1);
    int32_t y1 = (int32_t)(segment.y1 * grains + 0.5F) * max_int(grain, 1);
    int8_t direction = y0 < y1 ? 1 : -1;
    return (struct edge){y0 != y1 ? (int64_t)(x1 - x0) * (1 << SLOPE_BITS) / (y1 - y0) : 0,
                         y0 < y1 ? x0 : x1,
                         min_int(y0, y1),
                         max_int(y0, y1),
                         .direction = direction,
                         .weight = (int16_t)(grain == 0 ? direction : 0)};
}

/* `reach` is in the units of an edge. They are first dealt out by their tops, with the row's
 * changes as counters. */
static void add_edges(struct sweep *sweep, struct loops loops, struct span reach) {
    uint32_t *places = sweep->changes;
    size_t piles = min_size(row_cells(loops.width), loops.count + 2);
    int bits = 0;
    while ((size_t)(span_length(reach) >> bits) + 2 > piles) {
        bits++;
    }
    for (size_t i = 0; i < loops.count; i++) {
        struct edge *edge = &sweep->all[i];
        *edge = edge_of(loops.segments[i], sweep->grain);
        int32_t top = max_int(edge->top, reach.start);
        edge->counted = (uint8_t)(top % (1 << Y_BITS));
        if (top < min_int(edge->bottom, reach.end)) {
            places[((top - reach.start) >> bits) + 1]++;
            sweep->count++;
        }
    }
    for (size_t pile = 1; pile < piles; pile++) {
        places[pile] += places[pile - 1];
    }
    for (struct edge *edge = sweep->all; edge < sweep->all + loops.count; edge++) {
        int32_t top = max_int(edge->top, reach.start);
        if (top < min_int(edge->bottom, reach.end)) {
            sweep->edges[places[(top - reach.start) >> bits]++] =
                (struct keyed){(uint64_t)top, edge};
        }
    }
    memset(places, 0, piles * sizeof *places);
    sort_edges(sweep->edges, sweep->count);
}

static int32_t x_at(const struct edge *edge, int32_t y) {
    return edge->x + (int32_t)(edge->slope * (y - edge->top) >> SLOPE_BITS);
}

/* Areas */

enum {
    SHARE_BITS = 15
};

/* A part of an edge, which is sliced pixel by pixel from the left. */
struct slicer {
    int32_t column, last;
    int32_t left, right, at;
    int32_t area, sliced;
    uint32_t per_step; /* of the area, in 2^-SHARE_BITS */
};

/* The part runs from `a` to `b` across, and `height` down. */
ALWAYS_INLINE struct slicer slicer_for(int32_t a, int32_t b, int32_t height) {
    int32_t left = min_int(a, b);
    int32_t right = max_int(a, b);
    struct slicer slicer = {left >> X_BITS, right >> X_BITS,         left, right,
                            left,           .area = height << X_BITS};
    if (slicer.column < slicer.last) {
        slicer.per_step = ((uint32_t)slicer.area << SHARE_BITS) / (uint32_t)(right - left);
    }
    return slicer;
}

/* What a slice adds to the area of its own pixel, and what more to those after it. */
struct slice {
    uint32_t own, beyond;
};

ALWAYS_INLINE struct slice next_slice(struct slicer *slicer, int32_t weight) {
    int32_t to = slicer->right;
    int32_t so_far = slicer->area;
    if (slicer->column++ < slicer->last) {
        to = slicer->column << X_BITS;
        so_far = (int32_t)(slicer->per_step * (uint32_t)(to - slicer->left) >> SHARE_BITS);
    }
    int32_t area = (so_far - slicer->sliced) * weight;
    int32_t beyond = area * ((slicer->at + to) & ((2 << X_BITS) - 1)) >> (X_BITS + 1);
    slicer->at = to;
    slicer->sliced = so_far;
    return (struct slice){(uint32_t)(area - beyond), (uint32_t)beyond};
}

static void add_area(struct sweep *sweep, const struct edge *edge, struct span rows) {
    struct slicer slicer =
        slicer_for(x_at(edge, rows.start), x_at(edge, rows.end), span_length(rows));
    const int32_t weight = edge->weight;
    uint32_t *changes = sweep->changes;
    uint8_t *touched = sweep->touched;
    sweep->first_touched = min_int(sweep->first_touched, slicer.column);
    sweep->last_touched = max_int(sweep->last_touched, slicer.last);
    for (int32_t x = slicer.column; x <= slicer.last; x++) {
        struct slice slice = next_slice(&slicer, weight);
        changes[x] += slice.own;
        changes[x + 1] += slice.beyond;
        touched[x] = 1;
    }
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

/* Lets go of the edges that end by `y`, and takes on those that begin by then. */
static void exchange_edges(struct sweep *sweep, int32_t y) {
    struct keyed *edges = sweep->edges;
    while (sweep->next < sweep->count && edges[sweep->next].key <= (uint64_t)y) {
        edges[sweep->active++] = edges[sweep->next++];
    }
    int32_t end = sweep->next < sweep->count ? (int32_t)edges[sweep->next].key : INT32_MAX;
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
    sweep->next_exchange = end;
}

/* How far down, of `height`, two neighbours keep their order. Their keys hold their places at the
 * top, and then at the bottom. */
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
    if (sweep->next_exchange <= y) {
        exchange_edges(sweep, y);
    }
    int32_t end = min_int(sweep->next_exchange, row_end);
    struct keyed *edges = sweep->edges;
    for (size_t i = 0; i < sweep->active; i++) {
        edges[i].key =
            (uint64_t)x_at(edges[i].value, y) << 32 | (uint32_t)x_at(edges[i].value, end);
    }
    sort_edges(edges, sweep->active);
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
            edge->weight = (int16_t)(inside - was_inside);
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
    sweep->first_touched = sweep->width;
    sweep->last_touched = -1;
    for (int32_t y = sweep->top; y < end && sweep->grain > 0;) {
        y = stop_at(sweep, y, end);
    }
    if (sweep->grain == 0) {
        exchange_edges(sweep, end - 1);
    }
    for (size_t i = 0; i < sweep->active; i++) {
        count_to(sweep, sweep->edges[i].value, end);
    }
}

/* Rows */

static uint8_t level_of(uint32_t sum, bool even_odd) {
    if (sum > WHOLE_AREA) {
        uint32_t area = sum > INT32_MAX ? 0 - sum : sum;
        area = even_odd ? area % (2 * WHOLE_AREA) : (uint32_t)min_size(area, WHOLE_AREA);
        sum = area <= WHOLE_AREA ? area : 2 * WHOLE_AREA - area;
    }
    return (uint8_t)((sum * 255 + WHOLE_AREA / 2) / WHOLE_AREA);
}

/* Writes the start of a run, with no levels yet, and returns where those go. */
static uint8_t *start_run(uint8_t *out, int32_t even, uint8_t level) {
    for (; even > RUN_MOST_EVEN; even -= RUN_MOST_EVEN) {
        *out++ = RUN_MOST_EVEN;
        *out++ = level & RUN_SOLID;
    }
    *out++ = (uint8_t)even;
    *out++ = level & RUN_SOLID;
    return out;
}

/* Sums the row's changes into runs, and clears them. Returns the bytes of the runs. */
static size_t pack_row(const struct sweep *sweep) {
    const bool even_odd = sweep->winding_mask == 1;
    const int32_t last = sweep->last_touched;
    uint8_t *touched = sweep->touched;
    uint32_t *changes = sweep->changes;
    uint8_t *out = sweep->runs;
    uint32_t sum = 0;
    uint8_t level = 0;
    for (int32_t x = 0, start = sweep->first_touched; start <= last;) {
        uint8_t *levels = out = start_run(out, start - x, level);
        for (x = start;; x++) {
            sum += changes[x];
            changes[x] = 0;
            level = level_of(sum, even_odd);
            if (!touched[x] && (level == 0 || level == 255 || x > last)) {
                break;
            }
            touched[x] = 0;
            if (out - levels == RUN_MOST_LEVELS) {
                levels[-1] |= RUN_MOST_LEVELS;
                levels = out = start_run(out, 0, 0);
            }
            *out++ = level;
        }
        levels[-1] |= (uint8_t)(out - levels);
        start =
            x > last
                ? x
                : (int32_t)((uint8_t *)memchr(touched + x, 1, (size_t)(last + 1 - x)) - touched);
    }
    return (size_t)(out - sweep->runs);
}

/* In most rows no edge begins or ends, and no two share a pixel. Their weights then hold, and each
 * gives one run, with the levels that the sums would. Returns the bytes of the runs, or 0 if this
 * is not such a row. */
static size_t pack_plain_row(const struct sweep *sweep) {
    const int32_t top = sweep->top;
    const struct keyed *end = sweep->edges + sweep->active;
    uint8_t *out = sweep->runs;
    int32_t x = 0;
    int32_t taken = -1; /* the last column that an edge crosses */
    uint32_t sum = 0;
    for (const struct keyed *at = sweep->edges; at < end; at++) {
        const struct edge *edge = at->value;
        const int32_t weight = edge->weight;
        struct slicer slicer =
            slicer_for(x_at(edge, top), x_at(edge, top + (1 << Y_BITS)), 1 << Y_BITS);
        if (slicer.column <= taken || slicer.last - slicer.column >= RUN_MOST_LEVELS) {
            return 0;
        }
        taken = slicer.last;
        if (weight == 0) {
            continue;
        }
        out = start_run(out, slicer.column - x, weight < 0 ? 255 : 0);
        out[-1] |= (uint8_t)(slicer.last - slicer.column + 1);
        for (x = slicer.column; x <= slicer.last; x++) {
            struct slice slice = next_slice(&slicer, weight);
            *out++ = level_of(sum + slice.own, false);
            sum += slice.own + slice.beyond;
        }
    }
    return (size_t)(out - sweep->runs);
}

static size_t sweep_row(struct sweep *sweep, int32_t row) {
    sweep->top = row << Y_BITS;
    bool still =
        sweep->next_exchange >= (row + 1) << Y_BITS && sweep->grain > 0 && !sweep->bounding;
    size_t size = still ? pack_plain_row(sweep) : 0;
    if (size > 0) {
        return size;
    }
    add_row(sweep);
    return pack_row(sweep);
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

void pel_sweep(struct loops loops, int32_t grain, struct span rows, void *workspace, row_sink sink,
               void *data) {
    size_t cells = row_cells(loops.width);
    size_t spans = loops.trims ? loops.count : 0;
    struct sweep sweep = {.all = workspace,
                          .grain = grain,
                          .winding_mask = loops.even_odd ? 1 : -1,
                          .width = loops.width};
    sweep.edges = (struct keyed *)(void *)(sweep.all + loops.count);
    struct span *bounding = (struct span *)(void *)(sweep.edges + loops.count);
    sweep.bounding = loops.trims ? bounding : NULL;
    sweep.changes = (uint32_t *)(void *)(bounding + spans);
    sweep.touched = (uint8_t *)(sweep.changes + cells);
    sweep.runs = sweep.touched + cells;
    memset(bounding, 0, spans * sizeof *bounding + cells * (sizeof(uint32_t) + 1));
    add_edges(&sweep, loops, (struct span){rows.start << Y_BITS, rows.end << Y_BITS});
    for (int32_t row = rows.start; row < rows.end && sweep.next_exchange < INT32_MAX; row++) {
        row = sweep.active > 0 ? row : max_int(row, sweep.next_exchange >> Y_BITS);
        size_t size = sweep_row(&sweep, row);
        if (size > 0) {
            sink(data, row, sweep.runs, size);
        }
    }
    for (size_t i = 0; i < spans; i++) {
        trim(&sweep, i, &loops.segments[i]);
    }
}
