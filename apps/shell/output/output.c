#include "output.h"

#include <math.h>

enum {
    ATTEMPTS = 8, /* a driver may refuse a change while a page flip is under way */
    ATTEMPT_PERIOD_MS = 250
};

/* A window in another compositor: a phone's shape that fits a laptop's screen. */
static const struct mode nested_mode = {480, 960, 0};

struct connection {
    struct output *output;
    struct wlr_output *wlr;
    struct hooks hooks;
};

static bool has_screen(const struct output *output) {
    const struct wlr_session *session = output->platform->session;
    return output->wlr && (!session || session->active);
}

static void lay_out(struct output *output) {
    struct core *core = output->core;
    struct wlr_output *wlr = output->wlr;
    int width = 0;
    int height = 0;
    wlr_output_transformed_resolution(wlr, &width, &height);
    canvas_forget(&output->canvas);
    capture_set_output(&output->capture, wlr);
    output_announce(output);
    core_wake(core);
    if (pel_renderer_set_output(output->renderer, width, height, wlr->scale,
                                (pel_transform)wlr->transform) != PEL_OK) {
        return;
    }
    const pel_rect before = core->panel;
    core->scale = wlr->scale;
    core->panel =
        (pel_rect){0, 0, fmaxf((float)width / wlr->scale, 1), fmaxf((float)height / wlr->scale, 1)};
    const double budget = output->budget * (double)refresh_period(wlr->refresh);
    pel_renderer_set_budget(output->renderer, (int64_t)budget);
    if (core->panel.width != before.width || core->panel.height != before.height) {
        wl_signal_emit(&output->interrupted, NULL);
    }
}

static bool configure(struct output *output, struct output_settings settings) {
    if (compat_output_configure(output->wlr, &settings)) {
        return true;
    }
    const bool other_format = settings.enabled && settings.format != PEL_FORMAT_XRGB8888;
    settings.format = PEL_FORMAT_XRGB8888;
    if (!other_format || !compat_output_configure(output->wlr, &settings)) {
        return false;
    }
    complain("%s refuses the configured format; using XRGB8888", output->wlr->name);
    return true;
}

static bool apply(struct output *output) {
    const struct wlr_output *wlr = output->wlr;
    struct output_settings lit = output->wanted;
    lit.enabled = true;
    /* An output that has never had a mode is offered to no client, so none could turn it on. */
    const bool needs_mode = wl_list_empty(&wlr->modes) ? wlr->width == 0 : !wlr->current_mode;
    const bool done = (output->wanted.enabled || !needs_mode || configure(output, lit)) &&
                      configure(output, output->wanted);
    lay_out(output);
    return done;
}

static void apply_soon(struct output *output) {
    output->attempts_left = ATTEMPTS;
    output->next_attempt = 0;
    core_wake(output->core);
}

void output_update(struct output *output, int64_t now) {
    if (output->attempts_left == 0 || !has_screen(output)) {
        return;
    }
    if (now >= output->next_attempt) {
        output->next_attempt = now + ATTEMPT_PERIOD_MS * NS_PER_MS;
        if (apply(output)) {
            output->attempts_left = 0;
            return;
        }
        if (--output->attempts_left == 0) {
            complain("cannot configure the output %s", output->wlr->name);
            return;
        }
    }
    core_wake_at(output->core, output->next_attempt);
}

bool output_change(struct output *output, struct output_settings settings) {
    const struct output_settings before = output->wanted;
    output->wanted = settings;
    if (before.enabled != settings.enabled) {
        wl_signal_emit(&output->interrupted, NULL);
    }
    if (!has_screen(output) || output->attempts_left > 0) {
        apply_soon(output);
        return true;
    }
    if (!apply(output)) {
        complain("%s refuses the new settings", output->wlr->name);
        output->wanted = before;
        /* The screen must never stay dark for one refusal. */
        output->wanted.enabled = settings.enabled;
        apply_soon(output);
        return false;
    }
    return true;
}

void output_set_power(struct output *output, bool on) {
    struct output_settings settings = output->wanted;
    settings.enabled = on;
    if (on != output->wanted.enabled || (output->wlr && output->wlr->enabled != on)) {
        output_change(output, settings);
    }
}

void output_rotate(struct output *output) {
    struct output_settings settings = output->wanted;
    settings.transform = transform_turned(settings.transform, settings.transform + 1);
    output_change(output, settings);
}

static void on_present(void *owner, void *data) {
    struct output *output = owner;
    const struct wlr_output_event_present *event = data;
    if (!event->presented) {
        return;
    }
    const int64_t time = compat_present_time(event);
    const int64_t period = refresh_period(output->wlr->refresh);
    telemetry_presented(&output->telemetry, time, period);
    /* A host's refresh is not the moment by which it needs a frame. */
    if (output->headless || output->platform->session) {
        pacing_presented(&output->pacing, time, period);
    }
}

static void on_resize(void *owner, void *event) {
    struct output *output = owner;
    compat_output_accept_resize(output->wlr, event);
    if (wl_list_empty(&output->wlr->modes)) {
        output->wanted.mode = (struct mode){0};
    }
    lay_out(output);
}

/* Another console had the screen, and may have left it in any state. */
static void on_console_switch(void *owner, void *event) {
    (void)event;
    struct output *output = owner;
    wl_signal_emit(&output->interrupted, NULL);
    apply_soon(output);
}

