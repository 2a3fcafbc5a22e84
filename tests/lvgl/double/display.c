/* The double's buffers, layers and three ways of refreshing. */
#include <stdlib.h>

#include "../paint.h"
#include "lvgl_private.h"

struct fill {
    struct fill *next;
    lv_area_t area;
    lv_color_t color;
};

static lv_display_t *refreshing, *latest;

uint8_t lv_color_format_get_size(lv_color_format_t format) {
    static const uint8_t sizes[] = {1, 2, 2, 3, 4, 4, 4};
    return sizes[format];
}

lv_draw_buf_t *lv_draw_buf_create(uint32_t width, uint32_t height, lv_color_format_t format,
                                  uint32_t stride) {
    size_t size = lv_color_format_get_size(format);
    /* Rows may be padded. */
    stride = stride ? stride : (uint32_t)((width + 3) * size);
    lv_draw_buf_t *buffer = lv_malloc(sizeof *buffer + (size_t)stride * height);
    if (buffer) {
        *buffer = (lv_draw_buf_t){
            {format, width, height, stride}, stride * height, (uint8_t *)(buffer + 1)};
    }
    return buffer;
}

void lv_draw_buf_destroy(lv_draw_buf_t *buffer) {
    lv_free(buffer);
}

void lv_draw_buf_clear(lv_draw_buf_t *buffer, const lv_area_t *area) {
    (void)area;
    memset(buffer->data, 0, (size_t)buffer->header.h * buffer->header.stride);
}

lv_draw_buf_handlers_t *lv_draw_buf_get_handlers(void) {
    static lv_draw_buf_handlers_t handlers;
    return &handlers;
}

void lv_draw_buf_invalidate_cache(const lv_draw_buf_t *buffer, const lv_area_t *area) {
    if (lv_draw_buf_get_handlers()->invalidate_cache_cb) {
        lv_draw_buf_get_handlers()->invalidate_cache_cb(buffer, area);
    }
}

void lv_draw_buf_flush_cache(const lv_draw_buf_t *buffer, const lv_area_t *area) {
    const lv_area_t whole = {0, 0, (int32_t)buffer->header.w - 1, (int32_t)buffer->header.h - 1};
    if (lv_draw_buf_get_handlers()->flush_cache_cb) {
        lv_draw_buf_get_handlers()->flush_cache_cb(buffer, area ? area : &whole);
    }
}

void lv_layer_init(lv_layer_t *layer) {
    *layer = (lv_layer_t){.opa = LV_OPA_COVER};
}

void *lv_draw_layer_go_to_xy(lv_layer_t *layer, int32_t x, int32_t y) {
    const lv_draw_buf_t *buffer = layer->draw_buf;
    return buffer->data + (size_t)y * buffer->header.stride +
           (size_t)x * lv_color_format_get_size(buffer->header.cf);
}

/* It draws nothing that is translucent. */
void lv_draw_rect(lv_layer_t *layer, const lv_draw_rect_dsc_t *fill, const lv_area_t *area) {
    lv_area_t clipped;
    if (fill->bg_opa != LV_OPA_COVER || !lv_area_intersect(&clipped, area, &layer->_clip_area)) {
        return;
    }
    struct fill **link = &layer->draw_task_head;
    while (*link) {
        link = &(*link)->next;
    }
    *link = malloc(sizeof **link);
    **link = (struct fill){NULL, clipped, fill->bg_color};
}

/* One fill of the display's layer. A caller that waits for another layer would wait for ever. */
void lv_draw_dispatch(void) {
    lv_layer_t *layer = refreshing->layer_head;
    struct fill *fill = layer->draw_task_head;
    if (!fill) {
        abort();
    }
    lv_area_move(&fill->area, -layer->buf_area.x1, -layer->buf_area.y1);
    for (int32_t y = fill->area.y1; y <= fill->area.y2; y++) {
        paint_row(lv_draw_layer_go_to_xy(layer, fill->area.x1, y), lv_area_get_width(&fill->area),
                  layer->color_format, fill->color);
    }
    layer->draw_task_head = fill->next;
    free(fill);
}

static void finish_layer(const lv_layer_t *layer) {
    while (layer->draw_task_head) {
        lv_draw_dispatch();
    }
}

/* Whatever is not clear is taken as opaque. */
void draw_turned(lv_layer_t *layer, lv_obj_t *widget, void (*draw)(lv_layer_t *, lv_obj_t *)) {
    const lv_area_t area = widget->coords;
    lv_layer_t own = {
        .buf_area = area, ._clip_area = area, .color_format = LV_COLOR_FORMAT_ARGB8888};
    own.draw_buf = lv_draw_buf_create((uint32_t)lv_area_get_width(&area),
                                      (uint32_t)lv_area_get_height(&area), own.color_format, 0);
    lv_draw_buf_clear(own.draw_buf, NULL);
    finish_layer(layer);
    refreshing->layer_head = &own;
    draw(&own, widget);
    finish_layer(&own);
    refreshing->layer_head = layer;
    for (int32_t y = area.y1; y <= area.y2; y++) {
        for (int32_t x = area.x1; x <= area.x2; x++) {
            uint32_t color;
            memcpy(&color, lv_draw_layer_go_to_xy(&own, x - area.x1, y - area.y1), sizeof color);
            lv_point_t to = {x, y};
            lv_obj_transform_point_array(widget, &to, 1, LV_OBJ_POINT_TRANSFORM_FLAG_NONE);
            if (color != 0 &&
                lv_area_is_in(&(lv_area_t){to.x, to.y, to.x, to.y}, &layer->_clip_area, 0)) {
                paint_row(lv_draw_layer_go_to_xy(layer, to.x - layer->buf_area.x1,
                                                 to.y - layer->buf_area.y1),
                          1, layer->color_format, color);
            }
        }
    }
    lv_draw_buf_destroy(own.draw_buf);
}

