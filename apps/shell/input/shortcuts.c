/* The keys that the shell takes for itself. */
#include "input.h"

static bool deck_key(pel_deck *deck, int64_t time, xkb_keysym_t symbol) {
    switch (symbol) {
    case XKB_KEY_Left:
    case XKB_KEY_ISO_Left_Tab:
        return pel_deck_previous(deck, time) == PEL_OK;
    case XKB_KEY_Right:
    case XKB_KEY_Tab:
        return pel_deck_next(deck, time) == PEL_OK;
    case XKB_KEY_Return:
    case XKB_KEY_KP_Enter:
        return pel_deck_activate(deck, time, 0) == PEL_OK;
    case XKB_KEY_Delete:
        return pel_deck_close(deck, time, 0) == PEL_OK;
    case XKB_KEY_Escape:
        return pel_deck_back(deck, time) == PEL_OK;
    default:
        return false;
    }
}

static bool super_key(struct ui *ui, int64_t time, xkb_keysym_t symbol) {
    if (symbol == XKB_KEY_Tab && deck_focus(ui->clients)) {
        ui_act(ui, ACTION_DECK);
    } else if (symbol == XKB_KEY_s) {
        ui_act(ui, ACTION_SHADE);
    } else if (symbol == XKB_KEY_a) {
        ui_act(ui, ACTION_LAUNCHER);
    } else if (symbol >= XKB_KEY_1 && symbol <= XKB_KEY_9) {
        if (symbol - XKB_KEY_1 < ui->config->launcher_count) {
            dock_press(ui, (int)(symbol - XKB_KEY_1));
        }
    } else {
        return deck_key(ui->clients->deck, time, symbol);
    }
    return true;
}

/* A binding names either the key's own symbol, as in Shift+1, or the one that it gives now. */
static const struct binding *find_binding(const struct config *config,
                                          struct wlr_keyboard *keyboard, xkb_keycode_t code) {
    const uint32_t modifiers = wlr_keyboard_get_modifiers(keyboard);
    const xkb_keysym_t *plain = NULL;
    const int count = xkb_keymap_key_get_syms_by_level(
        keyboard->keymap, code, xkb_state_key_get_layout(keyboard->xkb_state, code), 0, &plain);
    const struct binding *binding = count == 1 ? config_binding(config, plain[0], modifiers) : NULL;
    return binding ? binding
                   : config_binding(config, xkb_state_key_get_one_sym(keyboard->xkb_state, code),
                                    modifiers);
}

static bool run_binding(struct ui *ui, const struct binding *binding) {
    if (binding->command) {
        process_start(ui->processes, (struct spawn){.command = binding->command, .by_user = true});
    } else {
        ui_act(ui, binding->action);
    }
    return binding->command || binding->action != ACTION_NONE;
}

bool shortcut_press(struct input *input, int64_t time, struct wlr_keyboard *keyboard,
                    xkb_keycode_t code) {
    struct ui *ui = input->ui;
    const bool locked = input->clients->lock.locked;
    const xkb_keysym_t symbol = xkb_state_key_get_one_sym(keyboard->xkb_state, code);
    const struct binding *binding = find_binding(ui->config, keyboard, code);
    if (binding && (binding->while_locked || !locked)) {
        return run_binding(ui, binding);
    }
    if (ui->config->kiosk) {
        return false;
    }
    if (symbol >= XKB_KEY_XF86Switch_VT_1 && symbol <= XKB_KEY_XF86Switch_VT_12) {
        platform_switch_terminal(input->platform, symbol - XKB_KEY_XF86Switch_VT_1 + 1);
        return true;
    }
    if (locked) {
        return false;
    }
    if (wlr_keyboard_get_modifiers(keyboard) & WLR_MODIFIER_LOGO) {
        return super_key(ui, time, symbol);
    }
    if (ui->shade.open) {
        shade_key(ui, symbol);
        return true;
    }
    if (!ui->launcher.open) {
        return !clients_focus(input->clients) && deck_key(input->clients->deck, time, symbol);
    }
    if (!launcher_key(ui, symbol)) {
        char text[16];
        xkb_state_key_get_utf8(keyboard->xkb_state, code, text, sizeof text);
        launcher_type(ui, text);
    }
    return true;
}
