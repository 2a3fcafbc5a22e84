/* How far a pane reaches into its backdrop. */
#include <math.h>

#include "base/features.h"
#include "look/look.h"

static bool is_refracted(int layer) {
    return layer == LAYER_FINE || layer == LAYER_SCATTER;
}

/* Scales a box about the shape's centre, with a pixel to spare. */
static pel_box box_zoomed(const struct shape *shape, pel_box box, double factor) {
    double x = shape_centre(shape, 0);
    double y = shape_centre(shape, 1);
    pel_box zoomed = {floor_int(x + (box.x0 - x) * factor), floor_int(y + (box.y0 - y) * factor),
                      ceil_int(x + (box.x1 - x) * factor), ceil_int(y + (box.y1 - y) * factor)};
    return box_grow(zoomed, 1);
}

/* Whether a box lies more than `depth` inside the outline. */
static bool lies_deep(const struct shape *shape, pel_box box, float depth) {
    struct span columns = pel_shape_inside_columns(shape, depth, box_span(box, 1));
    return box.x0 >= columns.start && box.x1 <= columns.end;
}

/* Grows a box by how far the samples of its pixels stray. Along the straight sides of a rounded
 * rectangle they stray only sideways. */
static pel_box box_bent(const struct material *material, const struct shape *shape, pel_box box,
                        pel_box zoomed) {
    if (box_overlaps(box, material->pressed)) {
        return box_grow(zoomed, material->reach);
    }
    if (lies_deep(shape, box, material->band)) {
        return zoomed;
    }
    struct span straight = pel_shape_straight_rows(shape, material->band);
    bool sideways =
        shape->outline.kind == OUTLINE_ROUNDED && box.y0 > straight.start && box.y1 < straight.end;
    pel_box grown = box_grow(zoomed, material->reach);
    return sideways ? (pel_box){grown.x0, zoomed.y0, grown.x1, zoomed.y1} : grown;
}

/* The interior reads the unrefracted layers at its own layer's texels, which lie a little beyond.
 */
static int32_t unrefracted_margin(const struct material *material) {
    return 2 << material->filters[material_inner_layer(material)].level[0];
}

static struct span span_between(double a, double b) {
    const double slack = 2 + 1e-5 * (fabs(a) < fabs(b) ? fabs(a) : fabs(b));
    const double far = 1 << 24;
    return (struct span){floor_int(clamp_double((a < b ? a : b) - slack, -far, far)),
                         ceil_int(clamp_double((a < b ? b : a) + slack, -far, far))};
}

/* Holds the pixels in which a layer of a progressive blur shows. */
static pel_box progression_extent(const struct progression *progression, const struct shape *shape,
                                  int layer) {
    if (shape->outline.kind == OUTLINE_POSED) {
        return BOX_ALL;
    }
    const double endless = 1e9;
    const float *line = progression->line;
    double low = layer > 0 ? progression->stops[layer - 1] : -endless;
    double high = layer + 1 < progression->count ? progression->stops[layer + 1] : endless;
    struct span spans[2] = {box_span(BOX_ALL, 0), box_span(BOX_ALL, 1)};
    for (int axis = 0; axis < 2; axis++) {
        if (progression->kind == PEL_PROGRESSION_RADIAL) {
            spans[axis] = span_between(line[axis] - high / line[2], line[axis] + high / line[2]);
        } else if (line[1 - axis] == 0) {
            spans[axis] = span_between((low - line[2]) / line[axis], (high - line[2]) / line[axis]);
        }
    }
    return box_of_spans(spans[0], spans[1]);
}

