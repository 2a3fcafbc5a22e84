/* The OpenGL ES back end: the same scenes, frames and policy, drawn by the caller's GL context.
 *
 * It needs OpenGL ES 3.0, and links no GL library. The context must be current for the calls here
 * and for pel_renderer_trim, pel_renderer_set_memory_limit and pel_renderer_destroy. Pictures are
 * close to the CPU back end's, but not the same bytes.
 *
 * Drawing does not depend on the context's state, and puts back what it changes, except that the
 * framebuffer that was drawn into stays bound. It also takes any pending GL errors. Queries of the
 * caller's may be open, and then count the library's drawing too.
 *
 * Textures count toward the renderer's `cache_budget`, whose default here is 64 MiB or sixteen
 * outputs, and not toward its `memory_limit`.
 */
#ifndef PELLUCID_GLES_H
#define PELLUCID_GLES_H

#include <pellucid/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*pel_gles_function)(void);

typedef struct pel_gles_options {
    size_t struct_size;
    /* Required. Finds a GL function by name, as eglGetProcAddress does, while creating. */
    pel_gles_function (*load)(void *load_data, const char *name);
    void *load_data;
} pel_gles_options;
#define PEL_GLES_OPTIONS(...) PEL_INIT(pel_gles_options, __VA_ARGS__)

/* As pel_renderer_create. PEL_ERROR_DEVICE if no context is current, PEL_ERROR_UNSUPPORTED if it is
 * older than OpenGL ES 3.0, and PEL_ERROR_LIMIT if the output is larger than its textures. */
PEL_API pel_status pel_gles_renderer_create(pel_scene *scene, const pel_renderer_options *options,
                                            const pel_gles_options *gles, pel_renderer **out);

/* Stands in for pel_frame_draw. It draws the repaint into a framebuffer of the output's size, after
 * the transform. `bottom_up` puts the picture's last row at GL's y = 0, as a window needs; without
 * it, glReadPixels gives rows from the top. Only its first colour attachment is drawn into, which
 * gets the same bytes whether it is sRGB or not.
 *
 * PEL_ERROR_LIMIT means that something needs a texture larger than the device has, and
 * PEL_ERROR_MEMORY that the device is out of memory; end the frame as not presented. After
 * PEL_ERROR_DEVICE, which means a shader that failed or a context that was lost, the renderer is of
 * no more use: destroy it and make another. The scene is intact. */
PEL_API pel_status pel_gles_frame_draw(pel_frame *frame, uint32_t framebuffer, bool bottom_up);

/* Compiles the programs for images, shadows, blurs and every preset, so that no frame has to.
 * Others are compiled when they are first drawn. */
PEL_API pel_status pel_gles_renderer_warm(pel_renderer *renderer);

/* What the last failure of these calls was, in English and with the driver's log if it gave one; or
 * "". It lives until the next call on the renderer. */
PEL_API const char *pel_gles_renderer_error(const pel_renderer *renderer);

typedef struct pel_gles_info {
    size_t struct_size;
    const char *name;         /* GL_RENDERER; it lives as long as the renderer */
    bool software;            /* it draws on the CPU, where the CPU back end is faster */
    bool timed;               /* its timer queries have proved sane, so the governor goes by them */
    int32_t max_texture_size; /* pixels a side */
    uint64_t objects_created; /* textures and programs, ever */
    uint64_t texture_bytes;   /* held now, pooled ones included */
    uint64_t uploaded_px;     /* ever; of video, each four bytes count as one */
    int64_t gpu_ns;           /* of a recent frame, if timed; else 0 */
} pel_gles_info;
#define PEL_GLES_INFO(...) PEL_INIT(pel_gles_info, __VA_ARGS__)

/* PEL_ERROR_ARGUMENT for a renderer of the CPU back end. */
PEL_API pel_status pel_gles_renderer_info(const pel_renderer *renderer, pel_gles_info *out);

/* A GL_TEXTURE_2D of the caller's, with premultiplied colours. Its parameters are left alone. */
typedef struct pel_gles_texture {
    size_t struct_size;
    uint32_t name;         /* as from glGenTextures */
    int32_t width, height; /* pixels */
    bool opaque;           /* its alpha is to be ignored */
    bool bottom_up;        /* the picture's last row is at t = 0 */
    /* Optional: called once, when the library will no longer draw from it. */
    void (*release)(void *release_data);
    void *release_data;
} pel_gles_texture;
#define PEL_GLES_TEXTURE(...) PEL_INIT(pel_gles_texture, __VA_ARGS__)

/* As pel_image_attach. Renderers of the CPU back end show nothing for it, and it is no mask. */
PEL_API pel_status pel_gles_image_attach(pel_image *image, const pel_gles_texture *texture,
                                         const pel_box *damage, size_t count);

#ifdef __cplusplus
}
#endif

#endif
