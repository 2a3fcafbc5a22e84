#include "codecs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool picture_init(struct picture *picture, uint32_t width, uint32_t height,
                  struct problem *problem) {
    *picture = (struct picture){0};
    if (width == 0 || height == 0) {
        return FAIL(problem, "the image has no pixels");
    }
    if (width > PEL_MAX_IMAGE_SIDE || height > PEL_MAX_IMAGE_SIDE ||
        (uint64_t)width * height > PEL_MAX_IMAGE_PIXELS) {
        return FAIL(problem, "%ux%u is past the limit of %d million pixels, and %d a side", width,
                    height, PEL_MAX_IMAGE_PIXELS / 1000000, PEL_MAX_IMAGE_SIDE);
    }
    picture->bytes = calloc((size_t)width * height, PICTURE_PIXEL_BYTES);
    if (!picture->bytes) {
        return FAIL(problem, "not enough memory for %ux%u pixels", width, height);
    }
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    return true;
}

void picture_finish(struct picture *picture) {
    free(picture->bytes);
    *picture = (struct picture){0};
}

uint8_t *picture_row(const struct picture *picture, int32_t y) {
    return picture->bytes + ((size_t)y * (size_t)picture->width * PICTURE_PIXEL_BYTES);
}

pel_pixels picture_pixels(const struct picture *picture) {
    return (pel_pixels){
        .struct_size = sizeof(pel_pixels),
        .data = picture->bytes,
        .width = picture->width,
        .height = picture->height,
        .stride = (ptrdiff_t)picture->width * PICTURE_PIXEL_BYTES,
        .format = picture->opaque ? PEL_FORMAT_XRGB8888 : PEL_FORMAT_ARGB8888,
    };
}

static void premultiply(struct picture *picture) {
    picture->opaque = true;
    const uint8_t *end = picture_row(picture, picture->height);
    for (uint8_t *pixel = picture->bytes; pixel < end; pixel += PICTURE_PIXEL_BYTES) {
        const unsigned alpha = pixel[3];
        if (alpha == UINT8_MAX) {
            continue;
        }
        picture->opaque = false;
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * alpha + UINT8_MAX / 2) / UINT8_MAX);
        }
    }
}

static bool decode(struct picture *picture, FILE *stream, struct problem *problem) {
    char start[12] = {0};
    const size_t size = fread(start, 1, sizeof start, stream);
    if (ferror(stream) || fseek(stream, 0, SEEK_SET) != 0) {
        return FAIL(problem, "%s", g_strerror(errno));
    }
    if (size == 0) {
        return FAIL(problem, "the file is empty");
    }
    if (memcmp(start, "\x89PNG", 4) == 0) {
        return decode_png(picture, stream, problem);
    }
    if (memcmp(start, "\xff\xd8\xff", 3) == 0) {
        return decode_jpeg(picture, stream, problem);
    }
    if (memcmp(start + 8, "WEBP", 4) == 0) {
        return FAIL(problem, "WebP images cannot be read; save it as PNG or JPEG");
    }
    return FAIL(problem, "not a PNG or JPEG image");
}

bool picture_read(struct picture *picture, FILE *stream, struct problem *problem) {
    *picture = (struct picture){0};
    if (!decode(picture, stream, problem)) {
        picture_finish(picture);
        return false;
    }
    premultiply(picture);
    return true;
}
