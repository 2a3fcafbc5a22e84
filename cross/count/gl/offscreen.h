/* Takes the place of apps/gl/offscreen.h for the benchmarks' screen. The emulated CPUs have no GL,
 * so this has only the names that the screen uses, and no_gl.c refuses every call. */
#ifndef CROSS_COUNT_GL_OFFSCREEN_H
#define CROSS_COUNT_GL_OFFSCREEN_H

#include <pellucid/gles.h>

typedef uint32_t GLuint;

struct gl_target {
    GLuint framebuffer;
};

extern const pel_gles_options gl_loader;

void glFinish(void);

#endif
