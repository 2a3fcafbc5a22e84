/* Start-up, reloading and teardown. */
#include "shell.h"

#include <signal.h>

static void follow_power_key(struct shell *shell) {
    const struct binding *key = config_binding(&shell->config, XKB_KEY_XF86PowerOff, 0);
    if (!key || (!key->command && key->action == ACTION_NONE)) {
        g_clear_object(&shell->power_key_claim);
    } else if (!shell->power_key_claim) {
        g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SYSTEM, NULL, NULL);
        shell->power_key_claim = power_key_claim(bus);
    }
}

static bool apply_config(struct shell *shell) {
    struct config *config = &shell->config;
    struct output_settings settings = shell->output.wanted;
    if (shell->platform.session) {
        config_add_machine_defaults(config);
        follow_power_key(shell);
    }
    ui_configure(&shell->ui);
    settings.scale = config->scale;
    settings.transform = config->transform;
    settings.format = config->format;
    shell->output.budget = config->budget;
    return output_change(&shell->output, settings);
}

static bool same_command(char **first, char **second) {
    return first && second ? g_strv_equal((const char *const *)first, (const char *const *)second)
                           : first == second;
}

/* Keeps the last good configuration if the file is broken. */
static bool reload(void *data, struct problem *problem) {
    struct shell *shell = data;
    g_auto(GStrv) keyboard = g_strdupv(shell->config.keyboard);
    if (!config_load(&shell->config, shell->options.config, problem)) {
        return false;
    }
    contacts_cancel(&shell->input);
    if (!same_command(keyboard, shell->config.keyboard)) {
        screen_keyboard_stop(&shell->clients);
    }
    return apply_config(shell) || FAIL(problem, "the output refuses the new settings");
}

static int on_signal(int number, void *data) {
    struct shell *shell = data;
    struct problem problem;
    if (number != SIGHUP) {
        shell->core.quitting = true;
    } else if (!reload(shell, &problem)) {
        problem_print(&problem, PROGRAM);
    }
    return 0;
}

static void on_output_interrupted(void *owner, void *event) {
    (void)event;
    struct shell *shell = owner;
    clients_set_screen(&shell->clients, shell->output.wlr);
}

static bool init_parts(struct shell *shell) {
    struct core *core = &shell->core;
    shell->ui = (struct ui){.core = core,
                            .processes = &shell->processes,
                            .config = &shell->config,
                            .output = &shell->output,
                            .clients = &shell->clients};
    if (!output_init(&shell->output, core, &shell->platform, shell->options.headless) ||
        !clients_init(&shell->clients, core, &shell->platform, &shell->processes, &shell->config) ||
        !ui_init(&shell->ui) || !input_init(&shell->input, &shell->ui, &shell->platform)) {
        return false;
    }
    hooks_add(&shell->hooks, &shell->output.interrupted, on_output_interrupted, shell);
    hooks_add(&shell->hooks, &core->step, shell_step, shell);
    return apply_config(shell);
}

static bool init_sockets(struct shell *shell, struct problem *problem) {
    const char *name = shell->options.socket;
    if (name && wl_display_add_socket(shell->core.display, name) != 0) {
        return FAIL(problem, "cannot listen as %s: is another compositor there?", name);
    }
    name = name ? name : wl_display_add_socket_auto(shell->core.display);
    if (!name) {
        return FAIL(problem, "cannot make a socket in XDG_RUNTIME_DIR");
    }
    g_setenv("WAYLAND_DISPLAY", name, true);
    /* Toolkits that can use either Wayland or X11 go by this. */
    g_setenv("XDG_SESSION_TYPE", "wayland", true);
    /* Or some apps would open their windows on the host of a nested shell. */
    g_unsetenv("DISPLAY");
    shell->verbs =
        (struct verbs){&shell->ui, &shell->input, shell->options.test_input, reload, shell};
    shell->control = control_create(shell->core.loop, name, verb_run, &shell->verbs, problem);
    return shell->control;
}

bool shell_init(struct shell *shell, struct problem *problem) {
    static const int signals[SHELL_SIGNALS] = {SIGINT, SIGTERM, SIGHUP};
    struct core *core = &shell->core;
    if (!config_load(&shell->config, shell->options.config, problem)) {
        return false;
    }
    if (!g_getenv("XDG_RUNTIME_DIR")) {
        return FAIL(problem, "XDG_RUNTIME_DIR is not set; it names the folder for the sockets");
    }
    if (!core_init(core)) {
        return FAIL(problem, "not enough memory");
    }
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < SHELL_SIGNALS; i++) {
        shell->signals[i] = wl_event_loop_add_signal(core->loop, signals[i], on_signal, shell);
    }
    processes_init(&shell->processes, core);
    /* The environment is set before GIO starts a thread that reads it. */
    if (!platform_init(&shell->platform, core->display, shell->options.headless.width > 0,
                       problem) ||
        !init_sockets(shell, problem)) {
        return false;
    }
    if (!init_parts(shell)) {
        return FAIL(problem, "cannot offer the Wayland protocols");
    }
    if (!wlr_backend_start(shell->platform.backend) || !output_start(&shell->output)) {
        return FAIL(problem, "cannot start the display");
    }
    for (guint i = 0; i < shell->config.start->len; i++) {
        process_start(&shell->processes, (struct spawn){.command = shell->config.start->pdata[i]});
    }
    if (shell->options.command) {
        process_start(&shell->processes,
                      (struct spawn){.command = shell->options.command, .child = &shell->command});
    }
    return true;
}

void shell_finish(struct shell *shell) {
    g_clear_pointer(&shell->control, control_destroy);
    g_clear_object(&shell->power_key_claim);
    hooks_clear(&shell->hooks);
    clients_finish(&shell->clients);
    input_finish(&shell->input);
    ui_finish(&shell->ui);
    output_finish(&shell->output);
    platform_finish(&shell->platform);
    processes_finish(&shell->processes);
    for (size_t i = 0; i < SHELL_SIGNALS; i++) {
        g_clear_pointer(&shell->signals[i], wl_event_source_remove);
    }
    core_finish(&shell->core);
    platform_free(&shell->platform);
    config_finish(&shell->config);
}
