#include "ui.h"

enum {
    FIRST_PERCENT = 50 /* until a slider's `get` has answered */
};

void sliders_reset(struct ui *ui) {
    for (size_t i = 0; i < MOST_SLIDERS; i++) {
        struct slider_state *state = &ui->shade.sliders[i];
        child_stop(ui->processes, &state->getter);
        state->percent = state->sent = FIRST_PERCENT;
    }
}

void sliders_ask(struct ui *ui) {
    for (size_t i = 0; i < ui->config->slider_count; i++) {
        struct slider_state *state = &ui->shade.sliders[i];
        char **command = ui->config->sliders[i].get;
        child_stop(ui->processes, &state->getter);
        if (command) {
            process_start(
                ui->processes,
                (struct spawn){.command = command, .child = &state->getter, .keep_output = true});
        }
    }
}

/* The first number with a per cent sign, or a number that stands alone. */
static void take_answer(struct slider_state *state) {
    g_autoptr(GBytes) answer = child_take_output(&state->getter);
    if (!answer || g_bytes_get_size(answer) == 0) {
        return;
    }
    g_autoptr(GRegex) pattern =
        g_regex_new("(?|(\\d+)(?:\\.\\d+)? ?%|^\\s*(\\d+)(?:\\.\\d+)?\\s*$)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match_full(pattern, g_bytes_get_data(answer, NULL),
                           (gssize)g_bytes_get_size(answer), 0, 0, &match, NULL)) {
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
            child_stop(ui->processes, &state->getter);
            if (!state->setter.pid) {
                send_value(ui, &ui->config->sliders[i], state);
            }
        } else {
            take_answer(state);
        }
    }
}
