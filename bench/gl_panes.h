/* Glass as a plain GL program draws it: for each pane a layer of its own, reduced and blurred, and
 * one shader with blur, bend, dispersion, tint and a rim. */
#ifndef BENCH_GL_PANES_H
#define BENCH_GL_PANES_H

#include "gl_screen.h"

struct gl_panes;

/* The panes share one style, whose sigma is from 8 to 12, and lie apart. */
struct gl_panes *gl_panes_create(const struct model_pane *panes, int count, int width, int height);
void gl_panes_destroy(struct gl_panes *panes);

/* Draws the source and the panes over it, and waits until that is done. */
void gl_panes_draw(const struct gl_panes *panes, GLuint framebuffer, GLuint source);

#endif
