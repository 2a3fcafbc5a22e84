/* One turn of the shell: move the state on, restate the scene, and draw if anything differs. */
#include "shell.h"

enum {
    RETRY_MS = 250, /* after a frame that the output refused */
    NAP_MS = 2
};

static void hide_for_capture(void *data, bool private_windows, bool cursor) {
    struct shell *shell = data;
    /* A private window may have made the drag's icon, the popups' text and the cursor too. */
    const bool secret = private_windows && shell->ui.secret;
    ui_hide_secrets(&shell->ui, private_windows);
    pel_node_set_visible(shell->input.carried, !secret);
    pel_node_set_visible(shell->input.cursor_level,
                         !cursor && !(secret && shell->input.pointer.client_cursor));
}

static bool draw(struct shell *shell, int64_t now) {
    struct output *output = &shell->output;
    const struct scene_secrets secrets = {shell->ui.secret, cursor_is_shown(&shell->input),
                                          hide_for_capture, shell};
    if (!output_draw(output, &secrets, now)) {
        return false;
    }
    clients_drawn(&shell->clients);
    telemetry_drawn(&output->telemetry, output->renderer, contacts_tracking(&shell->input));
    if (!output_commit(output)) {
        return false;
    }
    clients_committed(&shell->clients, now);
    return true;
}

/* Returns whether there was one to make. */
static bool make_frame(struct shell *shell, int64_t now) {
    struct output *output = &shell->output;
    g_ptr_array_set_size(shell->clients.shown, 0);
    ui_show(&shell->ui, now);
    cursor_show(&shell->input);
    clients_update_idle(&shell->clients);
    const int64_t motion =
        ui_moving(&shell->ui, now) ? PEL_DUE_NOW : pel_deck_next_due(shell->clients.deck);
    const int64_t due = MIN(motion, pel_renderer_next_due(output->renderer));
    if (due > now && !output_owes_frame(output) && !clients_want_frame(&shell->clients)) {
        telemetry_no_frame(&output->telemetry);
        core_wake_at(&shell->core, MIN(due, clock_next_due(&shell->ui, now)));
        return false;
    }
    if (!draw(shell, now)) {
        core_wake_at(&shell->core, now + RETRY_MS * NS_PER_MS);
    }
    return true;
}

void shell_step(void *owner, void *event) {
    (void)event;
    struct shell *shell = owner;
    struct output *output = &shell->output;
    const int64_t now = time_now();
    output->telemetry.wakes++;
    if (shell->config.kiosk && shell->options.command &&
        child_is_due(&shell->processes, &shell->command, now)) {
        process_start(&shell->processes,
                      (struct spawn){.command = shell->options.command, .child = &shell->command});
    }
    output_update(output, now);
    deck_advance(&shell->clients, now);
    keyboard_refocus(&shell->input);
    typing_update(&shell->input, now);
    ui_update(&shell->ui);
    pointer_refocus(&shell->input);
    windows_update(&shell->clients);
    lock_update(&shell->clients, output_ready(output), output_is_dark(output), now);
    /* An output that is busy wakes the shell when it is ready. */
    if (!output_ready(output)) {
        pacing_skipped(&output->pacing);
        return;
    }
    const bool hurry = ui_has_news(&shell->ui);
    if (hurry) {
        pacing_skipped(&output->pacing);
    }
    const int64_t deadline = hurry ? now : pacing_deadline(&output->pacing, now);
    if (now < deadline) {
        core_wake_at(&shell->core, deadline);
    } else if (make_frame(shell, now)) {
        pacing_drawn(&output->pacing, now, time_now());
    } else {
        pacing_skipped(&output->pacing);
    }
}

void shell_turn(struct shell *shell, int wait_ms) {
    struct core *core = &shell->core;
    wl_event_loop_dispatch_idle(core->loop);
    wl_display_flush_clients(core->display);
    /* libwayland cannot set one client aside, but it reads only a few kilobytes from each in a
     * turn. So a nap between turns bounds a flood, and delays the others by no more than itself. */
    if (shell->clients.flooded) {
        const int64_t nap = MIN(core->due - time_now(), NAP_MS * NS_PER_MS);
        const struct timespec length = time_to_spec(MAX(nap, 0));
        nanosleep(&length, NULL);
        shell->clients.flooded = false;
    }
    wl_event_loop_dispatch(core->loop, wait_ms);
}
