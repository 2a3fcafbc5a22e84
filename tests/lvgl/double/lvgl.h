/* A test double for LVGL 9: the calls that the adapter and its test make, under LVGL's names.
 * A widget draws a square fill and nothing else. As in LVGL, fills wait until they are dispatched.
 * The only turn is a half one, and the only state that a style may depend on is being checked.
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
#define LV_ABS(a) ((a) < 0 ? -(a) : (a))
#define LV_CLAMP(least, value, greatest) LV_MAX(least, LV_MIN(value, greatest))
#define LV_OPA_MIX2(a, b) ((lv_opa_t)((a) * (b) >> 8))
#define LV_LOG_WARN(format, text) ((void)(text))

enum {
    LV_OPA_TRANSP = 0,
    LV_OPA_40 = 102,
    LV_OPA_MAX = 253,
    LV_OPA_COVER = 255,
    LV_PART_MAIN = 0,
    LV_STRIDE_AUTO = 0,
    LV_ANIM_OFF = 0,
    LV_RADIUS_CIRCLE = 0x7fff,
    LV_COORD_MAX = 1 << 28,
    LV_COORD_MIN = -LV_COORD_MAX,
    LV_OBJ_FLAG_HIDDEN = 1,
    LV_OBJ_FLAG_OVERFLOW_VISIBLE = 2,
    LV_STATE_CHECKED = 4,
    LV_STATE_PRESSED = 128,
    LV_STYLE_BG_OPA = 1,
    LV_STYLE_RES_FOUND = 1,
    LV_LAYER_TYPE_TRANSFORM = 2,
    LV_INDEV_TYPE_POINTER = 1,
    LV_OBJ_POINT_TRANSFORM_FLAG_NONE = 0,
    LV_OBJ_POINT_TRANSFORM_FLAG_INVERSE_RECURSIVE = 3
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
    LV_EVENT_PRESSED,
    LV_EVENT_PRESSING,
    LV_EVENT_PRESS_LOST,
    LV_EVENT_RELEASED,
    LV_EVENT_INDEV_RESET,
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
typedef struct lv_indev lv_indev_t;
typedef struct lv_event lv_event_t;
typedef struct lv_event_dsc lv_event_dsc_t;
typedef void (*lv_event_cb_t)(lv_event_t *event);

/* Both corners lie inside. */
typedef struct {
    int32_t x1, y1, x2, y2;
} lv_area_t;

typedef void (*lv_display_flush_cb_t)(lv_display_t *display, const lv_area_t *area, uint8_t *data);

typedef struct {
    int32_t x, y;
} lv_point_t;

typedef struct {
    struct {
        lv_color_format_t cf;
        uint32_t w, h, stride;
    } header;
    uint32_t data_size;
    uint8_t *data;
} lv_draw_buf_t;

typedef void (*lv_draw_buf_cache_operation_cb_t)(const lv_draw_buf_t *buffer,
                                                 const lv_area_t *area);

typedef struct {
    int32_t radius;
    lv_color_t bg_color;
    lv_opa_t bg_opa;
} lv_draw_rect_dsc_t;

/* It has only the opacity of a background. */
typedef struct {
    int32_t num;
} lv_style_value_t, lv_style_t;

typedef void (*lv_anim_exec_xcb_t)(void *variable, int32_t value);

typedef struct {
    void *variable;
    lv_anim_exec_xcb_t set;
    int32_t from, to;
    uint32_t duration, elapsed;
} lv_anim_t;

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
#define lv_draw_rect_dsc_init(fill) ((void)(fill))
#define lv_draw_buf_width_to_stride(width, format) ((width) * lv_color_format_get_size(format))
#define lv_display_is_double_buffered(display) false
#define lv_color_make(red, green, blue) ((lv_color_t)(red) << 16 | (green) << 8 | (blue))
#define lv_color_eq(a, b) ((a) == (b))
#define lv_color_luminance(color) ((color) >> 8 & 0xff)
#define lv_color_format_has_alpha(format) ((format) >= LV_COLOR_FORMAT_ARGB8888)
#define lv_style_init(style) ((void)(style))
#define lv_style_reset(style) ((void)(style))
#define lv_style_set_bg_opa(style, value) ((style)->num = (value))
#define lv_obj_style_get_selector_part(selector) ((selector) & 0xff0000U)
#define lv_indev_active() ((lv_indev_t *)NULL)
#define lv_indev_get_type(device) 0
#define lv_indev_get_point(device, point) ((void)(point))
#define lv_anim_init(animation) (*(animation) = (lv_anim_t){0})
#define lv_anim_set_var(animation, value) ((animation)->variable = (value))
#define lv_anim_set_exec_cb(animation, value) ((animation)->set = (value))
#define lv_anim_set_values(animation, a, b) ((animation)->from = (a), (animation)->to = (b))
#define lv_anim_set_duration(animation, value) ((animation)->duration = (value))
#define lv_anim_refr_now() ((void)0)
#define lv_draw_layer_alloc_buf(layer) ((layer)->draw_buf)
#define lv_obj_style_apply_recolor(widget, part, color) (color)
#define lv_obj_get_style_transform_width(widget, part) 0
#define lv_obj_get_style_transform_height(widget, part) 0
#define lv_obj_get_ext_draw_size(widget) 0

