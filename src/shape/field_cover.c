/* A path's coverage. Each segment adds to each pixel the change in covered area from the pixel
 * before, and a running sum along the row gives the mean winding. That is the coverage only where
 * the winding is 0 or 1, so a path that overlaps itself is then scanned line by line. */
#include <math.h>

#include "base/sort.h"
#include "shape/field_steps.h"

enum {
    /* Coverage is summed in bands of about this many pixels. */
    BAND_PIXELS = 16 * 1024,
    /* Sums are skipped this many at a time where no segment has passed. */
    RUN = 16,
    /* Lines to a row. A scan takes fewer to stay within so many crossings, or is left out. */
    MOST_LINES = 32,
    LEAST_LINES = 4,
    MOST_CROSSINGS = 1 << 21,
    /* Steps to a pixel, in a place that is sorted. */
    KEY_UNIT = 1024
};

/* More than the rounding of a sum can add. */
#define WINDING_SLACK 0.02F

struct windings {
    float least, greatest;
};

static int32_t band_pitch(const struct field *field) {
    return shift_up(field->size[0] + 2, 4) * RUN;
}

static int32_t band_rows(const struct field *field) {
    return clamp_int(BAND_PIXELS / band_pitch(field), 1, field->size[1]);
}

static size_t band_floats(const struct field *field) {
    return (size_t)band_pitch(field) * (size_t)band_rows(field);
}

size_t pel_cover_path_floats(const struct field_build *build) {
    size_t edges = build->count * (sizeof(struct keyed) / sizeof(float));
    return max_size(band_floats(&build->field), (size_t)band_pitch(&build->field) + edges);
}

static void add_crossing(float *row, float a, float b, float height) {
    float left = min_float(a, b);
    float right = max_float(a, b);
    int32_t x = (int32_t)left;
    float per_width = right > (float)(x + 1) ? height / (right - left) : 0;
    do {
        float end = min_float(right, (float)(x + 1));
        float part = per_width != 0 ? (end - left) * per_width : height;
        float middle = (left + end) / 2 - (float)x;
        row[x] += part * (1 - middle);
        row[x + 1] += part * middle;
        left = end;
        x++;
    } while (left < right);
}

static float x_at(struct segment segment, float y, float width) {
    float share = (y - segment.y0) / (segment.y1 - segment.y0);
    return clamp_float(segment.x0 + (segment.x1 - segment.x0) * share, 0, width);
}

static void add_segment(const struct field_build *build, struct segment segment, struct span rows) {
    float top = max_float(min_float(segment.y0, segment.y1), (float)rows.start);
    float bottom = min_float(max_float(segment.y0, segment.y1), (float)rows.end);
    float sign = segment.y1 > segment.y0 ? 1 : -1;
    float width = (float)build->field.size[0];
    for (int32_t y = (int32_t)top; top < bottom; y++) {
        float end = min_float(bottom, (float)(y + 1));
        add_crossing(build->floats + (ptrdiff_t)(y - rows.start) * band_pitch(&build->field),
                     x_at(segment, top, width), x_at(segment, end, width), (end - top) * sign);
        top = end;
    }
}

static uint8_t winding_byte(float winding) {
    return (uint8_t)round_int(min_float(fabsf(winding), 1) * 255);
}

/* Leaves the changes zeroed for the next use. */
static void sum_row(const struct field *field, int32_t y, float *changes, struct windings *seen) {
    static const float none[RUN];
    int32_t width = field->size[0];
    uint8_t *coverage = field->coverage + (ptrdiff_t)y * width;
    float winding = 0;
    uint8_t level = 0;
    int32_t written = 0;
    for (int32_t start = 0; start < band_pitch(field); start += RUN) {
        if (same_bytes(changes + start, none, sizeof none)) {
            continue;
        }
        memset(coverage + written, level, (size_t)(min_int(start, width) - written));
        for (written = min_int(start, width); written < min_int(start + RUN, width); written++) {
            if (changes[written] != 0) {
                winding += changes[written];
                level = winding_byte(winding);
                seen->least = min_float(seen->least, winding);
                seen->greatest = max_float(seen->greatest, winding);
            }
            coverage[written] = level;
        }
        memset(changes + start, 0, sizeof none);
    }
    memset(coverage + written, level, (size_t)(width - written));
}

