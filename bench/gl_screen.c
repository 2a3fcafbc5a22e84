#include "gl_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void open_llvmpipe(void) {
    static struct gl_context context;
    if (context.context) {
        return;
    }
    /* With no threads of its own, llvmpipe draws on the one that is timed. */
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("LP_NUM_THREADS", "0", true);
    const char *absence = gl_context_init(&context);
    if (absence || !gl_context_enter(&context) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
        fprintf(stderr, "pellucid-bench: this workload needs Mesa's llvmpipe, but %s\n",
                absence ? absence : "EGL gives another driver");
        exit(EXIT_FAILURE);
    }
}

static void swap_red_and_blue(const pel_pixels *to, const pel_pixels *from) {
    for (int y = 0; y < from->height; y++) {
        for (int x = 0; x < from->width; x++) {
            const uint8_t *pixel = canvas_row(from, y) + 4 * x;
            const uint8_t swapped[4] = {pixel[2], pixel[1], pixel[0], UINT8_MAX};
            memcpy(canvas_row(to, y) + 4 * x, swapped, sizeof swapped);
        }
    }
}

GLuint gl_texture_create(int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void gl_screen_init(struct gl_screen *screen, const struct run *run) {
    const pel_pixels *staging = &run->target;
    open_llvmpipe();
    MUST(gl_target_init(&screen->target, staging->width, staging->height) ? PEL_OK
                                                                          : PEL_ERROR_MEMORY);
    for (int i = 0; i < MAX_SOURCES && run->sources[i].data; i++) {
        swap_red_and_blue(staging, &run->sources[i]);
        screen->textures[i] = gl_texture_create(staging->width, staging->height);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)staging->stride / 4);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, staging->width, staging->height, GL_RGBA,
                        GL_UNSIGNED_BYTE, staging->data);
    }
}

void gl_screen_finish(struct gl_screen *screen) {
    glDeleteTextures(MAX_SOURCES, screen->textures);
    gl_target_finish(&screen->target);
}

void gl_screen_read(const struct gl_screen *screen, const pel_pixels *canvas) {
    gl_target_read(&screen->target, (pel_box){0, 0, canvas->width, canvas->height}, canvas);
    swap_red_and_blue(canvas, canvas);
}

/* Pellucid */

static struct gl_screen *device_of(const struct run *run) {
    return ((const struct screen *)run->state)->device;
}

static pel_status create(const struct run *run, pel_scene *scene,
                         const pel_renderer_options *options, pel_renderer **out) {
    struct screen *screen = run->state;
    screen->device = must_allocate(sizeof(struct gl_screen));
    gl_screen_init(screen->device, run);
    return pel_gles_renderer_create(scene, options, &gl_loader, out);
}

static pel_status attach(const struct run *run, int source) {
    const struct screen *screen = run->state;
    const pel_pixels *pixels = &run->sources[source];
    pel_gles_texture texture = {sizeof texture, device_of(run)->textures[source], pixels->width,
                                pixels->height, .opaque = true};
    return pel_gles_image_attach(screen->wallpaper, &texture, NULL, 0);
}

static pel_status draw(const struct run *run, pel_frame *frame) {
    pel_status status = pel_gles_frame_draw(frame, device_of(run)->target.framebuffer, false);
    glFinish();
    return status;
}

static void show(const struct run *run) {
    gl_screen_read(device_of(run), &run->target);
}

static void stop(const struct run *run) {
    gl_screen_finish(device_of(run));
    free(device_of(run));
}

const struct back_end gles_back_end = {create, attach, draw, show, stop};
