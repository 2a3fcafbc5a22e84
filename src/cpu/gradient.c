/* The table of a gradient's colours. */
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
    const struct gradient_stop *stops = plane->stops;
    size_t last = plane->stop_count - 1;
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
