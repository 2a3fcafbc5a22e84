/* From a style to a material. */
#include "plan/resolve.h"
#include "scene/style.h"

/* The sigma that a radius of scatter, and a lengthwise high-pass, stand for. */
#define SCATTER_SIGMA 0.6
#define LINE_SIGMA 0.7

/* Displacements are int16, with fraction bits. */
#define GREATEST_SHIFT 2047.0

static void style_of(const pel_node *node, struct style_values *values) {
    const pel_style *style = style_in_use(&node->content);
    struct style_values given;
    if (style) {
        pel_style_resolve(style, &given);
    } else {
        pel_preset_values(node->type == PEL_NODE_GLASS ? PEL_PRESET_REGULAR : PEL_PRESET_NONE,
                          &given);
    }
    *values = given;
    if (node->type == PEL_NODE_BLUR) {
        pel_preset_values(PEL_PRESET_NONE, values);
        values->numbers[PEL_STYLE_BLUR] = given.numbers[PEL_STYLE_BLUR];
        values->numbers[PEL_STYLE_SATURATION] = given.numbers[PEL_STYLE_SATURATION];
        values->tint = given.tint;
    }
}

static double quadrature(double a, double b) {
    return sqrt(a * a + b * b);
}

static int16_t to_q15(float unit) {
    return (int16_t)min_int(round_int(unit * 32768.0), INT16_MAX);
}

static void resolve_tone(const struct style_values *style, struct material *material) {
    pel_color tint = color_premultiply(style->tint);
    float lift = style->numbers[PEL_STYLE_LIFT];
    const float adds[4] = {tint.b + lift, tint.g + lift, tint.r + lift,
                           tint.a + max_float(lift, 0)};
    struct tone *tone = &material->tone;
    tone->saturation = (int16_t)round_int(style->numbers[PEL_STYLE_SATURATION] * 4096.0);
    tone->keep = to_q15(1 - tint.a);
    for (int channel = 0; channel < 4; channel++) {
        tone->add[channel] = (int16_t)round_int(adds[channel] * 255.0 * 16);
    }
    material->toned = tone->saturation != 4096 || tint.a > 0 || lift != 0;
}

static void add_layer(struct material *material, int layer, double sigma_x, double sigma_y) {
    material->layers |= 1U << layer;
    material->filters[layer] = pel_filter_for(sigma_x, sigma_y);
}

static void resolve_layers(const struct subject *subject, const float *style,
                           struct material *material) {
    double blur = subject_length(subject, style[PEL_STYLE_BLUR]);
    double scatter = subject_length(subject, style[PEL_STYLE_SCATTER]);
    double wide = subject_length(subject, style[PEL_STYLE_WIDE]);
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
    material->fine_share = to_q15(style[PEL_STYLE_FINE_SHARE]);
    if (high_pass) {
        const struct rounded *shape = &subject->shape.rounded;
        bool across = rounded_size(shape, 0) >= rounded_size(shape, 1);
        double along = quadrature(blur, LINE_SIGMA * wide);
        add_layer(material, LAYER_LINE, across ? along : blur, across ? blur : along);
    }
}

static void resolve_bend(const struct subject *subject, const float *style, struct optics *optics) {
    double inradius = rounded_inradius(&subject->shape.rounded);
    double depth = subject_length(subject, style[PEL_STYLE_DEPTH]);
    optics->band = (float)clamp_double(subject_length(subject, style[PEL_STYLE_BAND]), 0, inradius);
    const float thinnest_band = 1.0F / 256;
    if (optics->band < thinnest_band) {
        optics->band = 0;
        return;
    }
    optics->snell = style[PEL_STYLE_PROFILE] == PEL_PROFILE_SNELL;
    optics->reach = (float)(optics->snell ? depth : -clamp_double(depth, 0, inradius));
    optics->dispersion = depth > 0 ? style[PEL_STYLE_DISPERSION] : 0;
    optics->mirror = style[PEL_STYLE_MIRROR];
    if (optics->mirror > 0) {
        optics->mirror_reach =
            (float)-clamp_double(clamp_double(3 * depth, 0, inradius), 0, GREATEST_SHIFT);
    }
    optics->fresnel = style[PEL_STYLE_FRESNEL];
}

static void resolve_light(const struct subject *subject, const float *style,
                          struct optics *optics) {
    /* At exactly 1 nothing refracts, and the profile would be nought over nought. */
    optics->ior = max_float(style[PEL_STYLE_IOR], 1.01F);
    double rim = 2 * subject_length(subject, style[PEL_STYLE_BEVEL]);
    const double thinnest_rim = 1.0 / 256;
    if (rim < thinnest_rim || (style[PEL_STYLE_SPECULAR] == 0 && style[PEL_STYLE_CONTOUR] == 0)) {
        return;
    }
    double sine;
    double cosine;
    pel_sin_cos(style[PEL_STYLE_LIGHT_ANGLE], &sine, &cosine);
    optics->rim = (float)rim;
    optics->specular = style[PEL_STYLE_SPECULAR];
    optics->specular_power = style[PEL_STYLE_SPECULAR_POWER];
    optics->counter_light = style[PEL_STYLE_COUNTER_LIGHT];
    optics->light_x = (float)sine;
    optics->light_y = (float)-cosine;
    optics->contour = style[PEL_STYLE_CONTOUR];
}

