/* The caller's pixel memory, once it has been checked. */
#ifndef PEL_BASE_BUFFER_H
#define PEL_BASE_BUFFER_H

#include <pellucid/pixels.h>

#include "base/box.h"
#include "base/video.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Pellucid needs a little-endian CPU"
#endif

struct format {
    uint8_t bytes; /* of a pixel, in the first plane */
    bool alpha;
    /* Red and blue change places, or the two bytes of RGB565 do, or each two of the bytes that
     * alternate in a plane of video. */
    bool swapped;
    bool straight; /* only with colour and alpha */
    uint8_t video; /* an enum video_layout */
    bool bt709, full_range;
};

struct chroma_plane {
    uint8_t *data;
    ptrdiff_t stride;
};

struct buffer {
    uint8_t *data;
    ptrdiff_t stride;
    int32_t width, height;
    struct format format;
    struct chroma_plane chroma[2]; /* as many as the format has */
};

/* Checks the caller's description of a target. */
pel_status pel_buffer_init(struct buffer *buffer, const pel_pixels *pixels, const char *argument);

/* The same for an image, which may be video. `copy` gets the description at the library's size. */
pel_status pel_buffer_init_image(struct buffer *buffer, const pel_pixels *pixels,
                                 const char *argument, pel_pixels *copy);

/* Whether some byte belongs to a pixel of both. It may err toward yes when the strides differ. */
bool pel_buffers_overlap(const struct buffer *image, const struct buffer *target);

static inline bool format_is_video(struct format format) {
    return HAS_VIDEO && format.video != VIDEO_NONE;
}

/* Whether it is the working format, but for a fourth byte that may be junk. */
static inline bool format_native(struct format format) {
    return format.bytes == 4 && !format.swapped && !format.straight;
}

/* One coordinate of a buffer's corner on the screen. Any further off, and it cannot reach that. */
static inline int32_t buffer_place(int32_t place) {
    return clamp_int(place, -2 * PEL_MAX_IMAGE_SIDE, 2 * PEL_MAX_IMAGE_SIDE);
}

static inline pel_box buffer_box(const struct buffer *buffer) {
    return (pel_box){0, 0, buffer->width, buffer->height};
}

static inline uint8_t *buffer_at(const struct buffer *buffer, int32_t x, int32_t y) {
    return buffer->data + y * buffer->stride + (ptrdiff_t)x * buffer->format.bytes;
}

/* The pixels that may change with the bytes of those in a box. */
static inline pel_box buffer_damaged_by(const struct buffer *buffer, pel_box box) {
    box = box_intersect(box, buffer_box(buffer));
    if (!format_is_video(buffer->format) || box_empty(box)) {
        return box;
    }
    int32_t rows = video_row_shift(buffer->format.video);
    box = (pel_box){box.x0 & ~1, box.y0 & ~rows, (box.x1 + 1) & ~1, (box.y1 + rows) & ~rows};
    return box_intersect(box, buffer_box(buffer));
}

#endif
