#include "list.h"

enum {
    ROW_HEIGHT = 64,
    ROW_GAP = 6,
    ICON_CENTRE = 60,
    ICON_RADIUS = 22,
    TEXT_LEFT = 100,
    TEXT_TOP = 22,
    TEXT_HEIGHT = 18,
    STROKE = 2,
    ROW_COLOR = 0x2146,
    TEXT_COLOR = 0xf7be
};

static bool is_ink(int32_t row, int32_t x, int32_t y) {
    if (x < TEXT_LEFT || x > WATCH_SIDE - TEXT_LEFT / 2 || y < TEXT_TOP ||
        y >= TEXT_TOP + TEXT_HEIGHT) {
        return false;
    }
    uint32_t cell = (uint32_t)((row * ROW_HEIGHT + y / 3 / STROKE) * WATCH_SIDE + x / STROKE);
    return cell * cell * 0x9e3779b1U >> 29 < 3;
}

static uint16_t color_at(int32_t x, int32_t place) {
    static const uint16_t icons[] = {0xf9c6, 0xfd00, 0x364b, 0x0c3f, 0xbadc};
    int32_t row = place / ROW_HEIGHT;
    int32_t y = place % ROW_HEIGHT;
    int32_t across = x - ICON_CENTRE;
    int32_t down = y - ROW_HEIGHT / 2;
    if (across * across + down * down < ICON_RADIUS * ICON_RADIUS) {
        return icons[(size_t)row % (sizeof icons / sizeof *icons)];
    }
    if (is_ink(row, x, y)) {
        return TEXT_COLOR;
    }
    return y < ROW_GAP ? 0 : ROW_COLOR;
}

pel_pixels list_draw(uint16_t *buffer, pel_box box, int32_t scroll) {
    uint16_t *to = buffer;
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            uint16_t color = color_at(x, y + scroll);
            *to++ = (uint16_t)(color << 8 | color >> 8);
        }
    }
    return (pel_pixels){.struct_size = sizeof(pel_pixels),
                        .data = buffer,
                        .width = box.x1 - box.x0,
                        .height = box.y1 - box.y0,
                        .format = PEL_FORMAT_RGB565_BE};
}
