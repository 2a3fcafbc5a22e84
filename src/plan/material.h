/* A pane's style, worked out for one shape at one scale. */
#ifndef PEL_PLAN_MATERIAL_H
#define PEL_PLAN_MATERIAL_H

#include "plan/filter.h"
#include "shape/shape.h"

/* The blurred copies of its backdrop that a pane may sample. */
enum layer {
    LAYER_FINE,
    LAYER_SCATTER,
    LAYER_WIDE,
    LAYER_LINE,
    LAYER_COUNT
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
    MAP_COUNT
};

/* Deeper than this many sigmas, it is taken to be whole. */
#define CONTACT_SIGMAS 3.0F

/* All that the maps depend on. The shape is folded, so panes that differ in length share them. */
struct relief {
    uint32_t maps; /* a bit for each that is needed */
    struct rounded shape;
    struct optics optics;
    struct contact contact;
};

/* Normals are those of a shape with rounder corners, so that the band has no crease. */
static inline float relief_normal_radius(const struct relief *relief, int corner) {
    float least = max_float(relief->optics.band, relief->optics.rim);
    return min_float(max_float(1.5F * relief->shape.radii[corner], least),
                     rounded_inradius(&relief->shape));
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

struct material {
    uint64_t cut;    /* the id of the backdrop */
    uint32_t layers; /* a bit for each that is sampled */
    struct filter filters[LAYER_COUNT];
    struct relief relief;
    fold folds[2];
    float band;      /* deeper than this, the maps hold nothing */
    int32_t reach;   /* the furthest that a sample strays from its pixel, before zoom */
    int32_t outward; /* and the furthest outside the shape's box */
    float zoom;
    uint32_t contact_color; /* opaque */
    int16_t fine_share;     /* in 1/32768 */
    bool toned;
    struct tone tone;
};

static inline bool has_bit(uint32_t bits, int bit) {
    return (bits >> bit & 1U) != 0;
}

/* The layer that shows past the band. */
static inline int material_inner_layer(const struct material *material) {
    return has_bit(material->layers, LAYER_SCATTER) ? LAYER_SCATTER : LAYER_FINE;
}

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
