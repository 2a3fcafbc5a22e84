#include "lvgl_canvas.h"

#include <string.h>

#include "lvgl_private.h"

static void draw_canvas(lv_event_t *event) {
    lv_obj_t *canvas = lv_event_get_user_data(event);
    const lv_draw_buf_t *buffer = lv_obj_get_user_data(canvas);
    lv_layer_t *layer = lv_event_get_layer(event);
    const lv_area_t *area = &layer->_clip_area;
    const size_t bytes = lv_color_format_get_size(buffer->header.cf);
    while (layer->draw_task_head) {
        lv_draw_dispatch();
    }
    for (int32_t y = area->y1; y <= area->y2; y++) {
        const uint8_t *row = buffer->data + (size_t)(y - canvas->coords.y1) * buffer->header.stride;
        memcpy(lv_draw_layer_go_to_xy(layer, area->x1 - layer->buf_area.x1, y - layer->buf_area.y1),
               row + (size_t)(area->x1 - canvas->coords.x1) * bytes,
               (size_t)lv_area_get_width(area) * bytes);
    }
}

lv_obj_t *lv_canvas_create(lv_obj_t *parent) {
    return lv_obj_create(parent);
}

void lv_canvas_set_draw_buf(lv_obj_t *canvas, lv_draw_buf_t *buffer) {
    lv_obj_set_size(canvas, (int32_t)buffer->header.w, (int32_t)buffer->header.h);
    lv_obj_set_user_data(canvas, buffer);
    lv_obj_add_event_cb(canvas, draw_canvas, LV_EVENT_DRAW_MAIN, canvas);
}
