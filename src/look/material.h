/* A pane's style, worked out for one shape at one scale. */
#ifndef PEL_LOOK_MATERIAL_H
#define PEL_LOOK_MATERIAL_H

#include <pellucid/pane.h>

#include "base/features.h"
#include "base/sampling.h"
#include "look/filter.h"
#include "shape/shape.h"

/* The blurred copies of its backdrop that a pane may sample. A progressive blur has a series of
 * them instead, from sharp to whole. */
enum layer {
    LAYER_FINE,
    LAYER_SCATTER,
    LAYER_WIDE,
    LAYER_LINE
};

enum {
    LAYER_COUNT = 7,
    /* The unblurred copy that layers are made from is halved at most this often, so that its cells
     * stay small. */
    DEEPEST_SOURCE = 4,
    NOISE_SIZE = 128
};

/* What is known of each pixel from geometry and style alone: first displacements, then bytes. */
enum map {
    MAP_SHIFT,
    MAP_SHIFT_RED,
    MAP_SHIFT_BLUE,
    MAP_SHIFT_MIRROR,
    MAP_EDGE, /* the weight of the fine layer against the scattered one */
    MAP_MIRROR,
    MAP_CONTACT,
    MAP_SHADE,
    MAP_LIGHT,
    MAP_COVERAGE, /* unless a field has it */
    MAP_COUNT
};

#define SHIFT_MAPS ((1U << MAP_EDGE) - 1)

/* Deeper than this many sigmas, it is taken to be whole. */
#define CONTACT_SIGMAS 3.0F

/* A lean relief keeps each map only for the run of pixels, from either end of a row, that it
 * visibly changes. */
enum relief_run {
    RUN_RIM, /* coverage, shade and light */
    RUN_BEND,
    RUN_FRINGE,
    /* The start of the fringe, whose two displacements are taps of all three channels instead. */
    RUN_SQUEEZE,
    RUN_COUNT
};

/* All that the maps depend on. The shape is folded, so panes that differ in length share them. */
struct relief {
    struct outline outline;
    uint32_t maps; /* a bit for each that is needed */
    struct rounded shape;
    struct optics optics;
    struct contact contact;
    float fringe_floor; /* taken off the square of the bend, so that the fringe ends */
    int32_t lean;
    float
        unbent_span; /* if it is lean: what a pixel covers with no bend, as a share of the reach */
    float run_depths[RUN_COUNT]; /* if it is lean: pixels that lie wholly deeper are left out */
};

static inline float relief_least_radius(const struct relief *relief) {
    return max_float(relief->optics.band, relief->optics.rim);
}

/* The pixels along one axis, counted from the shape's box, whose maps are all alike. The folded
 * shape keeps one of them. Empty, and in the middle, where there are none. */
typedef struct span fold;

static inline int32_t fold_removed(fold alike) {
    return max_int(alike.end - alike.start - 1, 0);
}

static inline int32_t fold_place(fold alike, int32_t pixel) {
    return min_int(pixel, max_int(alike.start, pixel - fold_removed(alike)));
}

/* Layer i is whole where the progress, which the kernel of that name gives, is stops[i]. */
struct progression {
    pel_progression kind;
    int32_t count; /* of layers; 0 if the blur is even */
    float line[3];
    float stops[LAYER_COUNT];
};

enum {
    SQUEEZE_STEPS = 64,
    SPACING_ONE = 1024
};

/* The taps that a pixel has beside its own. */
struct taps {
    uint8_t pairs;
    uint8_t weight;   /* of each, in 1/256; it is even */
    uint16_t spacing; /* as a share of the pixel's displacement, in 1/SPACING_ONE */
};

/* Near the rim the bend squeezes the picture, so that one pixel covers several of its layer. Where
 * that is more than the layer's blur smooths, the pixel averages taps along the bend. */
struct squeeze {
    float gap;       /* the most pixels that one tap may stand for; 0 if none covers more */
    float least;     /* pixels that are displaced by less than this take one tap */
    float depth;     /* and so do all that lie deeper than this */
    float reach;     /* the furthest that a tap lies from its pixel's own */
    float overshoot; /* the furthest that one lies from the pixel against the bend */
    bool fringed; /* the fringe is over half a pixel wide even once it is squeezed, so taps have it
                     too */
    /* By the length of a displacement, from `least` on: see squeeze_taps. */
    uint32_t first_rank;
    int32_t step_bits;
    struct taps steps[SQUEEZE_STEPS];
};