void *lv_malloc(size_t size);
void lv_free(void *memory);

/* The program gives these, as with LV_STDLIB_CUSTOM. */
void *lv_malloc_core(size_t size);
void lv_free_core(void *memory);

void lv_anim_start(const lv_anim_t *animation);
void lv_anim_delete(void *variable, lv_anim_exec_xcb_t set);
/* Also moves the animations on. */
void lv_tick_inc(uint32_t milliseconds);
uint32_t lv_tick_get(void);

int32_t lv_area_get_width(const lv_area_t *area);
int32_t lv_area_get_height(const lv_area_t *area);
void lv_area_move(lv_area_t *area, int32_t x, int32_t y);
void lv_area_increase(lv_area_t *area, int32_t x, int32_t y);

uint8_t lv_color_format_get_size(lv_color_format_t format);
lv_draw_buf_t *lv_draw_buf_create(uint32_t width, uint32_t height, lv_color_format_t format,
                                  uint32_t stride);
void lv_draw_buf_destroy(lv_draw_buf_t *buffer);
void lv_draw_buf_clear(lv_draw_buf_t *buffer, const lv_area_t *area);
void lv_draw_buf_invalidate_cache(const lv_draw_buf_t *buffer, const lv_area_t *area);
void lv_draw_buf_flush_cache(const lv_draw_buf_t *buffer, const lv_area_t *area);
void lv_draw_rect(lv_layer_t *layer, const lv_draw_rect_dsc_t *fill, const lv_area_t *area);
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

/* With no parent it is a screen of the last display that was made. */
lv_obj_t *lv_obj_create(lv_obj_t *parent);
void lv_screen_load(lv_obj_t *screen);
void lv_obj_delete(lv_obj_t *widget);
void lv_obj_set_pos(lv_obj_t *widget, int32_t x, int32_t y);
void lv_obj_set_size(lv_obj_t *widget, int32_t width, int32_t height);
void lv_obj_scroll_by(lv_obj_t *widget, int32_t x, int32_t y, int animation);
void lv_obj_set_parent(lv_obj_t *widget, lv_obj_t *parent);
void lv_obj_move_to_index(lv_obj_t *widget, int32_t index);
void lv_obj_set_flag(lv_obj_t *widget, int flag, bool on);
void lv_obj_set_style_bg_color(lv_obj_t *widget, lv_color_t value, int part);
void lv_obj_set_style_bg_opa(lv_obj_t *widget, lv_opa_t value, int part);
void lv_obj_set_style_opa(lv_obj_t *widget, lv_opa_t value, int part);
void lv_obj_set_style_radius(lv_obj_t *widget, int32_t value, int part);
void lv_obj_set_style_text_color(lv_obj_t *widget, lv_color_t value, int part);
void lv_obj_set_style_transform_rotation(lv_obj_t *widget, int32_t value, int part);
void lv_obj_set_style_transform_pivot_x(lv_obj_t *widget, int32_t value, int part);
void lv_obj_set_style_transform_pivot_y(lv_obj_t *widget, int32_t value, int part);
int lv_style_get_prop(const lv_style_t *style, int key, lv_style_value_t *out);
void lv_obj_add_style(lv_obj_t *widget, const lv_style_t *style, uint32_t selector);
void lv_obj_set_state(lv_obj_t *widget, int state, bool on);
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
bool lv_obj_has_state(const lv_obj_t *widget, int state);
int lv_obj_get_layer_type(const lv_obj_t *widget);
void lv_obj_transform_point_array(const lv_obj_t *widget, lv_point_t *points, size_t count,
                                  int flags);
lv_color_t lv_obj_get_style_text_color(const lv_obj_t *widget, int part);
lv_opa_t lv_obj_get_style_bg_opa(const lv_obj_t *widget, int part);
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
