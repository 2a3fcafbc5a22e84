/* Tables of plain colours: a gradient's, and the grain of a blur. */
#include "cpu/tables.h"

static uint32_t color_between(const struct gradient_stop *before, const struct gradient_stop *after,
                              float offset) {
    float length = after->offset - before->offset;
    float t = length > 0 ? clamp_float((offset - before->offset) / length, 0, 1) : 0;
    pel_color a = color_premultiply(before->color);
    pel_color b = color_premultiply(after->color);
    return color_pack((pel_color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t,
                                  a.b + (b.b - a.b) * t, a.a + (b.a - a.a) * t});
}

void pel_fill_gradient(struct plane *plane, pel_box box) {
    const struct gradient_stop *stops = plane->item->stops;
    size_t last = plane->item->stop_count - 1;
    int32_t end = plane->recipe.size[0] - 1;
    size_t stop = 0;
    for (int32_t x = box.x0; x < box.x1; x++) {
        float offset = (float)(plane->recipe.reversed ? end - x : x) / (float)end;
        while (stop < last && stops[stop + 1].offset <= offset) {
            stop++;
        }
        while (stop > 0 && stops[stop].offset > offset) {
            stop--;
        }
        pixel_store(plane_rows(plane, x, 0).data, 0,
                    color_between(&stops[stop], &stops[stop + (stop < last)], offset));
    }
}

void pel_fill_noise(struct plane *plane, pel_box box) {
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            const uint64_t place[2] = {(uint64_t)y * NOISE_SIZE + (uint64_t)x, 1};
            uint32_t grey = (uint32_t)(hash_bytes(0, place, sizeof place) >> 56);
            pixel_store(plane_rows(plane, x, y).data, 0, OPAQUE_ALPHA | grey * 0x010101);
        }
    }
}
