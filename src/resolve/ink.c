/* Where the pixels of a path's field show on the screen. */
#include "resolve/resolve.h"

/* The device pixels whose samples reach a box of a field, which is moved by `offset`. */
static pel_box pixels_of(const struct placed_node *placed, pel_box box, struct vertex offset,
                         double reach) {
    const float *stretch = placed->shape.outline.stretch;
    const double start[2] = {
        placed->shape.box.x0 + (double)placed->shape.rounded.insets[0] + offset.x,
        placed->shape.box.y0 + (double)placed->shape.rounded.insets[1] + offset.y};
    struct span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        struct span span = box_span(box, axis);
        /* A sample takes in half a pixel of the field each way, from the centre of its own. */
        double first = start[axis] + (span.start - 0.5) / stretch[axis] + 0.5 - reach;
        double last = start[axis] + (span.end + 0.5) / stretch[axis] - 0.5 + reach;
        spans[axis] = (struct span){floor_int(clamp_double(first, BOX_ALL.x0, BOX_ALL.x1)),
                                    ceil_int(clamp_double(last, BOX_ALL.x0, BOX_ALL.x1))};
    }
    return box_empty(box) ? BOX_NONE : box_of_spans(spans[0], spans[1]);
}

pel_box pel_field_box_shown(const struct placed_node *placed, const struct look *look,
                            pel_box box) {
    if (look->paint != PAINT_SHADOW) {
        return pixels_of(placed, box, (struct vertex){0, 0}, 0);
    }
    /* A texel is a mean of pixels. It is blurred within its margin, and then stretched. */
    const struct shadow_texture *texture = &look->shadow.texture;
    const struct node_shadow *shadow = placed_given_shadow(placed);
    const pel_point offset = shadow->offset;
    if (shadow->spread != 0) {
        return box_empty(box) ? BOX_NONE : look->shape.box;
    }
    return pixels_of(placed, box_grow(box, 1),
                     (struct vertex){offset.x * placed->scale, offset.y * placed->scale},
                     (texture->margin + 1.0) * texture->texel);
}

void pel_crop_to_path(const struct placed_node *placed, struct look *look) {
    const struct outline *outline = look_outline(look);
    if (outline->kind != OUTLINE_FIELD || !field_is_path(&outline->key) || look_is_pane(look) ||
        look_is_posed(look)) {
        return;
    }
    pel_box ink = pel_field_ink(&outline->key, pel_node_field_source(placed->node).path);
    look->bounds = box_intersect(look->bounds, pel_field_box_shown(placed, look, ink));
    if (look->paint == PAINT_SHADOW && !node_is_pane(placed->node)) {
        look->shadow.hole =
            box_intersect(look->shadow.hole, pixels_of(placed, ink, (struct vertex){0, 0}, 0));
    }
}
