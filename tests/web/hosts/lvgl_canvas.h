/* LVGL's canvas widget, which the double in tests/lvgl lacks. It shows a buffer of the display's
 * format. */
#ifndef TESTS_WEB_HOSTS_LVGL_CANVAS_H
#define TESTS_WEB_HOSTS_LVGL_CANVAS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "lvgl.h"

lv_obj_t *lv_canvas_create(lv_obj_t *parent);
void lv_canvas_set_draw_buf(lv_obj_t *canvas, lv_draw_buf_t *buffer);

#ifdef __cplusplus
}
#endif

#endif