/* Edges are in order of their tops. Those before `crossed` meet the line, and those from `next` on
 * lie below it. */
struct scan {
    struct keyed *edges;
    size_t crossed, next, count;
    float width;
};

static void move_down(struct scan *scan, float y) {
    struct keyed *edges = scan->edges;
    while (scan->next < scan->count && edges[scan->next].key <= (uint64_t)(y * KEY_UNIT)) {
        edges[scan->crossed++] = edges[scan->next++];
    }
    size_t kept = 0;
    for (size_t i = 0; i < scan->crossed; i++) {
        struct segment *segment = edges[i].value;
        if (max_float(segment->y0, segment->y1) > y) {
            float x = x_at(*segment, y, scan->width);
            edges[kept++] = (struct keyed){(uint64_t)(x * KEY_UNIT), segment};
        }
    }
    scan->crossed = kept;
    pel_sort(edges, kept);
}

static void add_scan_line(const struct scan *scan, float *changes, float height) {
    int32_t winding = 0;
    for (size_t i = 0; i < scan->crossed; i++) {
        const struct segment *segment = scan->edges[i].value;
        bool was_inside = winding != 0;
        winding += segment->y1 > segment->y0 ? 1 : -1;
        if (was_inside != (winding != 0)) {
            float x = (float)scan->edges[i].key / KEY_UNIT;
            add_crossing(changes, x, x, was_inside ? -height : height);
        }
    }
}

static void cover_by_scanning(const struct field_build *build) {
    const struct field *field = &build->field;
    struct scan scan = {.edges = (struct keyed *)(void *)(build->floats + band_pitch(field)),
                        .count = build->count,
                        .width = (float)field->size[0]};
    double rise = 0;
    for (size_t i = 0; i < build->count; i++) {
        struct segment *segment = &build->segments[i];
        float top = min_float(segment->y0, segment->y1);
        scan.edges[i] = (struct keyed){(uint64_t)-floor_long(-top * KEY_UNIT), segment};
        rise += fabsf(segment->y1 - segment->y0);
    }
    int32_t lines = MOST_LINES;
    while (lines >= LEAST_LINES && rise * lines > MOST_CROSSINGS) {
        lines /= 2;
    }
    if (lines < LEAST_LINES) {
        return;
    }
    pel_sort(scan.edges, scan.count);
    for (int32_t y = 0; y < field->size[1]; y++) {
        for (int32_t line = 0; line < lines; line++) {
            move_down(&scan, (float)y + ((float)line + 0.5F) / (float)lines);
            add_scan_line(&scan, build->floats, 1 / (float)lines);
        }
        sum_row(field, y, build->floats, &(struct windings){0});
    }
}

void pel_cover_path(const struct field_build *build) {
    const struct field *field = &build->field;
    struct windings seen = {0};
    memset(build->floats, 0, band_floats(field) * sizeof(float));
    for (int32_t first = 0; first < field->size[1]; first += band_rows(field)) {
        struct span rows = {first, min_int(first + band_rows(field), field->size[1])};
        for (size_t i = 0; i < build->count; i++) {
            add_segment(build, build->segments[i], rows);
        }
        for (int32_t y = rows.start; y < rows.end; y++) {
            sum_row(field, y, build->floats + (ptrdiff_t)(y - first) * band_pitch(field), &seen);
        }
    }
    if (seen.greatest - seen.least > 1 + WINDING_SLACK) {
        cover_by_scanning(build);
    }
}
