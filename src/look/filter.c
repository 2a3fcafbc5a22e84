#include "look/filter.h"

#include <math.h>

/* The least sigma that keeps fine lines from shimmering on texels of this size, both in device
 * pixels. Within a texel of two pixels a line has only two places, which are mirror images. */
static double least_coarse_sigma(double texel) {
    return texel > 2.01 ? texel + 0.4 : texel;
}

static bool suits_level(double sigma, int32_t level, double coarse_scale) {
    /* A level is used once sigma spans this many of its texels. Fewer would show the grid. The
     * deep levels cost next to nothing, so they are stricter. */
    static const double least_texels[] = {0, 1.5, 1.5, 1.5, 1.75, 2};
    if (coarse_scale > 0) {
        const double rounding = 0.01;
        return sigma / coarse_scale + rounding >= least_coarse_sigma((1 << level) / coarse_scale);
    }
    return sigma >= least_texels[min_int(level, COUNT_OF(least_texels) - 1)] * (1 << level);
}

/* Whether stretching from this level could wobble by more than 3 levels of 255. That grows with
 * the number of places that a pixel can have between two texels: from level 1 it has only two, and
 * those are mirror images. */
static bool stretch_wobbles(double sigma, int32_t level, double coarseness) {
    static const double least_texels[] = {0, 0, 1.85, 2.3, 2.5, 2.6};
    double least = least_texels[min_int(level, COUNT_OF(least_texels) - 1)] * coarseness;
    return sigma < least * (1 << level);
}

struct filter pel_filter_for(double sigma_x, double sigma_y, double coarse_scale,
                             double coarseness) {
    struct filter filter = {0};
    for (int axis = 0; axis < 2; axis++) {
        double sigma = clamp_double(axis == 0 ? sigma_x : sigma_y, 0, FILTER_MAX_SIGMA);
        int32_t level = 0;
        while (suits_level(sigma, level + 1, coarse_scale) && level < FILTER_MAX_LEVEL) {
            level++;
        }
        bool doubled = level > 0 && coarse_scale == 0 && stretch_wobbles(sigma, level, coarseness);
        /* The other steps blur too, so their variance is taken off. */
        double stretch = doubled ? 3.0 / 16 + 1.0 / 24 : 1.0 / 6;
        double spent = level == 0 ? 0 : halving_variance(level) + stretch;
        double texels = sigma / (1 << level);
        filter.level[axis] = level - doubled;
        filter.doubled[axis] = doubled;
        filter.sigma[axis] = sigma < FILTER_LEAST_SIGMA ? 0 : (float)sqrt(texels * texels - spent);
    }
    return filter;
}

double pel_coarse_sigma(double sigma) {
    double least = least_coarse_sigma(2 << pel_filter_for(sigma, sigma, 0, 1).level[0]);
    return sigma > least ? sigma : least;
}

void pel_gauss_init(struct gauss *gauss, float sigma) {
    gauss->radius = gauss_radius(sigma);
    /* The running sum is what is rounded, so an edge comes out within half a level. */
    double tails[GAUSS_MAX_RADIUS + 1] = {0};
    double tail = 0;
    for (int tap = gauss->radius > 0 ? gauss->radius + 2 : 0; tap > 0; tap--) {
        tail += pel_exp(-0.5 * tap * tap / ((double)sigma * sigma));
        tails[min_int(tap, gauss->radius)] = tail;
    }
    int32_t outer = 0;
    for (int tap = gauss->radius; tap > 0; tap--) {
        int32_t weight = round_int(tails[tap] / (1 + 2 * tail) * GAUSS_ONE) - outer;
        gauss->weights[tap] = (uint16_t)min_int(weight, GAUSS_MAX_SIDE);
        outer += gauss->weights[tap];
    }
    gauss->weights[0] = (uint16_t)(GAUSS_ONE - 2 * outer);
}

/* The far edge may fall inside the last texel, so a texel past it mirrors to between two others,
 * up to two further in than it would from a whole edge. */
enum {
    FAR_EDGE_SLACK = 2
};

struct span pel_span_mirrored(struct span span, int32_t size) {
    int32_t start = span.end > size ? 2 * size - span.end - FAR_EDGE_SLACK : size;
    return (struct span){max_int(min_int(span.start, start), 0),
                         min_int(max_int(span.end, -span.start), size)};
}

static struct span span_before_doubling(const struct filter *filter, int axis, int32_t size,
                                        struct span span) {
    if (!filter->doubled[axis]) {
        return span;
    }
    return (struct span){max_int((span.start - 1) >> 1, 0),
                         min_int((span.end >> 1) + 1, shift_up(size, filter->level[axis] + 1))};
}

pel_box pel_filter_before_doubling(const struct filter *filter, const int32_t size[2],
                                   pel_box texels) {
    size = filter_grid(filter, size);
    return box_of_spans(span_before_doubling(filter, 0, size[0], box_span(texels, 0)),
                        span_before_doubling(filter, 1, size[1], box_span(texels, 1)));
}

static struct span span_reads(const struct filter *filter, int axis, int32_t size, int32_t from,
                              struct span span) {
    int32_t level = filter->level[axis] + filter->doubled[axis];
    span = span_before_doubling(filter, axis, size, span);
    int32_t radius = gauss_radius(filter->sigma[axis]);
    span = (struct span){span.start - radius, span.end + radius};
    span = pel_span_mirrored(span, shift_up(size, level));
    while (level-- > from) {
        span = pel_span_mirrored(span_doubled(span), shift_up(size, level));
    }
    return span;
}

