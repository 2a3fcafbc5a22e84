/* What the hosts share. Each is run as `PROGRAM WIDTH HEIGHT BYTES_A_PIXEL`, reads the backdrop's
 * pixels from standard input, and writes the screen's to standard output. */
#ifndef TESTS_WEB_HOSTS_SCREEN_H
#define TESTS_WEB_HOSTS_SCREEN_H

#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>

static inline size_t size_of(const pel_pixels *pixels) {
    return (size_t)pixels->stride * (size_t)pixels->height;
}

static inline pel_pixels blank_screen(char **words) {
    const long width = strtol(words[1], NULL, 10), height = strtol(words[2], NULL, 10);
    const long bytes = strtol(words[3], NULL, 10);
    const pel_pixels pixels =
        PEL_PIXELS(.data = calloc((size_t)(width * height), (size_t)bytes), .width = (int32_t)width,
                   .height = (int32_t)height, .stride = width * bytes,
                   .format = bytes == 2 ? PEL_FORMAT_RGB565 : PEL_FORMAT_XRGB8888);
    return pixels;
}

static inline pel_pixels read_backdrop(char **words) {
    const pel_pixels pixels = blank_screen(words);
    if (fread(pixels.data, size_of(&pixels), 1, stdin) != 1) {
        abort();
    }
    return pixels;
}

/* Returns the program's exit status. */
static inline int finish(pel_status status, const pel_pixels *screen) {
    if (status != PEL_OK) {
        (void)fprintf(stderr, "%s\n", pel_status_text(status));
        return 1;
    }
    return fwrite(screen->data, size_of(screen), 1, stdout) != 1;
}

#endif
