#include "text.h"

#include <hb-ot.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

#define DEFAULT_FONT "Inter,sans-serif 16"

enum {
    LINE_SEPARATOR = 0x2028
};

static PangoFontDescription *describe_font(const char *font) {
    PangoFontDescription *description = pango_font_description_from_string(font ? font : "");
    PangoFontDescription *defaults = pango_font_description_from_string(DEFAULT_FONT);
    pango_font_description_merge(description, defaults, false);
    pango_font_description_free(defaults);
    return description;
}

double font_size(const char *font) {
    PangoFontDescription *description = describe_font(font);
    const double size = pango_units_to_double(pango_font_description_get_size(description));
    pango_font_description_free(description);
    return size;
}

cairo_t *canvas_create(const struct picture *picture) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(picture->bytes, CAIRO_FORMAT_ARGB32, picture->width,
                                            picture->height, picture->width * PICTURE_PIXEL_BYTES);
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    return canvas;
}

/* Grey antialiasing suits any backdrop, and without hinting, lines break alike at every scale. */
static PangoLayout *create_layout(cairo_t *canvas) {
    PangoContext *context = pango_cairo_create_context(canvas);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    return layout;
}

static int to_pango_units(float length) {
    return pango_units_from_double(fmin(length, (double)G_MAXINT / PANGO_SCALE / 2));
}

/* Breaking inside a word as a last resort takes Pango the square of the word's length. */
static PangoWrapMode choose_wrap(const char *string) {
    const size_t longest_word = 500;
    size_t length = 0;
    for (const char *at = string; *at && length <= longest_word; at++) {
        length = g_ascii_isspace(*at) ? 0 : length + 1;
    }
    return length > longest_word ? PANGO_WRAP_CHAR : PANGO_WRAP_WORD_CHAR;
}

static void set_font(PangoLayout *layout, const char *font, double pixels) {
    PangoFontDescription *description = describe_font(font);
    pango_font_description_set_absolute_size(description, fmax(round(pixels * PANGO_SCALE), 1));
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
}

/* Pango's widths overflow where a paragraph, before it is wrapped, is two million pixels long. So
 * the text is cut short of that. Only a rect of many millions of pixels could show where. */
static void set_bounded_text(PangoLayout *layout, const struct text *text, double pixels) {
    const double most_ems = 2e6 / pixels;
    const double most_ems_a_byte = 8;
    size_t length = strlen(text->string);
    set_font(layout, text->font, 1);
    while ((double)length * most_ems_a_byte > most_ems) {
        int ems = 0;
        pango_layout_set_text(layout, text->string, (int)length);
        pango_layout_get_pixel_size(layout, &ems, NULL);
        if (ems < most_ems * 0.9) {
            break;
        }
        const char *end = g_utf8_find_prev_char(text->string, text->string + (length / 2));
        length = end ? (size_t)(end - text->string) : 0;
    }
    g_autofree char *kept =
        g_strdup_printf("%.*s%s", (int)length, text->string, text->string[length] ? "\u2026" : "");
    set_font(layout, text->font, pixels);
    pango_layout_set_text(layout, kept, -1);
}

/* Pango leaves out the paragraphs for which there is no room, and gives no sign of it. */
static void mark_lost_paragraphs(PangoLayout *layout) {
    const PangoLayoutLine *last =
        pango_layout_get_line_readonly(layout, pango_layout_get_line_count(layout) - 1);
    const char *string = pango_layout_get_text(layout);
    const int shown = last->start_index + last->length;
    const char *rest = string + shown;
    if (rest[strspn(rest, " \t\r\n")] && !pango_layout_is_ellipsized(layout)) {
        g_autofree char *marked = g_strdup_printf("%.*s\u2026", shown, string);
        pango_layout_set_text(layout, marked, -1);
    }
}

static PangoLayout *lay_out(cairo_t *canvas, const struct text *text, pel_rect rect, double scale) {
    static const PangoAlignment alignments[] = {
        [TEXT_START] = PANGO_ALIGN_LEFT,
        [TEXT_MIDDLE] = PANGO_ALIGN_CENTER,
        [TEXT_END] = PANGO_ALIGN_RIGHT,
    };
    PangoLayout *layout = create_layout(canvas);
    set_bounded_text(layout, text, font_size(text->font) * scale);
    pango_layout_set_width(layout, to_pango_units(rect.width));
    pango_layout_set_height(layout, to_pango_units(rect.height));
    pango_layout_set_wrap(layout, choose_wrap(text->string));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(layout, alignments[text->align]);
    mark_lost_paragraphs(layout);
    return layout;
}

pel_point text_measure(const struct text *text, pel_point room) {
    cairo_t *canvas = canvas_create(&(struct picture){0});
    PangoLayout *layout = lay_out(canvas, text, (pel_rect){0, 0, room.x, room.y}, 1);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    g_object_unref(layout);
    cairo_destroy(canvas);
    return (pel_point){(float)width, (float)height};
}