static pel_box pixels_read(const struct material *material, const struct shape *shape, int layer,
                           pel_box screen, pel_box box) {
    if (HAS_SCENES && material->progression.count > 0) {
        return box_intersect(box, progression_extent(&material->progression, shape, layer));
    }
    if (!is_refracted(layer)) {
        return box_intersect(box_grow(box, unrefracted_margin(material)), screen);
    }
    box = box_bent(material, shape, box,
                   material->zoom != 1 ? box_zoomed(shape, box, 1 / (double)material->zoom) : box);
    int32_t beyond = material->inset > 0 ? -material->inset : material->outward + material->spread;
    box = box_intersect(box, box_grow(shape->box, beyond));
    /* Past its edges the screen is mirrored once, and then held. */
    struct span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        struct span span = box_span(box, axis);
        struct span edges = box_span(screen, axis);
        int32_t end = max_int(span.end, 2 * edges.start - span.start);
        int32_t start = min_int(span.start, 2 * edges.end - end);
        spans[axis] = (struct span){max_int(start, edges.start), min_int(end, edges.end)};
    }
    return box_of_spans(spans[0], spans[1]);
}

static pel_box pixels_changed(const struct material *material, const struct shape *shape, int layer,
                              pel_box screen, pel_box box) {
    if (material->progression.count > 0) {
        return box_intersect(box, progression_extent(&material->progression, shape, layer));
    }
    if (!is_refracted(layer)) {
        return box_grow(box, unrefracted_margin(material));
    }
    if (material->zoom == 1) {
        pel_box grown = box_grow(box, material->reach);
        bool bent =
            !lies_deep(shape, grown, material->band) || box_overlaps(grown, material->pressed);
        return bent ? grown : box;
    }
    if (box_contains(screen, box_grow(shape->box, material->outward + material->spread))) {
        return box_zoomed(shape, box_grow(box, material->reach + 1), material->zoom);
    }
    /* Mirrored and zoomed, a change can show far from where it is. */
    pel_box read = pixels_read(material, shape, layer, screen, shape->box);
    return box_overlaps(box, read) ? shape->box : BOX_NONE;
}

pel_box pel_pane_reads(const struct look *pane, int layer, const struct view *view, pel_box box) {
    const struct material *material = &pane->material;
    box = pixels_read(material, &pane->shape, layer, pane_screen(pane, view),
                      box_grow(box, material->spread));
    return box_empty(box) ? BOX_NONE
                          : pel_stretch_reads(&material->filters[layer], view->size, box);
}

pel_box pel_pane_backdrop(const struct look *pane, const struct view *view) {
    pel_box pixels = BOX_NONE;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (has_bit(pane->material.layers, layer)) {
            pel_box texels = pel_pane_reads(pane, layer, view, pane->bounds);
            pixels = box_union(
                pixels, pel_filter_backdrop(&pane->material.filters[layer], view->size, texels));
        }
    }
    return pixels;
}

pel_box pel_pane_changes(const struct look *pane, const struct view *view, pel_box box) {
    const struct material *material = &pane->material;
    pel_box changed = BOX_NONE;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!has_bit(material->layers, layer)) {
            continue;
        }
        const struct filter *filter = &material->filters[layer];
        pel_box texels = pel_filter_changes(filter, view->size, box);
        if (box_overlaps(texels, pel_pane_reads(pane, layer, view, pane->bounds))) {
            changed = box_union(
                changed, pixels_changed(material, &pane->shape, layer, pane_screen(pane, view),
                                        pel_stretch_changes(filter, view->size, texels)));
        }
    }
    return box_empty(changed) ? changed
                              : box_intersect(box_grow(changed, material->spread), pane->bounds);
}

int32_t pel_pane_stray(const struct look *pane, int layer) {
    const struct material *material = &pane->material;
    int32_t longest = max_int(box_width(pane->shape.box), box_height(pane->shape.box));
    int32_t zoomed = ceil_int(longest / 2.0 * (1 - 1 / (double)material->zoom));
    return material->spread +
           (is_refracted(layer) ? material->reach + zoomed : unrefracted_margin(material));
}

int32_t pel_pane_reach(const struct look *pane) {
    const struct material *material = &pane->material;
    int32_t furthest = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (has_bit(material->layers, layer)) {
            furthest = max_int(furthest, pel_pane_stray(pane, layer) +
                                             pel_filter_reach(&material->filters[layer]));
        }
    }
    return furthest;
}
