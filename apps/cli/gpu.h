/* The GLES back end behind a screen: a context, its framebuffers, and the way back to memory. */
#ifndef CLI_GPU_H
#define CLI_GPU_H

#include "common/problem.h"

#include <pellucid/pellucid.h>

struct gpu;

/* Makes that many framebuffers, and a renderer that the gpu owns. NULL on failure. */
struct gpu *gpu_create(pel_scene *scene, const pel_renderer_options *output, uint32_t buffers,
                       pel_renderer **renderer, struct problem *problem);
void gpu_destroy(struct gpu *gpu);

/* The context is current between these two, as gpu_draw and pel_renderer_trim need. */
pel_status gpu_enter(struct gpu *gpu);
void gpu_leave(struct gpu *gpu);

/* Draws into that framebuffer, and waits until the device has finished. `wait_ns` gets how long
 * that wait was. With `front`, the picture is then read back into it. */
pel_status gpu_draw(struct gpu *gpu, pel_frame *frame, size_t buffer, const pel_pixels *front,
                    int64_t *wait_ns);

#endif
