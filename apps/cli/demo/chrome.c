#include "chrome.h"

enum {
    STATUS_BASELINE = 42
};

/* A part of the meadow that is out of focus, and so bears a dense screen. It is shaded at the top,
 * where the status bar and the titles have to stand out. */
void paint_wallpaper(cairo_t *canvas, const struct picture *photos) {
    paint_photo(canvas, (pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 0, &photos[PHOTO_DANDELIONS],
                (struct view){0.82F, 0.5F, 1});
    paint_fade(canvas, (pel_rect){0, 0, SCREEN_WIDTH, 460}, 0, 0x2a1030d8U, 0x2a103000U);
}

static void paint_signal(cairo_t *canvas, float left) {
    for (int i = 0; i < 4; i++) {
        const float height = 7 + (float)i * 3.7F;
        paint_box(canvas, (pel_rect){left + (float)i * 7, STATUS_BASELINE - height, 5, height}, 1.5,
                  i < 3 ? WHITE : 0xffffff66U);
    }
}

static void paint_wifi(cairo_t *canvas, double middle) {
    const double spread = 0.12;
    trace_arc(canvas, middle, STATUS_BASELINE, 16.3, -spread, spread);
    trace_arc(canvas, middle, STATUS_BASELINE, 9.8, -spread, spread);
    paint_stroke(canvas, 3.2, WHITE);
    paint_disc(canvas, middle, STATUS_BASELINE - 2.8, 2.8, WHITE);
}

static void paint_battery(cairo_t *canvas, float left) {
    const pel_rect body = {left, STATUS_BASELINE - 18, 35, 18};
    paint_box(canvas, body, 5.5, 0xffffff66U);
    paint_box(canvas, (pel_rect){left + 36.5F, body.y + 6, 2.5F, 6}, 1.2, 0xffffff80U);
    cairo_save(canvas);
    cairo_rectangle(canvas, left, body.y, 27, body.height);
    cairo_clip(canvas);
    paint_box(canvas, body, 5.5, WHITE);
    cairo_restore(canvas);
}

void paint_status_bar(cairo_t *canvas) {
    paint_text(canvas, (pel_rect){MARGIN, STATUS_BASELINE - 25, 120, 32},
               (struct font){"Semi-Bold 23", WHITE, TEXT_START}, "10:24");
    paint_signal(canvas, SCREEN_WIDTH - MARGIN - 111);
    paint_wifi(canvas, SCREEN_WIDTH - MARGIN - 62);
    paint_battery(canvas, SCREEN_WIDTH - MARGIN - 39);
}

static void paint_icon(cairo_t *canvas, const struct client *client, double side) {
    cairo_save(canvas);
    cairo_scale(canvas, side / ICON_UNITS, side / ICON_UNITS);
    paint_fade(canvas, (pel_rect){0, 0, ICON_UNITS, ICON_UNITS}, ICON_ROUNDING, client->icon_top,
               client->icon_bottom);
    client->paint_glyph(canvas);
    cairo_restore(canvas);
}

void paint_title(cairo_t *canvas, const struct client *client) {
    const float indent = TITLE_HEIGHT + 12;
    paint_icon(canvas, client, TITLE_HEIGHT);
    paint_text(canvas, (pel_rect){indent, 0, TITLE_WIDTH - indent, TITLE_HEIGHT},
               (struct font){"Semi-Bold 22", WHITE, TEXT_START}, client->name);
}
