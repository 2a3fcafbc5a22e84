#include "gpu.h"

#include "gl/offscreen.h"

/* What was read back, as a scene: the CPU back end converts and dithers it as it does its own. */
struct converter {
    pel_pixels pixels;
    pel_scene *scene;
    pel_image *image;
    pel_renderer *renderer;
};

struct gpu {
    struct gl_context context;
    pel_renderer *renderer;
    struct converter converter;
    size_t target_count;
    struct gl_target targets[];
};

static pel_status converter_init(struct converter *converter, int32_t width, int32_t height,
                                 const pel_renderer_options *output) {
    const size_t row_bytes = (size_t)width * pel_format_bytes(PEL_FORMAT_ABGR8888);
    converter->pixels = (pel_pixels){
        .struct_size = sizeof(pel_pixels),
        .data = g_try_malloc0_n((size_t)height, row_bytes),
        .width = width,
        .height = height,
        .stride = (ptrdiff_t)row_bytes,
        .format = PEL_FORMAT_ABGR8888,
    };
    const pel_renderer_options options = {sizeof options, width, height,
                                          .no_dither = output->no_dither, .isa = output->isa};
    pel_node *node = NULL;
    if (!converter->pixels.data || pel_scene_create(NULL, &converter->scene) != PEL_OK ||
        pel_image_create(converter->scene, &converter->pixels, &converter->image) != PEL_OK ||
        pel_node_create(pel_scene_root(converter->scene), PEL_NODE_IMAGE, &node) != PEL_OK) {
        return PEL_ERROR_MEMORY;
    }
    pel_scene_set_background(converter->scene, (pel_color){0});
    pel_node_set_image(node, converter->image);
    pel_node_set_rect(node, (pel_rect){0, 0, (float)width, (float)height});
    return pel_renderer_create(converter->scene, &options, &converter->renderer);
}

static void converter_finish(struct converter *converter) {
    pel_renderer_destroy(converter->renderer);
    pel_scene_destroy(converter->scene);
    g_free(converter->pixels.data);
}

static pel_status read_back(struct converter *converter, const struct gl_target *target,
                            const pel_pixels *front) {
    gl_target_read(target, (pel_box){0, 0, front->width, front->height}, &converter->pixels);
    pel_image_damage(converter->image, NULL, 0);
    pel_frame *frame = NULL;
    pel_status status = pel_frame_begin(converter->renderer, 0, 0, &frame);
    if (status == PEL_OK) {
        status = pel_frame_draw(frame, front, 0, 0);
        pel_frame_end(frame, true);
    }
    return status;
}

static bool fill(struct gpu *gpu, pel_scene *scene, const pel_renderer_options *output,
                 uint32_t buffers, struct problem *problem) {
    const bool sideways = output->transform & PEL_TRANSFORM_90;
    const int32_t width = sideways ? output->height : output->width;
    const int32_t height = sideways ? output->width : output->height;
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (MAX(width, height) > longest) {
        return FAIL(problem, "%dx%d pixels is past the GL device's limit of %d a side", width,
                    height, longest);
    }
    if (!succeeded(pel_gles_renderer_create(scene, output, &gl_loader, &gpu->renderer),
                   "create a GLES renderer", problem)) {
        return false;
    }
    while (gpu->target_count < buffers) {
        if (!gl_target_init(&gpu->targets[gpu->target_count++], width, height)) {
            return FAIL(problem, "the GL device has no room for a target of %dx%d pixels", width,
                        height);
        }
    }
    return succeeded(converter_init(&gpu->converter, width, height, output),
                     "make room to read frames back", problem);
}

struct gpu *gpu_create(pel_scene *scene, const pel_renderer_options *output, uint32_t buffers,
                       pel_renderer **renderer, struct problem *problem) {
    struct gpu *gpu = g_malloc0(sizeof *gpu + buffers * sizeof gpu->targets[0]);
    const char *absence = gl_context_init(&gpu->context);
    bool done = false;
    if (absence || !gl_context_enter(&gpu->context)) {
        problem_set(problem, "cannot use GLES: %s",
                    absence ? absence : "the EGL driver does not draw without a window");
    } else {
        done = fill(gpu, scene, output, buffers, problem);
        gpu_leave(gpu);
    }
    if (!done) {
        gpu_destroy(gpu);
        return NULL;
    }
    *renderer = gpu->renderer;
    return gpu;
}

void gpu_destroy(struct gpu *gpu) {
    if (gpu->renderer) {
        gl_context_enter(&gpu->context);
        pel_renderer_destroy(gpu->renderer);
        for (size_t i = 0; i < gpu->target_count; i++) {
            gl_target_finish(&gpu->targets[i]);
        }
        gpu_leave(gpu);
    }
    converter_finish(&gpu->converter);
    gl_context_finish(&gpu->context);
    g_free(gpu);
}

pel_status gpu_enter(struct gpu *gpu) {
    return gl_context_enter(&gpu->context) ? PEL_OK : PEL_ERROR_DEVICE;
}

void gpu_leave(struct gpu *gpu) {
    gl_context_leave(&gpu->context);
}

pel_status gpu_draw(struct gpu *gpu, pel_frame *frame, size_t buffer, const pel_pixels *front,
                    int64_t *wait_ns) {
    const struct gl_target *target = &gpu->targets[buffer];
    const pel_status status = pel_gles_frame_draw(frame, target->framebuffer, false);
    const int64_t start_us = g_get_monotonic_time();
    glFinish();
    *wait_ns = (g_get_monotonic_time() - start_us) * 1000;
    return status == PEL_OK && front ? read_back(&gpu->converter, target, front) : status;
}
