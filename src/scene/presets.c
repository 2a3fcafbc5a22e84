/* What each style key is in each preset. */
#include "base/number.h"
#include "scene/style.h"

/* A number of 0 here means the key's neutral value. */
static const struct style_values presets[] = {
    [PEL_PRESET_NONE] = {.numbers = {0}},
    [PEL_PRESET_REGULAR] = {{[PEL_STYLE_BLUR] = 1.5F,
                             [PEL_STYLE_WIDE] = 10,
                             [PEL_STYLE_FINE_SHARE] = 0.6F,
                             [PEL_STYLE_BAND] = 18,
                             [PEL_STYLE_DEPTH] = 26,
                             [PEL_STYLE_SATURATION] = 1.55F,
                             [PEL_STYLE_BEVEL] = 0.9F,
                             [PEL_STYLE_EDGE] = 0.2F,
                             [PEL_STYLE_SPECULAR] = 0.82F,
                             [PEL_STYLE_SPECULAR_POWER] = 3,
                             [PEL_STYLE_COUNTER_LIGHT] = 0.7F,
                             [PEL_STYLE_LIGHT_ANGLE] = -30,
                             [PEL_STYLE_FRESNEL] = 0.1F,
                             [PEL_STYLE_CONTOUR] = 0.18F},
                            .tint = {1, 1, 1, 0.4F}},
    [PEL_PRESET_REGULAR_DARK] = {{[PEL_STYLE_BLUR] = 1.5F,
                                  [PEL_STYLE_WIDE] = 10,
                                  [PEL_STYLE_FINE_SHARE] = 0.6F,
                                  [PEL_STYLE_BAND] = 18,
                                  [PEL_STYLE_DEPTH] = 26,
                                  [PEL_STYLE_SATURATION] = 1.45F,
                                  [PEL_STYLE_LIFT] = 0.06F,
                                  [PEL_STYLE_BEVEL] = 0.9F,
                                  [PEL_STYLE_EDGE] = 0.2F,
                                  [PEL_STYLE_SPECULAR] = 0.56F,
                                  [PEL_STYLE_SPECULAR_POWER] = 3,
                                  [PEL_STYLE_COUNTER_LIGHT] = 0.7F,
                                  [PEL_STYLE_LIGHT_ANGLE] = -30,
                                  [PEL_STYLE_FRESNEL] = 0.08F,
                                  [PEL_STYLE_CONTOUR] = 0.3F},
                                 .tint = {0, 0, 0.02F, 0.54F}},
    [PEL_PRESET_CLEAR] = {{[PEL_STYLE_BLUR] = 0.67F,
                           [PEL_STYLE_BAND] = 22,
                           [PEL_STYLE_DEPTH] = 24,
                           [PEL_STYLE_DISPERSION] = 0.03F,
                           [PEL_STYLE_SATURATION] = 1.1F,
                           [PEL_STYLE_BEVEL] = 0.9F,
                           [PEL_STYLE_EDGE] = 0.2F,
                           [PEL_STYLE_SPECULAR] = 0.95F,
                           [PEL_STYLE_SPECULAR_POWER] = 3,
                           [PEL_STYLE_COUNTER_LIGHT] = 0.7F,
                           [PEL_STYLE_LIGHT_ANGLE] = -30,
                           [PEL_STYLE_FRESNEL] = 0.15F,
                           [PEL_STYLE_CONTOUR] = 0.32F},
                          .tint = {1, 1, 1, 0.05F}},
    [PEL_PRESET_CHROME] = {{[PEL_STYLE_BLUR] = 8,
                            [PEL_STYLE_PROFILE] = PEL_PROFILE_SNELL,
                            [PEL_STYLE_BAND] = 14,
                            [PEL_STYLE_DEPTH] = 9,
                            [PEL_STYLE_SATURATION] = 1.3F,
                            [PEL_STYLE_BEVEL] = 1.2F,
                            [PEL_STYLE_EDGE] = 0.18F,
                            [PEL_STYLE_SPECULAR] = 0.82F,
                            [PEL_STYLE_SPECULAR_POWER] = 6,
                            [PEL_STYLE_COUNTER_LIGHT] = 0.35F,
                            [PEL_STYLE_FRESNEL] = 0.08F,
                            [PEL_STYLE_CONTOUR] = 0.12F,
                            [PEL_STYLE_SHADOW_INSIDE] = 0.6F},
                           .tint = {1, 1, 1, 0.12F}},
    [PEL_PRESET_THICK] = {{[PEL_STYLE_BLUR] = 1,
                           [PEL_STYLE_SCATTER] = 16,
                           [PEL_STYLE_PROFILE] = PEL_PROFILE_SNELL,
                           [PEL_STYLE_BAND] = 22,
                           [PEL_STYLE_DEPTH] = 14,
                           [PEL_STYLE_DISPERSION] = 0.03F,
                           [PEL_STYLE_SATURATION] = 1.1F,
                           [PEL_STYLE_BEVEL] = 1.8F,
                           [PEL_STYLE_EDGE] = 0.16F,
                           [PEL_STYLE_SPECULAR] = 0.72F,
                           [PEL_STYLE_SPECULAR_POWER] = 7,
                           [PEL_STYLE_COUNTER_LIGHT] = 0.35F,
                           [PEL_STYLE_FRESNEL] = 0.1F,
                           [PEL_STYLE_CONTOUR] = 0.15F,
                           [PEL_STYLE_SHADOW_INSIDE] = 0.6F},
                          .tint = {1, 1, 1, 0.13F}},
    [PEL_PRESET_LENS] = {{[PEL_STYLE_ZOOM] = 1.3F,
                          [PEL_STYLE_BAND] = 14,
                          [PEL_STYLE_DEPTH] = 13,
                          [PEL_STYLE_DISPERSION] = 0.03F,
                          [PEL_STYLE_BEVEL] = 0.8F,
                          [PEL_STYLE_SPECULAR] = 0.4F,
                          [PEL_STYLE_SPECULAR_POWER] = 3,
                          [PEL_STYLE_COUNTER_LIGHT] = 0.8F,
                          [PEL_STYLE_LIGHT_ANGLE] = -30,
                          [PEL_STYLE_FRESNEL] = 0.1F,
                          [PEL_STYLE_CONTOUR] = 0.35F},
                         .tint = {0, 0, 0, 0}},
};

