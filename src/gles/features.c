/* Which of the shader's features an item needs. */
#include "gles/brush.h"

static features when(bool condition, features wanted) {
    return condition ? wanted : 0;
}

static bool has_squircle(const struct item *item) {
    const struct shape *shape = look_upright(&item->look);
    bool found = shape->outline.kind == OUTLINE_ROUNDED && shape->rounded.power != 2;
    for (int i = 0;
         shape->outline.kind == OUTLINE_FUSED && i < item->details->outline.fusion->count; i++) {
        found = found || item->details->outline.fusion->members[i].shape.power != 2;
    }
    return found;
}

static features image_features(const struct item *item) {
    const struct image_paint *image = &item->look.image;
    bool own = item->details->picture->texture == 0;
    return WITH(TEXTURE) | when(image->nearest, WITH(NEAREST)) | when(own, WITH(SWAPPED)) |
           when(image_shrinks(image), WITH(SHRUNK)) | WITH(PROMISED);
}

static features optics_features(const struct material *material, bool banded) {
    const struct optics *optics = &material->relief.optics;
    features finish =
        when(material->toned, WITH(TONED)) | when(material_is_contained(material), WITH(CONTAINED));
    if (material->progression.count > 0) {
        return WITH(PROGRESSIVE) | finish;
    }
    bool bent = banded && optics->band > 0;
    bool contact = material->relief.contact.alpha > 0;
    return WITH(PANE) | finish | when(has_bit(material->layers, LAYER_SCATTER), WITH(SCATTERED)) |
           when(has_bit(material->layers, LAYER_WIDE), WITH(WIDE)) |
           when(has_bit(material->layers, LAYER_LINE), WITH(HIGH_PASS)) |
           when(contact, WITH(CONTACT)) | when(material->press.pull > 0, WITH(PULLED)) |
           when(bent, WITH(BENT)) | when(bent || (banded && contact), WITH(MEASURED)) |
           when(bent && optics->snell, WITH(SNELL)) |
           when(bent && material->squeeze.gap > 0, WITH(SQUEEZED)) |
           when(bent && material->squeeze.fringed, WITH(FRINGED_TAPS)) |
           when(bent && optics->terms[PEL_STYLE_DISPERSION] > 0, WITH(DISPERSED)) |
           when(bent && optics->terms[PEL_STYLE_MIRROR] > 0, WITH(MIRRORED));
}

static features light_features(const struct material *material, bool banded) {
    bool lit = banded && has_bit(material->relief.maps, MAP_LIGHT);
    return when(lit, WITH(LIT) | WITH(MEASURED)) |
           when(lit && material->relief.optics.terms[PEL_STYLE_FRESNEL] > 0, WITH(GRAZING)) |
           when(material->press.glow > 0, WITH(GLOWING));
}

static features paint_features(const struct item *item, enum draw_step step, bool edge) {
    const struct material *material = &item->look.material;
    switch (item->look.paint) {
    case PAINT_BRACKET:
        return WITH(LAYER) | WITH(INVERTED);
    case PAINT_GRADIENT:
        return WITH(TEXTURE) | WITH(SWAPPED);
    case PAINT_SHADOW:
        return WITH(SHADOW);
    case PAINT_IMAGE:
        return image_features(item);
    case PAINT_SPACE:
        return WITH(TEXTURE);
    case PAINT_SURFACE:
        return light_features(material, edge);
    case PAINT_PANE:
        return (step == STEP_FINISH ? WITH(LAYER) : optics_features(material, edge)) |
               when(step != STEP_OPTICS,
                    light_features(material, edge) | when(material->noise > 0, WITH(NOISY)));
    default:
        return 0;
    }
}

features pel_step_features(const struct item *item, enum draw_step step, enum zone zone) {
    const struct look *look = &item->look;
    enum outline_kind kind = look_upright(look)->outline.kind;
    features key = paint_features(item, step, zone == ZONE_EDGE);
    if (zone == ZONE_EDGE && step != STEP_OPTICS) {
        key |= when(!look->clipped, WITH(COVERED) | when(kind != OUTLINE_FIELD, WITH(MEASURED))) |
               when(item->details->shadow != NULL, WITH(SHADOWED)) |
               when(look->border_width > 0, WITH(BORDERED) | WITH(MEASURED));
    }
    const features of_places = WITH(COVERED) | WITH(MEASURED) | WITH(TEXTURE) | WITH(SHADOW) |
                               WITH(SHADOWED) | WITH(PROGRESSIVE);
    if (look_is_posed(look) && (key & of_places)) {
        key |= WITH(POSED) | when(look->posed.shrinks, WITH(TAPPED));
    }
    if (key & (WITH(COVERED) | WITH(MEASURED))) {
        key |= when(kind == OUTLINE_FUSED, WITH(FUSED)) | when(kind == OUTLINE_FIELD, WITH(FIELD)) |
               when(has_squircle(item), WITH(SQUIRCLE)) |
               when(kind == OUTLINE_FUSED && item->details->outline.fusion->shared, WITH(SHARED));
    }
    return key;
}

float pel_step_inset(const struct look *look, enum draw_step step) {
    if (!look_is_pane(look)) {
        return look->border_width;
    }
    float lit = look->material.lit_depth;
    return max_float(step == STEP_FINISH ? lit : look->material.band, look->border_width);
}

static void prepare_backdrop(struct painter *painter, const struct material *material) {
    const features halvings[] = {0, WITH(PROMISED), WITH(PROMISED) | WITH(SWAPPED)};
    for (size_t i = 0; i < COUNT_OF(halvings); i++) {
        pel_painter_program(painter, WITH(HALVE) | halvings[i]);
        pel_painter_program(painter, WITH(HALVE) | WITH(INLAND) | halvings[i]);
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (int axis = 0; axis < 2 && has_bit(material->layers, layer); axis++) {
            int32_t radius = gauss_radius(material->filters[layer].sigma[axis]);
            pel_painter_program(painter, WITH(GAUSS) | WITH_TAP_PAIRS((radius + 1) / 2));
        }
        if (filter_doubles(&material->filters[layer])) {
            pel_painter_program(painter, WITH(DOUBLE));
        }
    }
}

void pel_gles_prepare(struct gles *gles, const struct item *item) {
    bool twice = takes_two_steps(&item->look);
    for (int step = twice ? STEP_OPTICS : STEP_WHOLE; step <= (twice ? STEP_FINISH : STEP_WHOLE);
         step++) {
        pel_painter_program(&gles->painter,
                            pel_step_features(item, (enum draw_step)step, ZONE_EDGE));
        pel_painter_program(&gles->painter,
                            pel_step_features(item, (enum draw_step)step, ZONE_INSIDE));
    }
    if (item->look.paint == PAINT_IMAGE && format_is_video(item->details->picture->buffer.format)) {
        pel_painter_program(&gles->painter, WITH(VIDEO));
    }
    if (item->look.paint == PAINT_PANE) {
        prepare_backdrop(&gles->painter, &item->look.material);
    }
    if (item->bracket) {
        pel_painter_program(&gles->painter, WITH(LAYER));
        pel_gles_prepare(gles, item->bracket);
    }
}
