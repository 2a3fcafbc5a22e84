/* What LVGL keeps in its private headers, and the double's own parts. */
#ifndef TESTS_LVGL_PRIVATE_H
#define TESTS_LVGL_PRIVATE_H

#include "lvgl.h"

enum {
    LV_EVENT_MARKED_DELETING = 1 << 16,
    MOST_HANDLERS = 256,
    MOST_CHILDREN = 64,
    MOST_INVALID_AREAS = 32
};

struct lv_event_dsc {
    lv_event_cb_t cb;
    void *user_data;
    uint32_t filter;
};

/* Removed handlers stay in the list, as LVGL's do during an event. */
struct handlers {
    lv_event_dsc_t list[MOST_HANDLERS];
    uint32_t count;
};

typedef struct {
    const lv_style_t *style;
    uint32_t selector;
    bool is_local, is_trans;
} lv_obj_style_t;

struct lv_obj {
    lv_obj_style_t styles[1];
    uint32_t style_cnt;

    lv_display_t *display;
    lv_obj_t *parent, *children[MOST_CHILDREN];
    int32_t child_count;
    int32_t x, y, width, height, scroll_x, scroll_y, radius, rotation;
    lv_point_t pivot;
    lv_area_t coords;
    lv_color_t color, text_color;
    lv_opa_t background_opacity, checked_opacity, opacity;
    int flags, state;
    void *data;
    struct handlers handlers;
};

typedef struct {
    lv_draw_buf_cache_operation_cb_t invalidate_cache_cb, flush_cache_cb;
} lv_draw_buf_handlers_t;

lv_draw_buf_handlers_t *lv_draw_buf_get_handlers(void);

struct lv_display {
    lv_layer_t *layer_head;
    lv_display_render_mode_t render_mode;
    bool rendering_in_progress, draw_prev_over_act;
    lv_draw_buf_t *buf_act;
    int flushing;
    void (*flush_wait_cb)(lv_display_t *display);

    lv_area_t area;
    lv_color_format_t format;
    lv_draw_buf_t buffer;
    lv_display_flush_cb_t flush;
    lv_obj_t *screen, *top_layer;
    struct handlers handlers;
    lv_area_t invalid[MOST_INVALID_AREAS];
    int invalid_count;
};

bool lv_area_intersect(lv_area_t *out, const lv_area_t *a, const lv_area_t *b);
void lv_area_join(lv_area_t *out, const lv_area_t *a, const lv_area_t *b);
bool lv_area_is_in(const lv_area_t *inner, const lv_area_t *outer, int32_t radius);
void lv_obj_refr(lv_layer_t *layer, lv_obj_t *widget);
void lv_inv_area(lv_display_t *display, const lv_area_t *area);

void add_handler(struct handlers *handlers, lv_event_dsc_t handler);
void remove_handlers(struct handlers *handlers, lv_event_cb_t callback, const void *data);
void send_event(const struct handlers *handlers, lv_event_code_t code, void *parameter);
lv_display_t *latest_display(void);

/* Has a function draw a widget on a clear layer, and lays that over another one, turned. */
void draw_turned(lv_layer_t *layer, lv_obj_t *widget, void (*draw)(lv_layer_t *, lv_obj_t *));

#endif
