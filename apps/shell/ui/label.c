#include "label.h"

#include "base/art.h"

#include <math.h>

enum {
    KEPT_BYTES = 1 << 20 /* of images, past which those that are not in use are dropped */
};

struct label {
    pel_image *image; /* NULL if it could not be painted */
    size_t bytes;
    uint64_t round; /* in which it was last shown */
    bool rounded;
    const struct svg_icon *awaited; /* if not NULL, it is blank until this has finished */
};

static void release_picture(void *picture) {
    picture_finish(picture);
    g_free(picture);
}

pel_image *image_of_picture(pel_scene *scene, const struct picture *picture) {
    pel_pixels pixels = picture_pixels(picture);
    pixels.release = release_picture;
    pixels.release_data = g_memdup2(picture, sizeof *picture);
    pel_image *image = NULL;
    if (pel_image_create(scene, &pixels, &image) != PEL_OK) {
        release_picture(pixels.release_data);
    }
    return image;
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
    struct picture cover;
    struct problem problem;
    if (lettering->picture && picture_open(&cover, lettering->picture, &problem)) {
        paint_cover(canvas, &cover, rect.width, rect.height);
        picture_finish(&cover);
        return;
    }
    if (lettering->tile.a > 0) {
        paint_tile(canvas, lettering, rect);
        return;
    }
    struct text text = {lettering->text,
                        lettering->font,
                        {0, 0, 0, 0.45F},
                        lettering->align,
                        lettering->from_top ? TEXT_START : TEXT_MIDDLE};
    if (lettering->halo) {
        text_draw(canvas, &text, (pel_rect){0, 1, rect.width, rect.height}, scale);
    }
    text.color = lettering->color;
    text_draw(canvas, &text, rect, scale);
}

static void paint_icon(cairo_t *canvas, const struct picture *icon, pel_rect rect) {
    const double scale = fmin(rect.width / (double)icon->width, rect.height / (double)icon->height);
    const double width = round(icon->width * scale);
    const double height = round(icon->height * scale);
    cairo_translate(canvas, floor((rect.width - width) / 2), floor((rect.height - height) / 2));
    cairo_rectangle(canvas, 0, 0, width, height);
    cairo_clip(canvas);
    paint_cover(canvas, icon, fmax(width, 1), fmax(height, 1));
}

static struct label *label_create(struct labels *labels, const struct lettering *lettering,
                                  pel_rect pixels, float scale) {
    struct label *label = g_new0(struct label, 1);
    struct picture picture;
    struct problem problem;
    if (pixels.width < 1 || pixels.height < 1 ||
        !picture_init(&picture, (uint32_t)pixels.width, (uint32_t)pixels.height, &problem)) {
        return label;
    }
    struct picture icon;
    cairo_t *canvas = canvas_create(&picture);
    if (lettering->icon &&
        icon_load(&labels->icons, lettering->icon, (int)pixels.width, &icon, &label->awaited)) {
        paint_icon(canvas, &icon, pixels);
        picture_finish(&icon);
    } else if (!label->awaited) {
        paint_lettering(canvas, lettering, pixels, scale);
        label->rounded = lettering->tile.a > 0;
    }
    cairo_destroy(canvas);
    label->bytes = (size_t)picture.width * (size_t)picture.height * PICTURE_PIXEL_BYTES;
    label->image = image_of_picture(labels->core->scene, &picture);
    return label;
}

static void label_free(void *data) {
    struct label *label = data;
    pel_image_destroy(label->image);
    g_free(label);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

void label_show(struct labels *labels, struct row *row, pel_rect rect, float opacity,
                const struct lettering *lettering) {
    const float scale = labels->core->scale;
    const float font_scale = lettering->unit > 0 ? scale * lettering->unit : scale;
    const pel_rect pixels = {0, 0, roundf(rect.width * scale), roundf(rect.height * scale)};
    const pel_color ink = lettering->tile.a > 0 ? lettering->tile : lettering->color;
    g_autofree char *looks = g_strdup_printf(
        "%g %g %g %g %g %g %g %d %s\n%s\n%s\n%s", pixels.width, pixels.height, font_scale, ink.r,
        ink.g, ink.b, ink.a, lettering->align, or_empty(lettering->font),
        or_empty(lettering->picture), or_empty(lettering->icon), lettering->text);
    struct label *label = g_hash_table_lookup(labels->images, looks);
    if (!label || (label->awaited && label->awaited->finished)) {
        labels->bytes -= label ? label->bytes : 0;
        label = label_create(labels, lettering, pixels, font_scale);
        labels->bytes += label->bytes;
        g_hash_table_insert(labels->images, g_steal_pointer(&looks), label);
    }
    label->round = labels->round;
    pel_node *node = row_take(row, PEL_NODE_IMAGE);
    pel_node_set_image(node, label->image);
    /* On whole pixels, so that the picture is never scaled. */
    pel_node_set_rect(node,
                      (pel_rect){roundf(rect.x * scale) / scale, roundf(rect.y * scale) / scale,
                                 pixels.width / scale, pixels.height / scale});
    pel_node_set_radius(node, label->rounded ? rect.width * 0.26F : 0);
    pel_node_set_opacity(node, opacity);
}

void labels_init(struct labels *labels, struct processes *processes) {
    *labels = (struct labels){
        .core = processes->core,
        .images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, label_free)};
    icons_init(&labels->icons, processes);
}

void labels_finish(struct labels *labels) {
    g_hash_table_unref(labels->images);
    icons_finish(&labels->icons);
}

void labels_forget(struct labels *labels) {
    g_hash_table_remove_all(labels->images);
    labels->bytes = 0;
}

static gboolean drop_if_unused(void *key, void *value, void *data) {
    (void)key;
    const struct label *label = value;
    struct labels *labels = data;
    labels->bytes -= label->round == labels->round ? 0 : label->bytes;
    return label->round != labels->round;
}

void labels_sweep(struct labels *labels) {
    if (labels->bytes > KEPT_BYTES) {
        g_hash_table_foreach_remove(labels->images, drop_if_unused, labels);
    }
    labels->round++;
}
