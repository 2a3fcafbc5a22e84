/* The one shader, the features that it is compiled with, and its uniforms. */
#ifndef PEL_GLES_SHADER_H
#define PEL_GLES_SHADER_H

#include "look/material.h"

/* Each is a constant in the shader, so what is off is compiled out. */
/* clang-format off */
#define FEATURES(F)                                                                                \
    /* Where the colour comes from; with none of these, it is U_COLOR */                           \
    F(TEXTURE) F(SHADOW) F(LAYER) F(PANE) F(PROGRESSIVE) F(HALVE) F(GAUSS) F(DOUBLE)               \
    F(VIDEO)                                                                                       \
    /* Of a texture */                                                                             \
    F(NEAREST) F(SHRUNK) F(TAPPED) F(PROMISED) F(SWAPPED) F(INLAND)                                \
    /* Of a pane */                                                                                \
    F(BENT) F(SNELL) F(DISPERSED) F(SCATTERED) F(MIRRORED) F(WIDE) F(HIGH_PASS) F(CONTACT)         \
    F(TONED) F(NOISY) F(PULLED) F(LIT) F(GRAZING) F(GLOWING) F(SQUEEZED) F(FRINGED_TAPS)           \
    F(CONTAINED)                                                                                   \
    /* Of an outline */                                                                            \
    F(POSED) F(MEASURED) F(SQUIRCLE) F(FUSED) F(FIELD) F(COVERED) F(BORDERED) F(SHADOWED)          \
    F(SHARED)                                                                                      \
    /* The weight is turned round, or is all that is drawn */                                      \
    F(INVERTED) F(ERASING)                                                                         \
    /* A layer is turned from sRGB into linear light */                                            \
    F(DECODED)
/* clang-format on */

enum feature {
#define FEATURE_INDEX(name) FEATURE_##name,
    FEATURES(FEATURE_INDEX)
#undef FEATURE_INDEX
    FEATURE_COUNT
};

typedef uint64_t features;
#define WITH(name) ((features)1 << FEATURE_##name)

/* The bits above the features count the pairs of taps that a Gaussian has on each side. */
#define WITH_TAP_PAIRS(count) ((features)(count) << FEATURE_COUNT)

/* Each is a vec4; brush.c says what it holds. A source has three, and the weights four. */
/* clang-format off */
#define UNIFORMS(U)                                                                                \
    U(TURN) U(PLACE) U(COLOR) U(WEIGHT) U(BORDER) U(EDGES) U(RADII) U(FIELD) U(FIELD_GRID)         \
    U(FIELD_TEXELS) U(MAP) U(MAP_START) U(MAP_LAST) U(FOOTPRINTS) U(UV) U(UV_START) U(PROMISE)     \
    U(SHADOW_BOX) U(SHADOW_MAP) U(SHADOW_HOLD) U(SHADOW_LAST) U(SHADOW_UV)                         \
    U(BEND) U(BEND_MORE) U(ZOOM) U(RIM) U(SAMPLING) U(CONTACT) U(CONTACT_COLOR) U(TONE)            \
    U(TONE_ADD) U(PRESS) U(PRESS_MORE) U(LINE) U(STOPS) U(STOPS_MORE) U(WEIGHTS) U(WEIGHTS_1)      \
    U(WEIGHTS_2) U(WEIGHTS_3) U(POSE_X) U(POSE_Y) U(POSE_W) U(TEXELS_X) U(TEXELS_Y) U(SOURCES)
/* clang-format on */

enum uniform {
#define UNIFORM_INDEX(name) U_##name,
    UNIFORMS(UNIFORM_INDEX)
#undef UNIFORM_INDEX
};

enum {
    U_TERMS = U_SOURCES + 3 * LAYER_COUNT, /* a style's, four to a uniform */
    UNIFORM_COUNT = U_TERMS + (STYLE_KEYS + 3) / 4,
    /* Units below these hold a pane's layers, or any other source. */
    UNIT_TABLE = LAYER_COUNT,
    UNIT_SHADOW = 1, /* a pane draws no shadow, so it is free */
    UNIT_FIELD = UNIT_TABLE + 1,
    UNIT_SMOOTH_FIELD = UNIT_TABLE + 2,
    BOXES_PER_DRAW = 16,
    MEMBER_VECTORS = 3,
    MOST_CARRIED = 24,
    VERTEX_PARTS = 4,
    FRAGMENT_PARTS = 11,
    SHADER_TEXT_BYTES = 8192
};

/* Both shaders of a program, in parts, of which some lie in `text`. */
struct shaders {
    const char *vertex[VERTEX_PARTS], *fragment[FRAGMENT_PARTS];
    char text[SHADER_TEXT_BYTES];
};

/* Up to `varyings` uniforms, at most MOST_CARRIED, reach the fragment shader as varyings. */
void pel_shaders_init(struct shaders *shaders, features wanted, int varyings);

/* Lists those uniforms, and returns their count. */
int pel_uniforms_to_carry(features wanted, int most, int carried[MOST_CARRIED]);

#endif
