/* One description of each style key. Validation, presets, fading, scene files, the kernels' and the
 * shader's view of a style, and the caches' recipes all follow from its row here. */
#ifndef PEL_BASE_STYLE_KEYS_H
#define PEL_BASE_STYLE_KEYS_H

#include <float.h>
#include <pellucid/style.h>

enum key_unit {
    STYLE_NUMBER,
    STYLE_LENGTH, /* logical units, which become device pixels */
    STYLE_CHOICE, /* a whole number */
    STYLE_COLOR
};

/* Where a key takes effect, and so which cached planes depend on it. */
enum key_effect {
    EFFECT_LAYERS, /* it picks the blurs of the backdrop */
    EFFECT_PAINT,  /* it is applied as the pane is drawn, so nothing cached depends on it */
    EFFECT_OPTICS, /* resolve/pane.c turns it into the geometry of the relief */
    /* A term is handed to the relief's kernels and to the shader as it stands, in device pixels if
     * it is a length. It is 0 there in a pane that has no band, or no rim. */
    EFFECT_BAND_TERM,
    EFFECT_RIM_TERM
};

enum {
    KEY_FADES = 1,   /* it goes to its default as a pane dematerializes */
    KEY_LIGHTS = 2,  /* unless this term is 0, it lights or shades its band or its rim */
    KEY_OF_BLURS = 4 /* a blur node uses it too */
};

/* The name after PEL_STYLE_, in order of the public numbers; the name in a scene file; the least,
 * greatest and default values; the unit; the effect; and flags. */
/* clang-format off */
#define STYLE_KEY_TABLE(KEY)                                                                       \
    KEY(BLUR,           "blur",           0,  FLT_MAX, 0,    LENGTH, LAYERS,    KEY_FADES | KEY_OF_BLURS) \
    KEY(SCATTER,        "scatter",        0,  FLT_MAX, 0,    LENGTH, LAYERS,    KEY_FADES)         \
    KEY(WIDE,           "wide",           0,  FLT_MAX, 0,    LENGTH, LAYERS,    KEY_FADES)         \
    KEY(FINE_SHARE,     "fine_share",     0,  1,       1,    NUMBER, PAINT,     0)                 \
    KEY(HIGH_PASS,      "high_pass",      0,  1,       0,    CHOICE, LAYERS,    0)                 \
    KEY(PROFILE,        "profile",        0,  1,       0,    CHOICE, OPTICS,    0)                 \
    KEY(BAND,           "band",           0,  FLT_MAX, 0,    LENGTH, OPTICS,    0)                 \
    KEY(DEPTH,          "depth",          0,  FLT_MAX, 0,    LENGTH, OPTICS,    KEY_FADES)         \
    KEY(IOR,            "ior",            1,  4,       1.5F, NUMBER, OPTICS,    0)                 \
    KEY(DISPERSION,     "dispersion",     0,  0.4F,    0,    NUMBER, BAND_TERM, 0)                 \
    KEY(MIRROR,         "mirror",         0,  1,       0,    NUMBER, BAND_TERM, KEY_FADES)         \
    KEY(ZOOM,           "zoom",           1,  16,      1,    NUMBER, PAINT,     KEY_FADES)         \
    KEY(SATURATION,     "saturation",     0,  4,       1,    NUMBER, PAINT,     KEY_FADES | KEY_OF_BLURS) \
    KEY(TINT,           "tint",           0,  0,       0,    COLOR,  PAINT,     KEY_FADES | KEY_OF_BLURS) \
    KEY(LIFT,           "lift",           -1, 1,       0,    NUMBER, PAINT,     KEY_FADES)         \
    KEY(BEVEL,          "bevel",          0,  FLT_MAX, 1.5F, LENGTH, OPTICS,    0)                 \
    KEY(SPECULAR,       "specular",       0,  4,       0,    NUMBER, RIM_TERM,  KEY_FADES | KEY_LIGHTS) \
    KEY(SPECULAR_POWER, "specular_power", 0,  128,     4,    NUMBER, RIM_TERM,  0)                 \
    KEY(COUNTER_LIGHT,  "counter_light",  0,  1,       0.5F, NUMBER, RIM_TERM,  0)                 \
    KEY(LIGHT_ANGLE,    "light_angle",    -FLT_MAX, FLT_MAX, 0, NUMBER, OPTICS, 0)                 \
    KEY(FRESNEL,        "fresnel",        0,  4,       0,    NUMBER, BAND_TERM, KEY_FADES | KEY_LIGHTS) \
    KEY(CONTOUR,        "contour",        0,  1,       0,    NUMBER, RIM_TERM,  KEY_FADES | KEY_LIGHTS) \
    KEY(SHADOW_INSIDE,  "shadow_inside",  0,  1,       0,    NUMBER, OPTICS,    0)                 \
    KEY(NOISE,          "noise",          0,  1,       0,    NUMBER, PAINT,     KEY_FADES | KEY_OF_BLURS) \
    KEY(CONTRAST,       "contrast",       0,  2,       1,    NUMBER, PAINT,     KEY_FADES | KEY_OF_BLURS) \
    KEY(EDGE,           "edge",           0,  1,       0,    NUMBER, RIM_TERM,  KEY_FADES | KEY_LIGHTS)
/* clang-format on */

enum {
    NO_STYLE_KEY,
#define ROW_NUMBER(id, name, least, greatest, neutral, unit, effect, flags) ROW_OF_##id,
    STYLE_KEY_TABLE(ROW_NUMBER)
#undef ROW_NUMBER
    /* One more than the last key. */
    STYLE_KEYS
};

struct style_key {
    float least, greatest, neutral;
    uint8_t unit, effect, flags;
};

/* `key` is below STYLE_KEYS. The row of 0, which is no key, is all zero. */
const struct style_key *pel_style_key_row(int key);

#endif
