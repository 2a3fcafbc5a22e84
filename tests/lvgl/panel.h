/* A display of plain boxes and panes, and a model of what it should show. It makes only LVGL's
 * public calls, so it builds against LVGL itself as well as against the double. */
#ifndef TESTS_LVGL_PANEL_H
#define TESTS_LVGL_PANEL_H

#include "pellucid_lvgl.h"

enum {
    PANEL_WIDTH = 203,
    PANEL_HEIGHT = 150,
    PANEL_BYTES = PANEL_WIDTH * PANEL_HEIGHT * 4,
    MOST_BOXES = 48
};

/* A pane, if its drawing has a size; else a fill, if it has a colour. */
struct box {
    lv_obj_t *widget; /* NULL once deleted */
    uint32_t color;
    pel_node_type type;
    pel_drawing drawing;
    int draws;
};

extern struct panel {
    lv_display_t *display;
    struct box boxes[MOST_BOXES];
    int box_count;
    int32_t flushed_pixels;
} panel;

extern struct lvgl_heap {
    size_t bytes;
    size_t limit; /* 0 for none */
} lvgl_heap;

/* The first box is the screen, and the second the top layer. */
void panel_open(lv_display_render_mode_t mode, lv_color_format_t format);
void panel_close(void);

struct box *add_box(const struct box *parent, int32_t x, int32_t y, int32_t width, int32_t height);
void set_color(struct box *box, uint32_t color);
void set_pane(struct box *box, pel_node_type type, pel_drawing drawing);
void remove_pane(struct box *box);

/* Also starts the counts of draws and flushed pixels afresh. */
void panel_refresh(void);

/* Whether the flushed picture has the bytes of pel_blur and pel_glass on a whole frame. */
bool panel_is_right(void);

/* The green of a pixel that was flushed, and of the last one that was expected, in XRGB8888. */
int panel_green(int32_t x, int32_t y);
int expected_green(int32_t x, int32_t y);

#endif
