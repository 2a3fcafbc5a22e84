/* OpenCV, for C. */
#ifndef BENCH_OPENCV_H
#define BENCH_OPENCV_H

#include <pellucid/pixels.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps its buffers from frame to frame, and uses one thread. */
struct opencv_pyramid;
struct opencv_pyramid *opencv_pyramid_create(void);
void opencv_pyramid_destroy(struct opencv_pyramid *pyramid);

/* The sides are multiples of 8. */
void opencv_pyramid_blur(struct opencv_pyramid *pyramid, const pel_pixels *target,
                         const pel_pixels *source, double sigma);

#ifdef __cplusplus
}
#endif

#endif
