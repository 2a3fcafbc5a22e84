/* Draws a blur across the edge of a box through the LVGL adapter, and checks the picture. */
#include "panel.h"

int main(void) {
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    set_color(add_box(&panel.boxes[0], 0, 0, 100, PANEL_HEIGHT), 0xf08010);
    set_pane(add_box(&panel.boxes[0], 40, 40, 120, 60), PEL_NODE_BLUR, (pel_drawing){.sigma = 4});
    panel_refresh();
    bool right = panel_is_right();
    panel_close();
    return right ? 0 : 1;
}
