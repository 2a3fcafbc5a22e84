/* One turn of the shell: move the state on, restate the scene, and draw if anything differs. */
#include "shell.h"

enum {
    RETRY_MS = 250 /* after a frame that the output refused */
};

static bool set_level(struct shell *shell, enum level level, bool visible) {
    pel_node_set_visible(shell->levels[level], visible);
    return visible;
}

static void show_layer(struct shell *shell, enum level level, enum zwlr_layer_shell_v1_layer which,
                       bool visible) {
    if (set_level(shell, level, visible)) {
        layers_show(shell, which, shell->levels[level]);
    }
}

static void show_lock(struct shell *shell) {
    struct row row = row_begin(shell->levels[LEVEL_LOCK]);
    if (shell->lock_surface) {
        mirror_show(&row, shell->lock_surface, (struct placement){.scale = 1});
    }
    row_end(&row);
}

static void show_scene(struct shell *shell, int64_t now) {
    const bool open = !shell->locked;
    const bool uncovered = open && !cards_cover_panel(shell);
    const bool bars = open && !fullscreen_in_use(shell);
    g_ptr_array_set_size(shell->shown, 0);
    if (set_level(shell, LEVEL_WALLPAPER, open)) {
        wallpaper_show(shell);
    }
    show_layer(shell, LEVEL_BACKGROUND, ZWLR_LAYER_SHELL_V1_LAYER_BACKGROUND, uncovered);
    show_layer(shell, LEVEL_BOTTOM, ZWLR_LAYER_SHELL_V1_LAYER_BOTTOM, uncovered);
    if (set_level(shell, LEVEL_CARDS, open)) {
        cards_show(shell);
    }
    if (set_level(shell, LEVEL_DOCK, bars)) {
        dock_show(shell);
    }
    show_layer(shell, LEVEL_TOP, ZWLR_LAYER_SHELL_V1_LAYER_TOP, bars);
    if (set_level(shell, LEVEL_STATUS_BAR, bars && shell->config.status_bar)) {
        status_bar_show(shell, now);
    }
    if (set_level(shell, LEVEL_SHADE, open)) {
        shade_show(shell, now);
    }
    show_layer(shell, LEVEL_OVERLAY, ZWLR_LAYER_SHELL_V1_LAYER_OVERLAY, open);
    show_lock(shell);
    cursor_show(shell);
}

static bool a_client_waits(const struct shell *shell) {
    for (guint i = 0; i < shell->shown->len; i++) {
        const struct surface *surface = shell->shown->pdata[i];
        if (!wl_list_empty(&surface->wlr->current.frame_callback_list)) {
            return true;
        }
    }
    return false;
}

static int64_t next_motion(const struct shell *shell, int64_t now) {
    return shade_moving(shell, now) ? PEL_DUE_NOW : pel_deck_next_due(shell->deck);
}

/* Returns when it should be called again, if no event comes first. */
static int64_t make_frame(struct shell *shell, int64_t now) {
    if (shell->locked && shell->drawn_locked) {
        wl_signal_emit(&shell->blanked, NULL);
    }
    show_scene(shell, now);
    protocols_update_idle(shell);
    const int64_t due = MIN(next_motion(shell, now), pel_renderer_next_due(shell->renderer));
    const bool owed = shell->output.wlr->needs_frame ||
                      !canvas_is_shown(&shell->output.canvas, shell->output.wlr) ||
                      shell->drawn_locked != shell->locked;
    if (due > now && !owed && !a_client_waits(shell)) {
        telemetry_no_frame(&shell->telemetry);
        return MIN(due, clock_next_due(shell, now));
    }
    if (!output_draw(shell, now)) {
        return now + RETRY_MS * NS_PER_MS;
    }
    shell->drawn_locked = shell->locked;
    const struct timespec when = time_to_spec(now);
    for (guint i = 0; i < shell->shown->len; i++) {
        wlr_surface_send_frame_done(((struct surface *)shell->shown->pdata[i])->wlr, &when);
    }
    return PEL_DUE_NEVER;
}

static void step(void *data) {
    struct shell *shell = data;
    const int64_t now = time_now();
    shell->wake = NULL;
    shell->telemetry.wakes++;
    deck_advance(shell, now);
    layers_arrange(shell);
    keyboard_refocus(shell);
    pointer_refocus(shell);
    windows_configure(shell);
    if (!shell->output.wlr || !shell->output.wlr->enabled) {
        wl_signal_emit(&shell->blanked, NULL);
    }
    /* An output that is busy wakes the shell when it is ready. */
    const int64_t due = output_ready(shell) ? make_frame(shell, now) : PEL_DUE_NEVER;
    const int delay_ms = due == PEL_DUE_NEVER ? 0 : (int)((due - now) / NS_PER_MS) + 1;
    wl_event_source_timer_update(shell->alarm, delay_ms);
}

void shell_wake(struct shell *shell) {
    if (!shell->wake) {
        shell->wake = wl_event_loop_add_idle(shell->loop, step, shell);
    }
}

int shell_on_alarm(void *shell) {
    shell_wake(shell);
    return 0;
}
