/* How an image node's pixels map to those of its picture. */
#include "plan/resolve.h"
#include "scene/image.h"

/* Bilinear sampling skips texels beyond this step, so the picture is halved first. */
#define GREATEST_STEP 2.0001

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
    box = cutout_box(cutout, box);
    return (pel_box){box.x0 >> level[0], box.y0 >> level[1], shift_up(box.x1, level[0]),
                     shift_up(box.y1, level[1])};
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

/* The device pixels that read nothing but a box of the buffer. */
static pel_box pixels_within(const struct image_paint *image, pel_box box) {
    pel_box whole = cutout_box(&image->cutout, image->cutout.crop);
    box = cutout_box(&image->cutout, box);
    struct span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        const struct mapping *mapping = &image->axes[axis];
        struct span span = box_span(box, axis);
        bool to_end = span.end == box_span(whole, axis).end;
        span = (struct span){shift_up(span.start, mapping->level),
                             to_end ? mapping->size : span.end >> mapping->level};
        spans[axis] = pel_mapping_within(mapping, span);
    }
    return box_of_spans(spans[0], spans[1]);
}

/* The crop, as it lies in the cutout once that is transformed. */
static struct edges oriented_crop(const struct cutout *cutout, struct edges crop) {
    pel_box hull = cutout->crop;
    double gaps[4] = {crop.x0 - hull.x0, crop.y0 - hull.y0, hull.x1 - crop.x1, hull.y1 - crop.y1};
    if (cutout->transform >= PEL_TRANSFORM_FLIPPED) {
        gaps[0] = hull.x1 - crop.x1;
        gaps[2] = crop.x0 - hull.x0;
    }
    /* A turn counter-clockwise brings the top to the left. */
    unsigned turns = cutout->transform % 4U;
    pel_box whole = cutout_box(cutout, hull);
    return (struct edges){gaps[turns], gaps[(turns + 1) % 4], whole.x1 - gaps[(turns + 2) % 4],
                          whole.y1 - gaps[(turns + 3) % 4]};
}

static void resolve_axes(const struct subject *subject, struct edges crop, struct look *look) {
    struct image_paint *image = &look->image;
    double steps[2];
    for (int axis = 0; axis < 2; axis++) {
        steps[axis] = edges_length(crop, axis) / edges_length(subject->edges, axis);
    }
    if (subject->node->fit == PEL_FIT_COVER) {
        steps[0] = steps[1] = steps[0] < steps[1] ? steps[0] : steps[1];
    }
    pel_box whole = cutout_box(&image->cutout, image->cutout.crop);
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = box_span(whole, axis).end;
        int32_t level = 0;
        while (!image->nearest && steps[axis] > GREATEST_STEP * (1 << level) && 1 << level < size) {
            level++;
        }
        look->degraded |= subject->view->simple && level > 0 ? PEL_DEGRADED_PREFILTER : 0;
        level = subject->view->simple ? 0 : level;

        int32_t anchor = shape_anchor(&subject->shape, axis);
        double spare = edges_length(crop, axis) - steps[axis] * edges_length(subject->edges, axis);
        double first = edges_start(crop, axis) + spare / 2 +
                       (anchor + 0.5 - edges_start(subject->edges, axis)) * steps[axis];
        /* Nearest sampling rounds down, from half a texel on and with no rounding of its own. */
        first += image->nearest ? 0.5 - 0.499 / POSITION_ONE : 0;
        image->axes[axis] = pel_mapping_linear(anchor, first / (1 << level),
                                               steps[axis] / (1 << level), shift_up(size, level));
        image->axes[axis].level = level;
    }
}

static bool is_unscaled(const struct mapping *mapping) {
    return mapping->step == RAMP_ONE && mapping->level == 0;
}

static bool is_aligned(const struct image_paint *image, int axis, pel_box box) {
    const struct mapping *mapping = &image->axes[axis];
    struct span span = box_span(box, axis);
    int64_t offset = mapping->start >> RAMP_BITS;
    bool whole = image->nearest || mapping->start - offset * RAMP_ONE < RAMP_ONE / POSITION_ONE;
    return is_unscaled(mapping) && whole && span.start + offset >= 0 &&
           span.end + offset <= mapping->size;
}

void pel_resolve_image(const struct subject *subject, struct look *look) {
    const pel_node *node = subject->node;
    struct edges crop;
    if (!pel_node_crop(node, &crop) ||
        (image_in_use(&node->content)->picture.texture && !subject->view->on_device)) {
        look->paint = PAINT_COLOR;
        return;
    }
    const struct picture *picture = &image_in_use(&node->content)->picture;
    struct image_paint *image = &look->image;
    look->paint = PAINT_IMAGE;
    image->id = picture->id;
    image->cutout.crop =
        (pel_box){floor_int(crop.x0), floor_int(crop.y0), ceil_int(crop.x1), ceil_int(crop.y1)};
    image->cutout.transform = node->transform;
    image->nearest = node->filter == PEL_FILTER_NEAREST;
    resolve_axes(subject, oriented_crop(&image->cutout, crop), look);
    image->scaled = !is_unscaled(&image->axes[0]) || !is_unscaled(&image->axes[1]);
    if (subject->rough && image->scaled && !image->nearest) {
        image->nearest = true;
        look->degraded =
            subject->view->quality.motion_filter == PEL_FILTER_NEAREST ? 0 : PEL_DEGRADED_FILTER;
        resolve_axes(subject, oriented_crop(&image->cutout, crop), look);
    }
    image->aligned = is_aligned(image, 0, look->shape.box) && is_aligned(image, 1, look->shape.box);
    image->opaque = picture->buffer.format.alpha ? pixels_within(image, picture->opaque) : BOX_ALL;
    look->opaque = image->opaque = box_intersect(image->opaque, look->shape.box);
}
