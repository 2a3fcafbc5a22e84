#include "clients.h"

#include <math.h>

#define INK 0x14201affU
#define FAINT 0x66736cffU
#define GREEN 0x12a05cffU

enum {
    PHOTO_HEIGHT = 640,
    CHART_TOP = 818,
    CHART_BOTTOM = 968,
    WALKER_X = 322,
    HALO_RADIUS = 26,
};

static void paint_glyph(cairo_t *canvas) {
    const pel_point peaks[] = {{21, 70}, {42, 33}, {55, 55}, {63, 45}, {79, 70}};
    trace_points(canvas, peaks, G_N_ELEMENTS(peaks));
    cairo_close_path(canvas);
    use_color(canvas, WHITE);
    cairo_fill_preserve(canvas);
    paint_stroke(canvas, 5, WHITE);
    paint_disc(canvas, 68, 29, 6, 0xffffffd8U);
}

static double ground_at(double x) {
    const double along = (x - MARGIN) / COLUMN;
    const double climb = exp(-pow((along - 0.7) / 0.3, 2));
    const double height = 0.14 + 0.76 * climb + 0.05 * sin(along * 19) + 0.02 * sin(along * 47);
    return CHART_BOTTOM - height * (CHART_BOTTOM - CHART_TOP);
}

static void trace_ground(cairo_t *canvas, int from, int to) {
    for (int x = from; x <= to; x += 2) {
        cairo_line_to(canvas, x, ground_at(x));
    }
}

static void paint_stretch(cairo_t *canvas, int from, int to, uint32_t color) {
    const uint32_t clear = color & 0xffffff00U;
    trace_ground(canvas, from, to);
    cairo_line_to(canvas, to, CHART_BOTTOM);
    cairo_line_to(canvas, from, CHART_BOTTOM);
    paint_fill_fade(canvas, CHART_TOP, clear | 0x70U, CHART_BOTTOM, clear | 0x08U);
    trace_ground(canvas, from, to);
    paint_stroke(canvas, 4, color);
}

static void paint_figures(cairo_t *canvas) {
    static const char *const figures[][2] = {
        {"7.4 km", "Walked"}, {"860 m", "Climbed"}, {"2 h 35", "Moving"}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const float x = MARGIN + (float)i * 178;
        paint_text(canvas, (pel_rect){x, 674, 170, 46}, (struct font){"Bold 36", INK, TEXT_START},
                   figures[i][0]);
        paint_text(canvas, (pel_rect){x, 718, 170, 30},
                   (struct font){"Medium 20", FAINT, TEXT_START}, figures[i][1]);
    }
}

static void paint_waypoints(cairo_t *canvas, const struct picture *photo) {
    static const struct view views[] = {
        {0.22F, 0.72F, 0.42F}, {0.56F, 0.36F, 0.36F}, {0.2F, 0.26F, 0.36F}};
    const pel_rect heading = {MARGIN, 994, COLUMN, 34};
    paint_text(canvas, heading, (struct font){"Semi-Bold 24", INK, TEXT_START}, "Along the way");
    paint_text(canvas, heading, (struct font){"Medium 20", GREEN, TEXT_END}, "See all");
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        paint_photo(canvas, (pel_rect){MARGIN + (float)i * 170, 1042, 156, 166}, 20, photo,
                    views[i]);
    }
}

static void paint(cairo_t *canvas, const struct picture *photos) {
    const struct picture *mountains = &photos[PHOTO_MOUNTAINS];
    paint_box(canvas, (pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 0, 0xfbfcfaffU);
    paint_photo(canvas, (pel_rect){0, 0, SCREEN_WIDTH, PHOTO_HEIGHT}, 0, mountains,
                (struct view){0.42F, 0.5F, 0.78F});
    paint_fade(canvas, (pel_rect){0, PHOTO_HEIGHT - 240, SCREEN_WIDTH, 240}, 0, 0x08100800U,
               0x081008c0U);
    paint_text(canvas, (pel_rect){MARGIN, 508, COLUMN, 64},
               (struct font){"Bold 52", WHITE, TEXT_START}, "Ridge Loop");
    paint_text(canvas, (pel_rect){MARGIN, 572, COLUMN, 34},
               (struct font){"Medium 23", 0xffffffdcU, TEXT_START},
               "1.6 km to the pass · 14°, clear");
    paint_figures(canvas);
    paint_box(canvas, (pel_rect){MARGIN, 772, COLUMN, 2}, 0, 0xe8ece8ffU);
    paint_text(canvas, (pel_rect){MARGIN, 794, COLUMN, 34},
               (struct font){"Semi-Bold 24", INK, TEXT_START}, "Elevation");
    paint_stretch(canvas, WALKER_X, MARGIN + COLUMN, 0xb4beb8ffU);
    paint_stretch(canvas, MARGIN, WALKER_X, GREEN);
    paint_waypoints(canvas, mountains);
}

static void paint_live(cairo_t *canvas, double seconds) {
    const double pulse = fmod(seconds / 1.28, 1);
    const double y = ground_at(WALKER_X);
    const uint32_t halo = (GREEN & 0xffffff00U) | (uint32_t)(150 * (1 - pulse));
    paint_disc(canvas, WALKER_X, y, 11 + (HALO_RADIUS - 11) * sqrt(pulse), halo);
    paint_disc(canvas, WALKER_X, y, 12, WHITE);
    paint_disc(canvas, WALKER_X, y, 8, GREEN);
}

const struct client trail_client = {
    .name = "Trails",
    .icon_top = 0x4fdc82ffU,
    .icon_bottom = 0x0b9455ffU,
    .paint_glyph = paint_glyph,
    .paint = paint,
    .paint_live = paint_live,
    .live = {WALKER_X - HALO_RADIUS, CHART_TOP - 10, WALKER_X + HALO_RADIUS, CHART_TOP + 80},
};
