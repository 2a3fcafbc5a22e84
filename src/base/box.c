#include "base/box.h"

pel_transform pel_transform_inverse(pel_transform transform) {
    return transform_inverse(transform);
}

pel_box pel_box_transform(pel_box box, pel_transform transform, int32_t width, int32_t height) {
    if (transform >= PEL_TRANSFORM_FLIPPED) {
        box = (pel_box){width - box.x1, box.y0, width - box.x0, box.y1};
    }
    switch (transform % 4) {
    case PEL_TRANSFORM_90:
        return (pel_box){box.y0, width - box.x1, box.y1, width - box.x0};
    case PEL_TRANSFORM_180:
        return (pel_box){width - box.x1, height - box.y1, width - box.x0, height - box.y0};
    case PEL_TRANSFORM_270:
        return (pel_box){height - box.y1, box.x0, height - box.y0, box.x1};
    default:
        return box;
    }
}

int pel_box_subtract(pel_box box, pel_box hole, pel_box parts[4]) {
    hole = box_intersect(box, hole);
    if (box_empty(hole)) {
        parts[0] = box;
        return !box_empty(box);
    }
    int count = 0;
    if (box.y0 < hole.y0) {
        parts[count++] = (pel_box){box.x0, box.y0, box.x1, hole.y0};
    }
    if (box.x0 < hole.x0) {
        parts[count++] = (pel_box){box.x0, hole.y0, hole.x0, hole.y1};
    }
    if (hole.x1 < box.x1) {
        parts[count++] = (pel_box){hole.x1, hole.y0, box.x1, hole.y1};
    }
    if (hole.y1 < box.y1) {
        parts[count++] = (pel_box){box.x0, hole.y1, box.x1, box.y1};
    }
    return count;
}

struct chunks pel_chunks_within(pel_box whole, int32_t width, int32_t pixels) {
    int32_t length = max_int(box_width(whole), 1);
    int32_t columns = (length + width - 1) / width;
    /* Whole vectors in all but the last. */
    width = columns == 1 ? length : min_int(width, shift_up((length - 1) / columns + 1, 4) * 16);
    return chunks_of(whole, width, clamp_int(pixels / width, 1, CHUNK_MAX_HEIGHT));
}
