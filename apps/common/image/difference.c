/* The damage that a client would report, found by comparing two of its frames. */
#include "picture.h"

#include <string.h>

/* Changes in the same or in neighbouring cells share a box. */
enum {
    CELL_WIDTH = 32,
    CELL_HEIGHT = 16
};

static bool is_empty(pel_box box) {
    return box.x0 >= box.x1;
}

static pel_box bounds_of(pel_box a, pel_box b) {
    if (is_empty(a)) {
        return b;
    }
    return (pel_box){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

static pel_box change_in(const struct picture *before, const struct picture *after, pel_box cell) {
    pel_box change = {0};
    for (int32_t y = cell.y0; y < cell.y1; y++) {
        const uint8_t *old_row = picture_row(before, y);
        const uint8_t *new_row = picture_row(after, y);
        for (int32_t x = cell.x0; x < cell.x1; x++) {
            const size_t at = (size_t)x * PICTURE_PIXEL_BYTES;
            if (memcmp(old_row + at, new_row + at, PICTURE_PIXEL_BYTES) != 0) {
                change = bounds_of(change, (pel_box){x, y, x + 1, y + 1});
            }
        }
    }
    return change;
}

static void add_box(GArray *boxes, pel_box box) {
    if (is_empty(box)) {
        return;
    }
    pel_box *last = boxes->len ? &g_array_index(boxes, pel_box, boxes->len - 1) : NULL;
    if (last && last->x0 == box.x0 && last->x1 == box.x1 && last->y1 == box.y0) {
        last->y1 = box.y1;
    } else {
        g_array_append_val(boxes, box);
    }
}

GArray *picture_difference(const struct picture *before, const struct picture *after) {
    GArray *boxes = g_array_new(false, false, sizeof(pel_box));
    for (int32_t y = 0; y < after->height; y += CELL_HEIGHT) {
        pel_box run = {0};
        for (int32_t x = 0; x < after->width; x += CELL_WIDTH) {
            const pel_box cell = {x, y, MIN(x + CELL_WIDTH, after->width),
                                  MIN(y + CELL_HEIGHT, after->height)};
            const pel_box change = change_in(before, after, cell);
            if (is_empty(change)) {
                add_box(boxes, run);
                run = (pel_box){0};
            } else {
                run = bounds_of(run, change);
            }
        }
        add_box(boxes, run);
    }
    return boxes;
}
