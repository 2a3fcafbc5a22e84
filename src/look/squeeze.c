#include "look/squeeze.h"

#include "kernels/optics_profile.h"

/* At a depth in pixels. */
static float bend_at(const struct optics *optics, float depth) {
    const float share = unit_clamp(depth / optics->band);
    if (!optics->snell) {
        return edge_bend(share);
    }
    const float per_ior = 1 / optics->ior;
    return snell_bend(share, per_ior, 1 / max_float(snell_shift(0, per_ior), TINY));
}

float pel_squeeze_span(const struct material *material, float depth) {
    const struct optics *optics = &material->relief.optics;
    const float outer = max_float(depth - 0.5F, 0);
    return fabsf(1 / material->zoom +
                 optics->reach * (bend_at(optics, outer) - bend_at(optics, outer + 1)));
}

float pel_squeeze_gap(const struct material *material) {
    /* Taps this far apart alias by about a twentieth. A wide layer hides much of the fine one. */
    const float sharp_gap = 1.1F;
    const float blurred =
        (has_bit(material->layers, LAYER_WIDE) ? 3.6F : 2.6F) * material->sigmas[LAYER_FINE][0];
    return sqrtf(sharp_gap * sharp_gap + blurred * blurred);
}

static float depth_of_bend(const struct optics *optics, float bend) {
    const int halvings = 10;
    float depth = 0;
    float step = optics->band;
    for (int i = 0; i < halvings; i++) {
        step /= 2;
        depth += bend_at(optics, depth + step) > bend ? step : 0;
    }
    return depth + step;
}

void pel_squeeze_init(struct material *material) {
    const struct optics *optics = &material->relief.optics;
    const float gap = pel_squeeze_gap(material);
    if (optics->reach == 0 || pel_squeeze_span(material, 0) <= gap) {
        return;
    }
    struct squeeze *squeeze = &material->squeeze;
    squeeze->gap = gap;
    squeeze->fringed = 2 * fabsf(optics->reach) * optics->terms[PEL_STYLE_DISPERSION] >
                       pel_squeeze_span(material, 0);
    float outer_span = gap + 1;
    for (int step = SQUEEZE_STEPS; step >= 0; step--) {
        const float root = (float)step / SQUEEZE_STEPS;
        squeeze->depth = depth_of_bend(optics, root * root);
        const float span = min_float(pel_squeeze_span(material, squeeze->depth), UINT8_MAX / 4.0F);
        squeeze->spans[step] = (uint8_t)round_int(4.0 * span);
        squeeze->reach = max_float(squeeze->reach, span / 2);
        squeeze->overshoot = max_float(squeeze->overshoot, max_float(span, outer_span) / 2 -
                                                               root * root * fabsf(optics->reach));
        if (span <= gap) {
            const float crossing = root + (gap - span) / (outer_span - span) / SQUEEZE_STEPS;
            squeeze->least = crossing * crossing * fabsf(optics->reach);
            return;
        }
        outer_span = span;
    }
}
