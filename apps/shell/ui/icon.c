#include "icon.h"

#include "base/art.h"

#define CONVERTER "rsvg-convert"

static void svg_free(void *data) {
    struct svg_icon *svg = data;
    g_free(svg->path);
    g_bytes_unref(svg->png);
    g_free(svg);
}

void icons_init(struct icons *icons, struct processes *processes) {
    g_autofree char *converter = g_find_program_in_path(CONVERTER);
    *icons =
        (struct icons){.processes = processes,
                       .has_converter = converter,
                       .svgs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, svg_free)};
}

void icons_finish(struct icons *icons) {
    child_stop(icons->processes, &icons->converter);
    g_queue_clear(&icons->waiting);
    g_hash_table_unref(icons->svgs);
}

static void start_converter(struct icons *icons, const struct svg_icon *svg) {
    g_autofree char *side = g_strdup_printf("%d", svg->side);
    const char *command[] = {CONVERTER, "--keep-aspect-ratio", "-w", side, "-h", side, svg->path,
                             NULL};
    process_start(icons->processes, (struct spawn){.command = (char **)command,
                                                   .child = &icons->converter,
                                                   .keep_output = true});
}

void icons_update(struct icons *icons) {
    while (icons->waiting.head && !icons->converter.pid) {
        if (!icons->converter.started) {
            start_converter(icons, icons->waiting.head->data);
            continue;
        }
        struct svg_icon *svg = g_queue_pop_head(&icons->waiting);
        svg->png = child_take_output(&icons->converter);
        svg->finished = true;
        child_stop(icons->processes, &icons->converter);
    }
}

static bool load_svg(struct icons *icons, const char *path, int side, struct picture *out,
                     const struct svg_icon **awaited) {
    g_autofree char *key = g_strdup_printf("%d %s", side, path);
    struct svg_icon *svg = g_hash_table_lookup(icons->svgs, key);
    if (!svg) {
        svg = g_memdup2(&(struct svg_icon){.path = g_strdup(path), .side = side}, sizeof *svg);
        g_hash_table_insert(icons->svgs, g_steal_pointer(&key), svg);
        g_queue_push_tail(&icons->waiting, svg);
        core_wake(icons->processes->core);
    }
    *awaited = svg->finished ? NULL : svg;
    struct problem problem;
    return svg->png && picture_from_bytes(out, g_bytes_get_data(svg->png, NULL),
                                          g_bytes_get_size(svg->png), &problem);
}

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

/* A bitmap that is large enough, or else an SVG, or else the largest bitmap. */
static char *find_best(const char *name, int side, bool scalable) {
    static const int sides[] = {32, 48, 64, 96, 128, 192, 256, 512};
    if (g_path_is_absolute(name)) {
        return file_or_null(g_strdup(name));
    }
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sides) && !path; i++) {
        path = sides[i] >= side ? find_in_themes(name, sides[i]) : NULL;
    }
    path = path || !scalable ? path : find_in_themes(name, 0);
    for (size_t i = G_N_ELEMENTS(sides); i-- > 0 && !path;) {
        path = sides[i] < side ? find_in_themes(name, sides[i]) : NULL;
    }
    g_autofree char *loose = g_strdup_printf("pixmaps/%s.png", name);
    return path ? path : find_data_file(loose);
}

bool icon_load(struct icons *icons, const char *name, int side, struct picture *out,
               const struct svg_icon **awaited) {
    g_autofree char *path = find_best(name, side, icons->has_converter);
    struct problem problem;
    if (path && icons->has_converter && g_str_has_suffix(path, ".svg")) {
        return load_svg(icons, path, side, out, awaited);
    }
    return path && picture_open(out, path, &problem);
}