bool text_fits(const struct text *text, pel_rect rect, double scale) {
    cairo_t *canvas = canvas_create(&(struct picture){0});
    PangoLayout *layout = lay_out(canvas, text, rect, scale);
    int width = 0;
    int height = 0;
    pango_layout_get_size(layout, &width, &height);
    const bool fits = !pango_layout_is_ellipsized(layout) &&
                      g_str_equal(pango_layout_get_text(layout), text->string) &&
                      width <= to_pango_units(rect.width) && height <= to_pango_units(rect.height);
    g_object_unref(layout);
    cairo_destroy(canvas);
    return fits;
}

/* Where the top of the layout goes. */
static double top_of(PangoLayout *layout, const struct text *text, pel_rect rect) {
    static const double share_above[] = {[TEXT_START] = 0, [TEXT_MIDDLE] = 0.5, [TEXT_END] = 1};
    int height = 0;
    pango_layout_get_size(layout, NULL, &height);
    const double room = rect.height - pango_units_to_double(height);
    return rect.y + (room * share_above[text->vertical_align]);
}

static void show_layout(cairo_t *canvas, PangoLayout *layout, const struct text *text,
                        pel_rect rect) {
    const double ascent = pango_units_to_double(pango_layout_get_baseline(layout));
    /* The first baseline goes on a pixel's edge, which keeps the feet of the letters crisp. */
    const double baseline = round(top_of(layout, text, rect) + ascent);
    cairo_set_source_rgba(canvas, text->color.r, text->color.g, text->color.b, text->color.a);
    cairo_move_to(canvas, rect.x, baseline - ascent);
    pango_cairo_show_layout(canvas, layout);
    cairo_new_path(canvas);
}

/* Cairo rounds the place of a glyph that it shows, so this fills the outlines. Colour emoji have
 * none that would do. */
static void fill_run(cairo_t *canvas, const PangoGlyphItem *run) {
    PangoFont *font = run->item->analysis.font;
    hb_face_t *face = font ? hb_font_get_face(pango_font_get_hb_font(font)) : NULL;
    if (!face || hb_ot_color_has_png(face) || hb_ot_color_has_palettes(face)) {
        pango_cairo_show_glyph_string(canvas, font, run->glyphs);
    } else {
        pango_cairo_glyph_string_path(canvas, font, run->glyphs);
    }
    cairo_fill(canvas);
}

static void show_layout_unsnapped(cairo_t *canvas, PangoLayout *layout, const struct text *text,
                                  pel_rect rect) {
    const double top = top_of(layout, text, rect);
    cairo_set_source_rgba(canvas, text->color.r, text->color.g, text->color.b, text->color.a);
    PangoLayoutIter *place = pango_layout_get_iter(layout);
    do {
        const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(place);
        if (run) {
            PangoRectangle extent;
            pango_layout_iter_get_run_extents(place, NULL, &extent);
            cairo_move_to(canvas, rect.x + pango_units_to_double(extent.x),
                          top + pango_units_to_double(pango_layout_iter_get_baseline(place)));
            fill_run(canvas, run);
        }
    } while (pango_layout_iter_next_run(place));
    pango_layout_iter_free(place);
}

void text_draw(cairo_t *canvas, const struct text *text, pel_rect rect, double scale) {
    PangoLayout *layout = lay_out(canvas, text, rect, scale);
    show_layout(canvas, layout, text, rect);
    g_object_unref(layout);
}

void text_blame_character(gunichar character, struct problem *problem) {
    if (g_unichar_iscntrl(character)) {
        problem_set(problem, "no installed font has U+%04X, a control character", character);
        return;
    }
    char letter[8] = {0};
    g_unichar_to_utf8(character, letter);
    problem_set(problem, "no installed font has U+%04X \"%s\"", character, letter);
}

/* Pango marks each character that it would draw as a box of hexadecimal digits, and also some
 * spaces and line breaks, which it does not draw. */
static gunichar first_missing_character(PangoLayout *layout) {
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (const GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++) {
                const PangoGlyph glyph = glyphs->glyphs[i].glyph;
                const gunichar character = glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
                if (glyph & PANGO_GLYPH_UNKNOWN_FLAG && character != ' ' &&
                    character != LINE_SEPARATOR) {
                    return character;
                }
            }
        }
    }
    return 0;
}

bool text_paint(const struct picture *picture, const struct text *text, pel_rect rect, double scale,
                bool snap, gunichar *missing, struct problem *problem) {
    cairo_t *canvas = canvas_create(picture);
    PangoLayout *layout = lay_out(canvas, text, rect, scale);
    *missing = first_missing_character(layout);
    (snap ? show_layout : show_layout_unsnapped)(canvas, layout, text, rect);
    const cairo_status_t status = cairo_status(canvas);
    g_object_unref(layout);
    cairo_destroy(canvas);
    return status == CAIRO_STATUS_SUCCESS ||
           FAIL(problem, "cannot draw text: %s", cairo_status_to_string(status));
}
