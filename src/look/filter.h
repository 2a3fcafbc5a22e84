/* A Gaussian as it is computed: halve by [1 3 3 1] some times, blur what is left, and stretch it
 * back bilinearly. Grids are anchored to the screen, which is mirrored at its edges. For a pane
 * that is *contained*, its own box takes the place of the screen.
 *
 * The stretch joins texels by straight lines. Where sigma spans few texels, those cut the curves
 * of the result short, by an amount that wobbles as the picture scrolls across the grid. Such a
 * result is doubled before it is stored, which rounds off the lines' corners. */
#ifndef PEL_LOOK_FILTER_H
#define PEL_LOOK_FILTER_H

#include "base/box.h"
#include "base/features.h"
#include "kernels/kernels.h"

/* In device pixels. */
#define FILTER_MAX_SIGMA 1024.0

/* Below this, a pixel's neighbours weigh less than half a level. */
#define FILTER_LEAST_SIGMA 0.27

enum {
    FILTER_MAX_LEVEL = 9
};

/* A lean filter takes cheaper steps, which read no more than the usual ones: see lean/layer.h. */
enum lean_texels {
    NOT_LEAN,
    LEAN_565,
    LEAN_SPREAD
};

/* Each array has an entry for x and one for y. */
struct filter {
    int32_t level[2];   /* a texel of the result is 2^level pixels */
    int32_t doubled[2]; /* 1 if it is blurred one level further down, and then doubled; else 0 */
    float sigma[2];     /* in texels of the level that is blurred; 0 for none */
    /* The size of level 0, if it is contained or a GPU draws it smaller than the screen; else 0. */
    int32_t grid[2];
    int32_t contained;
    int32_t
        origin[2]; /* the pixel at which level 0 starts, which is (0, 0) unless it is contained */
    int32_t lean;  /* an enum lean_texels */
};

static inline const int32_t *filter_grid(const struct filter *filter, const int32_t size[2]) {
    return filter->grid[0] > 0 ? filter->grid : size;
}

/* Whether level 0 has fewer texels than it covers pixels. */
static inline bool filter_is_reduced(const struct filter *filter) {
    return HAS_PLANNER && filter->grid[0] > 0 && !filter->contained;
}

/* A `coarse_scale` other than 0 goes a level lower, where sigma still spans a texel there. It is
 * the scale of level 0 to the screen. `coarseness` is as in a back end's abilities. */
struct filter pel_filter_for(double sigma_x, double sigma_y, double coarse_scale,
                             double coarseness);

/* A sigma in device pixels, raised if need be so that a coarse filter halves once more than a fine
 * one would. It is at least 2. */
double pel_coarse_sigma(double sigma);

/* The filter as far as its blur, with no doubling. */
static inline struct filter filter_undoubled(struct filter filter) {
    for (int axis = 0; axis < 2; axis++) {
        filter.level[axis] += filter.doubled[axis];
        filter.doubled[axis] = 0;
    }
    return filter;
}

static inline bool filter_doubles(const struct filter *filter) {
    return filter->doubled[0] > 0 || filter->doubled[1] > 0;
}

static inline bool filter_halves(const struct filter *filter) {
    return filter->level[0] > 0 || filter->level[1] > 0;
}

static inline bool filter_blurs(const struct filter *filter) {
    return filter->sigma[0] > 0 || filter->sigma[1] > 0;
}

static inline bool filter_copies(const struct filter *filter) {
    return !filter_halves(filter) && !filter_blurs(filter);
}

/* What that many halvings blur a picture by, in the square of the resulting texel. */
static inline double halving_variance(int32_t level) {
    double texel = 1 << level;
    return (1 - 1 / (texel * texel)) / 4;
}

/* The taps past it would together round to no weight. */
static inline int32_t gauss_radius(float sigma) {
    return clamp_int(ceil_int(2.885 * sigma - 0.5), 0, GAUSS_MAX_RADIUS);
}

/* The most columns of its own level by which what a box reads is wider than the box. */
static inline int32_t filter_apron(const struct filter *filter) {
    return (2 * gauss_radius(filter->sigma[0]) + 6 + 2 * filter->doubled[0]) << filter->doubled[0];
}

void pel_gauss_init(struct gauss *gauss, float sigma);

/* The texels of a row of `size` that these ones read, when some lie past its ends. */
struct span pel_span_mirrored(struct span span, int32_t size);

/* The texels of the level above that these read. Some may lie past its ends. */
static inline struct span span_doubled(struct span span) {
    return (struct span){2 * span.start - 1, 2 * span.end + 1};
}

/* The texels of the undoubled filter's result that a box of this one's is made from. */
pel_box pel_filter_before_doubling(const struct filter *filter, const int32_t size[2],
                                   pel_box texels);

/* The two maps of a filter on a screen of `size`: which texels at level `from` a box of the
 * result reads, and which texels of the result a box of device pixels changes. */
pel_box pel_filter_reads(const struct filter *filter, const int32_t size[2], int32_t from,
                         pel_box texels);
pel_box pel_filter_changes(const struct filter *filter, const int32_t size[2], pel_box pixels);

/* The furthest that a pixel of the stretched result lies from one that it depends on. */
int32_t pel_filter_reach(const struct filter *filter);

/* The device pixels that texels at level 0 are drawn from. */
pel_box pel_filter_pixels(const struct filter *filter, const int32_t size[2], pel_box texels);

/* The same where the filter is not reduced. */
static inline pel_box filter_on_screen(const struct filter *filter, pel_box texels) {
    return box_move(texels, filter->origin[0], filter->origin[1]);
}

/* The other way. */
static inline pel_box filter_off_screen(const struct filter *filter, pel_box pixels) {
    return box_move(pixels, -filter->origin[0], -filter->origin[1]);
}

/* The device pixels that a box of the result is made from. */
pel_box pel_filter_backdrop(const struct filter *filter, const int32_t size[2], pel_box texels);

/* As pel_filter_reads and pel_filter_changes, for the stretch back to device pixels. */
pel_box pel_stretch_reads(const struct filter *filter, const int32_t size[2], pel_box pixels);
pel_box pel_stretch_changes(const struct filter *filter, const int32_t size[2], pel_box texels);

#endif
