/* Finds an app's icon where the icon theme specification puts it. */
#include "label.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static char *file_or_null(char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_clear_pointer(&path, g_free);
    }
    return path;
}

static char *find_data_file(const char *name) {
    char *path = file_or_null(g_build_filename(g_get_user_data_dir(), name, NULL));
    for (const char *const *folder = g_get_system_data_dirs(); *folder && !path; folder++) {
        path = file_or_null(g_build_filename(*folder, name, NULL));
    }
    return path;
}

/* A side of 0 asks for the scalable one. */
static char *find_in_themes(const char *name, int side) {
    static const char *const places[][2] = {{"hicolor", "apps"},
                                            {"Adwaita", "apps"},
                                            {"Adwaita", "legacy"},
                                            {"AdwaitaLegacy", "legacy"}};
    g_autofree char *size = side ? g_strdup_printf("%dx%d", side, side) : g_strdup("scalable");
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !path; i++) {
        g_autofree char *file = g_strdup_printf("icons/%s/%s/%s/%s.%s", places[i][0], size,
                                                places[i][1], name, side ? "png" : "svg");
        path = find_data_file(file);
    }
    return path;
}

static GdkPixbuf *load(char *path_or_null, int side) {
    g_autofree char *path = path_or_null;
    return path ? gdk_pixbuf_new_from_file_at_size(path, side, side, NULL) : NULL;
}

/* A bitmap that is large enough comes first, since reading an SVG costs several megabytes. */
static GdkPixbuf *load_best(const char *name, int side) {
    static const int sides[] = {32, 48, 64, 96, 128, 192, 256, 512};
    if (g_path_is_absolute(name)) {
        return load(file_or_null(g_strdup(name)), side);
    }
    GdkPixbuf *icon = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sides) && !icon; i++) {
        icon = sides[i] >= side ? load(find_in_themes(name, sides[i]), side) : NULL;
    }
    icon = icon ? icon : load(find_in_themes(name, 0), side);
    for (size_t i = G_N_ELEMENTS(sides); i-- > 0 && !icon;) {
        icon = sides[i] < side ? load(find_in_themes(name, sides[i]), side) : NULL;
    }
    g_autofree char *loose = g_strdup_printf("pixmaps/%s.png", name);
    return icon ? icon : load(find_data_file(loose), side);
}

bool icon_paint(const struct picture *picture, const char *name) {
    g_autoptr(GdkPixbuf) icon = load_best(name, MIN(picture->width, picture->height));
    if (!icon) {
        return false;
    }
    const int width = MIN(gdk_pixbuf_get_width(icon), picture->width);
    const int height = MIN(gdk_pixbuf_get_height(icon), picture->height);
    const int channels = gdk_pixbuf_get_n_channels(icon);
    for (int y = 0; y < height; y++) {
        const uint8_t *from = gdk_pixbuf_read_pixels(icon) + y * gdk_pixbuf_get_rowstride(icon);
        uint8_t *to = picture_row(picture, y + (picture->height - height) / 2) +
                      (picture->width - width) / 2 * PICTURE_PIXEL_BYTES;
        for (int x = 0; x < width; x++, from += channels, to += PICTURE_PIXEL_BYTES) {
            to[3] = channels == 4 ? from[3] : UINT8_MAX;
            for (int i = 0; i < 3; i++) {
                to[i] = (uint8_t)((from[2 - i] * to[3] + UINT8_MAX / 2) / UINT8_MAX);
            }
        }
    }
    return true;
}
