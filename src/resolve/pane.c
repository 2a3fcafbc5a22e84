/* From a style to a material. */
#include "kernels/optics_profile.h"
#include "look/lean.h"
#include "look/squeeze.h"
#include "resolve/resolve.h"

/* Displacements are int16, with fraction bits. */
#define GREATEST_SHIFT 2047.0

/* A pane that is appearing has less of everything. */
static void materialize(struct style_values *style, float amount) {
    for (int key = 0; key < STYLE_KEYS && amount < 1; key++) {
        const struct style_key *row = pel_style_key_row(key);
        if (row->flags & KEY_FADES) {
            style->numbers[key] = row->neutral + (style->numbers[key] - row->neutral) * amount;
        }
    }
    style->tint.a *= amount;
}

static struct tone tone_of(const struct style_values *style) {
    const float greatest_gain = 4 * 4096;
    const pel_color tint = color_premultiply(style->tint);
    const float lift = style->numbers[PEL_STYLE_LIFT];
    const float contrast = style->numbers[PEL_STYLE_CONTRAST];
    /* Less contrast is a wash of grey. More is the same, taken away. */
    const float grey = (1 - tint.a) * (1 - contrast) / 2;
    const float adds[4] = {tint.b + lift + grey, tint.g + lift + grey, tint.r + lift + grey,
                           tint.a + max_float(lift, 0) + max_float(grey, 2 * grey)};
    struct tone tone = {.keep = (int16_t)round_int((1 - tint.a) * contrast * 4096.0)};
    tone.gain = (int16_t)round_int(
        clamp_double((double)style->numbers[PEL_STYLE_SATURATION] * tone.keep, 0, greatest_gain));
    for (int channel = 0; channel < 4; channel++) {
        tone.add[channel] = (int16_t)round_int(adds[channel] * 255.0 * 16);
    }
    return tone;
}

/* The tones between which a pane adapts. A style is large, and a firmware's stack small. */
NEVER_INLINE void resolve_both_tones(const struct placed_node *placed, struct material *material) {
    for (int dark = 0; dark < 2; dark++) {
        struct style_values style;
        pel_placed_style(placed, dark, &style);
        if (HAS_SCENES && placed->flat) {
            pel_even_out_contact(placed, &style);
        } else {
            materialize(&style, placed->node->details->materialize);
            pel_simplify_style(placed, &style);
        }
        material->tones[dark] = tone_of(&style);
    }
}

static void resolve_tone(const struct placed_node *placed, const struct style_values *style,
                         struct material *material) {
    material->tone = tone_of(style);
    material->adapts = style->adapts;
    material->toned =
        style->adapts || !same_bytes(&material->tone, &NO_TONE, sizeof material->tone);
    if (style->adapts) {
        resolve_both_tones(placed, material);
    }
}

/* Hands the kernels the terms of the band, or those of the rim. */
static void set_terms(const struct placed_node *placed, const float *style, enum key_effect effect,
                      struct optics *optics) {
    for (int key = 0; key < STYLE_KEYS; key++) {
        const struct style_key *row = pel_style_key_row(key);
        if (row->effect == effect) {
            optics->terms[key] =
                row->unit == STYLE_LENGTH ? (float)placed_length(placed, style[key]) : style[key];
        }
    }
}

/* How far in some terms of the band, or of the rim, light or shade a pane: as a share of its width.
 */
static float lit_share(const float *terms, enum key_effect effect) {
    /* Past this share of the band, the Schlick term is under a tenth of a level. */
    const float grazing_share = 0.42F;
    float share = 0;
    for (int key = 0; key < STYLE_KEYS; key++) {
        const struct style_key *row = pel_style_key_row(key);
        if (row->effect == effect && (row->flags & KEY_LIGHTS) && terms[key] != 0) {
            share = max_float(share, key == PEL_STYLE_FRESNEL ? grazing_share : 1);
        }
    }
    return share;
}

