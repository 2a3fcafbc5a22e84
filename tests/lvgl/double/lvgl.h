/* A test double for LVGL 9: the calls that the adapter and its test make, under LVGL's names.
 * A widget draws a square fill and nothing else. As in LVGL, fills wait until they are dispatched.
 */
#ifndef TESTS_LVGL_H
#define TESTS_LVGL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LVGL_VERSION_MAJOR 9
#define LVGL_VERSION_MINOR 5

#define LV_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LV_MAX(a, b) ((a) > (b) ? (a) : (b))
#define LV_CLAMP(least, value, greatest) LV_MAX(least, LV_MIN(value, greatest))
#define LV_OPA_MIX2(a, b) ((lv_opa_t)((a) * (b) >> 8))
#define LV_LOG_WARN(format, text) ((void)(text))

enum {
    LV_OPA_TRANSP = 0,
    LV_OPA_MAX = 253,
    LV_OPA_COVER = 255,
    LV_PART_MAIN = 0,
    LV_STRIDE_AUTO = 0,
    LV_ANIM_OFF = 0,
    LV_RADIUS_CIRCLE = 0x7fff,
    LV_COORD_MAX = 1 << 28,
    LV_COORD_MIN = -LV_COORD_MAX,
    LV_OBJ_FLAG_HIDDEN = 1,
    LV_OBJ_FLAG_OVERFLOW_VISIBLE = 2
};

typedef enum {
    LV_COLOR_FORMAT_L8,
    LV_COLOR_FORMAT_RGB565,
    LV_COLOR_FORMAT_RGB565_SWAPPED,
    LV_COLOR_FORMAT_RGB888,
    LV_COLOR_FORMAT_XRGB8888,
    LV_COLOR_FORMAT_ARGB8888,
    LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED
} lv_color_format_t;

typedef enum {
    LV_DISPLAY_RENDER_MODE_PARTIAL,
    LV_DISPLAY_RENDER_MODE_DIRECT,
    LV_DISPLAY_RENDER_MODE_FULL
} lv_display_render_mode_t;

typedef enum {
    LV_EVENT_ALL,
    LV_EVENT_DRAW_MAIN_BEGIN,
    LV_EVENT_DRAW_MAIN,
    LV_EVENT_DRAW_MAIN_END,
    LV_EVENT_DELETE,
    LV_EVENT_REFR_START,
    LV_EVENT_REFR_REQUEST,
    LV_EVENT_INVALIDATE_AREA
} lv_event_code_t;

typedef uint8_t lv_opa_t;
typedef uint32_t lv_color_t, lv_color32_t;
typedef struct lv_obj lv_obj_t;
typedef struct lv_display lv_display_t;
typedef struct lv_event lv_event_t;
typedef struct lv_event_dsc lv_event_dsc_t;
typedef void (*lv_event_cb_t)(lv_event_t *event);

/* Both corners lie inside. */
typedef struct {
    int32_t x1, y1, x2, y2;
} lv_area_t;

typedef void (*lv_display_flush_cb_t)(lv_display_t *display, const lv_area_t *area, uint8_t *data);

typedef struct {
    struct {
        uint32_t h, stride;
    } header;
    size_t pixel_size;
    uint8_t *data;
} lv_draw_buf_t;

typedef struct {
    lv_draw_buf_t *draw_buf;
    struct fill *draw_task_head;
    lv_area_t buf_area, phy_clip_area, _clip_area;
    lv_color_format_t color_format;
    lv_color32_t recolor;
    lv_opa_t opa;
} lv_layer_t;

#define lv_init() ((void)0)
#define lv_color_hex(rgb) ((lv_color_t)(rgb))
#define lv_obj_remove_style_all(widget) ((void)(widget))
#define lv_obj_set_style_border_width(widget, width, part) ((void)(widget))
#define lv_display_flush_ready(display) ((void)(display))
#define lv_draw_wait_for_finish() ((void)0)
#define lv_draw_dispatch_wait_for_request() ((void)0)
#define lv_draw_buf_invalidate_cache(buffer, area) ((void)(area))
#define lv_draw_buf_flush_cache(buffer, area) ((void)(area))
#define lv_draw_layer_alloc_buf(layer) ((layer)->draw_buf)
#define lv_obj_style_apply_recolor(widget, part, color) (color)
#define lv_obj_get_style_transform_width(widget, part) 0
#define lv_obj_get_style_transform_height(widget, part) 0
#define lv_obj_get_ext_draw_size(widget) 0

void *lv_malloc(size_t size);
void lv_free(void *memory);

int32_t lv_area_get_width(const lv_area_t *area);
int32_t lv_area_get_height(const lv_area_t *area);
void lv_area_move(lv_area_t *area, int32_t x, int32_t y);
void lv_area_increase(lv_area_t *area, int32_t x, int32_t y);

uint8_t lv_color_format_get_size(lv_color_format_t format);
lv_draw_buf_t *lv_draw_buf_create(uint32_t width, uint32_t height, lv_color_format_t format,
                                  uint32_t stride);
