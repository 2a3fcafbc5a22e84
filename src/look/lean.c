#include "look/lean.h"

#include "kernels/optics_profile.h"
#include "look/squeeze.h"

/* In device pixels. The widest blur is what the longest filter holds at the deepest level. */
#define WIDEST_LEAN_SIGMA 44.0F
#define FURTHEST_ZOOMED_CENTRE 8192

/* Less than this cannot be seen: of a bend and a fringe in pixels, and of light in levels. */
#define UNSEEN_BEND(sigma) (0.04F + 0.07F * min_float(sigma, 1))
#define UNSEEN_FRINGE(sigma) (0.04F + 0.16F * min_float(sigma, 1))
#define UNSEEN_LIGHT 1.5F

static bool can_be_lean(const struct look *look, const struct view *view) {
    const struct material *material = &look->material;
    const uint32_t lacking = 1U << MAP_MIRROR | 1U << MAP_CONTACT;
    bool possible = look->paint == PAINT_PANE && look->shape.outline.kind == OUTLINE_ROUNDED &&
                    material->progression.count == 0 && material->noise == 0 &&
                    (material->relief.maps & lacking) == 0 && material->layers >> LEAN_LAYERS == 0;
    /* A lone layer is toned as it is made, which is before its backdrop has been measured. */
    possible = possible && (!material->adapts || has_bit(material->layers, LAYER_WIDE));
    for (int layer = 0; layer < LEAN_LAYERS; layer++) {
        possible = possible && material->sigmas[layer][0] <= WIDEST_LEAN_SIGMA;
    }
    for (int axis = 0; axis < 2; axis++) {
        possible = possible && (material->zoom == 1 ||
                                fabs(shape_centre(&look->shape, axis)) <= FURTHEST_ZOOMED_CENTRE);
        /* The relief counts a corner's pixels in 16 bits. */
        float side = axis == 0 ? material->relief.shape.width : material->relief.shape.height;
        possible = possible && side <= PEL_MAX_OUTPUT_SIDE && view->size[axis] >= LEAN_LEAST_SCREEN;
    }
    return possible;
}

/* The depth past which the edge profile stays under `least`. */
static float bend_depth(const struct optics *optics, float least) {
    float depth = 0;
    while (depth < optics->band) {
        if (!optics->snell && edge_bend(depth / optics->band) < least) {
            return depth;
        }
        depth += max_float(0.5F, optics->band / 64);
    }
    return optics->band;
}

/* The depth past which the Schlick term cannot be seen. */
static float fresnel_depth(const struct optics *optics) {
    float depth = 0;
    while (depth < optics->band) {
        float sine = incidence_sine(depth / optics->band);
        float grazing = 1 - sqrtf(1 - sine * sine);
        float squared = grazing * grazing;
        if (255 * optics->terms[PEL_STYLE_FRESNEL] * squared * squared * grazing < UNSEEN_LIGHT) {
            break;
        }
        depth += max_float(0.5F, optics->band / 64);
    }
    return depth;
}

/* The depth past which a full pane gives its other taps less than half of their weight. */
static float squeeze_depth(const struct material *material) {
    const struct optics *optics = &material->relief.optics;
    const float least = (1 + SQUEEZE_ONSET / 2) * pel_squeeze_gap(material);
    float depth = 0;
    while (depth < optics->band && pel_squeeze_span(material, depth + 0.5F) > least) {
        depth += max_float(0.5F, optics->band / 64);
    }
    return depth > 0 ? depth + 0.25F : 0;
}

void pel_make_lean(struct look *look, const struct view *view) {
    if (!can_be_lean(look, view)) {
        return;
    }
    struct relief *relief = &look->material.relief;
    const struct optics *optics = &relief->optics;
    float lit = look->material.lit_depth;
    float blur = look->material.sigmas[LAYER_FINE][0];
    float bend = max_float(fabsf(optics->reach), TINY);
    float fringe = max_float(bend * optics->terms[PEL_STYLE_DISPERSION], TINY);
    float depths[RUN_COUNT] = {
        /* Any term of the band but Schlick's lights all of it. */
        [RUN_RIM] = lit >= optics->band ? lit : max_float(optics->rim, fresnel_depth(optics)),
        [RUN_BEND] = has_bit(relief->maps, MAP_EDGE) ? optics->band
                                                     : bend_depth(optics, UNSEEN_BEND(blur) / bend),
        [RUN_FRINGE] = bend_depth(optics, sqrtf(UNSEEN_FRINGE(blur) / fringe)),
        [RUN_SQUEEZE] = squeeze_depth(&look->material),
    };
    depths[RUN_BEND] = max_float(depths[RUN_BEND], depths[RUN_SQUEEZE]);
    depths[RUN_FRINGE] = clamp_float(depths[RUN_FRINGE], depths[RUN_SQUEEZE], depths[RUN_BEND]);
    relief->lean = true;
    relief->unbent_span = (optics->reach < 0 ? -1 : 1) / (bend * look->material.zoom);
    for (int run = 0; run < RUN_COUNT; run++) {
        /* A pixel's centre lies half a pixel deeper than its edge. */
        relief->run_depths[run] = max_float(min_float(depths[run], look->material.band) - 0.5F, 0);
    }
}

static struct filter lean_filter(float sigma, bool alone) {
    /* For each level, in pixels: the least sigma that hides its grid, which is less where a wide
     * layer lowers the contrast. */
    static const float least_sigmas[2][LEAN_MAX_LEVEL + 1] = {{0, 1.45F, 5, 9.5F},
                                                              {0, 2, 6, 11.5F}};
    /* The variance that its reduction and its stretch add. At level 1 it is counted short, since a
     * little more blur hides much of the grid. */
    static const float spent[LEAN_MAX_LEVEL + 1] = {0, 1.3F, 1.25F + 2.75F, 5.25F + 10.75F};
    int32_t level = LEAN_MAX_LEVEL;
    while (sigma < least_sigmas[alone][level]) {
        level--;
    }
    float texels = sqrtf(sigma * sigma - spent[level]) / (float)(1 << level);
    texels = sigma < FILTER_LEAST_SIGMA ? 0 : texels;
    /* RGB565 would lose too much of a layer that is stretched, or that another is added to. */
    return (struct filter){.level = {level, level},
                           .sigma = {texels, texels},
                           .lean = level == 0 && alone ? LEAN_565 : LEAN_SPREAD};
}

void pel_lean_set_filters(struct material *material) {
    for (int layer = 0; layer < LEAN_LAYERS; layer++) {
        if (has_bit(material->layers, layer)) {
            material->filters[layer] =
                lean_filter(material->sigmas[layer][0], !has_bit(material->layers, LAYER_WIDE));
        }
    }
}