/* At exactly 1 nothing refracts, and the profile would be nought over nought. */
static float index_of_refraction(const float *style) {
    return max_float(style[PEL_STYLE_IOR], 1.01F);
}

static void resolve_bend(const struct placed_node *placed, const float *style,
                         struct optics *optics) {
    double inradius = placed->inradius;
    double depth = placed_length(placed, style[PEL_STYLE_DEPTH]);
    optics->band = (float)clamp_double(placed_length(placed, style[PEL_STYLE_BAND]), 0, inradius);
    const float thinnest_band = 1.0F / 256;
    if (optics->band < thinnest_band) {
        optics->band = 0;
        return;
    }
    optics->ior = index_of_refraction(style);
    optics->snell = style[PEL_STYLE_PROFILE] == PEL_PROFILE_SNELL;
    optics->reach = (float)(optics->snell ? depth : -clamp_double(depth, 0, inradius));
    set_terms(placed, style, EFFECT_BAND_TERM, optics);
    if (depth == 0) {
        optics->terms[PEL_STYLE_DISPERSION] = 0;
    }
    if (optics->terms[PEL_STYLE_MIRROR] > 0) {
        optics->mirror_reach =
            (float)-clamp_double(clamp_double(3 * depth, 0, inradius), 0, GREATEST_SHIFT);
    }
}

static void resolve_light(const struct placed_node *placed, const float *style,
                          struct optics *optics) {
    optics->ior = index_of_refraction(style);
    double rim = 2 * placed_length(placed, style[PEL_STYLE_BEVEL]);
    const double thinnest_rim = 1.0 / 256;
    if (rim < thinnest_rim || lit_share(style, EFFECT_RIM_TERM) == 0) {
        return;
    }
    double sine;
    double cosine;
    pel_sin_cos(style[PEL_STYLE_LIGHT_ANGLE], &sine, &cosine);
    optics->rim = (float)rim;
    optics->light_x = (float)sine;
    optics->light_y = (float)-cosine;
    set_terms(placed, style, EFFECT_RIM_TERM, optics);
}

static void resolve_contact(const struct placed_node *placed, const float *style,
                            struct material *material) {
    const struct node_shadow own = placed_shadow(placed);
    const struct node_shadow *shadow = &own;
    float alpha = shadow->color.a * style[PEL_STYLE_SHADOW_INSIDE];
    if (!HAS_PLANNER || unit_to_byte(alpha) == 0) {
        return;
    }
    double blur = placed_length(placed, style[PEL_STYLE_BLUR]);
    double frost = SCATTER_SIGMA * placed_length(placed, style[PEL_STYLE_SCATTER]);
    double sigma = quadrature(placed_length(placed, shadow->sigma), blur);
    material->contact_color = color_pack(shadow->color) | OPAQUE_ALPHA;
    material->relief.contact = (struct contact){
        .alpha = alpha,
        .sigma = max_float((float)sigma, 0.4F),
        .scattered_sigma = max_float((float)quadrature(sigma, frost), 0.4F),
        .x = (float)clamp_double(shadow->offset.x * placed->scale, -SHAPE_LIMIT, SHAPE_LIMIT),
        .y = (float)clamp_double(shadow->offset.y * placed->scale, -SHAPE_LIMIT, SHAPE_LIMIT),
    };
}