void lv_draw_buf_destroy(lv_draw_buf_t *buffer);
void lv_draw_buf_clear(lv_draw_buf_t *buffer, const lv_area_t *area);
void lv_layer_init(lv_layer_t *layer);
void *lv_draw_layer_go_to_xy(lv_layer_t *layer, int32_t x, int32_t y);
void lv_draw_dispatch(void);

lv_event_code_t lv_event_get_code(lv_event_t *event);
void *lv_event_get_user_data(lv_event_t *event);
void *lv_event_get_param(lv_event_t *event);
#define lv_event_get_layer(event) ((lv_layer_t *)lv_event_get_param(event))

lv_display_t *lv_display_create(int32_t width, int32_t height);
void lv_display_delete(lv_display_t *display);
void lv_display_set_color_format(lv_display_t *display, lv_color_format_t format);
void lv_display_set_buffers(lv_display_t *display, void *first, void *second, uint32_t size,
                            lv_display_render_mode_t mode);
void lv_display_set_flush_cb(lv_display_t *display, lv_display_flush_cb_t flush);
lv_color_format_t lv_display_get_color_format(lv_display_t *display);
int32_t lv_display_get_horizontal_resolution(const lv_display_t *display);
int32_t lv_display_get_vertical_resolution(const lv_display_t *display);
lv_obj_t *lv_display_get_screen_active(lv_display_t *display);
lv_obj_t *lv_display_get_layer_top(lv_display_t *display);
#define lv_display_get_screen_prev(display) ((lv_obj_t *)NULL)
#define lv_display_get_layer_bottom(display) ((lv_obj_t *)NULL)
#define lv_display_get_layer_sys(display) ((lv_obj_t *)NULL)
void lv_display_add_event_cb(lv_display_t *display, lv_event_cb_t callback, lv_event_code_t code,
                             void *data);
uint32_t lv_display_get_event_count(lv_display_t *display);
lv_event_dsc_t *lv_display_get_event_dsc(lv_display_t *display, uint32_t index);
void lv_display_remove_event_cb_with_user_data(lv_display_t *display, lv_event_cb_t callback,
                                               void *data);
void lv_refr_now(lv_display_t *display);

lv_obj_t *lv_obj_create(lv_obj_t *parent);
void lv_obj_delete(lv_obj_t *widget);
void lv_obj_set_pos(lv_obj_t *widget, int32_t x, int32_t y);
void lv_obj_set_size(lv_obj_t *widget, int32_t width, int32_t height);
void lv_obj_scroll_by(lv_obj_t *widget, int32_t x, int32_t y, int animation);
void lv_obj_move_to_index(lv_obj_t *widget, int32_t index);
void lv_obj_set_flag(lv_obj_t *widget, int flag, bool on);
void lv_obj_set_style_bg_color(lv_obj_t *widget, lv_color_t value, int part);
void lv_obj_set_style_bg_opa(lv_obj_t *widget, lv_opa_t value, int part);
void lv_obj_set_style_opa(lv_obj_t *widget, lv_opa_t value, int part);
void lv_obj_set_style_radius(lv_obj_t *widget, int32_t value, int part);
void lv_obj_set_user_data(lv_obj_t *widget, void *data);
void lv_obj_update_layout(lv_obj_t *widget);
void lv_obj_invalidate(const lv_obj_t *widget);
void lv_obj_invalidate_area(const lv_obj_t *widget, const lv_area_t *area);

void *lv_obj_get_user_data(lv_obj_t *widget);
lv_display_t *lv_obj_get_display(const lv_obj_t *widget);
lv_obj_t *lv_obj_get_parent(const lv_obj_t *widget);
lv_obj_t *lv_obj_get_child(const lv_obj_t *widget, int32_t index);
uint32_t lv_obj_get_child_count(const lv_obj_t *widget);
int32_t lv_obj_get_index(const lv_obj_t *widget);
void lv_obj_get_coords(const lv_obj_t *widget, lv_area_t *area);
bool lv_obj_has_flag(const lv_obj_t *widget, int flag);
bool lv_obj_area_is_visible(const lv_obj_t *widget, lv_area_t *area);
int32_t lv_obj_get_style_radius(const lv_obj_t *widget, int part);
lv_opa_t lv_obj_get_style_opa(const lv_obj_t *widget, int part);
lv_opa_t lv_obj_get_style_opa_recursive(const lv_obj_t *widget, int part);

void lv_obj_add_event_cb(lv_obj_t *widget, lv_event_cb_t callback, lv_event_code_t code,
                         void *data);
uint32_t lv_obj_get_event_count(lv_obj_t *widget);
lv_event_dsc_t *lv_obj_get_event_dsc(lv_obj_t *widget, uint32_t index);
void lv_obj_remove_event_cb_with_user_data(lv_obj_t *widget, lv_event_cb_t callback, void *data);
void lv_obj_send_event(lv_obj_t *widget, lv_event_code_t code, void *parameter);

#endif
