#include "reading.h"

#include "base/art.h"
#include "common/literals.h"
#include "common/scene/json_file.h"
#include "common/scene/keys.h"

enum {
    CONFIG_VERSION = 1
};

static const struct name output_formats[] = {
    {"xrgb8888", PEL_FORMAT_XRGB8888}, {"rgb565", PEL_FORMAT_RGB565}, {0}};
static const struct name filters[] = {
    {"smooth", PEL_FILTER_SMOOTH}, {"nearest", PEL_FILTER_NEAREST}, {0}};
static const struct name deck_layouts[] = {
    {"row", PEL_DECK_ROW}, {"cover_flow", PEL_DECK_COVER_FLOW}, {0}};

/* The tables check names, types and ranges. The values are taken afterwards. */
static const struct key output_keys[] = {
    {.name = "scale", .kind = KEY_NUMBER, .range = &(const struct range){0.25, 8}},
    {.name = "transform", .kind = KEY_NAME, .names = transform_names},
    {.name = "format", .kind = KEY_NAME, .names = output_formats},
    {0},
};

static const struct key theme_keys[] = {
    {.name = "dark", .kind = KEY_BOOLEAN},
    {.name = "reduce_motion", .kind = KEY_BOOLEAN},
    {.name = "reduce_transparency", .kind = KEY_BOOLEAN},
    {.name = "increase_contrast", .kind = KEY_BOOLEAN},
    {.name = "effects", .kind = KEY_BOOLEAN},
    {0},
};

static const struct range lengths = {1, 10000};
static const struct key deck_keys[] = {
    {.name = "layout", .kind = KEY_NAME, .names = deck_layouts},
    {.name = "card_scale", .kind = KEY_NUMBER, .range = &(const struct range){0.3, 0.95}},
    {.name = "gap", .kind = KEY_NUMBER, .range = &lengths},
    {.name = "radius", .kind = KEY_NUMBER, .range = &lengths},
    {.name = "edge", .kind = KEY_NUMBER, .range = &lengths},
    {.name = "close_wait_ms", .kind = KEY_NUMBER, .range = &(const struct range){1, 60000}},
    {0},
};

static const struct key launcher_keys[] = {
    {.name = "name"},
    {.name = "command"},
    {.name = "symbol"},
    {.name = "icon"},
    {.name = "color", .kind = KEY_COLOR},
    {0},
};

static const struct key file_keys[] = {
    {.name = "version"},
    {.name = "output", .kind = KEY_OBJECT, .members = output_keys},
    {.name = "theme", .kind = KEY_OBJECT, .members = theme_keys},
    {.name = "deck", .kind = KEY_OBJECT, .members = deck_keys},
    {.name = "status_bar", .kind = KEY_BOOLEAN},
    {.name = "clock", .kind = KEY_BOOLEAN},
    {.name = "motion_filter", .kind = KEY_NAME, .names = filters},
    {.name = "budget", .kind = KEY_NUMBER, .range = &(const struct range){0, 1}},
    {.name = "wallpaper"},
    {.name = "dock"},
    {.name = "start"},
    {.name = "private"},
    {.name = "blur_behind"},
    {.name = "glass_behind"},
    {.name = "kiosk", .kind = KEY_BOOLEAN},
    {.name = "xwayland", .kind = KEY_BOOLEAN},
    {.name = "keyboard"},
    {.name = "lock"},
    {.name = "keys"},
    {.name = "tiles"},
    {.name = "sliders"},
    {0},
};

static float number_or(const struct value *object, const char *name, float usual) {
    const struct value value = value_member(object, name);
    double number = 0;
    return value_as_number(&value, &number) ? (float)number : usual;
}

static bool flag_or(const struct value *object, const char *name, bool usual) {
    const json_t *json = value_member(object, name).json;
    return json ? json_is_true(json) : usual;
}

/* The usual choice is the table's first. */
static uint32_t choice(const struct value *object, const char *name, const struct name *table) {
    const struct value value = value_member(object, name);
    uint32_t chosen = table->value;
    return value.json && value_name(&value, table, &chosen) ? chosen : table->value;
}

