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
/* Opaque, and the same at each call. */
struct image image_noise(uint32_t width, uint32_t height);
void assert_same_image(struct image a, struct image b);

/* Any may be empty. EXIF data starts at its TIFF header. */
struct metadata {
    struct bytes exif, profile;
    struct bytes xmp; /* with its heading for a JPEG; a PNG gets none */
};

enum png_kind {
    PNG_PLAIN,
    PNG_EXIF_LAST,
    PNG_INTERLACED,
    PNG_DEEP, /* and interlaced */
    PNG_GREY,
    PNG_DEEP_GREY,
};
void write_png(const char *path, struct image image);
void write_png_with(const char *path, struct image image, enum png_kind kind,
                    struct metadata metadata);
/* 16 pixels a side, with this level in red, green and blue. */
void write_deep_png(const char *path, uint16_t level, struct metadata metadata);
/* Puts a chunk directly after the header of a PNG. */
void add_png_chunk(const char *path, const char *name, const void *data, uint32_t size);
struct image read_png(const char *path);

/* For the last three, pixels are amounts of ink: 0xKKYYMMCC. */
enum jpeg_kind {
    JPEG_BASELINE,
    JPEG_PROGRESSIVE,
    JPEG_GREY,
    JPEG_CMYK,
    JPEG_YCCK,
    JPEG_PLAIN_CMYK, /* without Adobe's marker, and so not inverted */
};
void write_jpeg(const char *path, struct image image, enum jpeg_kind kind);
void write_jpeg_with(const char *path, struct image image, enum jpeg_kind kind,
                     struct metadata metadata);

enum webp_kind {
    WEBP_LOSSLESS,
    WEBP_LOSSY,
    WEBP_ANIMATED, /* the image is the first frame, with a margin to its left and above */
};
enum {
    ANIMATION_MARGIN = 4
};
void write_webp(const char *path, struct image image, enum webp_kind kind,
                struct metadata metadata);

struct animation {
    struct image last;
    uint32_t frames;
    int duration_ms;
};

struct animation read_webp(const char *path);

/* Copies a file from tests/cli/pictures, or returns false if this build cannot read its format.
 * The left half of each is 200, 80, 60 and the right half 70, 110, 200. */
bool copy_picture(const char *name, const char *path);

#endif
