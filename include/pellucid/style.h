/* A style: the material of blur and glass nodes, set by key and shared by any number of them. */
#ifndef PELLUCID_STYLE_H
#define PELLUCID_STYLE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where a style's unset keys get their values. A preset's band and depth shrink on a pane whose
 * short side is under 56 units. */
typedef enum pel_preset {
    PEL_PRESET_NONE = 0,    /* the style of a group around, or else the neutral defaults below */
    PEL_PRESET_REGULAR = 1, /* frosted and light, for bars that carry labels */
    PEL_PRESET_REGULAR_DARK = 2,
    PEL_PRESET_CLEAR = 3,  /* nearly unblurred, with a strong bend */
    PEL_PRESET_CHROME = 4, /* the cheap one: a wide blur, a shallow bend, a narrow band */
    PEL_PRESET_THICK = 5,  /* sharp at the rim and frosted within */
    PEL_PRESET_LENS = 6,   /* magnifies, with a colour fringe */
    /* Turns light or dark with its backdrop, in a fade of 200 ms. Once it has settled, the ink of
     * pel_node_set_auto_color has a contrast of 4.5:1 or more on it, whatever lies behind. */
    PEL_PRESET_AUTO = 7
} pel_preset;

typedef enum pel_profile {
    PEL_PROFILE_EDGE = 0, /* samples inward, as phones do */
    PEL_PROFILE_SNELL = 1 /* refraction through a round bevel, which samples outward */
} pel_profile;

/* Each key has its range and (default). Lengths are logical units, 0 or more; once scaled, they
 * are limited to 1024 device pixels. A blur node uses only BLUR, SATURATION, CONTRAST, TINT and
 * NOISE. */
typedef enum pel_style_key {
    PEL_STYLE_BLUR = 1,            /* length (0): sigma of the Gaussian before refraction */
    PEL_STYLE_SCATTER = 2,         /* length (0): frosting that grows with depth */
    PEL_STYLE_WIDE = 3,            /* length (0): sigma of an unrefracted Gaussian for the tone */
    PEL_STYLE_FINE_SHARE = 4,      /* 0..1 (1): the share of fine detail put back over WIDE */
    PEL_STYLE_HIGH_PASS = 5,       /* 0 or 1 (0): take that detail against a lengthwise blur */
    PEL_STYLE_PROFILE = 6,         /* a pel_profile (EDGE) */
    PEL_STYLE_BAND = 7,            /* length (0): the width of the bending zone */
    PEL_STYLE_DEPTH = 8,           /* length (0): the largest displacement */
    PEL_STYLE_IOR = 9,             /* 1..4 (1.5): the index of refraction */
    PEL_STYLE_DISPERSION = 10,     /* 0..0.4 (0): the colour fringe */
    PEL_STYLE_MIRROR = 11,         /* 0..1 (0): the share of the mirrored band */
    PEL_STYLE_ZOOM = 12,           /* 1..16 (1): magnification about the centre */
    PEL_STYLE_SATURATION = 13,     /* 0..4 (1) */
    PEL_STYLE_TINT = 14,           /* colour (clear): laid over the saturated picture */
    PEL_STYLE_LIFT = 15,           /* -1..1 (0): added to the tinted picture */
    PEL_STYLE_BEVEL = 16,          /* length (1.5): half the width of the rim light */
    PEL_STYLE_SPECULAR = 17,       /* 0..4 (0): the strength of the rim light */
    PEL_STYLE_SPECULAR_POWER = 18, /* 0..128 (4): how tightly it gathers toward the light */
    PEL_STYLE_COUNTER_LIGHT = 19,  /* 0..1 (0.5): its share on the far side */
    PEL_STYLE_LIGHT_ANGLE = 20,    /* any (0): degrees clockwise from the top */
    PEL_STYLE_FRESNEL = 21,        /* 0..4 (0): the strength of the Schlick term */
    PEL_STYLE_CONTOUR = 22,        /* 0..1 (0): a dark line where the rim is unlit */
    PEL_STYLE_SHADOW_INSIDE = 23,  /* 0..1 (0): how much of the node's shadow shows through it */
    PEL_STYLE_NOISE = 24,          /* 0..1 (0): the opacity of a grey grain, fixed to the screen */
    PEL_STYLE_CONTRAST = 25,       /* 0..2 (1): about middle grey, under the tint */
    PEL_STYLE_EDGE = 26            /* 0..1 (0): a grey line all round, seen on white and on black */
} pel_style_key;

/* With no key set. Nodes that use a style follow its edits. */
PEL_API pel_status pel_style_create(pel_scene *scene, pel_preset preset, pel_style **out);

/* Gives up the handle. The style lives on for as long as a node uses it. */
PEL_API void pel_style_destroy(pel_style *style);

/* Keys that are set stay so. */
PEL_API pel_status pel_style_set_preset(pel_style *style, pel_preset preset);

/* A key of the other kind is PEL_ERROR_ARGUMENT; a value out of range is PEL_ERROR_NUMBER. */
PEL_API pel_status pel_style_set_number(pel_style *style, pel_style_key key, float value);
PEL_API pel_status pel_style_set_color(pel_style *style, pel_style_key key, pel_color value);

/* Lets a key inherit from the preset again. */
PEL_API pel_status pel_style_unset(pel_style *style, pel_style_key key);

/* The style's own value, or else its preset's in a light theme. */
PEL_API pel_status pel_style_number(const pel_style *style, pel_style_key key, float *out);
PEL_API pel_status pel_style_color(const pel_style *style, pel_style_key key, pel_color *out);

/* A key's name in a scene file, such as "fine_share". Keys are numbered from 1 with no gaps, and
 * this is NULL past the last. */
PEL_API const char *pel_style_key_name(pel_style_key key);

/* The least and greatest value of a numeric key, for sliders and messages. */
PEL_API pel_status pel_style_key_range(pel_style_key key, float *least, float *greatest);

#ifdef __cplusplus
}
#endif

#endif
