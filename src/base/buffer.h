/* The caller's pixel memory, once it has been checked. */
#ifndef PEL_BASE_BUFFER_H
#define PEL_BASE_BUFFER_H

#include <pellucid/pixels.h>

#include "base/box.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Pellucid needs a little-endian CPU"
#endif

struct format {
    uint8_t bytes;
    bool alpha;
    bool swapped;  /* red and blue change places, or the two bytes of RGB565 do */
    bool straight; /* only with colour and alpha */
};

struct buffer {
    uint8_t *data;
    ptrdiff_t stride;
    int32_t width, height;
    struct format format;
};

/* Checks the caller's description. `copy`, if not NULL, gets it at the library's size. */
pel_status pel_buffer_init(struct buffer *buffer, const pel_pixels *pixels, pel_pixels *copy);

/* Whether some byte belongs to a pixel of both. It may err toward yes when the strides differ. */
bool pel_buffers_overlap(const struct buffer *a, const struct buffer *b);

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

#endif
