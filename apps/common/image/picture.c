#include "picture.h"

#include <stdlib.h>

bool picture_check_size(uint32_t width, uint32_t height, struct problem *problem) {
    if (width == 0 || height == 0) {
        return FAIL(problem, "the image has no pixels");
    }
    if (width > PEL_MAX_IMAGE_SIDE || height > PEL_MAX_IMAGE_SIDE ||
        (uint64_t)width * height > PEL_MAX_IMAGE_PIXELS) {
        return FAIL(problem, "%ux%u is past the limit of %d million pixels, and %d a side", width,
                    height, PEL_MAX_IMAGE_PIXELS / 1000000, PEL_MAX_IMAGE_SIDE);
    }
    return true;
}

bool picture_init(struct picture *picture, uint32_t width, uint32_t height,
                  struct problem *problem) {
    *picture = (struct picture){0};
    if (!picture_check_size(width, height, problem)) {
        return false;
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
