/* What the governor's rungs take from a pane's style. */
#include <float.h>

#include "resolve/resolve.h"

/* In device pixels. At the lowest tier, this is the least that is blurred at a quarter size. */
#define LEAST_FROST 4.4

static void add_to_blur(float *style, double sigma) {
    double blur = quadrature(style[PEL_STYLE_BLUR], sigma);
    style[PEL_STYLE_BLUR] = (float)clamp_double(blur, 0, FLT_MAX);
}

/* The frost of scatter is kept, as an even blur. */
static unsigned simplify_optics(float *style) {
    unsigned lost = (style[PEL_STYLE_DISPERSION] > 0 ? PEL_DEGRADED_DISPERSION : 0) |
                    (style[PEL_STYLE_SCATTER] > 0 ? PEL_DEGRADED_SCATTER : 0);
    add_to_blur(style, SCATTER_SIGMA * style[PEL_STYLE_SCATTER]);
    style[PEL_STYLE_SCATTER] = 0;
    style[PEL_STYLE_DISPERSION] = 0;
    return lost;
}

void pel_even_out_contact(const struct placed_node *placed, struct style_values *style) {
    pel_color shadow = placed_shadow(placed).color;
    pel_color tint = style->tint;
    float under = shadow.a * style->numbers[PEL_STYLE_SHADOW_INSIDE] * (1 - tint.a);
    float alpha = tint.a + under;
    style->numbers[PEL_STYLE_SHADOW_INSIDE] = 0;
    if (under > 0) {
        style->tint = (pel_color){(tint.r * tint.a + shadow.r * under) / alpha,
                                  (tint.g * tint.a + shadow.g * under) / alpha,
                                  (tint.b * tint.a + shadow.b * under) / alpha, alpha};
    }
}

/* One blur, with the variance that the fine and the wide one had together. */
static unsigned frost(const struct placed_node *placed, struct style_values *style) {
    float *numbers = style->numbers;
    bool bent = numbers[PEL_STYLE_BAND] > 0 && numbers[PEL_STYLE_DEPTH] > 0;
    add_to_blur(numbers, sqrt(1.0 - numbers[PEL_STYLE_FINE_SHARE]) * numbers[PEL_STYLE_WIDE]);
    if (placed->node->details->progression.kind == PEL_PROGRESSION_NONE) {
        double least = LEAST_FROST * placed->node->details->materialize / placed->scale;
        numbers[PEL_STYLE_BLUR] =
            max_float(numbers[PEL_STYLE_BLUR], (float)clamp_double(least, 0, FLT_MAX));
    }
    numbers[PEL_STYLE_WIDE] = 0;
    numbers[PEL_STYLE_BAND] = 0;
    pel_even_out_contact(placed, style);
    return bent ? PEL_DEGRADED_BEND : 0;
}

uint8_t pel_simplify_style(const struct placed_node *placed, struct style_values *style) {
    bool frosted = placed_on_rung(placed, PEL_RUNG_FROST);
    unsigned lost = 0;
    if (frosted || placed_on_rung(placed, PEL_RUNG_OPTICS)) {
        lost |= simplify_optics(style->numbers);
    }
    if (frosted) {
        lost |= frost(placed, style);
    }
    return (uint8_t)lost;
}
