#include "clients.h"

#include <math.h>

#define FAINT 0xffffff94U
#define BLUE 0x5cb0ffffU

enum {
    GRID_LEFT = 16,
    GRID_TOP = 196,
    GAP = 7,
    PITCH = 181,
    RING_X = 510,
    RING_Y = 122
};

static void paint_glyph(cairo_t *canvas) {
    const pel_point hills[] = {{25, 66}, {41, 50}, {53, 61}, {61, 54}, {75, 66}};
    const pel_point frame[] = {{25, 29}, {75, 29}, {75, 71}, {25, 71}};
    trace_points(canvas, frame, G_N_ELEMENTS(frame));
    cairo_close_path(canvas);
    paint_stroke(canvas, 5.5, WHITE);
    trace_points(canvas, hills, G_N_ELEMENTS(hills));
    cairo_line_to(canvas, 75, 71);
    cairo_line_to(canvas, 25, 71);
    cairo_fill(canvas);
    paint_disc(canvas, 62, 41, 5, WHITE);
}

static void paint(cairo_t *canvas, const struct picture *photos) {
    static const struct {
        pel_rect cells;
        enum photo photo;
        struct view view;
    } tiles[] = {
        {{0, 0, 2, 2}, PHOTO_DANDELIONS, {0.4F, 0.5F, 0.72F}},
        {{2, 0, 1, 1}, PHOTO_FIG, {0.5F, 0.57F, 0.42F}},
        {{2, 1, 1, 1}, PHOTO_BRUSHES, {0.78F, 0.45F, 0.4F}},
        {{0, 2, 1, 2}, PHOTO_BRUSHES, {0.38F, 0.55F, 0.3F}},
        {{1, 2, 2, 1}, PHOTO_MOUNTAINS, {0.5F, 0.33F, 1}},
        {{1, 3, 1, 1}, PHOTO_DANDELIONS, {0.32F, 0.33F, 0.42F}},
        {{2, 3, 1, 1}, PHOTO_MOUNTAINS, {0.25F, 0.7F, 0.45F}},
        {{0, 4, 1, 1}, PHOTO_MOUNTAINS, {0.22F, 0.25F, 0.4F}},
        {{0, 5, 1, 1}, PHOTO_DANDELIONS, {0.75F, 0.25F, 0.4F}},
        {{1, 4, 2, 2}, PHOTO_FIG, {0.52F, 0.5F, 0.75F}},
    };
    paint_box(canvas, (pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 0, 0x101116ffU);
    paint_text(canvas, (pel_rect){MARGIN - 6, 76, COLUMN, 60},
               (struct font){"Bold 48", WHITE, TEXT_START}, "Library");
    paint_text(canvas, (pel_rect){MARGIN - 6, 136, COLUMN, 32},
               (struct font){"22", FAINT, TEXT_START}, "This summer · 248 photos");
    for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++) {
        const pel_rect cells = tiles[i].cells;
        const pel_rect rect = {GRID_LEFT + cells.x * PITCH, GRID_TOP + cells.y * PITCH,
                               cells.width * PITCH - GAP, cells.height * PITCH - GAP};
        paint_photo(canvas, rect, 16, &photos[tiles[i].photo], tiles[i].view);
    }
    const pel_point shaft[] = {{RING_X, RING_Y + 10}, {RING_X, RING_Y - 9}};
    const pel_point head[] = {
        {RING_X - 8, RING_Y - 2}, {RING_X, RING_Y - 10}, {RING_X + 8, RING_Y - 2}};
    trace_points(canvas, shaft, G_N_ELEMENTS(shaft));
    trace_points(canvas, head, G_N_ELEMENTS(head));
    paint_stroke(canvas, 3.5, BLUE);
    trace_arc(canvas, RING_X, RING_Y, 25, 0, 1);
    paint_stroke(canvas, 4, 0xffffff28U);
}

static void paint_live(cairo_t *canvas, double seconds) {
    const double turn = fmod(seconds / 1.28, 1);
    trace_arc(canvas, RING_X, RING_Y, 25, turn, turn + 0.35);
    paint_stroke(canvas, 4, BLUE);
}

const struct client gallery_client = {
    .name = "Photos",
    .icon_top = 0x56c2ffffU,
    .icon_bottom = 0x2864f0ffU,
    .paint_glyph = paint_glyph,
    .paint = paint,
    .paint_live = paint_live,
    .live = {RING_X - 28, RING_Y - 28, RING_X + 28, RING_Y + 28},
};
