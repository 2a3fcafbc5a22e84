/* How an image node's pixels map to those of its picture. */
#include "plan/resolve.h"
#include "scene/image.h"

/* Past this step a footprint would take too many texels, so the picture is halved first. Halving
 * any sooner would let fine patterns through. */
#define GREATEST_STEP 4.0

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

/* The device pixels that read nothing but a box of the buffer. */
static pel_box pixels_within(const struct image_paint *image, pel_box box) {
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

/* Whether the crop is the node's size in device pixels, rounded. Such is a client's buffer at a
 * fractional scale. Snapping may make the outline a pixel longer or shorter than that. */
static bool is_pixel_for_pixel(const struct subject *subject, struct edges crop) {
    const double half_and_slack = 0.501;
    struct edges exact = pel_node_edges(subject->node, (struct placement){0, 0, subject->scale});
    bool matches = subject->node->snap;
    for (int axis = 0; axis < 2; axis++) {
        double start = edges_start(crop, axis);
        double length = edges_length(crop, axis);
        matches = matches && start == floor_int(start) && length == floor_int(length) &&
                  fabs(length - edges_length(exact, axis)) <= half_and_slack;
    }
    return matches;
}

/* Which pixels of the cutout lie along one axis of the outline. */
struct extent {
    double start; /* at the outline's edge */
    double step;  /* for each device pixel */
};

static void find_extents(const struct subject *subject, struct edges crop,
                         struct extent extents[2]) {
    bool unscaled = is_pixel_for_pixel(subject, crop);
    for (int axis = 0; axis < 2; axis++) {
        double step = edges_length(crop, axis) / edges_length(subject->edges, axis);
        extents[axis] = (struct extent){edges_start(crop, axis), unscaled ? 1 : step};
    }
    if (unscaled || subject->node->fit != PEL_FIT_COVER) {
        return;
    }
    double step = extents[0].step < extents[1].step ? extents[0].step : extents[1].step;
    for (int axis = 0; axis < 2; axis++) {
        double spare = edges_length(crop, axis) - step * edges_length(subject->edges, axis);
        extents[axis] = (struct extent){extents[axis].start + spare / 2, step};
    }
}

static void resolve_axis(const struct subject *subject, int axis, struct extent extent,
                         struct look *look) {
    struct image_paint *image = &look->image;
    int32_t size = box_span(cutout_extent(&image->cutout), axis).end;
    int32_t level = 0;
    while (!image->nearest && extent.step > GREATEST_STEP * (1 << level) && 1 << level < size) {
        level++;
    }
    if (subject->view->simple && level > 0) {
        look->degraded |= PEL_DEGRADED_PREFILTER;
        level = 0;
    }
    int32_t anchor = shape_anchor(&subject->shape, axis);
    double first = extent.start + (anchor + 0.5 - edges_start(subject->edges, axis)) * extent.step;
    /* Nearest sampling rounds down, from half a texel on and with no rounding of its own. */
    first += image->nearest ? 0.5 - 0.499 / POSITION_ONE : 0;

    double texel = 1 << level;
    struct mapping *mapping = &image->axes[axis];
    *mapping =
        pel_mapping_linear(anchor, first / texel, extent.step / texel, shift_up(size, level));
    mapping->level = level;
    if (!image->nearest) {
        mapping->footprint = footprint_for(clamp_double(extent.step / texel, 0, GREATEST_STEP),
                                           halving_variance(level));
    }
}

static void resolve_axes(const struct subject *subject, struct edges crop, struct look *look) {
    struct extent extents[2];
    find_extents(subject, crop, extents);
    resolve_axis(subject, 0, extents[0], look);
    resolve_axis(subject, 1, extents[1], look);
}

static bool is_unscaled(const struct mapping *mapping) {
    return mapping->step == RAMP_ONE && mapping->level == 0;
}

/* The pixels along one axis that are exactly one texel each. */
static struct span aligned_span(const struct image_paint *image, int axis) {
    const struct mapping *mapping = &image->axes[axis];
    int32_t offset = mapping_offset(mapping);
    bool whole = image->nearest || mapping->start - offset * RAMP_ONE < RAMP_ONE / POSITION_ONE;
    return whole ? (struct span){-offset, mapping->size - offset} : (struct span){0, 0};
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
    if (!image->scaled) {
        pel_box aligned = box_of_spans(aligned_span(image, 0), aligned_span(image, 1));
        image->aligned = box_intersect(aligned, look->shape.box);
    }
    image->opaque = picture->buffer.format.alpha ? pixels_within(image, picture->opaque) : BOX_ALL;
    look->opaque = image->opaque = box_intersect(image->opaque, look->shape.box);
}
