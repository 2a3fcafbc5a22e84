#include "ui.h"

#include <glib-unix.h>
#include <unistd.h>

enum {
    FIRST_PERCENT = 50 /* until a slider's `get` has answered */
};

static void stop_asking(struct ui *ui, struct slider_state *state) {
    child_stop(ui->processes, &state->getter);
    if (state->asked) {
        close(state->answer);
        state->asked = false;
    }
}

void sliders_reset(struct ui *ui) {
    for (size_t i = 0; i < MOST_SLIDERS; i++) {
        struct slider_state *state = &ui->shade.sliders[i];
        stop_asking(ui, state);
        state->percent = state->sent = FIRST_PERCENT;
    }
}

void sliders_ask(struct ui *ui) {
    for (size_t i = 0; i < ui->config->slider_count; i++) {
        struct slider_state *state = &ui->shade.sliders[i];
        char **command = ui->config->sliders[i].get;
        stop_asking(ui, state);
        state->asked =
            command && process_start(ui->processes, (struct spawn){.command = command,
                                                                   .child = &state->getter,
                                                                   .output = &state->answer});
        if (state->asked) {
            g_unix_set_fd_nonblocking(state->answer, true, NULL);
        }
    }
}

/* The first number with a per cent sign, or a number that stands alone. */
static void take_answer(struct slider_state *state) {
    char text[4096] = {0};
    g_autoptr(GRegex) pattern =
        g_regex_new("(?|(\\d+)(?:\\.\\d+)? ?%|^\\s*(\\d+)(?:\\.\\d+)?\\s*$)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (read(state->answer, text, sizeof text - 1) > 0 && g_regex_match(pattern, text, 0, &match)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        const guint64 percent = g_ascii_strtoull(digits, NULL, 10);
        state->percent = state->sent = (int)MIN(percent, 100);
    }
}

static void send_value(struct ui *ui, const struct slider *slider, struct slider_state *state) {
    g_auto(GStrv) command = g_strdupv(slider->set);
    g_autofree char *number = g_strdup_printf("%d", state->percent);
    for (char **word = command; *word; word++) {
        GString *text = g_string_new(*word);
        g_string_replace(text, SLIDER_PLACEHOLDER, number, 0);
        g_free(*word);
        *word = g_string_free(text, false);
    }
    state->sent = state->percent;
    process_start(ui->processes, (struct spawn){.command = command, .child = &state->setter});
}

/* One `set` runs at a time, so the last value is also the last to take effect. */
void sliders_update(struct ui *ui) {
    for (size_t i = 0; i < ui->config->slider_count; i++) {
        struct slider_state *state = &ui->shade.sliders[i];
        if (state->percent != state->sent) {
            stop_asking(ui, state);
            if (!state->setter.pid) {
                send_value(ui, &ui->config->sliders[i], state);
            }
        } else if (state->asked && !state->getter.pid) {
            take_answer(state);
            stop_asking(ui, state);
        }
    }
}
