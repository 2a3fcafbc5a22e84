#include "paint.h"

#include <math.h>

pel_color color_of(uint32_t rgba) {
    float channels[4];
    for (unsigned i = 0; i < 4; i++) {
        channels[i] = (float)(uint8_t)(rgba >> (24 - 8 * i)) / UINT8_MAX;
    }
    return (pel_color){channels[0], channels[1], channels[2], channels[3]};
}

void use_color(cairo_t *canvas, uint32_t color) {
    const pel_color source = color_of(color);
    cairo_set_source_rgba(canvas, source.r, source.g, source.b, source.a);
}

static void add_arc(cairo_t *canvas, double x, double y, double radius, double from, double to) {
    cairo_arc(canvas, x, y, radius, (from - 0.25) * 2 * G_PI, (to - 0.25) * 2 * G_PI);
}

void trace_arc(cairo_t *canvas, double x, double y, double radius, double from, double to) {
    cairo_new_sub_path(canvas);
    add_arc(canvas, x, y, radius, from, to);
}

void trace_points(cairo_t *canvas, const pel_point *points, size_t count) {
    cairo_new_sub_path(canvas);
    for (size_t i = 0; i < count; i++) {
        cairo_line_to(canvas, points[i].x, points[i].y);
    }
}

static void trace_box(cairo_t *canvas, pel_rect rect, double radius) {
    const double left = rect.x + radius;
    const double right = rect.x + rect.width - radius;
    const double top = rect.y + radius;
    const double bottom = rect.y + rect.height - radius;
    trace_arc(canvas, right, top, radius, 0, 0.25);
    add_arc(canvas, right, bottom, radius, 0.25, 0.5);
    add_arc(canvas, left, bottom, radius, 0.5, 0.75);
    add_arc(canvas, left, top, radius, 0.75, 1);
    cairo_close_path(canvas);
}

void paint_box(cairo_t *canvas, pel_rect rect, double radius, uint32_t color) {
    trace_box(canvas, rect, radius);
    use_color(canvas, color);
    cairo_fill(canvas);
}

void paint_disc(cairo_t *canvas, double x, double y, double radius, uint32_t color) {
    trace_arc(canvas, x, y, radius, 0, 1);
    use_color(canvas, color);
    cairo_fill(canvas);
}

void paint_stroke(cairo_t *canvas, double width, uint32_t color) {
    cairo_set_line_width(canvas, width);
    cairo_set_line_cap(canvas, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas, CAIRO_LINE_JOIN_ROUND);
    use_color(canvas, color);
    cairo_stroke(canvas);
}

static void add_stop(cairo_pattern_t *pattern, double offset, uint32_t color) {
    const pel_color stop = color_of(color);
    cairo_pattern_add_color_stop_rgba(pattern, offset, stop.r, stop.g, stop.b, stop.a);
}

void paint_fill_fade(cairo_t *canvas, double top_y, uint32_t top, double bottom_y,
                     uint32_t bottom) {
    cairo_pattern_t *pattern = cairo_pattern_create_linear(0, top_y, 0, bottom_y);
    add_stop(pattern, 0, top);
    add_stop(pattern, 1, bottom);
    cairo_set_source(canvas, pattern);
    cairo_fill(canvas);
    cairo_pattern_destroy(pattern);
}

void paint_fade(cairo_t *canvas, pel_rect rect, double radius, uint32_t top, uint32_t bottom) {
    trace_box(canvas, rect, radius);
    paint_fill_fade(canvas, rect.y, top, rect.y + rect.height, bottom);
}

void paint_photo(cairo_t *canvas, pel_rect rect, double radius, const struct picture *photo,
                 struct view view) {
    const double greatest_scale = 0.5;
    const double wanted = (double)rect.width / (view.width * photo->width);
    const double covering =
        fmax((double)rect.width / photo->width, (double)rect.height / photo->height);
    const double scale = fmax(fmin(wanted, greatest_scale), covering);
    const double width = rect.width / scale;
    const double height = rect.height / scale;
    const double left = fmax(fmin(view.x * photo->width - width / 2, photo->width - width), 0);
    const double top = fmax(fmin(view.y * photo->height - height / 2, photo->height - height), 0);

    cairo_t *source = canvas_create(photo);
    cairo_save(canvas);
    trace_box(canvas, rect, radius);
    cairo_translate(canvas, rect.x, rect.y);
    cairo_scale(canvas, scale, scale);
    cairo_set_source_surface(canvas, cairo_get_target(source), -left, -top);
    cairo_pattern_set_extend(cairo_get_source(canvas), CAIRO_EXTEND_PAD);
    cairo_fill(canvas);
    cairo_restore(canvas);
    cairo_destroy(source);
}

/* Under a scaled canvas Pango misjudges how many lines fit, so the font is scaled instead. */
void paint_passage(cairo_t *canvas, pel_rect rect, const struct text *text) {
    cairo_matrix_t to_pixels;
    cairo_get_matrix(canvas, &to_pixels);
    const pel_rect pixels = {(float)(to_pixels.x0 + rect.x * to_pixels.xx),
                             (float)(to_pixels.y0 + rect.y * to_pixels.yy),
                             (float)(rect.width * to_pixels.xx),
                             (float)(rect.height * to_pixels.yy)};
    cairo_identity_matrix(canvas);
    text_draw(canvas, text, pixels, to_pixels.xx);
    cairo_set_matrix(canvas, &to_pixels);
}

void paint_text(cairo_t *canvas, pel_rect rect, struct font font, const char *string) {
    const struct text text = {
        .string = string,
        .font = font.description,
        .color = color_of(font.color),
        .align = font.align,
        .vertical_align = TEXT_MIDDLE,
    };
    paint_passage(canvas, rect, &text);
}

void paint_clock(cairo_t *canvas, pel_rect rect, struct font font, double seconds) {
    char clock[32];
    g_snprintf(clock, sizeof clock, "%d:%02d", (int)seconds / 60, (int)seconds % 60);
    paint_text(canvas, rect, font, clock);
}
