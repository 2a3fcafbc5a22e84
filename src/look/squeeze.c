#include "look/squeeze.h"

#include "kernels/optics_profile.h"

enum {
    SPAN_STEPS = 16
};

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

/* Finds the span at even steps of the square root of the bend, from the rim inward, for as long as
 * it needs more than one tap. */
static void measure_spans(struct material *material, float spans[SPAN_STEPS + 1]) {
    const struct optics *optics = &material->relief.optics;
    const float reach = fabsf(optics->reach);
    struct squeeze *squeeze = &material->squeeze;
    float outer_span = squeeze->gap + 1;
    for (int step = SPAN_STEPS; step >= 0; step--) {
        const float root = (float)step / SPAN_STEPS;
        squeeze->depth = depth_of_bend(optics, root * root);
        const float span = min_float(pel_squeeze_span(material, squeeze->depth), SQUEEZE_SPAN);
        spans[step] = span;
        squeeze->reach = max_float(squeeze->reach, span / 2);
        squeeze->overshoot =
            max_float(squeeze->overshoot, max_float(span, outer_span) / 2 - root * root * reach);
        if (span <= squeeze->gap) {
            const float crossing = root + (squeeze->gap - span) / (outer_span - span) / SPAN_STEPS;
            squeeze->least = crossing * crossing * reach;
            return;
        }
        outer_span = span;
    }
}

/* For a displacement of this many pixels. */
static struct taps taps_for(const struct material *material, const float spans[SPAN_STEPS + 1],
                            float length) {
    const float at =
        SPAN_STEPS * sqrtf(min_float(length / fabsf(material->relief.optics.reach), 1));
    const int step = min_int((int)at, SPAN_STEPS - 1);
    const float span = spans[step] + (spans[step + 1] - spans[step]) * (at - (float)step);
    const float excess = max_float(span / material->squeeze.gap - 1, 0);
    const int pairs = (int)min_float(excess / 2 + 1, SQUEEZE_PAIRS);
    const float share = 1 / (float)(2 * pairs + 1);
    return (struct taps){
        (uint8_t)pairs,
        (uint8_t)(2 * (int)(128 * share * min_float(excess / SQUEEZE_ONSET, 1) + 0.5F)),
        (uint16_t)min_float(SPACING_ONE * span * share / length + 0.5F, UINT16_MAX)};
}

/* In pixels. */
static float length_of_rank(uint32_t rank) {
    float squared = 0;
    memcpy(&squared, &rank, sizeof squared);
    return sqrtf(squared) / SHIFT_ONE;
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
    float spans[SPAN_STEPS + 1] = {0};
    measure_spans(material, spans);

    squeeze->least = max_float(squeeze->least, 0.25F);
    const float least = squeeze->least * SHIFT_ONE;
    const float most = max_float(fabsf(optics->reach) * SHIFT_ONE, least) + 1;
    squeeze->first_rank = squeeze_rank(least * least);
    while ((squeeze_rank(most * most) - squeeze->first_rank) >> squeeze->step_bits >=
           SQUEEZE_STEPS) {
        squeeze->step_bits++;
    }
    for (uint32_t step = 0; step < SQUEEZE_STEPS; step++) {
        const uint32_t middle = squeeze->first_rank + ((2 * step + 1) << squeeze->step_bits) / 2;
        squeeze->steps[step] = taps_for(material, spans, length_of_rank(middle));
    }
}
