/* Kernels that turn outlines into masks and into the optics of glass.
 *
 * They work in floats, with only the operations that IEEE 754 rounds exactly, so every CPU gets
 * the same bits. One plain C body (geometry_body.h) serves every ISA, vectorised by the compiler.
 * All take `count` entries of arrays that do not overlap.
 */
#ifndef PEL_KERNELS_GEOMETRY_H
#define PEL_KERNELS_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/style_keys.h"
#include "kernels/optics_constants.h"

struct warp_axis;

/* A rounded rectangle, held by a box of whole pixels whose corner is the origin. Each edge is
 * given from the box's nearest, which keeps a huge shape as precise as a small one. */
struct rounded {
    float width, height; /* of the box */
    float insets[4];     /* left, top, right, bottom; each under 1 */
    float radii[4];      /* clockwise from the top left; at most half the short side */
    float power;         /* of the corners' superellipse: 2 for circles */
};

/* The area that a round corner takes from a square one, over its radius squared. */
#define CORNER_LOSS 0.2146F

/* A pixel that is covered this far is wholly covered. */
#define WHOLE_PIXEL 0.999F

struct points {
    float *x, *y;
};

struct segment {
    float x0, y0, x1, y1;
};

/* A finger on a pane. */
struct press {
    float x, y, radius;
    float pull, glow; /* at their strongest */
};

/* What is known of an outline at each point. */
struct surface {
    float *distance;      /* negative inside */
    struct points normal; /* outward; shorter than 1 where bending should fade */
};

/* All that decides how a pane bends and lights its pixels. Lengths are device pixels. */
struct optics {
    float band;
    float reach; /* the displacement at the rim, along the normal */
    float mirror_reach;
    float ior;
    float rim;              /* the width of the rim light */
    float light_x, light_y; /* toward the light */
    int32_t snell;
    float terms[STYLE_KEYS]; /* by pel_style_key, for those that are terms: see base/style_keys.h */
};

/* A pane's own shadow, as it shows through. */
struct contact {
    float alpha;
    float sigma, scattered_sigma; /* as seen through the fine and the scattered layer */
    float x, y;                   /* its offset */
};

/* Nothing is drawn where a pose's W is under this. It is 1 at the pose's origin. */
#define HORIZON 0.015625F

/* Points of the screen that have been taken through a matrix, to where they lie upright. */
struct unposed {
    struct points at;
    float *scales; /* 1 / W */
    const float *matrix;
};

enum {
    /* A projection's texels start from this many sixteenths, so that none is negative. */
    PROJECTION_BIAS = 256
};

/* The way from the pixels of a box to places in a texture, in sixteenths of a texel plus
 * PROJECTION_BIAS. Each pair has x and then y. */
struct projection {
    float matrix[9];   /* takes the column and the row of a pixel; its result is rounded down */
    int32_t corner[2]; /* the box's first pixel */
    int32_t first[2], last[2]; /* the least place and the greatest */
    int32_t origin[2];         /* taken off each place, which must then fit an int16 */
    /* Places go no further than `hold` until they are `skip` past it, as in a shadow's middle. */
    float hold[2], skip[2];
    uint32_t keep; /* AND-ed into each result */
};

/* The same where it is affine, and needs no clamping. All is in 1/65536 of those sixteenths, from
 * the box's first pixel, with the origin taken off. */
struct affine_steps {
    int32_t start[2], across[2], down[2];
    uint32_t keep;
};

/* One coordinate of a pixel's place, modulo 2^32. */
static inline uint32_t affine_step(const struct affine_steps *steps, int axis, int x, int y) {
    return (uint32_t)steps->start[axis] + (uint32_t)x * (uint32_t)steps->across[axis] +
           (uint32_t)y * (uint32_t)steps->down[axis];
}

struct geometry_kernels {
    /* The points (x + i * step, y + j * step), row by row. */
    void (*grid)(struct points out, float x, float y, float step, int width, int height);
    void (*distance)(float *out, struct points at, const struct rounded *shape, int count);
    /* Zero away from the corners' quadrants and the sides between them. */
    void (*normal)(struct points out, struct points at, const struct rounded *shape, int count);
    /* out = peak * clamp(bias + distance * slope) */
    void (*coverage)(uint8_t *out, const float *distance, float bias, float slope, uint8_t peak,
                     int count);
    /* The share of each pixel that lies `inset` or more inside an outline. Distance alone tells
     * that only beside one smooth edge; given the `shape`, which may be NULL, it is also right at
     * sharp corners and across thin shapes. */
    void (*area)(float *out, const float *distance, struct points at, const struct rounded *shape,
                 float inset, int count);
    /* out = 255 * (1 - inner / outer): a border's share of the part of each pixel that is covered
     */
    void (*ring)(uint8_t *out, const float *outer, const float *inner, int count);

