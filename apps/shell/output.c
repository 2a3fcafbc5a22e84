#include "shell.h"

#include <math.h>
#include <wlr/backend/session.h>
#include <wlr/types/wlr_output_layout.h>

/* A window in another compositor: a phone's shape that fits a laptop's screen. */
static const struct mode nested_mode = {480, 960, 0};

struct connection {
    struct shell *shell;
    struct wlr_output *wlr;
    struct hooks hooks;
};

static void lay_out(struct shell *shell) {
    struct output *output = &shell->output;
    int width = 0;
    int height = 0;
    wlr_output_transformed_resolution(output->wlr, &width, &height);
    canvas_forget(&output->canvas);
    const float scale = output->wlr->scale;
    if (pel_renderer_set_output(shell->renderer, width, height, scale,
                                (pel_transform)output->wlr->transform) != PEL_OK) {
        return;
    }
    const pel_rect panel = {0, 0, fmaxf((float)width / scale, 1), fmaxf((float)height / scale, 1)};
    if (panel.width != shell->panel.width || panel.height != shell->panel.height) {
        contacts_cancel(shell);
    }
    output->scale = scale;
    shell->panel = panel;
    pel_deck_set_panel(shell->deck, panel.width, panel.height, scale);
    const double budget = shell->config.budget * (double)refresh_period(output->wlr->refresh);
    pel_renderer_set_budget(shell->renderer, (int64_t)budget);
    layers_arrange(shell);
    shell_wake(shell);
}

static void configure(struct shell *shell, struct mode mode) {
    struct wlr_output *wlr = shell->output.wlr;
    struct output_settings settings = {
        .enabled = !shell->output.off,
        .mode = mode,
        .scale = shell->config.scale,
        .transform = shell->config.transform,
        .format = shell->config.format,
    };
    bool done = compat_output_configure(wlr, &settings);
    if (!done && settings.format != PEL_FORMAT_XRGB8888) {
        shell_complain("%s refuses the configured format; using XRGB8888", wlr->name);
        settings.format = PEL_FORMAT_XRGB8888;
        done = compat_output_configure(wlr, &settings);
    }
    if (!done) {
        shell_complain("cannot configure the output %s", wlr->name);
    }
    lay_out(shell);
}

void output_configure(struct shell *shell) {
    if (shell->output.wlr) {
        configure(shell, (struct mode){0});
    }
}

void output_set_power(struct shell *shell, bool on) {
    if (shell->output.off == on) {
        shell->output.off = !on;
        contacts_cancel(shell);
        output_configure(shell);
    }
}

static void on_frame(void *shell, void *event) {
    (void)event;
    shell_wake(shell);
}

static void on_present(void *owner, void *data) {
    struct shell *shell = owner;
    const struct wlr_output_event_present *event = data;
    if (event->presented) {
        telemetry_presented(&shell->telemetry, compat_present_time(event));
    }
}

static void on_resize(void *owner, void *event) {
    struct shell *shell = owner;
    compat_output_accept_resize(shell->output.wlr, event);
    lay_out(shell);
}

/* Another console had the screen, and may have left it in any state. */
static void on_console_switch(void *owner, void *event) {
    (void)event;
    struct shell *shell = owner;
    contacts_cancel(shell);
    if (shell->session->active && !shell->output.wlr->enabled) {
        output_configure(shell);
    } else {
        lay_out(shell);
    }
}

static void use(struct shell *shell, struct wlr_output *wlr) {
    struct output *output = &shell->output;
    output->wlr = wlr;
    hooks_add(&output->hooks, &wlr->events.frame, on_frame, shell);
    hooks_add(&output->hooks, &wlr->events.needs_frame, on_frame, shell);
    hooks_add(&output->hooks, &wlr->events.present, on_present, shell);
    hooks_add(&output->hooks, compat_output_resize_signal(wlr), on_resize, shell);
    if (shell->session) {
        hooks_add(&output->hooks, &shell->session->events.active, on_console_switch, shell);
    }
    configure(shell, shell->options.headless.width ? (struct mode){0} : nested_mode);
    wlr_output_layout_add(shell->layout, wlr, 0, 0);
    wlr_cursor_map_to_output(shell->input.cursor, wlr);
}

static void on_disconnect(void *owner, void *event) {
    (void)event;
    struct connection *connection = owner;
    struct shell *shell = connection->shell;
    struct output *output = &shell->output;
    g_queue_remove(&output->connected, connection);
    if (output->wlr == connection->wlr) {
        hooks_clear(&output->hooks);
        canvas_forget(&output->canvas);
        output->wlr = NULL;
        wlr_cursor_map_to_output(shell->input.cursor, NULL);
        contacts_cancel(shell);
        layers_close(shell);
        if (output->connected.head) {
            use(shell, ((struct connection *)output->connected.head->data)->wlr);
        } else if (!shell->session) {
            /* The window was closed, and no other will come. */
            wl_display_terminate(shell->display);
        }
    }
    hooks_clear(&connection->hooks);
    g_free(connection);
}

void output_adopt(void *owner, void *wlr_output) {
    struct shell *shell = owner;
    struct wlr_output *wlr = wlr_output;
    if (!wlr_output_init_render(wlr, shell->allocator, shell->wlr_renderer)) {
        shell_complain("cannot allocate buffers for the output %s", wlr->name);
        return;
    }
    struct connection *connection = g_new0(struct connection, 1);
    connection->shell = shell;
    connection->wlr = wlr;
    hooks_add(&connection->hooks, &wlr->events.destroy, on_disconnect, connection);
    g_queue_push_tail(&shell->output.connected, connection);
    if (!shell->output.wlr) {
        use(shell, wlr);
    }
}

bool output_ready(const struct shell *shell) {
    const struct wlr_output *wlr = shell->output.wlr;
    return wlr && wlr->enabled && !wlr->frame_pending &&
           (!shell->session || shell->session->active);
}

bool output_draw(struct shell *shell, int64_t now) {
    struct output *output = &shell->output;
    if (!canvas_draw(&output->canvas, output->wlr, shell->renderer, now)) {
        return false;
    }
    for (guint i = 0; i < shell->shown->len; i++) {
        struct wlr_surface *surface = ((struct surface *)shell->shown->pdata[i])->wlr;
        wlr_surface_send_enter(surface, output->wlr);
        compat_surface_presented(shell, surface);
    }
    telemetry_drawn(&shell->telemetry, shell->renderer, contacts_tracking(shell));
    const int64_t start = time_now();
    const bool done = canvas_commit(&output->canvas);
    telemetry_add(&shell->telemetry, MEASURE_COMMIT, time_now() - start);
    return done;
}
