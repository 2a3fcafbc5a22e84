#include "gl_screen.h"

const pel_gles_options gl_loader = {0};

void glFinish(void) {
    must(PEL_ERROR_UNSUPPORTED, __func__);
}

void gl_screen_init(struct gl_screen *screen, const struct run *run) {
    (void)screen;
    (void)run;
    must(PEL_ERROR_UNSUPPORTED, __func__);
}

void gl_screen_finish(struct gl_screen *screen) {
    (void)screen;
    must(PEL_ERROR_UNSUPPORTED, __func__);
}

void gl_screen_read(const struct gl_screen *screen, const pel_pixels *canvas) {
    (void)screen;
    (void)canvas;
    must(PEL_ERROR_UNSUPPORTED, __func__);
}