static void resolve_press(const struct placed_node *placed, struct material *material) {
    const float greatest_pull = 0.22F;
    const float greatest_glow = 0.3F;
    const struct node_press *given = &placed->pressed->details->press;
    float amount = given->amount * placed->node->details->materialize;
    /* About as wide as the pane, but between the size of a finger and that of a hand. */
    double radius =
        clamp_double(2.4 * placed->inradius, placed_length(placed, 48), placed_length(placed, 160));
    if (amount == 0 || radius < 1) {
        return;
    }
    double x = placed->pressed_edges.x0 + given->point.x * placed->scale;
    double y = placed->pressed_edges.y0 + given->point.y * placed->scale;
    if (HAS_SCENES && placed->pose && !pel_matrix_apply(placed->pose, &x, &y)) {
        return;
    }
    x = clamp_double(x, -SHAPE_LIMIT, SHAPE_LIMIT);
    y = clamp_double(y, -SHAPE_LIMIT, SHAPE_LIMIT);
    bool still = placed->flat || pel_node_theme(placed->node, PEL_THEME_REDUCE_MOTION);
    material->press = (struct press){(float)x, (float)y, (float)radius,
                                     still ? 0 : greatest_pull * amount, greatest_glow * amount};
    material->pressed = (pel_box){floor_int(x - radius), floor_int(y - radius),
                                  ceil_int(x + radius), ceil_int(y + radius)};
}

