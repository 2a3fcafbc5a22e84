/* The poses that the workloads go through, one for each frame of a cycle. */
#ifndef BENCH_POSED_H
#define BENCH_POSED_H

#include "workload.h"

void pose_node(pel_node *node, enum pose pose, int frame);

/* Takes a place on the screen to one in a posed picture of the screen's size. Pixels have their
 * centres at halves. */
void pose_to_picture(const struct settings *settings, int frame, double matrix[3][3]);

/* A peer draws the screen in bands of rows, so that it can skip what the picture does not reach. */
enum {
    POSE_BAND_ROWS = 64
};

/* Blackens both ends of the band that begins at row `top`, and returns the box between them, which
 * holds all of the picture that is in the band. The matrix is pose_to_picture's. */
pel_box pose_clear_band(const pel_pixels *target, double matrix[3][3], int top);

#endif
