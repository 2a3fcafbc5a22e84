/* The drawing in doubles, pixel by pixel: what the library's values are judged by. */
#ifndef TESTS_IDEAL_H
#define TESTS_IDEAL_H

#include "stage.h"

/* Premultiplied blue, green, red and alpha, from 0 to 1. */
struct shade {
    double c[4];
};

struct ideal {
    struct shade at[HEIGHT][WIDTH];
};

struct outline {
    pel_rect rect;
    float radii[4]; /* clockwise from the top left */
};

/* The colour at a point; pixels have their centres at halves. */
typedef struct shade (*paint_function)(const void *paint, double x, double y);

struct figure {
    struct outline outline;
    paint_function function; /* default: `color` */
    const void *paint;
    pel_color color;
    float transparency; /* 1 - opacity */
    float border_width;
    pel_color border_color;
    float shadow_sigma;
    pel_point shadow_offset;
    pel_color shadow_color;
};

struct shade shade_of(pel_color color);
struct shade shade_at(const struct surface *surface, int x, int y);
struct shade shade_mix(struct shade from, struct shade to, double share);
struct shade shade_over(struct shade above, struct shade below);
double clamp(double value, double least, double greatest);

/* Negative inside. */
double outline_distance(const struct outline *outline, double x, double y);

void ideal_load(struct ideal *ideal, const struct surface *surface);

/* A shadow must fade out within the screen. */
void ideal_draw(struct ideal *ideal, const struct figure *figure);

/* These two mirror the picture at its edges. The second is a paint_function of an ideal. */
void ideal_blur(struct ideal *ideal, double sigma);
struct shade ideal_sample(const void *ideal, double x, double y);

/* Gives the node the figure's outline, opacity, border and shadow. */
void dress_as(pel_node *node, const struct figure *figure);

/* Within `box`: in levels of 255, and in dB. */
double ideal_error(const struct ideal *ideal, const struct surface *surface, pel_box box);
double ideal_psnr(const struct ideal *ideal, const struct surface *surface, pel_box box);

#endif
