/* Start-up, reloading and teardown. */
#include "shell.h"

#include "control.h"

#include <signal.h>
#include <wlr/render/allocator.h>
#include <wlr/render/pixman.h>
#include <wlr/types/wlr_output_layout.h>

void shell_complain(const char *format, ...) {
    struct problem problem;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    problem_print(&problem, PROGRAM);
}

/* The event loop blocks the signals that it handles, and a child would inherit that. */
static void restore_signals(void *data) {
    (void)data;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
}

void shell_launch(char **command) {
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, command, NULL, G_SPAWN_SEARCH_PATH, restore_signals, NULL, NULL,
                       &error)) {
        shell_complain("%s", error->message);
    }
}

void shell_apply_theme(struct shell *shell) {
    const struct config *config = &shell->config;
    pel_node *root = pel_scene_root(shell->scene);
    pel_node_set_theme(root, PEL_THEME_DARK, config->dark);
    pel_node_set_theme(root, PEL_THEME_REDUCE_MOTION, config->reduce_motion);
    pel_node_set_theme(root, PEL_THEME_REDUCE_TRANSPARENCY, config->reduce_transparency);
    pel_node_set_theme(root, PEL_THEME_INCREASE_CONTRAST, config->increase_contrast);
    pel_node_set_theme(root, PEL_THEME_EFFECTS, config->effects);
    pel_deck_set_reduced_motion(shell->deck, config->reduce_motion);
    pel_renderer_set_motion_filter(shell->renderer, config->motion_filter);
    pel_color background = shell->locked ? (pel_color){0} : config->wallpaper_color;
    background.a = 1;
    pel_scene_set_background(shell->scene, background);
    shell_wake(shell);
}

bool shell_reload(struct shell *shell, struct problem *problem) {
    if (!config_load(&shell->config, shell->options.config, problem)) {
        return false;
    }
    contacts_cancel(shell);
    chrome_forget(shell);
    shell_apply_theme(shell);
    output_configure(shell);
    return succeeded(deck_configure(shell), "lay out the deck", problem);
}

static int on_signal(int number, void *data) {
    struct shell *shell = data;
    struct problem problem;
    if (number != SIGHUP) {
        wl_display_terminate(shell->display);
    } else if (!shell_reload(shell, &problem)) {
        problem_print(&problem, PROGRAM);
    }
    return 0;
}

static void on_backend_destroy(void *owner, void *event) {
    (void)event;
    struct shell *shell = owner;
    hooks_clear(&shell->hooks);
    shell->backend = NULL;
    wl_display_terminate(shell->display);
}

static bool init_scene(struct shell *shell, struct problem *problem) {
    /* Stands in until there is an output. */
    const int32_t side = 640;
    const pel_renderer_options options = {
        .struct_size = sizeof options, .width = side, .height = side};
    shell->panel = (pel_rect){0, 0, (float)side, (float)side};
    shell->output.scale = 1;
    if (!succeeded(pel_scene_create(NULL, &shell->scene), "create the scene", problem) ||
        !succeeded(pel_renderer_create(shell->scene, &options, &shell->renderer),
                   "create the renderer", problem) ||
        !succeeded(deck_configure(shell), "create the deck", problem)) {
        return false;
    }
    for (size_t i = 0; i < LEVEL_COUNT; i++) {
        shell->levels[i] = node_add(pel_scene_root(shell->scene), PEL_NODE_GROUP);
    }
    shell_apply_theme(shell);
    return chrome_init(shell) || FAIL(problem, "not enough memory");
}

