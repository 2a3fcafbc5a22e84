/* A shadow is a small blurred texture of the outline, stretched in its middle. The texture knows
 * nothing of place or length, so a card that moves or grows keeps it. */
#include "resolve/resolve.h"

/* Sigma spans at least this many texels; with fewer, the stretch would show as bands. */
#define LEAST_TEXELS 2.0

/* Sharper shadows are not blurred at all. */
#define LEAST_SIGMA 0.3

static struct edges shadow_edges(const struct placed_node *placed, double spread) {
    pel_point offset = placed_given_shadow(placed)->offset;
    double x = offset.x * placed->scale;
    double y = offset.y * placed->scale;
    struct edges edges = pel_placed_outline_edges(placed);
    return (struct edges){clamp_double(edges.x0 + x - spread, -SHAPE_LIMIT, SHAPE_LIMIT),
                          clamp_double(edges.y0 + y - spread, -SHAPE_LIMIT, SHAPE_LIMIT),
                          clamp_double(edges.x1 + x + spread, -SHAPE_LIMIT, SHAPE_LIMIT),
                          clamp_double(edges.y1 + y + spread, -SHAPE_LIMIT, SHAPE_LIMIT)};
}

static void resolve_texture(const struct shape *shape, struct edges edges, double sigma,
                            struct shadow_paint *shadow) {
    int32_t level = 0;
    while (sigma >= LEAST_TEXELS * (2 << level)) {
        level++;
    }
    double texel = 1 << level;
    /* Coverage is a box filter and the stretch is a tent: a quarter of a texel squared in all. */
    double variance = sigma * sigma / (texel * texel) - (level > 0 ? 0.25 : 0);
    struct shadow_texture *texture = &shadow->texture;
    texture->sigma = (float)sqrt(variance);
    texture->margin = gauss_radius(texture->sigma) + 1;

    texture->texel = (float)texel;
    texture->outline = shape->outline;

    double radii[4];
    int32_t corner = 0;
    for (int i = 0; i < 4; i++) {
        radii[i] = shape->rounded.radii[i];
        corner = max_int(corner, ceil_int(radii[i] / texel) + texture->margin);
    }
    /* Only a rounded rectangle has a middle that is the same all along. */
    double longest = shape->outline.kind == OUTLINE_ROUNDED ? 2.0 * corner + 1 : 2 * SHAPE_LIMIT;
    /* A crisp shadow would be smeared by the stretch, so its place between pixels is drawn in. */
    bool crisp = level == 0 && shape->outline.kind == OUTLINE_ROUNDED;
    double phases[2];
    double lengths[2];
    for (int axis = 0; axis < 2; axis++) {
        double length = edges_length(edges, axis) / texel;
        double removed = clamp_double(length - longest, 0, length);
        removed = crisp ? floor_int(removed) : removed;
        phases[axis] = crisp ? shape->rounded.insets[axis] : 0;
        lengths[axis] = length - removed;
        int32_t anchor = shape_anchor(shape, axis);
        double first = (anchor + 0.5 - edges_start(edges, axis)) / texel + phases[axis];
        int32_t size = ceil_int(phases[axis] + lengths[axis]) + 2 * texture->margin;
        shadow->axes[axis] = pel_mapping_linear(anchor, first + texture->margin, 1 / texel, size);
        if (removed > 0) {
            pel_mapping_stretch(&shadow->axes[axis], texture->margin + corner, removed);
        }
    }
    struct shape folded;
    struct edges drawn = {phases[0], phases[1], phases[0] + lengths[0] * texel,
                          phases[1] + lengths[1] * texel};
    pel_shape_init(&folded, drawn, radii, shape->rounded.power);
    texture->shape = folded.rounded;
}

void pel_resolve_shadow(const struct placed_node *placed, struct look *look) {
    pel_color color = placed_shadow(placed).color;
    double sigma = placed_length(placed, placed_given_shadow(placed)->sigma);
    double spread = placed_given_shadow(placed)->spread;
    spread = copysign(placed_length(placed, fabs(spread)), spread);
    struct edges edges = shadow_edges(placed, spread);
    struct shape shape;
    if (!pel_placed_shape_at(placed, edges, spread, &shape)) {
        return;
    }
    sigma = sigma < LEAST_SIGMA ? 0 : sigma;
    /* The tail is cut off where it falls under half a level, which is sooner for a faint one. */
    double tail = sigma * (2 + 0.9 * sqrt((double)color.a));
    pel_shape_of_box(&look->shape, box_grow(shape.box, ceil_int(tail)));
    look->paint = PAINT_SHADOW;
    look->opacity = unit_to_byte(color.a);
    look->shadow.texture.color = color_pack(color) | OPAQUE_ALPHA;
    look->shadow.texture.growth = placed->fusion ? (float)spread : 0;
    /* A body that draws only its share of a fusion could not draw the shadow around the rest. */
    bool under_pane =
        node_is_pane(placed->node) && (!placed->flat || (placed->fusion && placed->fusion->shared));
    look->shadow.hole = under_pane ? BOX_NONE : placed->shape.box;
    resolve_texture(&shape, edges, sigma, &look->shadow);
    /* A posed one has no straight edge to be cut off at, so it goes on to where it is clear. */
    if (placed->pose) {
        const struct shadow_texture *texture = &look->shadow.texture;
        pel_shape_of_box(&look->shape,
                         box_grow(shape.box, (texture->margin + 1) * (int32_t)texture->texel));
    }
}