static uint32_t maps_needed(const struct material *material) {
    const struct optics *optics = &material->relief.optics;
    bool lit = material->lit_depth > 0;
    const bool needed[MAP_COUNT] = {
        [MAP_SHIFT] = optics->reach != 0,
        [MAP_SHIFT_RED] = optics->terms[PEL_STYLE_DISPERSION] > 0,
        [MAP_SHIFT_BLUE] = optics->terms[PEL_STYLE_DISPERSION] > 0,
        [MAP_SHIFT_MIRROR] = optics->terms[PEL_STYLE_MIRROR] > 0,
        [MAP_EDGE] = optics->band > 0 && has_bit(material->layers, LAYER_SCATTER),
        [MAP_MIRROR] = optics->terms[PEL_STYLE_MIRROR] > 0,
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
static void resolve_extents(const struct shape *shape, bool posed, struct material *material) {
    /* The greatest of r (1 - r^2)^2, which is how a press pulls. */
    const float peak_pull = 0.29F;
    float pull = material->press.pull * material->press.radius * peak_pull;
    const struct optics *optics = &material->relief.optics;
    const struct contact *contact = &material->relief.contact;
    float bend =
        fabsf(optics->reach) * (1 + optics->terms[PEL_STYLE_DISPERSION]) + material->squeeze.reach;
    float furthest = max_float(bend, -optics->mirror_reach);
    material->band = max_float(optics->band, optics->rim);
    if (contact->alpha > 0) {
        float offset = fabsf(contact->x) + fabsf(contact->y);
        material->band =
            max_float(material->band, offset + CONTACT_SIGMAS * contact->scattered_sigma);
    }
    material->band = material->relief.maps ? material->band : 0;
    material->reach = furthest + pull > 0 ? ceil_int(furthest + pull) + 2 : 0;
    /* Only in a convex outline is inward sure to be within it. */
    float outward = optics->reach > 0 ? bend : material->squeeze.overshoot;
    if (material->zoom != 1) {
        /* From near the centre, a colour fringe may cross the far side. */
        outward = max_float(outward, bend - rounded_inradius(&shape->rounded));
    }
    outward = shape->outline.kind == OUTLINE_ROUNDED && !posed ? outward : furthest;
    material->outward = ceil_int(outward + pull) + 2;
}

/* The fringe dies away much sooner than the bend, and each pixel that has it takes three samples.
 * So it ends where it has become too narrow to see through the blur. */
static void resolve_fringe(struct material *material) {
    const int steps = 32;
    const struct optics *optics = &material->relief.optics;
    material->fringe_depth = material->band;
    if (optics->terms[PEL_STYLE_DISPERSION] == 0 || optics->snell) {
        return;
    }
    double unseen = 1.0 / 32 + material->sigmas[LAYER_FINE][0] / 64.0;
    double least =
        clamp_double(unseen / (-optics->reach * optics->terms[PEL_STYLE_DISPERSION]), 0, 1);
    material->relief.fringe_floor = (float)least;
    /* The bend is under its exponential factor, with a step to spare for the kernel's rounding. */
    double decay = pel_exp(-2.0 / EDGE_DECAY_DEPTH / steps);
    int step = 1;
    for (double squared = 1; squared > least && step < steps; step++) {
        squared *= decay;
    }
    material->fringe_depth = optics->band * (float)step / (float)steps;
}

/* How far from the sides of its box the edge profile keeps its samples. A pixel x from the left is
 * no deeper than x, and the part of its normal along x is least beside the top or the bottom. */
static int32_t sampled_inset(const struct rounded *shape, const struct material *material) {
    const int steps = 32;
    const struct relief *relief = &material->relief;
    const struct optics *optics = &relief->optics;
    const float dispersion = optics->terms[PEL_STYLE_DISPERSION];
    float radius = rounded_inradius(shape);
    for (int corner = 0; corner < 4; corner++) {
        radius =
            min_float(radius, rounded_normal_radius(shape, corner, relief_least_radius(relief)));
    }
    /* No sample goes further past the middle than blue does. */
    float least = min_float(optics->band, rounded_inradius(shape) * (1 - dispersion) - 1 -
                                              material->squeeze.reach);
    float step = optics->band / (float)steps;
    for (int i = 0; i < steps && (float)i * step < least; i++) {
        float depth = (float)(i + 1) / (float)steps;
        float along = max_float(radius - (float)(i + 1) * step, 0);
        float normal = along / sqrtf(along * along + (radius + 0.5F) * (radius + 0.5F));
        float bend = -optics->reach * (1 - dispersion) * edge_bend(depth);
        if ((float)i * step < material->squeeze.depth) {
            bend -= pel_squeeze_span(material, (float)i * step) / 2;
        }
        least =
            min_float(least, (i > 0 ? (float)i * step : -0.5F) + min_float(bend * normal, bend));
    }
    /* A sample weighs the pixel that lies half of one before it, and its place is rounded. */
    return max_int(floor_int(least - 0.6), 0);
}

static bool is_symmetrical(const struct rounded *shape) {
    return shape->insets[0] == shape->insets[2] && shape->insets[1] == shape->insets[3] &&
           shape->radii[0] == shape->radii[1] && shape->radii[0] == shape->radii[2] &&
           shape->radii[0] == shape->radii[3];
}

static void spare_memory(const struct placed_node *placed, struct look *look) {
    struct material *material = &look->material;
    const struct relief *relief = &material->relief;
    const struct rounded *shape = &look->shape.rounded;
    bool every_pixel = placed->view->abilities->detail_for(placed->sampling.fraction) == 1;
    if (!every_pixel || look->shape.outline.kind != OUTLINE_ROUNDED ||
        !has_bit(relief->maps, MAP_SHIFT)) {
        return;
    }
    material->mirrored = is_symmetrical(shape);
    if (!relief->optics.snell && !has_bit(relief->maps, MAP_MIRROR) && shape->power == 2 &&
        material->zoom == 1 && box_empty(material->pressed)) {
        material->inset = sampled_inset(shape, material);
    }
}

static void resolve_effects(const struct placed_node *placed, struct style_values *style,
                            struct look *look) {
    struct material *material = &look->material;
    look->degraded = pel_simplify_style(placed, style);
    look->paint = PAINT_PANE;
    look->opaque = BOX_ALL;
    material->sampling = placed->sampling;
    material->zoom = style->numbers[PEL_STYLE_ZOOM];
    material->noise = unit_to_byte(style->numbers[PEL_STYLE_NOISE]);
    resolve_tone(placed, style, material);
    resolve_bend(placed, style->numbers, &material->relief.optics);
    pel_resolve_layers(placed, style->numbers, material);
    resolve_contact(placed, style->numbers, material);
    if (HAS_PLANNER && !placed->lean) {
        pel_squeeze_init(material);
    }
}

/* Its colour is set once its history is known. */
static void resolve_cover(const struct placed_node *placed, struct look *look) {
    struct style_values style = placed->style;
    pel_even_out_contact(placed, &style);
    resolve_tone(placed, &style, &look->material);
    look->material.cover = unit_to_byte(placed->node->details->materialize);
    look->opaque = look->material.cover == 255 ? BOX_ALL : BOX_NONE;
}

static void resolve_surface(const struct placed_node *placed, const struct style_values *style,
                            struct look *look) {
    const struct view *view = placed->view;
    bool asked = view->quality.no_effects || !pel_node_theme(placed->node, PEL_THEME_EFFECTS);
    pel_color color = style->tint;
    float lift = max_float(style->numbers[PEL_STYLE_LIFT], 0);
    color = (pel_color){min_float(color.r + lift, 1), min_float(color.g + lift, 1),
                        min_float(color.b + lift, 1), color.a};
    look->paint = PAINT_SURFACE;
    look->degraded = asked ? 0 : PEL_DEGRADED_EFFECTS;
    look->material.zoom = 1;
    look->material.surface_color = color_pixel(color);
    if (placed->covers) {
        resolve_cover(placed, look);
    }
}

static void resolve_material(const struct placed_node *placed, struct look *look) {
    const uint32_t light_ground = 0xfff2f2f2;
    const uint32_t dark_ground = 0xff1c1c1e;
    struct material *material = &look->material;
    material->ground = pel_node_theme(placed->node, PEL_THEME_DARK) ? dark_ground : light_ground;
    struct style_values style = placed->style;
    materialize(&style, placed->node->details->materialize);
    if (HAS_SCENES && placed->flat) {
        resolve_surface(placed, &style, look);
    } else {
        resolve_effects(placed, &style, look);
    }
    /* A rim takes memory, and on a path it takes a field. */
    bool rimless = placed->view->simple || (placed->flat && node_has_field(placed->node));
    if (!rimless) {
        resolve_light(placed, style.numbers, &material->relief.optics);
    }
    resolve_press(placed, material);
    const struct optics *optics = &material->relief.optics;
    material->lit_depth =
        max_float(optics->rim, optics->band * lit_share(optics->terms, EFFECT_BAND_TERM));
    material->relief.maps = maps_needed(material);
    if (material->relief.maps && look->shape.outline.kind != OUTLINE_FIELD && !placed->pose) {
        material->relief.maps |= 1U << MAP_COVERAGE;
    }
    resolve_extents(&look->shape, placed->pose != NULL, material);
    resolve_fringe(material);
    pel_resolve_folds(placed, &look->shape, material);
}

/* A lean pane keeps all of its style, which the rungs before have simplified. Returns false, with
 * the look as it was, if the pane cannot be lean. */
static bool resolve_lean(const struct placed_node *placed, struct look *look) {
    struct placed_node ungoverned = *placed;
    ungoverned.sampling = (struct sampling){PEL_SAMPLING_FIXED, 1};
    ungoverned.lean = true;
    resolve_material(&ungoverned, look);
    pel_make_lean(look, placed->view);
    if (!look_is_lean(look)) {
        memset(&look->material, 0, sizeof look->material);
        return false;
    }
    look->degraded = placed->view->quality.lean == LEAN_ADAPTIVE ? PEL_DEGRADED_LEAN : 0;
    return true;
}

void pel_resolve_pane(const struct placed_node *placed, struct look *look) {
    const enum leanness lean = placed->view->quality.lean;
    bool governed = placed->sampling.mode != PEL_SAMPLING_FIXED;
    /* It is drawn straight onto the screen, whose backdrops are opaque. */
    bool upright = !placed->pose && placed->space == 0 && node_is_pane(placed->node);
    if (!placed->flat && upright && !placed->node->details->contained &&
        (lean == LEAN_ALL || (lean == LEAN_ADAPTIVE && governed)) && resolve_lean(placed, look)) {
        return;
    }
    resolve_material(placed, look);
    if (HAS_PLANNER && placed->view->fed && !placed->flat && upright) {
        spare_memory(placed, look);
    }
}
