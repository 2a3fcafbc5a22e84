/* Keyboards, real and virtual: the shell's shortcuts, and who gets the other keys. */
#include "shell.h"

#include <linux/input-event-codes.h>
#include <xkbcommon/xkbcommon.h>

enum {
    XKB_OFFSET = 8, /* from the kernel's key codes */
    SHADE_COLUMNS = 3
};

struct keyboard {
    struct shell *shell;
    struct wlr_input_device *device;
    struct hooks hooks;
    bool swallowed[KEY_CNT]; /* so that a client never sees the release of a shortcut */
};

static struct wlr_surface *wanted_focus(const struct shell *shell) {
    if (shell->locked) {
        return shell->lock_surface;
    }
    struct wlr_surface *layer = layers_focus(shell);
    const struct window *window = deck_focus(shell);
    if (shell->chrome.shade.open) {
        return NULL;
    }
    return layer || !window ? layer : window->xdg->surface;
}

void keyboard_refocus(struct shell *shell) {
    struct wlr_seat *seat = shell->seat;
    struct wlr_surface *surface = wanted_focus(shell);
    if (surface == seat->keyboard_state.focused_surface) {
        return;
    }
    input_end_grabs(shell);
    struct wlr_keyboard *keyboard = wlr_seat_get_keyboard(seat);
    if (surface) {
        wlr_seat_keyboard_notify_enter(seat, surface, NULL, 0,
                                       keyboard ? &keyboard->modifiers : NULL);
    } else {
        wlr_seat_keyboard_notify_clear_focus(seat);
    }
}

static bool deck_key(struct shell *shell, int64_t time, xkb_keysym_t symbol) {
    switch (symbol) {
    case XKB_KEY_Left:
    case XKB_KEY_ISO_Left_Tab:
        return pel_deck_previous(shell->deck, time) == PEL_OK;
    case XKB_KEY_Right:
    case XKB_KEY_Tab:
        return pel_deck_next(shell->deck, time) == PEL_OK;
    case XKB_KEY_Return:
    case XKB_KEY_KP_Enter:
        return pel_deck_activate(shell->deck, time, 0) == PEL_OK;
    case XKB_KEY_Delete:
        return pel_deck_close(shell->deck, time, 0) == PEL_OK;
    case XKB_KEY_Escape:
        return pel_deck_back(shell->deck, time) == PEL_OK;
    default:
        return false;
    }
}

static void shade_key(struct shell *shell, xkb_keysym_t symbol) {
    switch (symbol) {
    case XKB_KEY_Left:
        shade_select(shell, -1);
        break;
    case XKB_KEY_Right:
    case XKB_KEY_Tab:
        shade_select(shell, 1);
        break;
    case XKB_KEY_Up:
    case XKB_KEY_Down:
        shade_select(shell, SHADE_COLUMNS);
        break;
    case XKB_KEY_Return:
    case XKB_KEY_space:
        shade_press(shell, shell->chrome.shade.selected);
        break;
    case XKB_KEY_Escape:
        shade_set_open(shell, false);
        break;
    default:
        break;
    }
}

static bool super_key(struct shell *shell, int64_t time, xkb_keysym_t symbol) {
    if (symbol == XKB_KEY_Tab && deck_focus(shell)) {
        shade_set_open(shell, false);
        pel_deck_enter(shell->deck, time);
    } else if (symbol == XKB_KEY_s) {
        shade_set_open(shell, !shell->chrome.shade.open);
    } else if (symbol >= XKB_KEY_1 && symbol <= XKB_KEY_9) {
        dock_launch(shell, (int)(symbol - XKB_KEY_1));
    } else {
        return deck_key(shell, time, symbol);
    }
    return true;
}

/* Returns whether the key was the shell's. */
static bool shortcut(struct shell *shell, int64_t time, xkb_keysym_t symbol, uint32_t modifiers) {
    if (symbol >= XKB_KEY_XF86Switch_VT_1 && symbol <= XKB_KEY_XF86Switch_VT_12) {
        compat_switch_terminal(shell, symbol - XKB_KEY_XF86Switch_VT_1 + 1);
        return true;
    }
    if (shell->locked) {
        return false;
    }
    if (modifiers & WLR_MODIFIER_LOGO) {
        return super_key(shell, time, symbol);
    }
    if (shell->chrome.shade.open) {
        shade_key(shell, symbol);
        return true;
    }
    return !wanted_focus(shell) && deck_key(shell, time, symbol);
}

static void on_key(void *owner, void *event) {
    struct keyboard *keyboard = owner;
    struct shell *shell = keyboard->shell;
    struct wlr_keyboard *wlr = compat_keyboard(keyboard->device);
    const struct key_event key = compat_key_event(event);
    const int64_t time = time_from_ms(key.time_ms);
    if (key.code >= KEY_CNT || !wlr->xkb_state) {
        return;
    }
    input_note(shell, time);
    if (key.pressed) {
        const xkb_keysym_t symbol =
            xkb_state_key_get_one_sym(wlr->xkb_state, key.code + XKB_OFFSET);
        keyboard->swallowed[key.code] =
            shortcut(shell, time, symbol, wlr_keyboard_get_modifiers(wlr));
    }
    if (!keyboard->swallowed[key.code]) {
        compat_use_keyboard(shell->seat, keyboard->device);
        keyboard_refocus(shell);
        wlr_seat_keyboard_notify_key(shell->seat, key.time_ms, key.code, key.pressed);
    }
}

static void on_modifiers(void *owner, void *event) {
    (void)event;
    const struct keyboard *keyboard = owner;
    compat_use_keyboard(keyboard->shell->seat, keyboard->device);
    wlr_seat_keyboard_notify_modifiers(keyboard->shell->seat,
                                       &compat_keyboard(keyboard->device)->modifiers);
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct keyboard *keyboard = owner;
    hooks_clear(&keyboard->hooks);
    g_free(keyboard);
}

/* The layout comes from XKB_DEFAULT_LAYOUT and its relatives. */
static bool set_keymap(struct wlr_keyboard *keyboard) {
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
    struct xkb_keymap *keymap =
        context ? xkb_keymap_new_from_names(context, NULL, XKB_KEYMAP_COMPILE_NO_FLAGS) : NULL;
    const bool done = keymap && wlr_keyboard_set_keymap(keyboard, keymap);
    xkb_keymap_unref(keymap);
    xkb_context_unref(context);
    return done;
}

void keyboard_adopt(struct shell *shell, struct wlr_input_device *device, bool has_keymap) {
    struct wlr_keyboard *wlr = compat_keyboard(device);
    if (!has_keymap) {
        if (!set_keymap(wlr)) {
            shell_complain("cannot load a keymap; check XKB_DEFAULT_LAYOUT");
            return;
        }
        compat_use_keyboard(shell->seat, device);
    }
    struct keyboard *keyboard = g_new0(struct keyboard, 1);
    keyboard->shell = shell;
    keyboard->device = device;
    hooks_add(&keyboard->hooks, &wlr->events.key, on_key, keyboard);
    hooks_add(&keyboard->hooks, &wlr->events.modifiers, on_modifiers, keyboard);
    hooks_add(&keyboard->hooks, &device->events.destroy, on_destroy, keyboard);
}