static void use(struct output *output, struct wlr_output *wlr) {
    struct hooks *hooks = &output->wlr_hooks;
    output->wlr = wlr;
    hooks_add(hooks, &wlr->events.frame, core_wake_hook, output->core);
    hooks_add(hooks, &wlr->events.needs_frame, core_wake_hook, output->core);
    hooks_add(hooks, &wlr->events.present, on_present, output);
    hooks_add(hooks, compat_output_resize_signal(wlr), on_resize, output);
    if (!output->headless && wl_list_empty(&wlr->modes)) {
        output->wanted.mode = nested_mode;
    }
    apply_soon(output);
    output_update(output, time_now());
    wlr_output_layout_add(output->platform->layout, wlr, 0, 0);
    wl_signal_emit(&output->interrupted, NULL);
}

static void stop_using(struct output *output) {
    hooks_clear(&output->wlr_hooks);
    canvas_forget(&output->canvas);
    capture_set_output(&output->capture, NULL);
    output->wlr = NULL;
    wl_signal_emit(&output->interrupted, NULL);
    core_wake(output->core);
}

static void free_connection(void *data) {
    struct connection *connection = data;
    hooks_clear(&connection->hooks);
    g_free(connection);
}

static void on_disconnect(void *owner, void *event) {
    (void)event;
    struct connection *connection = owner;
    struct output *output = connection->output;
    g_queue_remove(&output->connected, connection);
    if (output->wlr == connection->wlr) {
        stop_using(output);
        if (output->connected.head) {
            use(output, ((struct connection *)output->connected.head->data)->wlr);
        } else if (!output->platform->session) {
            /* The window was closed, and no other will come. */
            output->core->quitting = true;
        }
    }
    free_connection(connection);
}

static void on_connect(void *owner, void *wlr_output) {
    struct output *output = owner;
    struct wlr_output *wlr = wlr_output;
    if (!wlr_output_init_render(wlr, output->platform->allocator, output->platform->renderer)) {
        complain("cannot allocate buffers for the output %s", wlr->name);
        return;
    }
    struct connection *connection = g_new0(struct connection, 1);
    connection->output = output;
    connection->wlr = wlr;
    hooks_add(&connection->hooks, &wlr->events.destroy, on_disconnect, connection);
    g_queue_push_tail(&output->connected, connection);
    if (!output->wlr) {
        use(output, wlr);
    }
}

/* The host of a nested shell has gone. */
static void on_backend_destroy(void *owner, void *event) {
    (void)event;
    struct output *output = owner;
    hooks_clear(&output->hooks);
    output->platform->backend = NULL;
    output->core->quitting = true;
}

bool output_init(struct output *output, struct core *core, struct platform *platform,
                 struct mode headless) {
    output->core = core;
    output->platform = platform;
    output->headless = headless.width > 0;
    output->wanted = (struct output_settings){.enabled = true, .mode = headless};
    wl_signal_init(&output->interrupted);
    hooks_add(&output->hooks, &platform->backend->events.new_output, on_connect, output);
    hooks_add(&output->hooks, &platform->backend->events.destroy, on_backend_destroy, output);
    if (platform->session) {
        hooks_add(&output->hooks, &platform->session->events.active, on_console_switch, output);
    }
    const pel_renderer_options options = {.struct_size = sizeof options,
                                          .width = (int32_t)core->panel.width,
                                          .height = (int32_t)core->panel.height};
    return pel_renderer_create(core->scene, &options, &output->renderer) == PEL_OK &&
           capture_init(&output->capture, core) && output_offer_management(output);
}

bool output_start(struct output *output) {
    if (!output->headless) {
        return true;
    }
    struct wlr_output *wlr = compat_headless_output_create(output->platform, output->wanted.mode);
    if (wlr) {
        on_connect(output, wlr);
    }
    return wlr;
}

void output_finish(struct output *output) {
    struct wlr_output *wlr = output->wlr;
    hooks_clear(&output->hooks);
    g_queue_clear_full(&output->connected, free_connection);
    if (wlr) {
        stop_using(output);
    }
    if (wlr && output->headless) {
        wlr_output_destroy(wlr);
    }
    pel_renderer_destroy(output->renderer);
}

bool output_ready(const struct output *output) {
    return has_screen(output) && output->wlr->enabled && !output->wlr->frame_pending;
}

bool output_is_dark(const struct output *output) {
    return !has_screen(output) || !output->wlr->enabled;
}

bool output_owes_frame(const struct output *output) {
    return output->wlr->needs_frame || !canvas_is_shown(&output->canvas, output->wlr) ||
           capture_waits(&output->capture);
}

bool output_draw(struct output *output, const struct scene_secrets *secrets, int64_t now) {
    capture_before_frame(&output->capture, secrets, now);
    if (!canvas_draw(&output->canvas, output->wlr, output->renderer, now)) {
        return false;
    }
    capture_after_frame(&output->capture, &output->canvas, output->renderer, now);
    return true;
}

bool output_commit(struct output *output) {
    const int64_t start = time_now();
    const bool done = canvas_commit(&output->canvas);
    telemetry_add(&output->telemetry, MEASURE_COMMIT, time_now() - start);
    return done;
}
