/* Glass in a cairo drawing: a frosted sheet, a smooth card and a clear pill, with cairo's text on
 * top. It writes the PNG that its argument names. */
#include <cairo.h>
#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 720,
    HEIGHT = 400
};

/* Cairo's ARGB32 is premultiplied, as Pellucid's ARGB8888 is. */
static pel_pixels pixels_of(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    pel_pixels pixels = PEL_PIXELS(.data = cairo_image_surface_get_data(surface),
                                   .width = cairo_image_surface_get_width(surface),
                                   .height = cairo_image_surface_get_height(surface),
                                   .stride = cairo_image_surface_get_stride(surface),
                                   .format = PEL_FORMAT_ARGB8888);
    return pixels;
}

static cairo_surface_t *create_wallpaper(void) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    cairo_pattern_t *dusk = cairo_pattern_create_linear(0, 0, WIDTH, HEIGHT);
    cairo_pattern_add_color_stop_rgb(dusk, 0, 0.08, 0.16, 0.55);
    cairo_pattern_add_color_stop_rgb(dusk, 0.55, 0.85, 0.25, 0.5);
    cairo_pattern_add_color_stop_rgb(dusk, 1, 1, 0.72, 0.3);
    cairo_set_source(cairo, dusk);
    cairo_paint(cairo);
    cairo_pattern_destroy(dusk);

    cairo_set_source_rgba(cairo, 1, 1, 1, 0.3);
    cairo_set_line_width(cairo, 7);
    for (int radius = 20; radius < WIDTH; radius += 28) {
        cairo_arc(cairo, 520, 90, radius, 0, 6.2832);
        cairo_stroke(cairo);
    }
    cairo_destroy(cairo);
    return surface;
}

static pel_status draw_panes(cairo_surface_t *surface, cairo_surface_t *picture) {
    pel_pixels pixels = pixels_of(surface), image = pixels_of(picture);
    pel_drawing sheet =
        PEL_DRAWING(.rect = {36, 36, 320, 328}, .radius = 32, .sigma = 18, .tint = {0, 0, 0, 0.2F});
    pel_drawing card = PEL_DRAWING(.rect = {60, 60, 272, 180}, .radius = 16, .fit = PEL_FIT_COVER);
    pel_drawing pill =
        PEL_DRAWING(.rect = {400, 260, 280, 88}, .radius = 44, .preset = PEL_PRESET_CLEAR);
    pill.shadow_sigma = card.shadow_sigma = 10;
    pill.shadow_offset = card.shadow_offset = PEL_POINT(0, 6);
    pill.shadow_color = card.shadow_color = PEL_COLOR(0, 0, 0, 0.3F);

    pel_status status = pel_blur(NULL, &pixels, &sheet);
    if (status == PEL_OK) {
        status = pel_draw_image(NULL, &pixels, &image, &card);
    }
    if (status == PEL_OK) {
        status = pel_glass(NULL, &pixels, &pill);
    }
    cairo_surface_mark_dirty(surface);
    return status;
}

static void draw_labels(cairo_surface_t *surface) {
    cairo_t *cairo = cairo_create(surface);
    cairo_select_font_face(cairo, "Inter", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
    cairo_set_font_size(cairo, 30);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, 62, 314);
    cairo_show_text(cairo, "Frosted");
    cairo_move_to(cairo, 500, 315);
    cairo_show_text(cairo, "Clear");
    cairo_destroy(cairo);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "cairo-glass.png";
    cairo_surface_t *surface = create_wallpaper(), *picture = create_wallpaper();
    pel_status drawn = draw_panes(surface, picture);
    draw_labels(surface);
    cairo_status_t written = cairo_surface_write_to_png(surface, path);
    cairo_surface_destroy(picture);
    cairo_surface_destroy(surface);
    if (drawn != PEL_OK || written != CAIRO_STATUS_SUCCESS) {
        fprintf(stderr, "%s: %s\n", path,
                drawn != PEL_OK ? pel_status_text(drawn) : cairo_status_to_string(written));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
