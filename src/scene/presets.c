/* What each style key is in each preset. */
#include "base/number.h"
#include "scene/style.h"

/* A number of 0 here means the key's neutral value. */
static const struct style_values presets[] = {
    [PEL_PRESET_NONE] = {{0}, {0, 0, 0, 0}},
    [PEL_PRESET_REGULAR] = {{[PEL_STYLE_BLUR] = 1.5F,
                             [PEL_STYLE_WIDE] = 10,
                             [PEL_STYLE_FINE_SHARE] = 0.6F,
                             [PEL_STYLE_BAND] = 18,
                             [PEL_STYLE_DEPTH] = 26,
                             [PEL_STYLE_SATURATION] = 1.55F,
                             [PEL_STYLE_BEVEL] = 0.9F,
                             [PEL_STYLE_SPECULAR] = 0.48F,
                             [PEL_STYLE_SPECULAR_POWER] = 3,
                             [PEL_STYLE_COUNTER_LIGHT] = 0.7F,
                             [PEL_STYLE_LIGHT_ANGLE] = -30,
                             [PEL_STYLE_FRESNEL] = 0.1F,
                             [PEL_STYLE_CONTOUR] = 0.18F},
                            {1, 1, 1, 0.4F}},
    [PEL_PRESET_REGULAR_DARK] = {{[PEL_STYLE_BLUR] = 1.5F,
                                  [PEL_STYLE_WIDE] = 10,
                                  [PEL_STYLE_FINE_SHARE] = 0.6F,
                                  [PEL_STYLE_BAND] = 18,
                                  [PEL_STYLE_DEPTH] = 26,
                                  [PEL_STYLE_SATURATION] = 1.45F,
                                  [PEL_STYLE_LIFT] = 0.06F,
                                  [PEL_STYLE_BEVEL] = 0.9F,
                                  [PEL_STYLE_SPECULAR] = 0.38F,
                                  [PEL_STYLE_SPECULAR_POWER] = 3,
                                  [PEL_STYLE_COUNTER_LIGHT] = 0.7F,
                                  [PEL_STYLE_LIGHT_ANGLE] = -30,
                                  [PEL_STYLE_FRESNEL] = 0.08F,
                                  [PEL_STYLE_CONTOUR] = 0.3F},
                                 {0, 0, 0.02F, 0.54F}},
    [PEL_PRESET_CLEAR] = {{[PEL_STYLE_BLUR] = 0.67F,
                           [PEL_STYLE_BAND] = 22,
                           [PEL_STYLE_DEPTH] = 24,
                           [PEL_STYLE_DISPERSION] = 0.03F,
                           [PEL_STYLE_SATURATION] = 1.1F,
                           [PEL_STYLE_BEVEL] = 0.9F,
                           [PEL_STYLE_SPECULAR] = 0.55F,
                           [PEL_STYLE_SPECULAR_POWER] = 3,
                           [PEL_STYLE_COUNTER_LIGHT] = 0.7F,
                           [PEL_STYLE_LIGHT_ANGLE] = -30,
                           [PEL_STYLE_FRESNEL] = 0.15F,
                           [PEL_STYLE_CONTOUR] = 0.32F},
                          {1, 1, 1, 0.05F}},
    [PEL_PRESET_CHROME] = {{[PEL_STYLE_BLUR] = 8,
                            [PEL_STYLE_PROFILE] = PEL_PROFILE_SNELL,
                            [PEL_STYLE_BAND] = 14,
                            [PEL_STYLE_DEPTH] = 9,
                            [PEL_STYLE_SATURATION] = 1.3F,
                            [PEL_STYLE_BEVEL] = 1.2F,
                            [PEL_STYLE_SPECULAR] = 0.5F,
                            [PEL_STYLE_SPECULAR_POWER] = 6,
                            [PEL_STYLE_COUNTER_LIGHT] = 0.35F,
                            [PEL_STYLE_FRESNEL] = 0.08F,
                            [PEL_STYLE_CONTOUR] = 0.12F,
                            [PEL_STYLE_SHADOW_INSIDE] = 0.6F},
                           {1, 1, 1, 0.12F}},
    [PEL_PRESET_THICK] = {{[PEL_STYLE_BLUR] = 1,
                           [PEL_STYLE_SCATTER] = 16,
                           [PEL_STYLE_PROFILE] = PEL_PROFILE_SNELL,
                           [PEL_STYLE_BAND] = 22,
                           [PEL_STYLE_DEPTH] = 14,
                           [PEL_STYLE_DISPERSION] = 0.03F,
                           [PEL_STYLE_SATURATION] = 1.1F,
                           [PEL_STYLE_BEVEL] = 1.8F,
                           [PEL_STYLE_SPECULAR] = 0.45F,
                           [PEL_STYLE_SPECULAR_POWER] = 7,
                           [PEL_STYLE_COUNTER_LIGHT] = 0.35F,
                           [PEL_STYLE_FRESNEL] = 0.1F,
                           [PEL_STYLE_CONTOUR] = 0.15F,
                           [PEL_STYLE_SHADOW_INSIDE] = 0.6F},
                          {1, 1, 1, 0.13F}},
    [PEL_PRESET_LENS] = {{[PEL_STYLE_ZOOM] = 1.3F,
                          [PEL_STYLE_BAND] = 14,
                          [PEL_STYLE_DEPTH] = 13,
                          [PEL_STYLE_DISPERSION] = 0.08F,
                          [PEL_STYLE_BEVEL] = 0.8F,
                          [PEL_STYLE_SPECULAR] = 0.4F,
                          [PEL_STYLE_SPECULAR_POWER] = 3,
                          [PEL_STYLE_COUNTER_LIGHT] = 0.8F,
                          [PEL_STYLE_LIGHT_ANGLE] = -30,
                          [PEL_STYLE_FRESNEL] = 0.1F,
                          [PEL_STYLE_CONTOUR] = 0.35F},
                         {0, 0, 0, 0}},
};

bool pel_preset_valid(pel_preset preset) {
    return (size_t)preset < COUNT_OF(presets);
}

void pel_preset_values(pel_preset preset, bool dark, struct style_values *values) {
    *values = presets[dark && preset == PEL_PRESET_REGULAR ? PEL_PRESET_REGULAR_DARK : preset];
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
