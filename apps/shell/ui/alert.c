#include "ui.h"

#include <math.h>

enum {
    WIDTH = 380,
    HEIGHT = 176,
    PADDING = 20,
    BUTTON_HEIGHT = 52
};

enum {
    BUTTON_WAIT,
    BUTTON_QUIT,
    BUTTON_COUNT
};

static const char *const names[BUTTON_COUNT] = {"Wait", "Force quit"};

static const struct card *hung_card(const struct ui *ui) {
    const pel_deck_state state = deck_state(ui->clients);
    const struct card *card = card_from_id(state.current);
    const bool at_rest = state.mode == PEL_DECK_NORMAL || state.mode == PEL_DECK_OPEN;
    return card && at_rest && card_main_window(card)->surface->account->hung ? card : NULL;
}

static float unit_of(const struct ui *ui) {
    const struct wlr_box area = ui->clients->work_area;
    return fminf(1, fminf((float)area.width / (WIDTH + PADDING), (float)area.height / HEIGHT));
}

pel_rect alert_rect(const struct ui *ui) {
    if (!hung_card(ui)) {
        return (pel_rect){0};
    }
    const pel_rect area = rect_from_box(ui->clients->work_area);
    const float width = roundf(WIDTH * unit_of(ui));
    const float height = roundf(HEIGHT * unit_of(ui));
    return (pel_rect){roundf(area.x + (area.width - width) / 2),
                      roundf(area.y + (area.height - height) / 2), width, height};
}

static pel_rect button_rect(const struct ui *ui, int index) {
    const pel_rect alert = alert_rect(ui);
    const float unit = unit_of(ui);
    const float width = (alert.width - 2.5F * PADDING * unit) / 2;
    return (pel_rect){alert.x + PADDING * unit + (float)index * (width + PADDING * unit / 2),
                      alert.y + alert.height - (PADDING + BUTTON_HEIGHT) * unit, width,
                      BUTTON_HEIGHT * unit};
}

void alert_show(struct ui *ui, struct row *row) {
    const struct card *card = hung_card(ui);
    if (!card) {
        return;
    }
    const pel_rect alert = alert_rect(ui);
    const float unit = unit_of(ui);
    g_autofree char *text = g_strdup_printf("%s is not responding", card_app_name(ui, card));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    sheet_show(row, ui->shade.style, alert, 36 * unit);
    label_show(&ui->labels, row,
               (pel_rect){alert.x + PADDING * unit, alert.y + PADDING * unit,
                          alert.width - 2 * PADDING * unit, 68 * unit},
               1,
               &(struct lettering){.text = valid,
                                   .font = "Semi-Bold 21",
                                   .unit = unit,
                                   .color = ink_color(ui->config->dark, 1),
                                   .align = TEXT_MIDDLE});
    for (int i = 0; i < BUTTON_COUNT; i++) {
        board_show_button(&ui->boards[PART_ALERT], i,
                          &(struct button){.rect = button_rect(ui, i),
                                           .text = names[i],
                                           .unit = unit,
                                           .alarming = i == BUTTON_QUIT});
    }
}

void alert_list(const struct ui *ui, GArray *controls) {
    for (int i = 0; i < BUTTON_COUNT && hung_card(ui); i++) {
        const struct control control = {i, names[i], button_rect(ui, i)};
        g_array_append_val(controls, control);
    }
}

void alert_press(struct ui *ui, int index) {
    struct account *account = card_main_window(hung_card(ui))->surface->account;
    account->hung = false;
    if (index == BUTTON_QUIT) {
        account_kill(account);
    }
}