bool pel_preset_valid(pel_preset preset) {
    return (unsigned)preset <= PEL_PRESET_AUTO;
}

/* It is the regular preset with a tone of its own. White has a contrast of 4.5:1 on any colour
 * whose channels are at most 118, and black on any whose channels are at least 117. The two tints
 * keep all backdrops a step of RGB565 clear of those. */
static void make_auto(bool dark, struct style_values *values) {
    values->tint = dark ? (pel_color){0.105F, 0.105F, 0.125F, 0.645F} : (pel_color){1, 1, 1, 0.5F};
    values->numbers[PEL_STYLE_SATURATION] = dark ? 2.1F : 1.7F;
    values->adapts = true;
}

void pel_preset_values(pel_preset preset, bool dark, struct style_values *values) {
    if (preset == PEL_PRESET_AUTO) {
        *values = presets[PEL_PRESET_REGULAR];
        make_auto(dark, values);
    } else {
        *values = presets[dark && preset == PEL_PRESET_REGULAR ? PEL_PRESET_REGULAR_DARK : preset];
    }
    if (dark && values->tint.r == 1) {
        /* Black hides less than white does, so it takes more of it. */
        values->tint = (pel_color){0, 0, 0.02F, 0.1F + 2 * values->tint.a};
    }
    for (int key = 0; key < STYLE_KEYS; key++) {
        if (values->numbers[key] == 0) {
            values->numbers[key] = pel_style_key_row(key)->neutral;
        }
    }
}

void pel_preset_fit(struct style_values *values, float inradius) {
    /* The presets are made for a bar of 56 units or more. A button keeps more of its middle flat.
     */
    const float size = min_float(inradius / 28, 1);
    const float share = size * max_float(size * size, 0.5F);
    values->numbers[PEL_STYLE_BAND] *= share;
    values->numbers[PEL_STYLE_DEPTH] *= share;
}
