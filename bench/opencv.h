/* OpenCV, for C. */
#ifndef BENCH_OPENCV_H
#define BENCH_OPENCV_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

const char *opencv_version(void);
bool opencv_uses_avx512(void);

/* To the size of the target, by INTER_AREA or else by INTER_LINEAR. */
void opencv_resize(const pel_pixels *target, const pel_pixels *source, bool by_area);

/* Draws a box of the target by warpAffine if it can, and else by warpPerspective, with black around
 * the picture. The nine numbers take the target to the source, with the centres of pixels at
 * halves. */
void opencv_warp_picture(const pel_pixels *target, pel_box box, const pel_pixels *source,
                         const double *matrix);

/* A Gaussian at a reduced size. It keeps its kernel and buffers from frame to frame. */
struct opencv_pyramid;
struct opencv_pyramid *opencv_pyramid_create(double sigma);
void opencv_pyramid_destroy(struct opencv_pyramid *pyramid);
void opencv_pyramid_blur(struct opencv_pyramid *pyramid, const pel_pixels *target,
                         const pel_pixels *source);

/* A pane with blur, bend, dispersion, tint and a rim, whose maps are made once. The sides of the
 * screen are multiples of 8, and the target already holds the source around the pane. */
struct opencv_pane;
struct opencv_pane *opencv_pane_create(const struct model_pane *model, int width, int height);
void opencv_pane_destroy(struct opencv_pane *pane);
void opencv_pane_draw(struct opencv_pane *pane, const pel_pixels *target, const pel_pixels *source);

/* The exact distance transform of a polygon's inside, which is filled once. Distances are negative
 * there, and half a pixel everywhere outside. */
struct opencv_field;
struct opencv_field *opencv_field_create(const pel_point *corners, int count, int width,
                                         int height);
void opencv_field_destroy(struct opencv_field *field);
void opencv_field_build(struct opencv_field *field);
double opencv_field_distance(const struct opencv_field *field, int x, int y);

#ifdef __cplusplus
}
#endif

#endif
