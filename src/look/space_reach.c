/* Between the pixels of a space and those that show them. */
#include "look/look.h"

static int32_t tap_reach(const struct look *look) {
    const int32_t *level = look->space.filter.level;
    return (1 + look->posed.shrinks * TAP_REACH) << max_int(level[0], level[1]);
}

int32_t pel_space_reach(const struct look *look) {
    return pel_filter_reach(&look->space.filter) + tap_reach(look);
}

static pel_box texels_under(const struct look *look, pel_box upright) {
    const int32_t *size = view_size(NULL, true);
    upright = box_intersect(upright, (pel_box){0, 0, size[0], size[1]});
    return box_empty(upright) ? BOX_NONE : pel_stretch_reads(&look->space.filter, size, upright);
}

pel_box pel_space_texels(const struct look *look) {
    return texels_under(look, look->posed.upright.box);
}

/* A pixel that lies off the space's box samples the nearest of its edges, or its first corner. */
pel_box pel_space_reads(const struct look *look, pel_box pixels) {
    pel_box whole = look->posed.upright.box;
    pel_box box = pel_posed_to_upright(&look->posed, pixels);
    const float *m = look->posed.to_upright;
    float least = m[8] + min_float(m[6] * (float)pixels.x0, m[6] * (float)pixels.x1) +
                  min_float(m[7] * (float)pixels.y0, m[7] * (float)pixels.y1);
    if (least < 2 * HORIZON) {
        return pel_space_texels(look);
    }
    int32_t rounding = look->posed.rigid ? 1 : 4 << look->space.filter.level[0];
    box = box_grow(box, tap_reach(look) + rounding);
    box.x0 = clamp_int(box.x0, whole.x0, whole.x1 - 1);
    box.y0 = clamp_int(box.y0, whole.y0, whole.y1 - 1);
    box.x1 = clamp_int(box.x1, box.x0 + 1, whole.x1);
    box.y1 = clamp_int(box.y1, box.y0 + 1, whole.y1);
    return texels_under(look, box);
}

pel_box pel_space_changes(const struct look *look, pel_box box) {
    return box_intersect(box_grow(box, pel_space_reach(look)), look->posed.upright.box);
}
