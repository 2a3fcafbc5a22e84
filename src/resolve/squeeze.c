/* Where the bend squeezes a pane's fine layer so much that one tap for each pixel would sparkle. */
#include "kernels/optics_profile.h"
#include "resolve/resolve.h"

/* At a depth in pixels. */
static float bend_at(const struct optics *optics, float depth) {
    const float share = unit_clamp(depth / optics->band);
    if (!optics->snell) {
        return edge_bend(share);
    }
    const float per_ior = 1 / optics->ior;
    return snell_bend(share, per_ior, 1 / max_float(snell_shift(0, per_ior), TINY));
}

/* How many pixels of the layer lie between the two sides of a pixel at this depth. */
static float span_at(const struct material *material, float depth) {
    const struct optics *optics = &material->relief.optics;
    const float outer = max_float(depth - 0.5F, 0);
    return fabsf(1 / material->zoom +
                 optics->reach * (bend_at(optics, outer) - bend_at(optics, outer + 1)));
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

void pel_resolve_squeeze(struct material *material) {
    const struct optics *optics = &material->relief.optics;
    /* Taps this far apart alias by about a twentieth. A wide layer hides much of the fine one. */
    const double sharp_gap = 1.1;
    const double sigmas = has_bit(material->layers, LAYER_WIDE) ? 3.6 : 2.6;
    const float gap = (float)quadrature(sharp_gap, sigmas * material->sigmas[LAYER_FINE][0]);
    if (optics->reach == 0 || span_at(material, 0) <= gap) {
        return;
    }
    struct squeeze *squeeze = &material->squeeze;
    squeeze->gap = gap;
    float span = gap + 1;
    for (int step = SQUEEZE_STEPS; step >= 0 && span > gap; step--) {
        const float bend = (float)step / SQUEEZE_STEPS;
        squeeze->depth = depth_of_bend(optics, bend);
        squeeze->least = bend * fabsf(optics->reach);
        span = min_float(span_at(material, squeeze->depth), UINT8_MAX / 4.0F);
        squeeze->spans[step] = (uint8_t)round_int(4.0 * span);
        squeeze->reach = max_float(squeeze->reach, span / 2);
    }
}
