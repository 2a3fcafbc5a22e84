/* For a build without EGL, where no gpu is ever made. */
#include "gpu.h"

struct gpu *gpu_create(pel_scene *scene, const pel_renderer_options *output, uint32_t buffers,
                       pel_renderer **renderer, struct problem *problem) {
    (void)scene, (void)output, (void)buffers, (void)renderer;
    problem_set(problem, "cannot use GLES: this build has no EGL");
    return NULL;
}

void gpu_destroy(struct gpu *gpu) {
    (void)gpu;
}

pel_status gpu_enter(struct gpu *gpu) {
    (void)gpu;
    return PEL_ERROR_UNSUPPORTED;
}

void gpu_leave(struct gpu *gpu) {
    (void)gpu;
}

pel_status gpu_draw(struct gpu *gpu, pel_frame *frame, size_t buffer, const pel_pixels *front,
                    int64_t *wait_ns) {
    (void)gpu, (void)frame, (void)buffer, (void)front;
    *wait_ns = 0;
    return PEL_ERROR_UNSUPPORTED;
}