    /* The distance to the nearest of some segments, but at most `range`. */
    void (*nearest)(float *out, struct points at, const struct segment *segments, int segment_count,
                    float range, int count);
    /* How far (x, y) is from each segment, and the direction in which that grows. */
    void (*sight)(float *distances, struct points directions, const struct segment *segments,
                  float x, float y, int count);
    /* out = distance * unit, negated where the coverage is over a half */
    void (*sign_distances)(int16_t *out, const float *distance, const uint8_t *coverage, float unit,
                           int count);
    /* Turns a field's slopes into normals. One that is `whole` or steeper gets a length of 1, and
     * one that is `range` or more from the outline gets none. */
    void (*straighten)(const struct surface *surface, float whole, float range, int count);
    /* The smooth minimum of two surfaces, left in the first. It is smoothed over `width` where
     * their normals are opposed, and not at all where they agree, so shapes that coincide do not
     * swell. */
    void (*fuse)(const struct surface *surface, const struct surface *other, float width,
                 int count);
    /* In a fusion's neck the distance rises slowly, by the normal's length. This restores both
     * within about `reach` of the outline, to keep the edge crisp and lit. */
    void (*steepen)(const struct surface *surface, float reach, int count);
    /* out = line[0] * x + line[1] * y + line[2]; or, if radial, line[2] times the distance from
     * (line[0], line[1]) */
    void (*progress)(float *out, struct points at, const float line[3], bool radial, int count);
    /* Adds a press's pull to displacements, and its glow to the maps of shade and light. */
    void (*press_pull)(uint32_t *shifts, struct points at, const struct press *press, int count);
    void (*press_glow)(uint8_t *shade, uint8_t *light, struct points at, const struct press *press,
                       int count);

    /* `bend` is the profile, from 1 at the rim to 0 past the band, and `edge` is (1 - u)^2 at
     * relative depth u. */
    void (*profile)(float *bend, float *edge, const float *distance, const struct optics *optics,
                    int count);
    /* out = bend + share * max(bend^2 - least, 0), up to the `furthest` distance, and bend past it
     */
    void (*disperse)(float *out, const float *bend, const float *distance, float share, float least,
                     float furthest, int count);
    /* out = normal * amount * reach, as displacements */
    void (*displace)(uint32_t *out, struct points normal, const float *amount, float reach,
                     int count);
    /* What the terms of the band and of the rim add to each point, and take from it. */
    void (*light_and_shade)(uint8_t *shade, uint8_t *light, const struct surface *surface,
                            const struct optics *optics, int count);

    /* at += normal * amount * reach + (x, y) */
    void (*move_points)(struct points at, struct points normal, const float *amount, float reach,
                        float x, float y, int count);
    /* The shadow's alpha at a distance from its outline. Its sigma goes from the scattered one to
     * the fine one as `edge` goes to 1. */
    void (*contact)(uint8_t *out, const float *distance, const float *edge,
                    const struct contact *contact, int count);

    /* Takes the points through the matrix, in place, and stores their scales. One past the horizon
     * goes far outside any shape. */
    void (*unpose)(const struct unposed *points, int count);
    /* Turns upright normals to the screen, and keeps their lengths. `steps` gets how far inward a
     * step of one pixel goes, or 0 where there is no normal. */
    void (*turn_normals)(struct points normal, float *steps, const struct unposed *points,
                         int count);
    /* As `area`, for the pixels of a posed shape. Beside a straight edge it is exact. */
    void (*posed_area)(float *out, const float *distance, const struct unposed *points,
                       const struct rounded *shape, float inset, int count);
    /* Places as packed displacements, row by row. */
    void (*project)(uint32_t *out, const struct projection *projection, int width, int height);
    void (*project_affine)(uint32_t *out, const struct affine_steps *steps, int width, int height);

    /* out[i] = pel_warp_position(places[i] + one part of shifts[i]). `part` is 0 for x and 1 for
     * y, and `shifts` may be NULL. */
    void (*positions)(int32_t *out, const int32_t *places, const uint32_t *shifts, int part,
                      const struct warp_axis *axis, int count);
};

#endif
