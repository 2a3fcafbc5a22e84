#include "watch.h"

#include <SDL.h>
#include <gio/gio.h>
#include <stdlib.h>

struct watch {
    GMainContext *context;
    GFileMonitor *monitor;
    GThread *thread;
    gint stopping;
};

static void on_change(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                      void *data) {
    (void)monitor;
    (void)file;
    (void)other;
    (void)data;
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
}

static void *wait_for_changes(void *data) {
    struct watch *watch = data;
    while (!g_atomic_int_get(&watch->stopping)) {
        g_main_context_iteration(watch->context, true);
    }
    return NULL;
}

struct watch *watch_create(const char *path, struct problem *problem) {
    /* An editor saves to where a link leads. */
    char *target = realpath(path, NULL);
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), target ? target : path);
    g_autoptr(GError) error = NULL;
    free(target);

    struct watch *watch = g_new0(struct watch, 1);
    watch->context = g_main_context_new();
    g_main_context_push_thread_default(watch->context);
    watch->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, &error);
    g_main_context_pop_thread_default(watch->context);
    if (watch->monitor) {
        g_signal_connect(watch->monitor, "changed", G_CALLBACK(on_change), NULL);
        watch->thread = g_thread_try_new("watch", wait_for_changes, watch, &error);
    }
    if (!watch->thread) {
        problem_set(problem, "%s: cannot watch for changes: %s", path, error->message);
        watch_destroy(watch);
        return NULL;
    }
    return watch;
}

void watch_destroy(struct watch *watch) {
    if (!watch) {
        return;
    }
    if (watch->thread) {
        g_atomic_int_set(&watch->stopping, true);
        g_main_context_wakeup(watch->context);
        g_thread_join(watch->thread);
    }
    if (watch->monitor) {
        g_object_unref(watch->monitor);
    }
    g_main_context_unref(watch->context);
    g_free(watch);
}