static void take_plain_values(struct config *config, const struct value *file) {
    const struct value output = value_member(file, "output");
    const struct value theme = value_member(file, "theme");
    const struct value deck = value_member(file, "deck");
    config->scale = number_or(&output, "scale", 1);
    config->transform = choice(&output, "transform", transform_names);
    config->format = choice(&output, "format", output_formats);
    config->dark = flag_or(&theme, "dark", true);
    config->reduce_motion = flag_or(&theme, "reduce_motion", false);
    config->reduce_transparency = flag_or(&theme, "reduce_transparency", false);
    config->increase_contrast = flag_or(&theme, "increase_contrast", false);
    config->effects = flag_or(&theme, "effects", true);
    config->kiosk = flag_or(file, "kiosk", false);
    config->xwayland = flag_or(file, "xwayland", true);
    config->status_bar = flag_or(file, "status_bar", true) && !config->kiosk;
    config->clock = flag_or(file, "clock", true);
    config->motion_filter = choice(file, "motion_filter", filters);
    config->budget = number_or(file, "budget", 0.5F);
    const pel_deck_layout layout = choice(&deck, "layout", deck_layouts);
    config->deck = (pel_deck_options){
        .struct_size = sizeof config->deck,
        .capacity = PEL_MAX_CARDS,
        .card_scale = number_or(&deck, "card_scale", layout == PEL_DECK_ROW ? 0.8F : 0.5F),
        .gap = number_or(&deck, "gap", 0),
        .radius = number_or(&deck, "radius", 0),
        .edge = number_or(&deck, "edge", 48),
        .close_wait_ms = number_or(&deck, "close_wait_ms", 0),
        .layout = layout,
    };
}

bool read_list(struct reading *reading, const struct value *file, const char *name,
               bool (*read_item)(struct reading *, const struct value *)) {
    const struct value list = value_member(file, name);
    if (list.json && !json_is_array(list.json)) {
        return EXPECTED(&list, "a list");
    }
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const struct value item = value_item(&list, i);
        if (!read_item(reading, &item)) {
            return false;
        }
    }
    return true;
}

static bool read_name(struct reading *reading, const struct value *item) {
    const char *name = NULL;
    if (!value_string(item, &name)) {
        return false;
    }
    g_hash_table_add(reading->names, g_strdup(name));
    return true;
}

static bool read_names(const struct value *file, const char *key, GHashTable **out) {
    *out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return read_list(&(struct reading){.names = *out}, file, key, read_name);
}

bool read_command(const struct value *value, char ***out) {
    const char *line = NULL;
    return value_string(value, &line) && (g_shell_parse_argv(line, NULL, out, NULL) ||
                                          EXPECTED(value, "a command, with its quotes closed"));
}

static bool read_start(struct reading *reading, const struct value *item) {
    char **command = NULL;
    if (!read_command(item, &command)) {
        return false;
    }
    g_ptr_array_add(reading->config->start, command);
    return true;
}

static bool read_picture_path(const struct reading *reading, const struct value *value,
                              char **out) {
    const char *path = NULL;
    if (!value_string(value, &path)) {
        return false;
    }
    const bool at_home = g_str_has_prefix(path, "~/");
    *out = g_canonicalize_filename(at_home ? path + 2 : path,
                                   at_home ? g_get_home_dir() : reading->folder);
    struct picture picture;
    if (!picture_open(&picture, *out, value->problem)) {
        return BLAME(value);
    }
    picture_finish(&picture);
    return true;
}

/* A file that has a colour's name is the picture. */
static bool names_a_color(const struct reading *reading, const char *text) {
    g_autofree char *path = g_canonicalize_filename(text, reading->folder);
    pel_color color;
    return text[0] == '#' || (color_parse(text, &color) && !g_file_test(path, G_FILE_TEST_EXISTS));
}

static bool read_wallpaper(const struct reading *reading, const struct value *file) {
    struct config *config = reading->config;
    const struct value value = value_member(file, "wallpaper");
    const char *text = json_string_value(value.json);
    config->plain_wallpaper = text && names_a_color(reading, text);
    if (config->plain_wallpaper) {
        return value_color(&value, &config->wallpaper_color);
    }
    return !value.json || read_picture_path(reading, &value, &config->wallpaper);
}

