#include "panel.h"

#include <stdlib.h>

#include "paint.h"

enum {
    BAND_ROWS = 19
};

struct panel panel;

static _Alignas(64) uint8_t buffer[PANEL_BYTES];
static uint8_t shown[PANEL_BYTES], expected[PANEL_BYTES];
static lv_display_render_mode_t render_mode;

static size_t offset_of(int32_t x, int32_t y) {
    return (size_t)(y * PANEL_WIDTH + x) *
           lv_color_format_get_size(lv_display_get_color_format(panel.display));
}

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *data) {
    size_t row_size = offset_of(lv_area_get_width(area), 0);
    for (int32_t y = area->y1; y <= area->y2; y++) {
        size_t to = offset_of(area->x1, y);
        bool packed = render_mode == LV_DISPLAY_RENDER_MODE_PARTIAL;
        memcpy(shown + to, data + (packed ? (y - area->y1) * row_size : to), row_size);
    }
    panel.flushed_pixels += lv_area_get_width(area) * lv_area_get_height(area);
    lv_display_flush_ready(display);
}

static void box_event(lv_event_t *event) {
    struct box *box = lv_event_get_user_data(event);
    box->draws += lv_event_get_code(event) == LV_EVENT_DRAW_MAIN;
    if (lv_event_get_code(event) == LV_EVENT_DELETE) {
        box->widget = NULL;
    }
}

static struct box *adopt(lv_obj_t *widget) {
    if (panel.box_count == MOST_BOXES) {
        abort();
    }
    struct box *box = &panel.boxes[panel.box_count++];
    box->widget = widget;
    lv_obj_set_user_data(widget, box);
    lv_obj_add_event_cb(widget, box_event, LV_EVENT_ALL, box);
    return box;
}

void panel_open(lv_display_render_mode_t mode, lv_color_format_t format) {
    panel = (struct panel){.display = lv_display_create(PANEL_WIDTH, PANEL_HEIGHT)};
    render_mode = mode;
    lv_display_set_color_format(panel.display, format);
    int32_t rows = mode == LV_DISPLAY_RENDER_MODE_PARTIAL ? BAND_ROWS : PANEL_HEIGHT;
    lv_display_set_buffers(panel.display, buffer, NULL, (uint32_t)offset_of(0, rows), mode);
    lv_display_set_flush_cb(panel.display, flush);
    lv_obj_remove_style_all(lv_display_get_screen_active(panel.display));
    set_color(adopt(lv_display_get_screen_active(panel.display)), 0x204060);
    adopt(lv_display_get_layer_top(panel.display));
}

void panel_close(void) {
    lv_display_delete(panel.display);
}

struct box *add_box(const struct box *parent, int32_t x, int32_t y, int32_t width, int32_t height) {
    lv_obj_t *widget = lv_obj_create(parent->widget);
    lv_obj_remove_style_all(widget);
    lv_obj_set_pos(widget, x, y);
    lv_obj_set_size(widget, width, height);
    return adopt(widget);
}

void set_color(struct box *box, uint32_t color) {
    box->color = color;
    lv_obj_set_style_bg_color(box->widget, lv_color_hex(color), LV_PART_MAIN);
    lv_obj_set_style_bg_opa(box->widget, LV_OPA_COVER, LV_PART_MAIN);
}

void set_pane(struct box *box, pel_node_type type, pel_drawing drawing) {
    drawing.struct_size = sizeof drawing;
    *box = (struct box){.widget = box->widget, .type = type, .drawing = drawing};
    if (pel_lvgl_set_pane(box->widget, type, &drawing, NULL) != PEL_OK) {
        abort();
    }
}

void remove_pane(struct box *box) {
    box->drawing.struct_size = 0;
    pel_lvgl_remove_pane(box->widget);
}

void panel_refresh(void) {
    panel.flushed_pixels = 0;
    for (int i = 0; i < panel.box_count; i++) {
        panel.boxes[i].draws = 0;
    }
    lv_refr_now(panel.display);
}

static pel_pixels expected_pixels(lv_color_format_t format) {
    static const pel_format formats[] = {
        [LV_COLOR_FORMAT_RGB565] = PEL_FORMAT_RGB565,
        [LV_COLOR_FORMAT_RGB565_SWAPPED] = PEL_FORMAT_RGB565_BE,
        [LV_COLOR_FORMAT_RGB888] = PEL_FORMAT_RGB888,
        [LV_COLOR_FORMAT_XRGB8888] = PEL_FORMAT_XRGB8888,
        [LV_COLOR_FORMAT_ARGB8888] = PEL_FORMAT_ARGB8888,
        [LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED] = PEL_FORMAT_ARGB8888,
    };
    return (pel_pixels){sizeof(pel_pixels),
                        expected,
                        PANEL_WIDTH,
                        PANEL_HEIGHT,
                        .format = formats[format],
                        .straight_alpha = format == LV_COLOR_FORMAT_ARGB8888};
}

static void model_pane(const struct box *box, const lv_area_t *area, const pel_box *clip) {
    pel_pixels pixels = expected_pixels(lv_display_get_color_format(panel.display));
    pel_drawing drawing = box->drawing;
    float scale = drawing.scale == 0 ? 1 : drawing.scale;
    drawing.rect =
        (pel_rect){(float)area->x1 / scale, (float)area->y1 / scale,
                   (float)lv_area_get_width(area) / scale, (float)lv_area_get_height(area) / scale};
    drawing.radius = (float)lv_obj_get_style_radius(box->widget, LV_PART_MAIN) / scale;
    drawing.transparency =
        1 - (float)lv_obj_get_style_opa_recursive(box->widget, LV_PART_MAIN) / LV_OPA_COVER;
    drawing.clip = clip;
    if ((box->type == PEL_NODE_BLUR ? pel_blur : pel_glass)(NULL, &pixels, &drawing) != PEL_OK) {
        abort();
    }
}

static void model(lv_obj_t *widget, pel_box clip) {
    const struct box *box = lv_obj_get_user_data(widget);
    lv_area_t area;
    lv_obj_get_coords(widget, &area);
    clip = (pel_box){LV_MAX(clip.x0, area.x1), LV_MAX(clip.y0, area.y1),
                     LV_MIN(clip.x1, area.x2 + 1), LV_MIN(clip.y1, area.y2 + 1)};
    if (lv_obj_has_flag(widget, LV_OBJ_FLAG_HIDDEN) || clip.x0 >= clip.x1 || clip.y0 >= clip.y1) {
        return;
    }
    if (box->drawing.struct_size) {
        model_pane(box, &area, &clip);
    }
    for (int32_t y = clip.y0; box->color && y < clip.y1; y++) {
        paint_row(expected + offset_of(clip.x0, y), clip.x1 - clip.x0,
                  lv_display_get_color_format(panel.display), box->color);
    }
    for (uint32_t i = 0; i < lv_obj_get_child_count(widget); i++) {
        model(lv_obj_get_child(widget, (int32_t)i), clip);
    }
}

bool panel_is_right(void) {
    pel_box whole = {0, 0, PANEL_WIDTH, PANEL_HEIGHT};
    model(panel.boxes[0].widget, whole);
    model(panel.boxes[1].widget, whole);
    return memcmp(shown, expected, offset_of(0, PANEL_HEIGHT)) == 0;
}

int panel_green(int32_t x, int32_t y) {
    return shown[offset_of(x, y) + 1];
}

int expected_green(int32_t x, int32_t y) {
    return expected[offset_of(x, y) + 1];
}
