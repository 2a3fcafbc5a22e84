/* The poses that the workloads go through, one for each frame of a cycle. */
#ifndef BENCH_POSED_H
#define BENCH_POSED_H

#include "workload.h"

void pose_node(pel_node *node, enum pose pose, int frame);

/* Takes a place on the screen to one in a posed picture of the screen's size. Pixels have their
 * centres at halves. */
void pose_to_picture(const struct settings *settings, int frame, double matrix[3][3]);

#endif
