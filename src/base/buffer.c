#include "base/buffer.h"

#include "base/sized.h"

static struct format describe(pel_format format) {
    switch (format) {
    case PEL_FORMAT_XRGB8888:
        return (struct format){.bytes = 4};
    case PEL_FORMAT_ARGB8888:
        return (struct format){.bytes = 4, .alpha = true};
    case PEL_FORMAT_XBGR8888:
        return (struct format){.bytes = 4, .swapped = true};
    case PEL_FORMAT_ABGR8888:
        return (struct format){.bytes = 4, .alpha = true, .swapped = true};
    case PEL_FORMAT_RGB888:
        return (struct format){.bytes = 3};
    case PEL_FORMAT_BGR888:
        return (struct format){.bytes = 3, .swapped = true};
    case PEL_FORMAT_RGB565:
        return (struct format){.bytes = 2};
    case PEL_FORMAT_RGB565_BE:
        return (struct format){.bytes = 2, .swapped = true};
    case PEL_FORMAT_A8:
        return (struct format){.bytes = 1, .alpha = true};
    default:
        return (struct format){0};
    }
}

size_t pel_format_bytes(pel_format format) {
    return describe(format).bytes;
}

static size_t magnitude(ptrdiff_t stride) {
    return stride < 0 ? 0 - (size_t)stride : (size_t)stride;
}

pel_status pel_buffer_init(struct buffer *buffer, const pel_pixels *pixels, pel_pixels *copy) {
    pel_pixels given;
    pel_status status = pel_sized_read(&given, sizeof given, pixels);
    if (status != PEL_OK) {
        return status;
    }
    struct format format = describe(given.format);
    if (!given.data) {
        return PEL_ERROR_ARGUMENT;
    }
    if (format.bytes == 0) {
        return PEL_ERROR_FORMAT;
    }
    if (given.width <= 0 || given.height <= 0) {
        return PEL_ERROR_NUMBER;
    }
    if (given.width > PEL_MAX_IMAGE_SIDE || given.height > PEL_MAX_IMAGE_SIDE) {
        return PEL_ERROR_LIMIT;
    }
    ptrdiff_t row = (ptrdiff_t)given.width * format.bytes;
    ptrdiff_t stride = given.stride == 0 ? row : given.stride;
    if (magnitude(stride) < (size_t)row ||
        magnitude(stride) > (size_t)PTRDIFF_MAX / 2 / (size_t)given.height) {
        return PEL_ERROR_STRIDE;
    }
    format.straight = given.straight_alpha && format.alpha && format.bytes == 4;
    *buffer = (struct buffer){given.data, stride, given.width, given.height, format};
    if (copy) {
        *copy = given;
    }
    return PEL_OK;
}

struct footprint {
    uintptr_t start, end;
    size_t row;
};

static struct footprint footprint_of(const struct buffer *buffer) {
    size_t row = (size_t)buffer->width * buffer->format.bytes;
    size_t rest = magnitude(buffer->stride) * (size_t)(buffer->height - 1);
    uintptr_t start = (uintptr_t)buffer->data - (buffer->stride < 0 ? rest : 0);
    return (struct footprint){start, start + rest + row, row};
}

bool pel_buffers_overlap(const struct buffer *a, const struct buffer *b) {
    struct footprint first = footprint_of(a);
    struct footprint second = footprint_of(b);
    if (first.end <= second.start || second.end <= first.start) {
        return false;
    }
    size_t stride = magnitude(a->stride);
    if (stride != magnitude(b->stride)) {
        return true;
    }
    /* Two parts of one atlas may lie side by side. */
    size_t column = (second.start % stride + stride - first.start % stride) % stride;
    return column < first.row || column + second.row > stride;
}
