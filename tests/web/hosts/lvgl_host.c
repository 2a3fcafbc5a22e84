/* A program around the playground's LVGL code: a display in the partial mode, which shows the
 * backdrop. Without lvgl_canvas.c, it builds against LVGL itself as well as against the double. */
#include <string.h>

#include "lvgl_canvas.h"
#include "screen.h"

enum {
    BAND_ROWS = 40
};

pel_status show_look(lv_obj_t *screen, const pel_pixels *backdrop);

static pel_pixels panel;

void *lv_malloc_core(size_t size) {
    return malloc(size);
}

void lv_free_core(void *memory) {
    free(memory);
}

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *data) {
    const size_t bytes = pel_format_bytes(panel.format);
    const size_t row = (size_t)lv_area_get_width(area) * bytes;
    for (int32_t y = area->y1; y <= area->y2; y++, data += row) {
        memcpy((uint8_t *)panel.data + y * panel.stride + (size_t)area->x1 * bytes, data, row);
    }
    lv_display_flush_ready(display);
}

int main(int count, char **words) {
    if (count != 4) {
        return 2;
    }
    const pel_pixels backdrop = read_backdrop(words);
    panel = blank_screen(words);
    const lv_color_format_t format =
        panel.format == PEL_FORMAT_RGB565 ? LV_COLOR_FORMAT_RGB565 : LV_COLOR_FORMAT_XRGB8888;
    const uint32_t band_size = (uint32_t)panel.stride * BAND_ROWS;

    lv_init();
    lv_display_t *display = lv_display_create(panel.width, panel.height);
    lv_display_set_color_format(display, format);
    lv_display_set_buffers(display, malloc(band_size), NULL, band_size,
                           LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);

    lv_obj_t *screen = lv_display_get_screen_active(display);
    lv_draw_buf_t *picture = lv_draw_buf_create((uint32_t)panel.width, (uint32_t)panel.height,
                                                format, (uint32_t)backdrop.stride);
    memcpy(picture->data, backdrop.data, size_of(&backdrop));
    lv_canvas_set_draw_buf(lv_canvas_create(screen), picture);

    const pel_status status = show_look(screen, &backdrop);
    lv_refr_now(display);
    return finish(status, &panel);
}