struct material {
    uint32_t layers; /* a bit for each that is sampled */
    float sigmas[LAYER_COUNT][2];
    struct filter filters[LAYER_COUNT]; /* which blur by those sigmas, at the pane's tier */
    struct progression progression;
    struct sampling sampling;
    float blur_radius; /* by which a blur node picks its tier; negative for glass */
    uint64_t retained; /* the texels of its layers, by which any pane picks its tier */
    pel_box backdrop;  /* what it reads; like that, it is the same at every tier */
    pel_box within;    /* all that it may read, if it is contained; else empty */

    struct relief relief;
    fold folds[2];
    float band;         /* deeper than this, the maps hold nothing */
    float lit_depth;    /* deeper than this, nothing is lit or shaded */
    float fringe_depth; /* deeper than this, red and blue bend as green does */
    int32_t reach;      /* the furthest that a sample strays from its pixel, before zoom */
    int32_t outward;    /* the furthest that a sample lies outside the shape's box */
    int32_t spread;     /* how far a pixel reaches for optics that are drawn coarsely; else 0 */
    /* A host that draws in bands has little memory. So for it, layers leave out the pixels within
     * `inset` of the shape's box, which no sample reads; and a symmetrical relief is `mirrored`: it
     * keeps only the displacements of its top left quadrant. */
    int32_t inset;
    bool mirrored;
    struct squeeze squeeze;
    float zoom;
    struct press press;
    pel_box pressed;        /* what the press reaches */
    uint32_t surface_color; /* with no effects */
    /* A pane that has been forced to give up its effects covers its backdrop with one colour, so
     * that nothing behind it can be taken for one of its labels. This is that colour's weight: 255
     * unless the pane is appearing, and 0 if it does not cover. */
    uint8_t cover;
    uint32_t ground; /* the theme's, which stands in for a transparent backdrop */
    uint8_t noise;
    uint32_t contact_color; /* opaque */
    int16_t fine_share;     /* in 1/32768 */
    bool toned;
    struct tone tone;
    bool adapts;          /* its tone lies between these two: see look/adaptation.h */
    struct tone tones[2]; /* light and dark */
};

static inline bool material_is_contained(const struct material *material) {
    return HAS_PLANNER && !box_empty(material->within);
}

static inline bool has_bit(uint32_t bits, int bit) {
    return (bits >> bit & 1U) != 0;
}

/* Where a box, from the corner of the shape's, lies in the relief. */
static inline pel_box material_fold_box(const struct material *material, pel_box box) {
    const fold *folds = material->folds;
    return (pel_box){fold_place(folds[0], box.x0), fold_place(folds[1], box.y0),
                     fold_place(folds[0], box.x1 - 1) + 1, fold_place(folds[1], box.y1 - 1) + 1};
}

/* The layer that shows past the band. */
static inline int material_inner_layer(const struct material *material) {
    return has_bit(material->layers, LAYER_SCATTER) ? LAYER_SCATTER : LAYER_FINE;
}

static inline int material_finest_layer(const struct material *material) {
    return has_bit(material->layers, LAYER_FINE) ? LAYER_FINE : LAYER_SCATTER;
}

/* The level of the unblurred copy that the layers are made from, so that the backdrop is composed
 * once and a small change recomposes little. -1 where a lone layer is cheaper straight from
 * the items: if it is narrow, or if the backdrop is `fleeting` and so changes whole. */
int32_t pel_material_source_level(const struct material *material, bool fleeting);

static inline int32_t map_bytes(int map) {
    return map < MAP_EDGE ? 4 : 1;
}

/* The bytes that each pixel of a relief has in the maps before `map`. */
static inline int32_t relief_bytes_before(const struct relief *relief, int map) {
    int32_t bytes = 0;
    for (int before = 0; before < map; before++) {
        bytes += has_bit(relief->maps, before) * map_bytes(before);
    }
    return bytes;
}

#endif
