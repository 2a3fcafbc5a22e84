#include "unpack.h"

#include <string.h>

bool pixels_have_alpha(const pel_pixels *pixels) {
    return pixels->format == PEL_FORMAT_ARGB8888 || pixels->format == PEL_FORMAT_ABGR8888;
}

/* The byte nearest to the fraction part / whole. */
static uint8_t to_byte(unsigned part, unsigned whole) {
    return part >= whole ? UINT8_MAX : (uint8_t)((part * UINT8_MAX + whole / 2) / whole);
}

static void unpack_565(const uint8_t *from, bool high_byte_first, int32_t width, uint8_t *to) {
    const unsigned five_bits = 31;
    const unsigned six_bits = 63;
    for (int32_t x = 0; x < width; x++, from += 2, to += PICTURE_PIXEL_BYTES) {
        const unsigned word = (unsigned)from[!high_byte_first] << 8U | from[high_byte_first];
        to[0] = to_byte(word & five_bits, five_bits);
        to[1] = to_byte(word >> 5U & six_bits, six_bits);
        to[2] = to_byte(word >> 11U, five_bits);
        to[3] = UINT8_MAX;
    }
}

void pixels_unpack_row(const pel_pixels *pixels, int32_t y, uint8_t *row) {
    const pel_format format = pixels->format;
    const size_t step = pel_format_bytes(format);
    const uint8_t *from = (const uint8_t *)pixels->data + (y * pixels->stride);
    if (step == 2) {
        unpack_565(from, format == PEL_FORMAT_RGB565_BE, pixels->width, row);
        return;
    }
    if (format == PEL_FORMAT_XRGB8888) {
        /* The library writes X as 255. */
        memmove(row, from, (size_t)pixels->width * step);
        return;
    }
    const bool red_first = format == PEL_FORMAT_XBGR8888 || format == PEL_FORMAT_ABGR8888 ||
                           format == PEL_FORMAT_BGR888;
    const size_t blue = red_first ? 2 : 0;
    const bool has_alpha = pixels_have_alpha(pixels);
    for (int32_t x = 0; x < pixels->width; x++, from += step, row += PICTURE_PIXEL_BYTES) {
        row[0] = from[blue];
        row[1] = from[1];
        row[2] = from[2 - blue];
        row[3] = has_alpha ? from[3] : UINT8_MAX;
        for (int channel = 0; channel < 3 && row[3] != UINT8_MAX && row[3] != 0; channel++) {
            row[channel] = to_byte(row[channel], row[3]);
        }
    }
}
