#include "apps.h"

#include <gio/gdesktopappinfo.h>

static void app_free(void *data) {
    struct app *app = data;
    for (size_t i = 0; i < G_N_ELEMENTS(app->aliases); i++) {
        g_free(app->aliases[i]);
    }
    g_free(app->path);
    g_free(app->name);
    g_free(app->icon);
    g_free(app->words);
    g_free(app);
}

static struct app *app_create(GDesktopAppInfo *info) {
    const char *id = g_app_info_get_id(G_APP_INFO(info));
    const char *program = g_app_info_get_executable(G_APP_INFO(info));
    const char *kind = g_desktop_app_info_get_generic_name(info);
    const char *const *keywords = g_desktop_app_info_get_keywords(info);
    g_autofree char *joined = keywords ? g_strjoinv(" ", (char **)keywords) : g_strdup("");
    struct app *app = g_new0(struct app, 1);
    app->path = g_strdup(g_desktop_app_info_get_filename(info));
    app->name = g_utf8_make_valid(g_app_info_get_name(G_APP_INFO(info)), -1);
    app->icon = g_desktop_app_info_get_string(info, G_KEY_FILE_DESKTOP_KEY_ICON);
    app->aliases[0] = g_strndup(id, strlen(id) - strlen(".desktop"));
    app->aliases[1] = g_strdup(g_desktop_app_info_get_startup_wm_class(info));
    app->aliases[2] = program ? g_path_get_basename(program) : NULL;
    g_autofree char *words =
        g_strjoin(" ", app->name, kind ? kind : "", joined, app->aliases[2], NULL);
    app->words = g_utf8_make_valid(words, -1);
    app->listed = g_app_info_should_show(G_APP_INFO(info));
    return app;
}

static int compare_names(const void *first, const void *second) {
    g_autofree char *a = g_utf8_casefold((*(struct app *const *)first)->name, -1);
    g_autofree char *b = g_utf8_casefold((*(struct app *const *)second)->name, -1);
    return g_utf8_collate(a, b);
}

GPtrArray *apps_load(void) {
    GPtrArray *apps = g_ptr_array_new_with_free_func(app_free);
    GList *all = g_app_info_get_all();
    for (const GList *link = all; link; link = link->next) {
        g_ptr_array_add(apps, app_create(link->data));
    }
    g_list_free_full(all, g_object_unref);
    g_ptr_array_sort(apps, compare_names);
    return apps;
}

const struct app *apps_find(const GPtrArray *apps, const char *name) {
    const size_t kinds = G_N_ELEMENTS(((struct app *)NULL)->aliases);
    for (size_t kind = 0; kind < kinds && name; kind++) {
        for (guint i = 0; i < apps->len; i++) {
            const struct app *app = apps->pdata[i];
            if (app->aliases[kind] && g_ascii_strcasecmp(app->aliases[kind], name) == 0) {
                return app;
            }
        }
    }
    return NULL;
}

bool app_matches(const struct app *app, const char *query) {
    return app->listed && g_str_match_string(query, app->words, true);
}

static void on_started(GDesktopAppInfo *info, GPid pid, void *processes) {
    (void)info;
    process_adopt(processes, pid);
}

/* The terminals that GIO looks for are nearly all for X11 or a whole desktop. */
static void wrap_in_terminal(GKeyFile *file) {
    const char *group = G_KEY_FILE_DESKTOP_GROUP;
    g_autofree char *terminal = g_find_program_in_path("foot");
    g_autofree char *command =
        g_key_file_get_string(file, group, G_KEY_FILE_DESKTOP_KEY_EXEC, NULL);
    if (terminal && command &&
        g_key_file_get_boolean(file, group, G_KEY_FILE_DESKTOP_KEY_TERMINAL, NULL)) {
        g_autofree char *wrapped = g_strconcat("foot ", command, NULL);
        g_key_file_set_string(file, group, G_KEY_FILE_DESKTOP_KEY_EXEC, wrapped);
        g_key_file_set_boolean(file, group, G_KEY_FILE_DESKTOP_KEY_TERMINAL, false);
    }
}

/* From its text alone, GIO always runs the command. Through D-Bus the app would be started by a
 * daemon, which may belong to another display. */
void app_launch(const struct app *app, struct processes *processes) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GAppLaunchContext) context = g_app_launch_context_new();
    if (processes->x11_display) {
        g_app_launch_context_setenv(context, "DISPLAY", processes->x11_display);
    }
    g_key_file_load_from_file(file, app->path, G_KEY_FILE_NONE, &error);
    wrap_in_terminal(file);
    g_autoptr(GDesktopAppInfo) info = error ? NULL : g_desktop_app_info_new_from_keyfile(file);
    if (!info || !g_desktop_app_info_launch_uris_as_manager(
                     info, NULL, context, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                     process_prepare, NULL, on_started, processes, &error)) {
        complain("cannot start %s: %s", app->name, error ? error->message : "it is not installed");
    }
}
