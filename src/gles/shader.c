/* Puts together the text of a program that has some features. */
#include "gles/shader.h"

#include "gles/glsl.h"
#include "kernels/yuv.h"
#include "look/posed.h"

static char *put_text(char *at, const char *text) {
    size_t length = strlen(text);
    memcpy(at, text, length + 1);
    return at + length;
}

/* `value` is below 100000. */
static char *put_number(char *at, const char *before, int value, const char *after) {
    at = put_text(at, before);
    for (int place = 10000; place > 0; place /= 10) {
        if (value >= place || place == 1) {
            *at++ = (char)('0' + value / place % 10);
        }
    }
    return put_text(at, after);
}

/* Each gives the shader one of the CPU's constants, under the same name. */
#define PUT_INT(at, name) put_number(at, "const int " #name "=", name, ";\n")
#define PUT_FLOAT(at, name) put_text(at, "const float " #name "=" GLSL(name) ";\n")

static char *put_constants(char *at, features wanted) {
#define NAME_OF(name) #name,
    static const char *const feature_names[] = {FEATURES(NAME_OF)};
    static const char *const uniform_names[] = {UNIFORMS(NAME_OF)};
#undef NAME_OF
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        at = put_text(put_text(at, "const bool "), feature_names[feature]);
        at = put_text(at, wanted >> feature & 1 ? "=true;\n" : "=false;\n");
    }
    for (int uniform = 0; uniform <= U_SOURCES; uniform++) {
        at = put_text(put_text(at, "const int U_"), uniform_names[uniform]);
        at = put_number(at, "=", uniform, ";\n");
    }
#define PUT_KEY(id, name, least, greatest, neutral, unit, effect, flags)                           \
    at = put_number(at, "const int STYLE_" #id "=", PEL_STYLE_##id, ";\n");
    STYLE_KEY_TABLE(PUT_KEY)
#undef PUT_KEY
    at = put_text(at, "#define term(key) u[U_TERMS+key/4][key%4]\n");
    at = PUT_INT(at, U_TERMS);
    at = PUT_INT(at, UNIFORM_COUNT);
    at = PUT_INT(at, NOISE_SIZE);
    at = PUT_INT(at, POSITION_ONE);
    at = PUT_INT(at, NO_CHROMA);
    at = PUT_INT(at, YUV_SCALE);
    at = PUT_INT(at, LUMA_RED);
    at = PUT_INT(at, LUMA_GREEN);
    at = PUT_INT(at, LUMA_BLUE);
    at = PUT_INT(at, TAP_BLOCK);
    at = PUT_INT(at, TAP_REACH);
    at = PUT_FLOAT(at, HORIZON);
    at = PUT_FLOAT(at, PLAIN_STEP);
    at = PUT_FLOAT(at, TAP_SPAN);
    at = PUT_FLOAT(at, CORNER_LOSS);
    at = PUT_FLOAT(at, WHOLE_PIXEL);
    at = PUT_FLOAT(at, EDGE_DECAY_DEPTH);
    at = PUT_FLOAT(at, LEAST_BEVEL_DEPTH);
    at = PUT_FLOAT(at, SNELL_FADE_PARTS);
    at = PUT_FLOAT(at, GLOW_LEVEL);
    at = PUT_FLOAT(at, SQUEEZE_PAIRS);
    at = PUT_FLOAT(at, SQUEEZE_ONSET);
    at = PUT_FLOAT(at, SQUEEZE_SPAN);
    at = PUT_FLOAT(at, LEAST_FUSING);
    at = PUT_FLOAT(at, CDF_REACH);
    at = PUT_FLOAT(at, CDF_TERM_1);
    at = PUT_FLOAT(at, CDF_TERM_3);
    at = PUT_FLOAT(at, CDF_TERM_5);
    at = PUT_FLOAT(at, CDF_TERM_7);
    at = PUT_FLOAT(at, GENTLEST_SLOPE);
    at = PUT_FLOAT(at, STEEP_REACH_SHARE);
    at = PUT_FLOAT(at, LEAST_STEEP_REACH);
    at = PUT_FLOAT(at, FIELD_WHOLE_SLOPE);
    at = PUT_FLOAT(at, NORMAL_ROUNDING);
    at = put_number(at, "const int TAP_PAIRS=", (int)(wanted >> FEATURE_COUNT), ";\n");
    return at;
}

/* The fragment shader reads `u`: the uniforms that were given, or a copy with some carried. */
static char *put_carry(char *at, const int *carried, int count, bool vertex) {
    if (count == 0) {
        return put_text(at, vertex ? "void carry(){}\n"
                                   : "uniform vec4 given[UNIFORM_COUNT];\n#define u given\n"
                                     "void carry(){}\n");
    }
    for (int i = 0; i < count; i++) {
        at = put_number(at, vertex ? "flat out vec4 v" : "flat in vec4 v", i, ";");
    }
    at = put_text(at, "uniform vec4 given[UNIFORM_COUNT];");
    at = put_text(at, vertex ? "void carry(){" : "vec4 u[UNIFORM_COUNT];void carry(){u=given;");
    for (int i = 0; i < count; i++) {
        at = vertex ? put_number(put_number(at, "v", i, "="), "given[", carried[i], "];")
                    : put_number(put_number(at, "u[", carried[i], "]="), "v", i, ";");
    }
    return put_text(at, "}\n");
}

void pel_shaders_init(struct shaders *shaders, features wanted, int varyings) {
    static const char head[] =
        "#version 300 es\nprecision highp float;precision highp int;precision mediump sampler2D;\n";
    int carried[MOST_CARRIED];
    int count = pel_uniforms_to_carry(wanted, varyings, carried);
    char *constants = shaders->text;
    char *sending = put_constants(constants, wanted) + 1;
    char *receiving = put_carry(sending, carried, count, true) + 1;
    put_carry(receiving, carried, count, false);
    const char *const vertex[VERTEX_PARTS] = {head, constants, sending, pel_glsl_corners};
    const char *const fragment[FRAGMENT_PARTS] = {head,
                                                  constants,
                                                  receiving,
                                                  pel_glsl_sources,
                                                  pel_glsl_poses,
                                                  pel_glsl_textures,
                                                  pel_glsl_outlines,
                                                  pel_glsl_coverage,
                                                  pel_glsl_optics,
                                                  pel_glsl_panes,
                                                  pel_glsl_body};
    memcpy((void *)shaders->vertex, (const void *)vertex, sizeof vertex);
    memcpy((void *)shaders->fragment, (const void *)fragment, sizeof fragment);
}
