/* Blur, glass and distance in plain floats, pixel by pixel. Tests and benchmarks judge by it. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include <pellucid/pellucid.h>

enum {
    MODEL_STYLE_KEYS = 64 /* room for all that there are, and more */
};

#ifdef __cplusplus
extern "C" {
#endif

/* An opaque picture: blue, green and red from 0 to 255, rows packed. The owner frees `levels`. */
struct model {
    float *levels;
    int width, height;
};

static inline float *model_at(const struct model *model, int x, int y) {
    return model->levels + 3 * ((size_t)y * model->width + x);
}

struct model model_create(int width, int height);
struct model model_crop(const struct model *model, pel_box box);

/* These two mirror the picture at its edges. Pixels have their centres at halves. */
struct model model_blur(const struct model *model, double sigma_x, double sigma_y);
double model_sample(const struct model *model, pel_point place, int channel);

/* From the nearest side of a closed polygon, and negative inside. */
double model_polygon_distance(const pel_point *corners, int count, pel_point place);

/* A rounded pane, with all its lengths in device pixels. */
struct model_pane {
    pel_box box;
    pel_point slip; /* moves the box by less than a pixel, right and down */
    double radius;
    float style[MODEL_STYLE_KEYS];
    pel_color tint;
};

/* Takes the style's values, and multiplies the lengths among them by `scale`. */
void model_pane_set_style(struct model_pane *pane, const pel_style *style, float scale);

/* The share of a preset's band and depth that a pane keeps, by its short side in units. */
float model_preset_share(float side);

/* What one pixel of a pane does, whatever lies below it. */
struct model_optics {
    double coverage;
    pel_point places[3]; /* where each channel looks */
    pel_point mirrored;
    pel_point across;    /* from one side of the pixel to the other, as the bend squeezes it */
    bool fringed_taps;   /* the fringe is wide enough to show there */
    double edge;         /* 1 at the rim, and 0 past the band */
    double shade, light; /* a factor, and levels to add */
};

struct model_optics model_optics_at(const struct model_pane *pane, int x, int y);

/* Saturation, contrast, tint and lift. */
void model_tone(const struct model_pane *pane, double levels[3]);

/* The backdrop is as large as the picture, and may be the picture itself. */
void model_draw_pane(struct model *picture, const struct model *backdrop,
                     const struct model_pane *pane);

#ifdef __cplusplus
}
#endif

#endif
