/* How an image node's pixels map to those of its picture. */
#include "scene/image.h"
#include "resolve/resolve.h"

/* Past this step a footprint would take too many texels, so the picture is halved first. Halving
 * any sooner would let fine patterns through. */
#define GREATEST_STEP 4.0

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
    pel_box whole = cutout_extent(cutout);
    return (struct edges){gaps[turns], gaps[(turns + 1) % 4], whole.x1 - gaps[(turns + 2) % 4],
                          whole.y1 - gaps[(turns + 3) % 4]};
}

/* Whether the crop is the node's size in device pixels, rounded. Such is a client's buffer at a
 * fractional scale. Snapping may make the outline a pixel longer or shorter than that. */
static bool is_pixel_for_pixel(const struct placed_node *placed, struct edges crop) {
    const double half_and_slack = 0.501;
    struct edges exact = pel_node_edges(placed->node, (struct placement){0, 0, placed->scale});
    bool matches = placed->node->snap;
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

static void find_extents(const struct placed_node *placed, struct edges crop,
                         struct extent extents[2]) {
    bool unscaled = is_pixel_for_pixel(placed, crop);
    for (int axis = 0; axis < 2; axis++) {
        double step = edges_length(crop, axis) / edges_length(placed->edges, axis);
        extents[axis] = (struct extent){edges_start(crop, axis), unscaled ? 1 : step};
    }
    if (unscaled || placed->node->details->fit != PEL_FIT_COVER) {
        return;
    }
    double step = extents[0].step < extents[1].step ? extents[0].step : extents[1].step;
    for (int axis = 0; axis < 2; axis++) {
        double spare = edges_length(crop, axis) - step * edges_length(placed->edges, axis);
        extents[axis] = (struct extent){extents[axis].start + spare / 2, step};
    }
}

static void resolve_axis(const struct placed_node *placed, int axis, struct extent extent,
                         struct look *look) {
    struct image_paint *image = &look->image;
    int32_t size = box_span(cutout_extent(&image->cutout), axis).end;
    int32_t level = 0;
    while (!image->nearest && extent.step > GREATEST_STEP * (1 << level) && 1 << level < size) {
        level++;
    }
    if (placed->view->simple && level > 0) {
        look->degraded |= PEL_DEGRADED_PREFILTER;
        level = 0;
    }
    int32_t anchor = shape_anchor(&placed->shape, axis);
    double first = extent.start + (anchor + 0.5 - edges_start(placed->edges, axis)) * extent.step;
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

static void resolve_axes(const struct placed_node *placed, struct edges crop, struct look *look) {
    struct extent extents[2];
    find_extents(placed, crop, extents);
    resolve_axis(placed, 0, extents[0], look);
    resolve_axis(placed, 1, extents[1], look);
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

void pel_resolve_image(const struct placed_node *placed, struct look *look) {
    const pel_node *node = placed->node;
    struct edges crop;
    if (!pel_node_shown_crop(node, &crop) ||
        (image_in_use(&node->details->content)->picture.texture &&
         !placed->view->abilities->shows_textures)) {
        look->paint = PAINT_COLOR;
        return;
    }
    const struct picture *picture = &image_in_use(&node->details->content)->picture;
    struct image_paint *image = &look->image;
    look->paint = PAINT_IMAGE;
    image->id = picture->id;
    image->cutout.crop =
        (pel_box){floor_int(crop.x0), floor_int(crop.y0), ceil_int(crop.x1), ceil_int(crop.y1)};
    image->cutout.transform = node->details->transform;
    image->nearest = node->details->filter == PEL_FILTER_NEAREST;
    resolve_axes(placed, oriented_crop(&image->cutout, crop), look);
    image->scaled = !is_unscaled(&image->axes[0]) || !is_unscaled(&image->axes[1]);
    if (placed->rough && image->scaled && !image->nearest) {
        image->nearest = true;
        look->degraded =
            placed->view->quality.motion_filter == PEL_FILTER_NEAREST ? 0 : PEL_DEGRADED_FILTER;
        resolve_axes(placed, oriented_crop(&image->cutout, crop), look);
    }
    if (!image->scaled) {
        pel_box aligned = box_of_spans(aligned_span(image, 0), aligned_span(image, 1));
        image->aligned = box_intersect(aligned, look->shape.box);
    }
    image->opaque =
        picture->buffer.format.alpha ? pel_image_paint_within(image, picture->opaque) : BOX_ALL;
    look->opaque = image->opaque = box_intersect(image->opaque, look->shape.box);
}