static void resolve_contact(const struct subject *subject, const float *style,
                            struct material *material) {
    const struct node_shadow *shadow = &subject->node->shadow;
    float alpha = shadow->color.a * style[PEL_STYLE_SHADOW_INSIDE];
    if (unit_to_byte(alpha) == 0) {
        return;
    }
    double blur = subject_length(subject, style[PEL_STYLE_BLUR]);
    double frost = SCATTER_SIGMA * subject_length(subject, style[PEL_STYLE_SCATTER]);
    double sigma = quadrature(subject_length(subject, shadow->sigma), blur);
    material->contact_color = color_pack(shadow->color) | OPAQUE_ALPHA;
    material->relief.contact = (struct contact){
        .alpha = alpha,
        .sigma = max_float((float)sigma, 0.4F),
        .scattered_sigma = max_float((float)quadrature(sigma, frost), 0.4F),
        .x = (float)clamp_double(shadow->offset.x * subject->scale, -SHAPE_LIMIT, SHAPE_LIMIT),
        .y = (float)clamp_double(shadow->offset.y * subject->scale, -SHAPE_LIMIT, SHAPE_LIMIT),
    };
}

static uint32_t maps_needed(const struct material *material) {
    const struct optics *optics = &material->relief.optics;
    bool lit = optics->rim > 0 || optics->fresnel > 0;
    const bool needed[MAP_COUNT] = {
        [MAP_SHIFT] = optics->reach != 0,
        [MAP_SHIFT_RED] = optics->dispersion > 0,
        [MAP_SHIFT_BLUE] = optics->dispersion > 0,
        [MAP_SHIFT_MIRROR] = optics->mirror > 0,
        [MAP_EDGE] = optics->band > 0 && has_bit(material->layers, LAYER_SCATTER),
        [MAP_MIRROR] = optics->mirror > 0,
        [MAP_CONTACT] = material->relief.contact.alpha > 0,
        [MAP_SHADE] = lit,
        [MAP_LIGHT] = lit,
    };
    uint32_t maps = 0;
    for (int map = 0; map < MAP_COUNT; map++) {
        maps |= (uint32_t)needed[map] << map;
    }
    return maps;
}

/* How deep the maps go, and how far samples stray. */
static void resolve_extents(struct material *material) {
    const struct optics *optics = &material->relief.optics;
    const struct contact *contact = &material->relief.contact;
    float bend = fabsf(optics->reach) * (1 + optics->dispersion);
    float furthest = max_float(bend, -optics->mirror_reach);
    material->band = max_float(optics->band, optics->rim);
    if (contact->alpha > 0) {
        float offset = fabsf(contact->x) + fabsf(contact->y);
        material->band =
            max_float(material->band, offset + CONTACT_SIGMAS * contact->scattered_sigma);
    }
    material->band = material->relief.maps ? material->band : 0;
    material->reach = furthest > 0 ? ceil_int(furthest) + 2 : 0;
    material->outward = 2 + (optics->reach > 0 ? ceil_int(bend) : 0);
}

static void resolve_folds(const struct shape *shape, struct material *material) {
    struct relief *relief = &material->relief;
    relief->shape = shape->rounded;
    float corner = material->band;
    for (int i = 0; i < 4; i++) {
        corner = max_float(corner, relief_normal_radius(relief, i));
    }
    int32_t margin = ceil_int(corner) + 1;
    for (int axis = 0; axis < 2; axis++) {
        struct span span = box_span(shape->box, axis);
        int32_t length = span.end - span.start;
        material->folds[axis] =
            length > 2 * margin ? (fold){margin, length - margin} : (fold){length / 2, length / 2};
    }
    relief->shape.width -= (float)fold_removed(material->folds[0]);
    relief->shape.height -= (float)fold_removed(material->folds[1]);
}

/* With no backdrop to frost, a stronger tint has to keep labels legible. */
static pel_color stand_in_color(const struct style_values *style) {
    pel_color color = style->tint.a > 0 ? style->tint : (pel_color){0.5F, 0.5F, 0.5F, 0};
    color.a = 1 - (1 - color.a) * (1 - color.a) * 0.6F;
    return color;
}

void pel_resolve_pane(const struct subject *subject, struct look *look) {
    struct style_values style;
    style_of(subject->node, &style);
    if (subject->view->simple) {
        look->paint = PAINT_COLOR;
        look->color = color_pixel(stand_in_color(&style));
        look->degraded = true;
        return;
    }
    struct material *material = &look->material;
    look->paint = PAINT_PANE;
    look->opaque = BOX_ALL;
    material->cut = subject->cut;
    material->zoom = style.numbers[PEL_STYLE_ZOOM];
    resolve_tone(&style, material);
    resolve_bend(subject, style.numbers, &material->relief.optics);
    resolve_light(subject, style.numbers, &material->relief.optics);
    resolve_layers(subject, style.numbers, material);
    resolve_contact(subject, style.numbers, material);
    material->relief.maps = maps_needed(material);
    resolve_extents(material);
    resolve_folds(&subject->shape, material);
}
