/* The posed picture, drawn by OpenCV. */
#include "opencv.h"
#include "posed.h"

static void draw(struct run *run, int frame) {
    double matrix[3][3];
    pose_to_picture(run->settings, frame, matrix);
    opencv_warp_picture(&run->target, &run->sources[frame % posed_family.source_count],
                        &matrix[0][0]);
}

const struct engine opencv_warp = {"OpenCV warp", 40, .draw = draw};