/* A box of one grid over the screen, rounded outward on another. */
static pel_box regrid(pel_box box, const int32_t from[2], const int32_t to[2]) {
    double x = (double)to[0] / from[0];
    double y = (double)to[1] / from[1];
    const double slack = 0.01;
    box = (pel_box){floor_int(box.x0 * x - slack), floor_int(box.y0 * y - slack),
                    ceil_int(box.x1 * x + slack), ceil_int(box.y1 * y + slack)};
    return box_intersect(box, (pel_box){0, 0, to[0], to[1]});
}

pel_box pel_filter_pixels(const struct filter *filter, const int32_t size[2], pel_box texels) {
    if (filter_is_reduced(filter)) {
        return regrid(texels, filter->grid, size);
    }
    return HAS_PLANNER ? filter_on_screen(filter, texels) : texels;
}

/* The texels of level 0 that are drawn from a box of device pixels. */
static pel_box texels_under(const struct filter *filter, const int32_t size[2], pel_box pixels) {
    if (filter_is_reduced(filter)) {
        return regrid(pixels, size, filter->grid);
    }
    if (!HAS_PLANNER || !filter->contained) {
        return pixels;
    }
    return box_intersect(filter_off_screen(filter, pixels),
                         (pel_box){0, 0, filter->grid[0], filter->grid[1]});
}

pel_box pel_filter_reads(const struct filter *filter, const int32_t size[2], int32_t from,
                         pel_box texels) {
    size = filter_grid(filter, size);
    return box_of_spans(span_reads(filter, 0, size[0], from, box_span(texels, 0)),
                        span_reads(filter, 1, size[1], from, box_span(texels, 1)));
}

pel_box pel_filter_backdrop(const struct filter *filter, const int32_t size[2], pel_box texels) {
    if (box_empty(texels)) {
        return BOX_NONE;
    }
    return pel_filter_pixels(filter, size, pel_filter_reads(filter, size, 0, texels));
}

static struct span span_changes(const struct filter *filter, int axis, int32_t size,
                                struct span span) {
    int32_t result_size = shift_up(size, filter->level[axis]);
    for (int32_t level = 0; level < filter->level[axis] + filter->doubled[axis]; level++) {
        bool at_edge = span.end + 2 + FAR_EDGE_SLACK > size;
        size = shift_up(size, 1);
        span = (struct span){max_int((span.start - 1) >> 1, 0), at_edge ? size : span.end / 2 + 1};
    }
    int32_t radius = gauss_radius(filter->sigma[axis]);
    if (radius > 0 && span.end + radius + FAR_EDGE_SLACK > size) {
        span = (struct span){span.start - 1, size};
    }
    span = (struct span){span.start - radius, span.end + radius};
    span = filter->doubled[axis] ? span_doubled(span) : span;
    return (struct span){max_int(span.start, 0), min_int(span.end, result_size)};
}

pel_box pel_filter_changes(const struct filter *filter, const int32_t size[2], pel_box pixels) {
    pixels = texels_under(filter, size, pixels);
    if (filter->contained && box_empty(pixels)) {
        return BOX_NONE;
    }
    size = filter_grid(filter, size);
    return box_of_spans(span_changes(filter, 0, size[0], box_span(pixels, 0)),
                        span_changes(filter, 1, size[1], box_span(pixels, 1)));
}

pel_box pel_stretch_reads(const struct filter *filter, const int32_t size[2], pel_box pixels) {
    /* On a smaller grid even level 0 is stretched. */
    pixels = box_grow(texels_under(filter, size, pixels), filter_is_reduced(filter));
    size = filter_grid(filter, size);
    struct span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t level = filter->level[axis];
        int32_t half = (1 << level) / 2;
        struct span span = box_span(pixels, axis);
        spans[axis] =
            (struct span){max_int((span.start - half) >> level, 0),
                          min_int(shift_up(span.end + half, level), shift_up(size[axis], level))};
    }
    return box_of_spans(spans[0], spans[1]);
}

pel_box pel_stretch_changes(const struct filter *filter, const int32_t size[2], pel_box texels) {
    int32_t width = 1 << filter->level[0];
    int32_t height = 1 << filter->level[1];
    pel_box box = {texels.x0 * width - width / 2, texels.y0 * height - height / 2,
                   texels.x1 * width + width / 2, texels.y1 * height + height / 2};
    return pel_filter_pixels(filter, size, box_grow(box, filter_is_reduced(filter)));
}

int32_t pel_filter_reach(const struct filter *filter) {
    int32_t furthest = 0;
    for (int axis = 0; axis < 2; axis++) {
        /* The halvings add a texel and a half and the stretch one; a mirror inside a texel, one
         * more. */
        int32_t doubled = filter->doubled[axis];
        int32_t beyond = filter->level[axis] > 0 ? 4 + doubled : 0;
        int32_t texels = gauss_radius(filter->sigma[axis]) + beyond;
        furthest = max_int(furthest, texels << (filter->level[axis] + doubled));
    }
    return furthest;
}
