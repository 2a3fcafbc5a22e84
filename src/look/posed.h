/* An item that is turned or tilted. Its look is worked out upright, and each pixel of the screen is
 * taken back to a point of that. */
#ifndef PEL_LOOK_POSED_H
#define PEL_LOOK_POSED_H

#include "base/matrix.h"
#include "shape/shape.h"

enum {
    /* The taps of a pixel lie within this many texels of its own place. */
    TAP_REACH = 12,
    /* A square of the screen of this side has one set of taps. */
    TAP_BLOCK = 32,
    /* A posed outline is followed in strips of this many rows, or of half as many if it is small.
     */
    STRIP_ROWS = 16
};

struct posed {
    struct shape upright;
    float to_upright[9]; /* from the screen to pixels from the corner of the upright box */
    float to_texels[9];  /* if its paint has a texture; as the matrix of a projection */
    int32_t strip_rows;  /* of the strips in which its outline is followed */
    int32_t reserved;    /* keeps the struct free of padding */
    int32_t rigid;       /* it is only turned and moved */
    int32_t shrinks;     /* its texture may need more than one tap for a pixel */
};

struct matrix pel_matrix_of_floats(const float floats[9]);

/* Holds the pixels of the screen that show a box of upright ones, and the other way about. */
pel_box pel_posed_to_screen(const struct posed *posed, pel_box upright);
pel_box pel_posed_to_upright(const struct posed *posed, pel_box pixels);

/* A convex part of the screen: where a x + b y + c is not negative for each of some lines. */
struct fence {
    int32_t strip_rows;
    int count;
    struct line {
        float a, b, c;
    } lines[17];
};

/* One around all that the upright shape may cover, and one within what it covers `inset` deep.
 * `shape` is in the same upright pixels. */
void pel_fence_around(struct fence *fence, const struct posed *posed, const struct shape *shape);
void pel_fence_within(struct fence *fence, const struct posed *posed, const struct shape *shape,
                      float inset);

/* The part of a box whose columns may touch what a fence holds, and the part that surely lies
 * within it. Either may have no columns. Both go by the whole strips that the box lies in, so that
 * how a pixel is drawn does not depend on the box that it is drawn with. */
pel_box pel_fence_touches(const struct fence *fence, pel_box box);
pel_box pel_fence_holds(const struct fence *fence, pel_box box);

/* The next strip of a box from `y` on. Strips are anchored to the screen, and `rows` is a power of
 * two. */
static inline pel_box strip_at(pel_box box, int32_t y, int32_t rows) {
    return (pel_box){box.x0, y, box.x1, min_int((y | (rows - 1)) + 1, box.y1)};
}

/* Rows for strips of which a box has no more than about 16. */
static inline int32_t coarse_strip_rows(pel_box box) {
    int32_t rows = STRIP_ROWS / 2;
    while (box_height(box) > 16 * rows) {
        rows *= 2;
    }
    return rows;
}

/* Where a pose shrinks a texture, a pixel is a weighted mean of samples along the one or two
 * directions in which it does. Each has `count` taps on either side of the pixel's own. */
struct taps_along {
    int32_t count;
    float step[2]; /* in texels */
    float weight;  /* from 0 to 1, so that they fade in */
};

/* The texels that a step of one pixel crosses at a point of the screen, at the most and at the
 * least, and those two steps. `matrix` is as `to_texels`. */
struct stretching {
    float lengths[2];
    float steps[2][2];
};

struct stretching pel_stretching_at(const float matrix[9], float x, float y);

/* The taps of the block that holds a pixel. Returns false if one sample will do. */
bool pel_taps_at(const struct posed *posed, int32_t x, int32_t y, struct taps_along taps[2]);

/* Up to this many texels for a pixel, one bilinear sample will do. */
#define PLAIN_STEP 1.43F

/* Past that, the taps sample a triangle that reaches this many pixels each way. It takes stripes of
 * one texel to an even grey from a step of 2 on. */
#define TAP_SPAN 0.84F

#endif
