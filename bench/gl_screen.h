/* What every engine on llvmpipe has: its sources as textures, and a framebuffer. */
#ifndef BENCH_GL_SCREEN_H
#define BENCH_GL_SCREEN_H

#include "screen.h"

#include "gl/offscreen.h"

struct gl_screen {
    struct gl_target target;
    GLuint textures[MAX_SOURCES]; /* with their first rows at t = 0 */
};

/* The first one makes the program's context, which then stays current. */
void gl_screen_init(struct gl_screen *screen, const struct run *run);
void gl_screen_finish(struct gl_screen *screen);

/* Into an XRGB8888 canvas. */
void gl_screen_read(const struct gl_screen *screen, const pel_pixels *canvas);

/* RGBA, filtered linearly and clamped at its edges. It is left bound. */
GLuint gl_texture_create(int width, int height);

extern const struct back_end gles_back_end;

#endif