lv_display_t *latest_display(void) {
    return latest;
}

lv_display_t *lv_display_create(int32_t width, int32_t height) {
    lv_display_t *display = malloc(sizeof *display);
    *display = (lv_display_t){.area = {0, 0, width - 1, height - 1}};
    latest = display;
    display->screen = lv_obj_create(NULL);
    display->top_layer = lv_obj_create(NULL);
    lv_inv_area(display, &display->area);
    return display;
}

void lv_display_delete(lv_display_t *display) {
    send_event(&display->handlers, LV_EVENT_DELETE, NULL);
    display->handlers.count = 0;
    lv_obj_delete(display->top_layer);
    lv_obj_delete(display->screen);
    free(display);
}

void lv_display_set_color_format(lv_display_t *display, lv_color_format_t format) {
    display->format = format;
}

void lv_display_set_buffers(lv_display_t *display, void *first, void *second, uint32_t size,
                            lv_display_render_mode_t mode) {
    (void)second;
    display->buffer = (lv_draw_buf_t){.data_size = size, .data = first};
    display->buf_act = &display->buffer;
    display->render_mode = mode;
}

void lv_display_set_flush_cb(lv_display_t *display, lv_display_flush_cb_t flush) {
    display->flush = flush;
}

lv_color_format_t lv_display_get_color_format(lv_display_t *display) {
    return display->format;
}

int32_t lv_display_get_horizontal_resolution(const lv_display_t *display) {
    return lv_area_get_width(&display->area);
}

int32_t lv_display_get_vertical_resolution(const lv_display_t *display) {
    return lv_area_get_height(&display->area);
}

lv_obj_t *lv_display_get_screen_active(lv_display_t *display) {
    return display->screen;
}

lv_obj_t *lv_display_get_layer_top(lv_display_t *display) {
    return display->top_layer;
}

void lv_display_add_event_cb(lv_display_t *display, lv_event_cb_t callback, lv_event_code_t code,
                             void *data) {
    add_handler(&display->handlers, (lv_event_dsc_t){callback, data, code});
}

uint32_t lv_display_get_event_count(lv_display_t *display) {
    return display->handlers.count;
}

lv_event_dsc_t *lv_display_get_event_dsc(lv_display_t *display, uint32_t index) {
    return &display->handlers.list[index];
}

void lv_display_remove_event_cb_with_user_data(lv_display_t *display, lv_event_cb_t callback,
                                               void *data) {
    remove_handlers(&display->handlers, callback, data);
}

void lv_inv_area(lv_display_t *display, const lv_area_t *area) {
    lv_area_t clipped;
    if (display->rendering_in_progress) {
        abort();
    }
    if (!lv_area_intersect(&clipped, area, &display->area)) {
        return;
    }
    bool full = display->render_mode == LV_DISPLAY_RENDER_MODE_FULL;
    if (!full) {
        send_event(&display->handlers, LV_EVENT_INVALIDATE_AREA, &clipped);
    }
    for (int i = 0; i < display->invalid_count && !full; i++) {
        if (lv_area_is_in(&clipped, &display->invalid[i], 0)) {
            return;
        }
    }
    if (full || display->invalid_count == MOST_INVALID_AREAS) {
        display->invalid_count = 0;
        clipped = display->area;
    }
    display->invalid[display->invalid_count++] = clipped;
    send_event(&display->handlers, LV_EVENT_REFR_REQUEST, NULL);
}

static void refresh_area(lv_display_t *display, lv_area_t area, lv_area_t buffer_area) {
    uint32_t width = (uint32_t)lv_area_get_width(&buffer_area);
    lv_draw_buf_t buffer = {{display->format, width, (uint32_t)lv_area_get_height(&buffer_area),
                             lv_draw_buf_width_to_stride(width, display->format)},
                            display->buffer.data_size,
                            display->buffer.data};
    lv_layer_t layer = {&buffer, NULL, buffer_area, area, area, display->format, 0, LV_OPA_COVER};
    display->layer_head = &layer;
    lv_obj_refr(&layer, display->screen);
    lv_obj_refr(&layer, display->top_layer);
    finish_layer(&layer);
    display->layer_head = NULL;
    display->flush(display, &area, buffer.data);
}

static void refresh_in_bands(lv_display_t *display, lv_area_t area) {
    int32_t rows = (int32_t)display->buffer.data_size /
                   (lv_area_get_width(&area) * lv_color_format_get_size(display->format));
    /* LVGL asks in this way how a driver would round a band. */
    send_event(&display->handlers, LV_EVENT_INVALIDATE_AREA, &(lv_area_t){0, 0, 0, rows - 1});
    for (lv_area_t band = area; band.y1 <= area.y2; band.y1 += rows) {
        band.y2 = LV_MIN(band.y1 + rows - 1, area.y2);
        refresh_area(display, band, band);
    }
}

void lv_refr_now(lv_display_t *display) {
    refreshing = display;
    send_event(&display->handlers, LV_EVENT_REFR_START, NULL);
    lv_obj_update_layout(display->screen);
    lv_obj_update_layout(display->top_layer);
    display->rendering_in_progress = true;
    for (int i = 0; i < display->invalid_count; i++) {
        if (display->render_mode == LV_DISPLAY_RENDER_MODE_PARTIAL) {
            refresh_in_bands(display, display->invalid[i]);
        } else {
            refresh_area(display, display->invalid[i], display->area);
        }
    }
    display->rendering_in_progress = false;
    display->invalid_count = 0;
}
