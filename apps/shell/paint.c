#include "shell.h"

#include <math.h>

static void release_picture(void *picture) {
    picture_finish(picture);
    g_free(picture);
}

void node_give_picture(pel_node *node, pel_scene *scene, const struct picture *picture) {
    pel_pixels pixels = picture_pixels(picture);
    pixels.release = release_picture;
    pixels.release_data = g_memdup2(picture, sizeof *picture);
    pel_image *image = NULL;
    if (pel_image_create(scene, &pixels, &image) != PEL_OK) {
        release_picture(pixels.release_data);
    }
    pel_node_set_image(node, image);
    pel_image_destroy(image);
}

bool picture_open(struct picture *picture, const char *path, struct problem *problem) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return FAIL(problem, "%s: not a plain file", path);
    }
    return picture_load(picture, path, PEL_MAX_IMAGE_SIDE, problem) || FAIL_WITHIN(problem, path);
}

void paint_cover(cairo_t *canvas, const struct picture *source, double width, double height) {
    const double scale = fmax(width / source->width, height / source->height);
    cairo_t *reader = canvas_create(source);
    cairo_save(canvas);
    cairo_translate(canvas, width / 2, height / 2);
    cairo_scale(canvas, scale, scale);
    cairo_set_source_surface(canvas, cairo_get_target(reader), -source->width / 2.0,
                             -source->height / 2.0);
    cairo_pattern_set_extend(cairo_get_source(canvas), CAIRO_EXTEND_PAD);
    cairo_paint(canvas);
    cairo_restore(canvas);
    cairo_destroy(reader);
}

static void paint_tile(cairo_t *canvas, const struct lettering *lettering, pel_rect rect) {
    const pel_color color = lettering->tile;
    const double light = 0.22;
    cairo_pattern_t *fade = cairo_pattern_create_linear(0, 0, 0, rect.height);
    cairo_pattern_add_color_stop_rgb(fade, 0, color.r + (1 - color.r) * light,
                                     color.g + (1 - color.g) * light,
                                     color.b + (1 - color.b) * light);
    cairo_pattern_add_color_stop_rgb(fade, 1, color.r * 0.85, color.g * 0.85, color.b * 0.85);
    cairo_set_source(canvas, fade);
    cairo_paint(canvas);
    cairo_pattern_destroy(fade);
    const double size = g_utf8_strlen(lettering->text, -1) > 1 ? 0.42 : 0.54;
    text_draw(canvas, &(struct text){lettering->text, "Bold 1", WHITE, TEXT_MIDDLE, TEXT_MIDDLE},
              rect, rect.height * size);
}

static void paint_lettering(cairo_t *canvas, const struct lettering *lettering, pel_rect rect,
                            float scale) {
    struct picture icon;
    struct problem problem;
    if (lettering->icon && picture_open(&icon, lettering->icon, &problem)) {
        paint_cover(canvas, &icon, rect.width, rect.height);
        picture_finish(&icon);
        return;
    }
    if (lettering->tile.a > 0) {
        paint_tile(canvas, lettering, rect);
        return;
    }
    struct text text = {
        lettering->text, lettering->font, {0, 0, 0, 0.45F}, lettering->align, TEXT_MIDDLE};
    if (lettering->halo) {
        text_draw(canvas, &text, (pel_rect){0, scale, rect.width, rect.height}, scale);
    }
    text.color = lettering->color;
    text_draw(canvas, &text, rect, scale);
}

void label_show(struct label *label, const struct shell *shell, pel_node *parent, pel_rect rect,
                const struct lettering *lettering) {
    const float scale = shell->output.scale;
    const pel_rect pixels = {0, 0, roundf(rect.width * scale), roundf(rect.height * scale)};
    const pel_color ink = lettering->tile.a > 0 ? lettering->tile : lettering->color;
    char *looks = g_strdup_printf("%g %g %g %g %g %s", pixels.width, pixels.height, ink.r, ink.g,
                                  ink.b, lettering->text);
    label->node = label->node ? label->node : node_add(parent, PEL_NODE_IMAGE);
    /* On whole pixels, so that the picture is never scaled. */
    pel_node_set_rect(label->node,
                      (pel_rect){roundf(rect.x * scale) / scale, roundf(rect.y * scale) / scale,
                                 pixels.width / scale, pixels.height / scale});
    pel_node_set_radius(label->node, lettering->tile.a > 0 ? rect.width * 0.26F : 0);
    struct picture picture;
    struct problem problem;
    if (g_strcmp0(looks, label->looks) != 0 && pixels.width > 0 && pixels.height > 0 &&
        picture_init(&picture, (uint32_t)pixels.width, (uint32_t)pixels.height, &problem)) {
        cairo_t *canvas = canvas_create(&picture);
        paint_lettering(canvas, lettering, pixels, scale);
        cairo_destroy(canvas);
        node_give_picture(label->node, shell->scene, &picture);
    }
    g_free(label->looks);
    label->looks = looks;
}

void label_finish(struct label *label) {
    pel_node_destroy(label->node);
    g_free(label->looks);
    *label = (struct label){0};
}

char *initial_of(const char *name) {
    const gunichar first = g_utf8_get_char_validated(name, -1);
    char bytes[8] = {0};
    g_unichar_to_utf8(g_unichar_validate(first) && first ? g_unichar_toupper(first) : '?', bytes);
    return g_strdup(bytes);
}

pel_color color_for(const char *name) {
    static const pel_color colors[] = {
        {0.1F, 0.5F, 0.95F, 1},   {0.45F, 0.35F, 0.92F, 1}, {0.9F, 0.3F, 0.4F, 1},
        {0.93F, 0.52F, 0.12F, 1}, {0.13F, 0.65F, 0.4F, 1},  {0.08F, 0.6F, 0.7F, 1},
        {0.75F, 0.3F, 0.75F, 1},
    };
    return colors[g_str_hash(name) % G_N_ELEMENTS(colors)];
}
