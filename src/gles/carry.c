/* llvmpipe loads and checks a uniform again for every few pixels, at several times the cost of a
 * flat varying. On a software device the vertex shader therefore carries them to the fragment
 * shader. */
#include "gles/shader.h"

static features readers_of_terms(int first_key) {
    features readers = 0;
    for (int key = first_key; key < min_int(first_key + 4, STYLE_KEYS); key++) {
        const struct style_key *row = pel_style_key_row(key);
        if (row->effect == EFFECT_RIM_TERM || (row->flags & KEY_LIGHTS)) {
            readers |= WITH(LIT);
        } else if (row->effect == EFFECT_BAND_TERM) {
            readers |= WITH(BENT);
        }
    }
    return readers;
}

/* The features with which the shader reads a uniform. One that is left out is only slower. */
static features readers_of(int uniform) {
    static const features readers[U_SOURCES] = {
        [U_WEIGHT] = ~(WITH(HALVE) | WITH(GAUSS) | WITH(DOUBLE) | WITH(VIDEO)),
        [U_BORDER] = WITH(BORDERED),
        [U_EDGES] = WITH(MEASURED) | WITH(FIELD),
        [U_RADII] = WITH(MEASURED),
        [U_MAP] = WITH(TEXTURE),
        [U_MAP_START] = WITH(TEXTURE),
        [U_FOOTPRINTS] = WITH(SHRUNK),
        [U_MAP_LAST] = WITH(TEXTURE),
        [U_UV] = WITH(TEXTURE),
        [U_UV_START] = WITH(TEXTURE),
        [U_PROMISE] = WITH(PROMISED),
        [U_SHADOW_BOX] = WITH(SHADOW) | WITH(SHADOWED),
        [U_SHADOW_MAP] = WITH(SHADOW) | WITH(SHADOWED),
        [U_SHADOW_HOLD] = WITH(SHADOW) | WITH(SHADOWED),
        [U_SHADOW_LAST] = WITH(SHADOW) | WITH(SHADOWED),
        [U_SHADOW_UV] = WITH(SHADOW) | WITH(SHADOWED),
        [U_BEND] = WITH(BENT) | WITH(LIT) | WITH(WIDE),
        [U_BEND_MORE] = WITH(SNELL) | WITH(MIRRORED),
        [U_ZOOM] = WITH(PANE),
        [U_RIM] = WITH(LIT),
        [U_SAMPLING] = WITH(SQUEEZED) | WITH(CONTAINED),
        [U_TONE] = WITH(TONED),
        [U_TONE_ADD] = WITH(TONED),
        [U_WEIGHTS] = WITH(HALVE) | WITH(GAUSS) | WITH(DOUBLE) | WITH(VIDEO),
        [U_WEIGHTS_1] = WITH(GAUSS) | WITH(VIDEO),
        [U_WEIGHTS_2] = WITH(GAUSS) | WITH(VIDEO),
        [U_WEIGHTS_3] = WITH(VIDEO),
        [U_POSE_X] = WITH(POSED),
        [U_POSE_Y] = WITH(POSED),
        [U_POSE_W] = WITH(POSED),
    };
    static const features source_readers[LAYER_COUNT] = {
        WITH(PANE) | WITH(LAYER) | WITH(PROGRESSIVE) | WITH(HALVE) | WITH(GAUSS) | WITH(DOUBLE),
        WITH(SCATTERED) | WITH(PROGRESSIVE),
        WITH(WIDE) | WITH(PROGRESSIVE),
        WITH(HIGH_PASS) | WITH(PROGRESSIVE),
    };
    if (uniform >= U_TERMS) {
        return readers_of_terms(4 * (uniform - U_TERMS));
    }
    return uniform < U_SOURCES ? readers[uniform] : source_readers[(uniform - U_SOURCES) / 3];
}

int pel_uniforms_to_carry(features wanted, int most, int carried[MOST_CARRIED]) {
    int count = 0;
    for (int uniform = 0; uniform < UNIFORM_COUNT && count < most; uniform++) {
        if (uniform == U_TURN || uniform == U_PLACE || (readers_of(uniform) & wanted)) {
            carried[count++] = uniform;
        }
    }
    return count;
}
