/* OpenGL ES 3 with no window: an EGL context, and framebuffers to draw into. */
#ifndef GL_OFFSCREEN_H
#define GL_OFFSCREEN_H

#include <pellucid/gles.h>
#include <pellucid/pixels.h>

#include <EGL/egl.h>
#include <GLES3/gl3.h>

struct gl_context {
    EGLDisplay display;
    EGLContext context;
    /* What was current before, which may be a window's. */
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLSurface draw, read;
        EGLContext context;
    } outer;
};

/* Returns NULL, or a phrase that says why there is no context. */
const char *gl_context_init(struct gl_context *context);

/* Also takes a context of zeros. Leave it first. */
void gl_context_finish(struct gl_context *context);

/* Make it current, and put back what was current before. */
bool gl_context_enter(struct gl_context *context);
void gl_context_leave(const struct gl_context *context);

extern const pel_gles_options gl_loader;

struct gl_target {
    GLuint framebuffer, renderbuffer;
};

/* RGBA, 8 bits each. Finish it even if this fails. */
bool gl_target_init(struct gl_target *target, int32_t width, int32_t height);
void gl_target_finish(struct gl_target *target);

/* Reads a box into the same place of `to`, as bytes R, G, B, A. GL's y = 0 is the first row. */
void gl_target_read(const struct gl_target *target, pel_box box, const pel_pixels *to);

#endif
