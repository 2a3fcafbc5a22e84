/* The posed picture, drawn by OpenCV. */
#include "opencv.h"
#include "posed.h"

static void draw(struct run *run, int frame) {
    double matrix[3][3];
    pose_to_picture(run->settings, frame, matrix);
    for (int top = 0; top < run->target.height; top += POSE_BAND_ROWS) {
        pel_box box = pose_clear_band(&run->target, matrix, top);
        if (box.x0 < box.x1) {
            opencv_warp_picture(&run->target, box, &run->sources[frame % posed_family.source_count],
                                &matrix[0][0]);
        }
    }
}

const struct engine opencv_warp = {"OpenCV warp", 40, .draw = draw};
