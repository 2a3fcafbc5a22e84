/* Which blurred copies of its backdrop a pane samples. */
#include "resolve/resolve.h"

/* The sigma of a lengthwise high-pass, over that of the wide layer. */
#define LINE_SIGMA 0.7

static void add_layer(struct material *material, int layer, double sigma_x, double sigma_y) {
    material->layers |= 1U << layer;
    material->sigmas[layer][0] = (float)sigma_x;
    material->sigmas[layer][1] = (float)sigma_y;
}

static void resolve_glass(const struct placed_node *placed, const float *style,
                          struct material *material) {
    double blur = placed_length(placed, style[PEL_STYLE_BLUR]);
    double scatter = placed_length(placed, style[PEL_STYLE_SCATTER]);
    double wide = placed_length(placed, style[PEL_STYLE_WIDE]);
    if (scatter == 0 || material->relief.optics.band > 0) {
        add_layer(material, LAYER_FINE, blur, blur);
    }
    if (scatter > 0) {
        double sigma = quadrature(blur, SCATTER_SIGMA * scatter);
        add_layer(material, LAYER_SCATTER, sigma, sigma);
    }
    bool high_pass = style[PEL_STYLE_HIGH_PASS] != 0;
    /* With all of the detail put back, the wide layer cancels out. */
    if (wide == 0 || (style[PEL_STYLE_FINE_SHARE] == 1 && !high_pass)) {
        return;
    }
    add_layer(material, LAYER_WIDE, wide, wide);
    material->fine_share = unit_to_q15(style[PEL_STYLE_FINE_SHARE]);
    if (high_pass) {
        const struct rounded *shape = &placed->shape.rounded;
        bool across = rounded_size(shape, 0) >= rounded_size(shape, 1);
        double along = quadrature(blur, LINE_SIGMA * wide);
        add_layer(material, LAYER_LINE, across ? along : blur, across ? blur : along);
    }
}

/* Places the line along which a blur grows. Returns false if that has no length, so that the whole
 * pane lies past its end. */
static bool resolve_line(const struct placed_node *placed, struct progression *progression) {
    const struct node_progression *given = &placed->node->details->progression;
    double from[2];
    double way[2];
    for (int axis = 0; axis < 2; axis++) {
        double length = rounded_size(&placed->shape.rounded, axis);
        double start = axis == 0 ? given->from.x : given->from.y;
        double end = axis == 0 ? given->to.x : given->to.y;
        from[axis] = shape_centre(&placed->shape, axis) + (start - 0.5) * length;
        /* A posed pane's pixels are taken back to places from the corner of its upright box. */
        from[axis] -= placed->pose ? box_span(placed->shape.box, axis).start : 0;
        from[axis] = clamp_double(from[axis], -SHAPE_LIMIT, SHAPE_LIMIT);
        way[axis] = clamp_double((end - start) * length, -SHAPE_LIMIT, SHAPE_LIMIT);
    }
    double squared = way[0] * way[0] + way[1] * way[1];
    if (squared < 1e-4) {
        return false;
    }
    bool radial = given->kind == PEL_PROGRESSION_RADIAL;
    progression->kind = given->kind;
    progression->line[0] = (float)(radial ? from[0] : way[0] / squared);
    progression->line[1] = (float)(radial ? from[1] : way[1] / squared);
    progression->line[2] =
        (float)(radial ? 1 / sqrt(squared) : -(from[0] * way[0] + from[1] * way[1]) / squared);
    return true;
}

/* A series of sigmas from 0 up, each a fixed multiple of the one below, between which it mixes. */
static void resolve_progression(double sigma, struct material *material) {
    const double finest = 0.7;
    double ratio = 1.75;
    double sigmas[LAYER_COUNT] = {sigma};
    int count = 0;
    do {
        ratio += 0.25;
        for (count = 1; count < LAYER_COUNT - 1 && sigmas[count - 1] / ratio >= finest; count++) {
            sigmas[count] = sigmas[count - 1] / ratio;
        }
    } while (sigmas[count - 1] > finest * ratio);
    add_layer(material, 0, 0, 0);
    for (int layer = 1; layer <= count; layer++) {
        add_layer(material, layer, sigmas[count - layer], sigmas[count - layer]);
        material->progression.stops[layer] = (float)(sigmas[count - layer] / sigma);
    }
    material->progression.count = count + 1;
}

void pel_resolve_layers(const struct placed_node *placed, const float *style,
                        struct material *material) {
    double blur = placed_length(placed, style[PEL_STYLE_BLUR]);
    if (HAS_SCENES && placed->node->details->progression.kind != PEL_PROGRESSION_NONE && blur > 0 &&
        resolve_line(placed, &material->progression)) {
        resolve_progression(blur, material);
    } else {
        resolve_glass(placed, style, material);
    }
    material->blur_radius = placed->is_blur ? (float)(sqrt(3.0) * blur) : -1;
}