static bool init_backend(struct shell *shell, struct problem *problem) {
    const struct mode headless = shell->options.headless;
    shell->backend = compat_backend_create(shell, headless.width > 0);
    if (!shell->backend) {
        return FAIL(problem, "found no display to nest in and no seat to take; try --headless");
    }
    shell->wlr_renderer = wlr_pixman_renderer_create();
    shell->allocator =
        shell->wlr_renderer ? wlr_allocator_autocreate(shell->backend, shell->wlr_renderer) : NULL;
    if (!shell->allocator) {
        return FAIL(problem, "the display offers no buffers that the CPU can draw into");
    }
    hooks_add(&shell->hooks, &shell->backend->events.new_output, output_adopt, shell);
    hooks_add(&shell->hooks, &shell->backend->events.destroy, on_backend_destroy, shell);
    if (!protocols_offer(shell) || !input_init(shell)) {
        return FAIL(problem, "cannot offer the Wayland protocols");
    }
    if (!wlr_backend_start(shell->backend)) {
        return FAIL(problem, "cannot start the display");
    }
    if (headless.width > 0) {
        struct wlr_output *output = compat_headless_output_create(shell, headless);
        if (!output) {
            return FAIL(problem, "cannot make a timer for the headless output");
        }
        output_adopt(shell, output);
    }
    return true;
}

static bool init_sockets(struct shell *shell, struct problem *problem) {
    const char *name = shell->options.socket;
    if (name && wl_display_add_socket(shell->display, name) != 0) {
        return FAIL(problem, "cannot listen as %s: is another compositor there?", name);
    }
    name = name ? name : wl_display_add_socket_auto(shell->display);
    if (!name) {
        return FAIL(problem, "cannot make a socket in XDG_RUNTIME_DIR");
    }
    g_setenv("WAYLAND_DISPLAY", name, true);
    /* Or some apps would open their windows on the host of a nested shell. */
    g_unsetenv("DISPLAY");
    shell->control = control_create(shell, name, problem);
    return shell->control;
}

bool shell_init(struct shell *shell, struct problem *problem) {
    static const int signals[SHELL_SIGNALS] = {SIGINT, SIGTERM, SIGHUP};
    if (!config_load(&shell->config, shell->options.config, problem)) {
        return false;
    }
    if (!g_getenv("XDG_RUNTIME_DIR")) {
        return FAIL(problem, "XDG_RUNTIME_DIR is not set; it names the folder for the sockets");
    }
    shell->display = wl_display_create();
    if (!shell->display) {
        return FAIL(problem, "not enough memory");
    }
    shell->loop = wl_display_get_event_loop(shell->display);
    shell->alarm = wl_event_loop_add_timer(shell->loop, shell_on_alarm, shell);
    shell->accounts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    shell->shown = g_ptr_array_new();
    wl_signal_init(&shell->blanked);
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < SHELL_SIGNALS; i++) {
        shell->signals[i] = wl_event_loop_add_signal(shell->loop, signals[i], on_signal, shell);
    }
    if (!init_scene(shell, problem) || !init_backend(shell, problem) ||
        !init_sockets(shell, problem)) {
        return false;
    }
    for (guint i = 0; i < shell->config.start->len; i++) {
        shell_launch(shell->config.start->pdata[i]);
    }
    if (shell->options.command) {
        shell_launch(shell->options.command);
    }
    return true;
}

static void finish_display(struct shell *shell) {
    g_clear_pointer(&shell->control, control_destroy);
    wl_display_destroy_clients(shell->display);
    hooks_clear(&shell->hooks);
    if (shell->options.headless.width > 0) {
        wlr_output_destroy(shell->output.wlr);
    }
    g_clear_pointer(&shell->backend, wlr_backend_destroy);
    g_clear_pointer(&shell->input.cursor, wlr_cursor_destroy);
    g_clear_pointer(&shell->layout, wlr_output_layout_destroy);
    g_clear_pointer(&shell->wake, wl_event_source_remove);
    g_clear_pointer(&shell->alarm, wl_event_source_remove);
    for (size_t i = 0; i < SHELL_SIGNALS; i++) {
        g_clear_pointer(&shell->signals[i], wl_event_source_remove);
    }
    wl_display_destroy(shell->display);
    g_clear_pointer(&shell->allocator, wlr_allocator_destroy);
    g_clear_pointer(&shell->wlr_renderer, wlr_renderer_destroy);
    g_hash_table_unref(shell->accounts);
    g_ptr_array_unref(shell->shown);
}

void shell_finish(struct shell *shell) {
    if (shell->display) {
        finish_display(shell);
    }
    chrome_finish(shell);
    pel_deck_destroy(shell->deck);
    pel_renderer_destroy(shell->renderer);
    pel_scene_destroy(shell->scene);
    config_finish(&shell->config);
}
