#include "clients.h"

#define INK 0x2a1a12ffU
#define FAINT 0x86705fffU
#define ORANGE 0xe8480fffU

enum {
    TIMER_TOP = 632,
    TIMER_X = MARGIN + 62,
    TIMER_Y = TIMER_TOP + 60,
    ROAST_SECONDS = 720
};

static void paint_glyph(cairo_t *canvas) {
    trace_arc(canvas, 50, 50, 28, 0.25, 0.75);
    cairo_close_path(canvas);
    use_color(canvas, WHITE);
    cairo_fill(canvas);
    paint_box(canvas, (pel_rect){38, 73, 24, 6}, 3, WHITE);
    for (int x = 38; x <= 62; x += 12) {
        cairo_move_to(canvas, x, 41);
        cairo_curve_to(canvas, x + 7, 34, x - 7, 30, x, 23);
    }
    paint_stroke(canvas, 4, WHITE);
}

static void paint_check(cairo_t *canvas, float y, bool done) {
    const float x = MARGIN + 16;
    if (!done) {
        trace_arc(canvas, x, y, 14.5, 0, 1);
        paint_stroke(canvas, 2.5, 0xd8c6b6ffU);
        return;
    }
    const pel_point tick[] = {{x - 7, y}, {x - 2, y + 6}, {x + 7, y - 6}};
    paint_disc(canvas, x, y, 16, ORANGE);
    trace_points(canvas, tick, G_N_ELEMENTS(tick));
    paint_stroke(canvas, 3.5, WHITE);
}

static void paint_ingredients(cairo_t *canvas) {
    static const char *const items[][2] = {
        {"Ripe figs", "8"},   {"Honey", "3 tbsp"},      {"Thyme", "4 sprigs"},
        {"Ricotta", "250 g"}, {"Walnuts", "a handful"}, {"Sea salt", "a pinch"},
    };
    const size_t used = 3;
    paint_text(canvas, (pel_rect){MARGIN, 784, COLUMN, 36},
               (struct font){"Semi-Bold 26", INK, TEXT_START}, "Ingredients");
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        const pel_rect row = {MARGIN + 50, 830 + (float)i * 64, COLUMN - 50, 64};
        paint_check(canvas, row.y + row.height / 2, i < used);
        paint_text(canvas, row, (struct font){"Medium 24", INK, TEXT_START}, items[i][0]);
        paint_text(canvas, row, (struct font){"22", FAINT, TEXT_END}, items[i][1]);
        paint_box(canvas, (pel_rect){row.x, row.y + row.height, row.width, 2}, 0, 0xf0e4d8ffU);
    }
}

static void paint(cairo_t *canvas, const struct picture *photos) {
    paint_box(canvas, (pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 0, 0xfff9f2ffU);
    paint_photo(canvas, (pel_rect){0, 0, SCREEN_WIDTH, 480}, 0, &photos[PHOTO_FIG],
                (struct view){0.56F, 0.5F, 0.88F});
    paint_text(canvas, (pel_rect){MARGIN, 510, COLUMN, 58},
               (struct font){"Bold 44", INK, TEXT_START}, "Honey-roast figs");
    paint_text(canvas, (pel_rect){MARGIN, 568, COLUMN, 34}, (struct font){"23", FAINT, TEXT_START},
               "20 minutes · Serves 4");
    paint_box(canvas, (pel_rect){MARGIN, TIMER_TOP, COLUMN, 120}, 26, 0xffe8d6ffU);
    trace_arc(canvas, TIMER_X, TIMER_Y, 32, 0, 1);
    paint_stroke(canvas, 9, 0xe8480f30U);
    const pel_rect words = {TIMER_X + 60, TIMER_TOP + 26, 190, 36};
    paint_text(canvas, words, (struct font){"Semi-Bold 25", INK, TEXT_START}, "In the oven");
    paint_text(canvas, (pel_rect){words.x, words.y + 34, words.width, 32},
               (struct font){"21", FAINT, TEXT_START}, "200 °C, top shelf");
    paint_ingredients(canvas);
}

static void paint_live(cairo_t *canvas, double seconds) {
    const double left = 488 - seconds;
    trace_arc(canvas, TIMER_X, TIMER_Y, 32, 0, left / ROAST_SECONDS);
    paint_stroke(canvas, 9, ORANGE);
    paint_clock(canvas, (pel_rect){MARGIN + COLUMN - 132, TIMER_TOP, 124, 120},
                (struct font){"Bold 44", ORANGE, TEXT_START}, left);
}

const struct client recipe_client = {
    .name = "Recipes",
    .icon_top = 0xffbe3dffU,
    .icon_bottom = 0xf56a0cffU,
    .paint_glyph = paint_glyph,
    .paint = paint,
    .paint_live = paint_live,
    .live = {TIMER_X - 38, TIMER_Y - 38, MARGIN + COLUMN - 8, TIMER_Y + 38},
};
