/* How LVGL stores an opaque colour. The double draws with it, and so does the test's model. */
#ifndef TESTS_LVGL_PAINT_H
#define TESTS_LVGL_PAINT_H

#include <string.h>

#include "lvgl.h"

static inline void paint_row(uint8_t *row, int32_t width, lv_color_format_t format, uint32_t rgb) {
    size_t size = lv_color_format_get_size(format);
    uint32_t word = rgb | 0xff000000U;
    if (size == 2) {
        word = (rgb >> 8 & 0xf800) | (rgb >> 5 & 0x07e0) | (rgb >> 3 & 0x001f);
        word = format == LV_COLOR_FORMAT_RGB565_SWAPPED ? word >> 8 | word << 8 : word;
    }
    for (int32_t x = 0; x < width; x++) {
        memcpy(row + x * size, &word, size);
    }
}

#endif
