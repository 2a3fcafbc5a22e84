#include "clients.h"

#include <math.h>

#define GOLD 0xf6c667ffU
#define FAINT 0xffffff94U
#define GROUND 0x130d08ffU

enum {
    WAVE_TOP = 730,
    WAVE_HEIGHT = 56,
    BAR_PITCH = 9,
    TRACK_SECONDS = 214,
    CONTROLS_Y = 892
};

static void paint_glyph(cairo_t *canvas) {
    const pel_point stems[] = {{41, 68}, {41, 31}, {70, 25}, {70, 62}};
    const pel_point beam[] = {{41, 31}, {70, 25}, {70, 35}, {41, 41}};
    trace_points(canvas, stems, G_N_ELEMENTS(stems));
    paint_stroke(canvas, 5, WHITE);
    trace_points(canvas, beam, G_N_ELEMENTS(beam));
    cairo_fill(canvas);
    paint_disc(canvas, 34, 68, 9.5, WHITE);
    paint_disc(canvas, 63, 62, 9.5, WHITE);
}

/* `way` is 1 for forward and -1 for back. */
static void paint_skip(cairo_t *canvas, float way) {
    const float x = SCREEN_WIDTH / 2.0F + way * 132;
    const pel_point arrow[] = {{x - way * 14, CONTROLS_Y - 15},
                               {x + way * 9, CONTROLS_Y},
                               {x - way * 14, CONTROLS_Y + 15}};
    trace_points(canvas, arrow, G_N_ELEMENTS(arrow));
    cairo_close_path(canvas);
    use_color(canvas, WHITE);
    cairo_fill_preserve(canvas);
    paint_stroke(canvas, 5, WHITE);
    paint_box(canvas, (pel_rect){x + way * 15 - 3, CONTROLS_Y - 18, 6, 36}, 3, WHITE);
}

static void paint_controls(cairo_t *canvas) {
    const float middle = SCREEN_WIDTH / 2.0F;
    paint_disc(canvas, middle, CONTROLS_Y, 48, WHITE);
    paint_box(canvas, (pel_rect){middle - 15, CONTROLS_Y - 18, 11, 36}, 3, GROUND);
    paint_box(canvas, (pel_rect){middle + 4, CONTROLS_Y - 18, 11, 36}, 3, GROUND);
    paint_skip(canvas, -1);
    paint_skip(canvas, 1);
}

static void paint_queue(cairo_t *canvas, const struct picture *photos) {
    static const struct {
        const char *title, *length;
        enum photo photo;
        struct view view;
    } tracks[] = {
        {"Wind on the Pass", "4:08", PHOTO_MOUNTAINS, {0.5F, 0.35F, 0.5F}},
        {"Wet Paint", "2:51", PHOTO_BRUSHES, {0.4F, 0.45F, 0.5F}},
        {"Late Summer", "3:17", PHOTO_FIG, {0.5F, 0.55F, 0.5F}},
    };
    paint_text(canvas, (pel_rect){MARGIN, 972, COLUMN, 30},
               (struct font){"Semi-Bold 19", FAINT, TEXT_START}, "Up next");
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        const float y = 1014 + (float)i * 78;
        const pel_rect row = {MARGIN + 84, y, COLUMN - 84, 64};
        paint_photo(canvas, (pel_rect){MARGIN, y, 64, 64}, 14, &photos[tracks[i].photo],
                    tracks[i].view);
        paint_text(canvas, row, (struct font){"Medium 24", WHITE, TEXT_START}, tracks[i].title);
        paint_text(canvas, row, (struct font){"21", FAINT, TEXT_END}, tracks[i].length);
    }
}

static void paint(cairo_t *canvas, const struct picture *photos) {
    paint_fade(canvas, (pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 0, 0x5c3a10ffU, GROUND);
    paint_text(canvas, (pel_rect){MARGIN, 40, COLUMN, 40},
               (struct font){"Semi-Bold 21", 0xffffffc0U, TEXT_MIDDLE}, "Now playing");
    paint_photo(canvas, (pel_rect){MARGIN, 104, COLUMN, COLUMN}, 28, &photos[PHOTO_DANDELIONS],
                (struct view){0.45F, 0.5F, 0.8F});
    paint_text(canvas, (pel_rect){MARGIN, 626, COLUMN, 50},
               (struct font){"Bold 38", WHITE, TEXT_START}, "Golden Hour");
    paint_text(canvas, (pel_rect){MARGIN, 674, COLUMN, 34}, (struct font){"24", FAINT, TEXT_START},
               "Field Recordings, Volume 2");
    paint_controls(canvas);
    paint_queue(canvas, photos);
}

static void paint_live(cairo_t *canvas, double seconds) {
    const double played = 82 + seconds;
    const int bars = (COLUMN + BAR_PITCH / 2) / BAR_PITCH;
    for (int i = 0; i < bars; i++) {
        const double ahead = i - played / TRACK_SECONDS * bars;
        const double shape = 0.5 + 0.25 * sin(i * 0.43) + 0.2 * sin(i * 1.9);
        const double dance = exp(-ahead * ahead / 24) * 0.35 * sin(seconds * 9 + i * 1.3);
        const float height = (float)(WAVE_HEIGHT * CLAMP(shape + dance, 0.14, 1));
        const pel_rect bar = {(float)(MARGIN + i * BAR_PITCH),
                              WAVE_TOP + (WAVE_HEIGHT - height) / 2, 5, height};
        paint_box(canvas, bar, 2.5, ahead < 0 ? GOLD : 0xffffff48U);
    }
    const pel_rect times = {MARGIN, WAVE_TOP + WAVE_HEIGHT + 6, COLUMN, 28};
    paint_clock(canvas, times, (struct font){"Medium 19", GOLD, TEXT_START}, played);
    paint_clock(canvas, times, (struct font){"Medium 19", FAINT, TEXT_END}, TRACK_SECONDS);
}

const struct client music_client = {
    .name = "Music",
    .icon_top = 0xff6b81ffU,
    .icon_bottom = 0xe8174bffU,
    .paint_glyph = paint_glyph,
    .paint = paint,
    .paint_live = paint_live,
    .live = {MARGIN, WAVE_TOP, MARGIN + COLUMN, WAVE_TOP + WAVE_HEIGHT + 36},
};