static bool read_launcher(struct reading *reading, const struct value *item) {
    struct config *config = reading->config;
    if (config->launcher_count == MOST_LAUNCHERS) {
        return REFUSE(item, "the dock holds at most %d apps", MOST_LAUNCHERS);
    }
    struct launcher *launcher = &config->launchers[config->launcher_count++];
    const struct value name = value_member(item, "name");
    const struct value command = value_member(item, "command");
    const struct value symbol = value_member(item, "symbol");
    const struct value icon = value_member(item, "icon");
    const struct value color = value_member(item, "color");
    const char *name_text = NULL;
    const char *symbol_text = NULL;
    if (!keys_read(launcher_keys, item, NULL) || !value_string(&name, &name_text) ||
        !read_command(&command, &launcher->command) ||
        (symbol.json && !value_string(&symbol, &symbol_text))) {
        return false;
    }
    launcher->name = g_strdup(name_text);
    launcher->symbol = symbol_text ? g_strdup(symbol_text) : initial_of(name_text);
    launcher->color = color_for(name_text);
    launcher->styled = symbol.json || icon.json || color.json;
    return (!color.json || value_color(&color, &launcher->color)) &&
           (!icon.json || read_picture_path(reading, &icon, &launcher->icon));
}

static bool check_version(const struct value *file) {
    const struct value version = value_member(file, "version");
    const float number = number_or(file, "version", 0);
    if (number > CONFIG_VERSION) {
        return REFUSE(&version, "the file is for a newer shell; this one reads %d", CONFIG_VERSION);
    }
    return number == CONFIG_VERSION || EXPECTED(&version, "1");
}

static void free_command(void *command) {
    g_strfreev(command);
}

static bool read_file(struct reading *reading, const struct value *file) {
    struct config *config = reading->config;
    if (!json_is_object(file->json)) {
        return EXPECTED(file, "an object");
    }
    if (!check_version(file) || !keys_read(file_keys, file, NULL)) {
        return false;
    }
    take_plain_values(config, file);
    const json_t *dock = value_member(file, "dock").json;
    config->shows_dock = !config->kiosk && (!dock || json_array_size(dock) > 0);
    if (!dock) {
        default_launchers(config);
    }
    config->start = g_ptr_array_new_with_free_func(free_command);
    return read_wallpaper(reading, file) && read_list(reading, file, "dock", read_launcher) &&
           read_list(reading, file, "start", read_start) && read_device(reading, file) &&
           read_names(file, "private", &config->private_ids) &&
           read_names(file, "blur_behind", &config->blurred) &&
           read_names(file, "glass_behind", &config->glazed);
}

static char *file_within(const char *folder) {
    char *path = g_build_filename(folder, "pellucid", "shell.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_clear_pointer(&path, g_free);
    }
    return path;
}

static char *find_file(void) {
    char *path = file_within(g_get_user_config_dir());
    for (const char *const *folder = g_get_system_config_dirs(); *folder && !path; folder++) {
        path = file_within(*folder);
    }
    return path;
}

bool config_load(struct config *config, const char *path, struct problem *problem) {
    g_autofree char *file = path ? g_canonicalize_filename(path, NULL) : find_file();
    g_autofree char *folder = g_path_get_dirname(file ? file : "/");
    struct json_file json = {.json = file ? NULL : json_pack("{si}", "version", 1)};
    const bool parsed = !file || json_file_load(&json, file, problem);
    const struct value document = value_of_file(&json, problem);
    struct config fresh = {0};
    const bool fine =
        parsed && read_file(&(struct reading){.config = &fresh, .folder = folder}, &document);
    json_file_finish(&json);
    if (fine) {
        config_finish(config);
        *config = fresh;
        return true;
    }
    config_finish(&fresh);
    if (file) {
        problem_prefix(problem, file);
    }
    return false;
}

void config_finish(struct config *config) {
    for (size_t i = 0; i < config->launcher_count; i++) {
        g_free(config->launchers[i].name);
        g_free(config->launchers[i].symbol);
        g_free(config->launchers[i].icon);
        g_strfreev(config->launchers[i].command);
    }
    finish_device(config);
    g_free(config->wallpaper);
    g_clear_pointer(&config->start, g_ptr_array_unref);
    g_clear_pointer(&config->private_ids, g_hash_table_unref);
    g_clear_pointer(&config->blurred, g_hash_table_unref);
    g_clear_pointer(&config->glazed, g_hash_table_unref);
}

enum behind config_behind(const struct config *config, const char *name) {
    if (name && g_hash_table_contains(config->glazed, name)) {
        return BEHIND_GLASS;
    }
    return name && g_hash_table_contains(config->blurred, name) ? BEHIND_BLUR : BEHIND_NOTHING;
}
