/* Between boxes of an image's buffer and the device pixels that show them. */
#include "look/look.h"

static pel_box cutout_box(const struct cutout *cutout, pel_box box) {
    pel_box crop = cutout->crop;
    box = box_intersect(box, crop);
    if (box_empty(box)) {
        return BOX_NONE;
    }
    return pel_box_transform(box_move(box, -crop.x0, -crop.y0), cutout->transform, box_width(crop),
                             box_height(crop));
}

pel_box pel_cutout_in_buffer(const struct cutout *cutout, pel_box box) {
    pel_box extent = cutout_extent(cutout);
    box = pel_box_transform(box, transform_inverse(cutout->transform), extent.x1, extent.y1);
    return box_move(box, cutout->crop.x0, cutout->crop.y0);
}

pel_box pel_cutout_texels(const struct cutout *cutout, const int32_t level[2], pel_box box) {
    const struct filter halving = {.level = {level[0], level[1]}};
    pel_box extent = cutout_extent(cutout);
    box = cutout_box(cutout, box);
    return box_empty(box) ? box
                          : pel_filter_changes(&halving, (int32_t[]){extent.x1, extent.y1}, box);
}

pel_box pel_image_paint_changes(const struct image_paint *image, pel_box box) {
    const int32_t level[2] = {image->axes[0].level, image->axes[1].level};
    pel_box texels = pel_cutout_texels(&image->cutout, level, box);
    if (box_empty(texels)) {
        return BOX_NONE;
    }
    return box_of_spans(pel_mapping_changes(&image->axes[0], box_span(texels, 0)),
                        pel_mapping_changes(&image->axes[1], box_span(texels, 1)));
}

pel_box pel_posed_image_changes(const struct look *look, pel_box upright) {
    const struct posed *posed = &look->posed;
    const struct mapping *axes = look->image.axes;
    double step = (double)(axes[0].step < axes[1].step ? axes[0].step : axes[1].step) / RAMP_ONE;
    double reach = (posed->shrinks * TAP_REACH + 0.25) / (step > 0 ? step : 1);
    upright = box_grow(upright, 1 + ceil_int(clamp_double(reach, 0, SHAPE_LIMIT)));
    return pel_posed_to_screen(posed, box_intersect(upright, posed->upright.box));
}

pel_box pel_image_paint_within(const struct image_paint *image, pel_box box) {
    const struct filter halving = {.level = {image->axes[0].level, image->axes[1].level}};
    pel_box whole = cutout_extent(&image->cutout);
    const int32_t size[2] = {whole.x1, whole.y1};
    box = cutout_box(&image->cutout, box);
    if (box_empty(box)) {
        return BOX_NONE;
    }
    /* The texels that are made from anything before the box, and from anything after it. */
    pel_box before = pel_filter_changes(&halving, size, (pel_box){0, 0, box.x0, box.y0});
    pel_box after =
        pel_filter_changes(&halving, size, (pel_box){box.x1, box.y1, whole.x1, whole.y1});
    struct span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        const struct mapping *mapping = &image->axes[axis];
        struct span span = box_span(box, axis);
        struct span texels = {span.start > 0 ? box_span(before, axis).end : 0,
                              span.end < size[axis] ? box_span(after, axis).start : mapping->size};
        spans[axis] = pel_mapping_within(mapping, texels);
    }
    return box_of_spans(spans[0], spans[1]);
}
