#include "base/buffer.h"

#include "base/argument.h"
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

static struct format describe_video(pel_format format) {
    switch (format) {
    case PEL_FORMAT_NV12:
        return (struct format){.bytes = 1, .video = VIDEO_PAIRED};
    case PEL_FORMAT_NV21:
        return (struct format){.bytes = 1, .video = VIDEO_PAIRED, .swapped = true};
    case PEL_FORMAT_YUV420:
        return (struct format){.bytes = 1, .video = VIDEO_PLANAR};
    case PEL_FORMAT_YUYV:
        return (struct format){.bytes = 2, .video = VIDEO_PACKED};
    case PEL_FORMAT_UYVY:
        return (struct format){.bytes = 2, .video = VIDEO_PACKED, .swapped = true};
    default:
        return (struct format){0};
    }
}

size_t pel_format_bytes(pel_format format) {
    return describe(format).bytes;
}

/* The bytes of one plane of a buffer. */
struct bytes {
    uint8_t *data;
    ptrdiff_t stride, row;
    int32_t height;
};

static size_t magnitude(ptrdiff_t stride) {
    return stride < 0 ? 0 - (size_t)stride : (size_t)stride;
}

static bool stride_fits(struct bytes plane) {
    return magnitude(plane.stride) >= (size_t)plane.row &&
           magnitude(plane.stride) <= (size_t)PTRDIFF_MAX / 2 / (size_t)plane.height;
}

static struct bytes first_plane(const struct buffer *buffer) {
    bool in_pairs = HAS_VIDEO && buffer->format.video == VIDEO_PACKED;
    ptrdiff_t width = buffer->width + (buffer->width & in_pairs);
    return (struct bytes){buffer->data, buffer->stride, width * buffer->format.bytes,
                          buffer->height};
}

static int chroma_plane_count(struct format format) {
    return HAS_VIDEO ? video_chroma_planes(format.video) : 0;
}

static struct bytes chroma_plane(const struct buffer *buffer, int index) {
    ptrdiff_t pairs = (buffer->width + 1) / 2;
    return (struct bytes){buffer->chroma[index].data, buffer->chroma[index].stride,
                          pairs * video_chroma_step(buffer->format.video),
                          (buffer->height + 1) / 2};
}

static pel_status accept_first_plane(struct buffer *buffer, const pel_pixels *given,
                                     struct format format) {
    if (format.bytes == 0) {
        return PEL_ERROR_FORMAT;
    }
    if (given->width <= 0 || given->height <= 0) {
        return PEL_ERROR_NUMBER;
    }
    if (given->width > PEL_MAX_IMAGE_SIDE || given->height > PEL_MAX_IMAGE_SIDE) {
        return PEL_ERROR_LIMIT;
    }
    format.straight = given->straight_alpha && format.alpha && format.bytes == 4;
    *buffer =
        (struct buffer){given->data, given->stride, given->width, given->height, .format = format};
    if (buffer->stride == 0) {
        buffer->stride = first_plane(buffer).row;
    }
    return stride_fits(first_plane(buffer)) ? PEL_OK : PEL_ERROR_STRIDE;
}

static ptrdiff_t usual_chroma_stride(const struct buffer *buffer) {
    size_t length = buffer->format.video == VIDEO_PLANAR
                        ? (magnitude(buffer->stride) + 1) / 2
                        : max_size(magnitude(buffer->stride), (size_t)chroma_plane(buffer, 0).row);
    return buffer->stride < 0 ? -(ptrdiff_t)length : (ptrdiff_t)length;
}

static pel_status accept_video(struct buffer *buffer, const pel_pixels *given) {
    pel_status status = accept_first_plane(buffer, given, describe_video(given->format));
    if (status != PEL_OK) {
        return status;
    }
    if (given->encoding != PEL_ENCODING_BT601 && given->encoding != PEL_ENCODING_BT709) {
        return refuse_unknown("encoding");
    }
    buffer->format.bt709 = given->encoding == PEL_ENCODING_BT709;
    buffer->format.full_range = given->full_range;
    struct bytes before = first_plane(buffer);
    for (int i = 0; i < chroma_plane_count(buffer->format); i++) {
        struct chroma_plane *plane = &buffer->chroma[i];
        plane->stride = given->chroma_strides[i];
        plane->stride = plane->stride != 0 ? plane->stride : usual_chroma_stride(buffer);
        if (!stride_fits(chroma_plane(buffer, i)) ||
            (!given->chroma[i] && (before.stride < 0 || plane->stride < 0))) {
            return PEL_ERROR_STRIDE;
        }
        plane->data =
            given->chroma[i] ? given->chroma[i] : before.data + before.stride * before.height;
        before = chroma_plane(buffer, i);
    }
    return PEL_OK;
}

static pel_status read_pixels(pel_pixels *ours, const pel_pixels *theirs, const char *argument) {
    pel_status status = pel_sized_read(ours, sizeof *ours, theirs, argument);
    return status == PEL_OK && !ours->data ? refuse(argument, "has no data") : status;
}

pel_status pel_buffer_init(struct buffer *buffer, const pel_pixels *pixels, const char *argument) {
    pel_pixels given;
    pel_status status = read_pixels(&given, pixels, argument);
    return status == PEL_OK ? accept_first_plane(buffer, &given, describe(given.format)) : status;
}

pel_status pel_buffer_init_image(struct buffer *buffer, const pel_pixels *pixels,
                                 const char *argument, pel_pixels *copy) {
    pel_status status = read_pixels(copy, pixels, argument);
    if (status != PEL_OK) {
        return status;
    }
    if (describe_video(copy->format).bytes == 0) {
        return accept_first_plane(buffer, copy, describe(copy->format));
    }
    return HAS_VIDEO ? accept_video(buffer, copy) : PEL_ERROR_UNSUPPORTED;
}

struct addresses {
    uintptr_t start, end;
};

static struct addresses addresses_of(struct bytes plane) {
    size_t rest = magnitude(plane.stride) * (size_t)(plane.height - 1);
    uintptr_t start = (uintptr_t)plane.data - (plane.stride < 0 ? rest : 0);
    return (struct addresses){start, start + rest + (size_t)plane.row};
}

static bool planes_overlap(struct bytes a, struct bytes b) {
    struct addresses first = addresses_of(a);
    struct addresses second = addresses_of(b);
    if (first.end <= second.start || second.end <= first.start) {
        return false;
    }
    size_t stride = magnitude(a.stride);
    if (stride != magnitude(b.stride)) {
        return true;
    }
    /* Two parts of one atlas may lie side by side. */
    size_t column = (second.start % stride + stride - first.start % stride) % stride;
    return column < (size_t)a.row || column + (size_t)b.row > stride;
}

bool pel_buffers_overlap(const struct buffer *image, const struct buffer *target) {
    for (int i = 0; i < chroma_plane_count(image->format); i++) {
        if (planes_overlap(chroma_plane(image, i), first_plane(target))) {
            return true;
        }
    }
    return planes_overlap(first_plane(image), first_plane(target));
}
