#include "offscreen.h"

#include <EGL/eglext.h>
#include <string.h>

enum {
    PIXEL_BYTES = 4
};

static EGLDisplay find_display(void) {
    const char *platforms = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    return platforms && strstr(platforms, "EGL_MESA_platform_surfaceless")
               ? eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL)
               : eglGetDisplay(EGL_DEFAULT_DISPLAY);
}

const char *gl_context_init(struct gl_context *context) {
    static const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0,
                                    EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    *context = (struct gl_context){.display = find_display()};
    if (context->display == EGL_NO_DISPLAY || !eglInitialize(context->display, NULL, NULL)) {
        return "EGL finds no driver";
    }
    const EGLenum outer_api = eglQueryAPI();
    EGLConfig config = NULL;
    EGLint count = 0;
    if (eglBindAPI(EGL_OPENGL_ES_API) &&
        eglChooseConfig(context->display, wanted, &config, 1, &count) && count > 0) {
        context->context = eglCreateContext(context->display, config, EGL_NO_CONTEXT, version);
    }
    eglBindAPI(outer_api);
    return context->context == EGL_NO_CONTEXT ? "the EGL driver has no OpenGL ES 3.0" : NULL;
}

/* The display is not terminated, since every context of the process shares it. */
void gl_context_finish(struct gl_context *context) {
    if (context->context != EGL_NO_CONTEXT) {
        eglDestroyContext(context->display, context->context);
    }
    *context = (struct gl_context){0};
}

bool gl_context_enter(struct gl_context *context) {
    context->outer.api = eglQueryAPI();
    context->outer.display = eglGetCurrentDisplay();
    context->outer.draw = eglGetCurrentSurface(EGL_DRAW);
    context->outer.read = eglGetCurrentSurface(EGL_READ);
    context->outer.context = eglGetCurrentContext();
    return context->context != EGL_NO_CONTEXT && eglBindAPI(EGL_OPENGL_ES_API) &&
           eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context);
}

void gl_context_leave(const struct gl_context *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(context->outer.api);
    if (context->outer.context != EGL_NO_CONTEXT) {
        eglMakeCurrent(context->outer.display, context->outer.draw, context->outer.read,
                       context->outer.context);
    }
}

static pel_gles_function load(void *data, const char *name) {
    (void)data;
    return eglGetProcAddress(name);
}

const pel_gles_options gl_loader = {.struct_size = sizeof gl_loader, .load = load};

bool gl_target_init(struct gl_target *target, int32_t width, int32_t height) {
    glGenRenderbuffers(1, &target->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              target->renderbuffer);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void gl_target_finish(struct gl_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->renderbuffer);
    *target = (struct gl_target){0};
}

void gl_target_read(const struct gl_target *target, pel_box box, const pel_pixels *to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)(to->stride / PIXEL_BYTES));
    glReadPixels(box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint8_t *)to->data + box.y0 * to->stride + box.x0 * PIXEL_BYTES);
}
