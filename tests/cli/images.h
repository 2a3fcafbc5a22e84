/* Image files for the tests, written and read by the formats' own libraries. */
#ifndef TESTS_CLI_IMAGES_H
#define TESTS_CLI_IMAGES_H

#include "harness.h"

/* Pixels are 0xAARRGGBB, with straight alpha. */
struct image {
    uint32_t *pixels;
    uint32_t width, height;
};

struct image image_filled(uint32_t width, uint32_t height, uint32_t color);

void write_png(const char *path, struct image image);
struct image read_png(const char *path);

enum jpeg_kind {
    JPEG_BASELINE,
    JPEG_PROGRESSIVE,
    JPEG_GREY
};
void write_jpeg(const char *path, struct image image, enum jpeg_kind kind);

struct animation {
    struct image last;
    uint32_t frames;
    int duration_ms;
};

struct animation read_webp(const char *path);

#endif
