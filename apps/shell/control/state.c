#include "verbs.h"

static json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *rect_json(pel_rect rect) {
    return json_pack("[ffff]", rect.x, rect.y, rect.width, rect.height);
}

static json_t *card_json(const struct ui *ui, pel_card place) {
    const struct card *card = card_from_id(place.id);
    const struct window *window = card_main_window(card);
    const bool hidden = card_private(ui->clients, card);
    return json_pack("{si so so so so si sb sb sb sb sb}", "id", (int)card->number, "app_id",
                     text_json(window->kind->app_id(window)), "title",
                     text_json(hidden ? NULL : window->kind->title(window)), "rect",
                     rect_json(place.rect), "title_rect", rect_json(title_rect(ui, &place)),
                     "dialogs", (int)card->windows.length - 1, "visible", place.visible, "closing",
                     place.closing, "private", hidden, "readable", card_readable(card),
                     "responding", !window->surface->account->hung);
}

static json_t *number_json(pel_card_id id) {
    return id ? json_integer(card_from_id(id)->number) : json_null();
}

static json_t *controls_json(const struct ui *ui) {
    g_autoptr(GArray) controls = g_array_new(false, false, sizeof(struct control));
    for (enum part part = ui->shade.open ? PART_SHADE : PART_DOCK; part <= PART_SHADE; part++) {
        ui_list_controls(ui, part, controls);
    }
    json_t *list = json_array();
    for (guint i = 0; i < controls->len; i++) {
        const struct control *control = &g_array_index(controls, struct control, i);
        json_array_append_new(list, json_pack("{so so}", "name", text_json(control->name), "rect",
                                              rect_json(control->rect)));
    }
    return list;
}

static json_t *sliders_json(const struct ui *ui) {
    json_t *sliders = json_object();
    for (size_t i = 0; i < ui->config->slider_count; i++) {
        json_object_set_new(sliders, ui->config->sliders[i].name,
                            json_integer(ui->shade.sliders[i].percent));
    }
    return sliders;
}

json_t *state_json(const struct ui *ui) {
    const struct clients *clients = ui->clients;
    const struct wlr_output *output = ui->output->wlr;
    const pel_deck_state state = deck_state(clients);
    json_t *cards = json_array();
    for (uint32_t i = 0; i < state.count; i++) {
        json_array_append_new(cards, card_json(ui, deck_card(clients, i)));
    }
    return json_pack("{ss so so so sb sb sb so so sb sb sb so so}", "mode",
                     pel_deck_mode_name(state.mode), "cards", cards, "current",
                     number_json(state.current), "focus", number_json(state.focus), "moving",
                     state.moving || ui_moving(ui, time_now()), "shade", ui->shade.open, "locked",
                     clients->lock.locked, "panel", rect_json(ui->core->panel), "work_area",
                     rect_json(rect_from_box(clients->work_area)), "launcher", ui->launcher.open,
                     "keyboard", clients->keyboard.shown, "lit", output && output->enabled,
                     "controls", controls_json(ui), "sliders", sliders_json(ui));
}

json_t *stats_json(const struct ui *ui) {
    const struct wlr_output *output = ui->output->wlr;
    const int64_t period = refresh_period(output ? output->refresh : 0);
    json_t *reply = telemetry_json(&ui->output->telemetry);
    json_object_set_new(reply, "copied_bytes", json_integer((json_int_t)ui->clients->copied_bytes));
    json_object_set_new(reply, "refresh_ms", json_real((double)period / (double)NS_PER_MS));
    return reply;
}
