#include "video.h"

#include <string.h>

#include "check.h"

static const pel_format video_formats[VIDEO_FORMAT_COUNT] = {
    PEL_FORMAT_NV12, PEL_FORMAT_NV21, PEL_FORMAT_YUV420, PEL_FORMAT_YUYV, PEL_FORMAT_UYVY};

bool format_is_yuv(pel_format format) {
    for (int i = 0; i < VIDEO_FORMAT_COUNT; i++) {
        if (format == video_formats[i]) {
            return true;
        }
    }
    return false;
}

struct layout as_video(struct layout layout, int kind) {
    int bits = kind / VIDEO_FORMAT_COUNT;
    layout.format = video_formats[kind % VIDEO_FORMAT_COUNT];
    layout.encoding = bits & 1 ? PEL_ENCODING_BT709 : PEL_ENCODING_BT601;
    layout.full_range = bits & 2;
    layout.planes_apart = bits & 4;
    return layout;
}

static int plane_count(pel_format format) {
    if (format == PEL_FORMAT_YUYV || format == PEL_FORMAT_UYVY) {
        return 1;
    }
    return format == PEL_FORMAT_YUV420 ? 3 : 2;
}

struct plane {
    ptrdiff_t start, row, pitch, height;
};

/* Planes that are apart lie in the reverse order, each with a pitch of its own. Returns the size of
 * them all. */
static ptrdiff_t lay_out(const struct surface *surface, struct plane planes[3]) {
    const struct layout layout = surface->layout;
    const int count = plane_count(layout.format);
    const bool apart = layout.planes_apart || layout.bottom_up;
    const ptrdiff_t pairs = (surface->width + 1) / 2;
    ptrdiff_t row = count == 1 ? 4 * pairs : surface->width;
    planes[0] = (struct plane){0, row, row + layout.padding, surface->height};
    for (int i = 1; i < count; i++) {
        row = count == 3 ? pairs : 2 * pairs;
        ptrdiff_t usual = count == 3 ? (planes[0].pitch + 1) / 2 : planes[0].pitch;
        ptrdiff_t pitch = apart ? row + (ptrdiff_t)i * layout.padding : usual;
        planes[i] = (struct plane){0, row, pitch > row ? pitch : row, (surface->height + 1) / 2};
    }
    ptrdiff_t start = layout.padding, end = 0;
    for (int i = 0; i < count; i++) {
        struct plane *plane = &planes[apart ? count - 1 - i : i];
        plane->start = start;
        start += plane->pitch * plane->height;
        end = start - plane->pitch + plane->row;
    }
    return end;
}

static uint8_t *plane_row(const struct surface *surface, const struct plane *plane, int y) {
    ptrdiff_t place = surface->layout.bottom_up ? plane->height - 1 - y : y;
    return surface->memory + plane->start + place * plane->pitch;
}

void video_allocate(struct surface *surface) {
    const struct layout layout = surface->layout;
    const int direction = layout.bottom_up ? -1 : 1;
    struct plane planes[3];
    surface->size = (size_t)lay_out(surface, planes);
    surface->memory = memset(must_allocate(surface->size), JUNK, surface->size);
    surface->pixels =
        (pel_pixels){.struct_size = sizeof(pel_pixels),
                     .data = plane_row(surface, &planes[0], 0),
                     .width = surface->width,
                     .height = surface->height,
                     .stride = layout.padding || layout.bottom_up ? direction * planes[0].pitch : 0,
                     .format = layout.format,
                     .straight_alpha = layout.straight_alpha,
                     .encoding = layout.encoding,
                     .full_range = layout.full_range};
    for (int i = 1; i < plane_count(layout.format); i++) {
        if (layout.planes_apart || layout.bottom_up) {
            surface->pixels.chroma[i - 1] = plane_row(surface, &planes[i], 0);
            surface->pixels.chroma_strides[i - 1] = direction * planes[i].pitch;
        }
    }
}

struct yuv_samples video_samples(const struct surface *surface, int x, int y) {
    const pel_format format = surface->layout.format;
    const ptrdiff_t pair = x / 2;
    struct plane planes[3];
    lay_out(surface, planes);
    uint8_t *first = plane_row(surface, &planes[0], y);
    if (plane_count(format) == 1) {
        uint8_t *bytes = first + 4 * pair;
        return format == PEL_FORMAT_YUYV
                   ? (struct yuv_samples){bytes + (x % 2 ? 2 : 0), bytes + 1, bytes + 3}
                   : (struct yuv_samples){bytes + (x % 2 ? 3 : 1), bytes, bytes + 2};
    }
    uint8_t *second = plane_row(surface, &planes[1], y / 2);
    if (format == PEL_FORMAT_YUV420) {
        return (struct yuv_samples){first + x, second + pair,
                                    plane_row(surface, &planes[2], y / 2) + pair};
    }
    const int v_first = format == PEL_FORMAT_NV21;
    return (struct yuv_samples){first + x, second + 2 * pair + v_first,
                                second + 2 * pair + 1 - v_first};
}

struct standard {
    double red, green, blue; /* their shares of Y */
    double black, luma_range, chroma_range;
};

static struct standard standard_of(struct layout layout) {
    const bool high = layout.encoding == PEL_ENCODING_BT709;
    const double red = high ? 0.2126 : 0.299, blue = high ? 0.0722 : 0.114;
    return layout.full_range ? (struct standard){red, 1 - red - blue, blue, 0, 255, 255}
                             : (struct standard){red, 1 - red - blue, blue, 16, 219, 224};
}

static uint8_t to_byte(double value) {
    return (uint8_t)fmin(fmax(value + 0.5, 0), 255);
}

uint32_t video_get(const struct surface *surface, int x, int y) {
    const struct standard is = standard_of(surface->layout);
    const struct yuv_samples at = video_samples(surface, x, y);
    double luma = (*at.y - is.black) / is.luma_range;
    double blue = luma + 2 * (1 - is.blue) * (*at.u - 128) / is.chroma_range;
    double red = luma + 2 * (1 - is.red) * (*at.v - 128) / is.chroma_range;
    double green = (luma - is.red * red - is.blue * blue) / is.green;
    return 0xff000000U | to_byte(255 * red) << 16 | to_byte(255 * green) << 8 | to_byte(255 * blue);
}

void video_set(struct surface *surface, int x, int y, uint32_t color) {
    const struct standard is = standard_of(surface->layout);
    const struct yuv_samples at = video_samples(surface, x, y);
    double red = channel(color, 2) / 255.0, blue = channel(color, 0) / 255.0;
    double luma = is.red * red + is.green * channel(color, 1) / 255 + is.blue * blue;
    *at.y = to_byte(is.black + luma * is.luma_range);
    *at.u = to_byte(128 + (blue - luma) / (2 * (1 - is.blue)) * is.chroma_range);
    *at.v = to_byte(128 + (red - luma) / (2 * (1 - is.red)) * is.chroma_range);
}
