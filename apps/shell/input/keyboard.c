/* Keyboards, real and virtual, and who gets their keys. */
#include "input.h"

#include <linux/input-event-codes.h>

enum {
    XKB_OFFSET = 8 /* from the kernel's key codes */
};

struct keyboard {
    struct input *input;
    struct wlr_input_device *device;
    struct wl_client *client; /* of a virtual one */
    bool on_screen;           /* it is the shell's own */
    struct hooks hooks;
    bool swallowed[KEY_CNT]; /* so that a client never sees the release of a shortcut */
};

void keyboard_refocus(struct input *input) {
    struct wlr_seat *seat = input->seat;
    struct wlr_surface *surface = ui_wants_keys(input->ui) ? NULL : clients_focus(input->clients);
    /* Any client can open a menu, whose hold would keep touches from the lock. */
    if (input->clients->lock.locked && wlr_seat_keyboard_has_grab(seat)) {
        input_end_grabs(input);
    }
    if (surface == seat->keyboard_state.focused_surface) {
        return;
    }
    input_end_grabs(input);
    if (surface) {
        wlr_seat_keyboard_notify_enter(seat, surface, NULL, 0,
                                       &wlr_seat_get_keyboard(seat)->modifiers);
    } else {
        wlr_seat_keyboard_notify_clear_focus(seat);
    }
}

static void pass_on(const struct keyboard *keyboard, struct key_event key) {
    struct input *input = keyboard->input;
    struct window *window = deck_focus(input->clients);
    keyboard_refocus(input);
    struct wlr_input_method_keyboard_grab_v2 *grab = typing_grab(input, keyboard->client);
    if (grab) {
        wlr_input_method_keyboard_grab_v2_set_keyboard(grab, compat_keyboard(keyboard->device));
        wlr_input_method_keyboard_grab_v2_send_key(grab, key.time_ms, key.code, key.pressed);
    } else {
        typist_finish(input);
        compat_use_keyboard(input->seat, keyboard->device);
        wlr_seat_keyboard_notify_key(input->seat, key.time_ms, key.code, key.pressed);
    }
    if (key.pressed && !keyboard->on_screen) {
        input->last_means = MEANS_KEYS;
    }
    if (key.pressed && window) {
        input->clients->layer_pressed = false;
        window_ping(window);
    }
}

static void on_key(void *owner, void *event) {
    struct keyboard *keyboard = owner;
    struct wlr_keyboard *wlr = compat_keyboard(keyboard->device);
    const struct key_event key = compat_key_event(event);
    const int64_t time = time_from_ms(key.time_ms);
    if (key.code >= KEY_CNT || !wlr->xkb_state) {
        return;
    }
    if (key.pressed) {
        keyboard->swallowed[key.code] =
            shortcut_press(keyboard->input, time, wlr, key.code + XKB_OFFSET);
    }
    /* To an idle daemon, the key that blanks the screen would be a reason to light it again. */
    if (!keyboard->swallowed[key.code] || keyboard->input->ui->output->wanted.enabled) {
        input_note(keyboard->input, time);
    }
    if (!keyboard->swallowed[key.code]) {
        pass_on(keyboard, key);
    }
}

static void on_modifiers(void *owner, void *event) {
    (void)event;
    const struct keyboard *keyboard = owner;
    struct wlr_keyboard *wlr = compat_keyboard(keyboard->device);
    struct wlr_input_method_keyboard_grab_v2 *grab = typing_grab(keyboard->input, keyboard->client);
    if (grab) {
        wlr_input_method_keyboard_grab_v2_set_keyboard(grab, wlr);
        wlr_input_method_keyboard_grab_v2_send_modifiers(grab, &wlr->modifiers);
    } else {
        compat_use_keyboard(keyboard->input->seat, keyboard->device);
        wlr_seat_keyboard_notify_modifiers(keyboard->input->seat, &wlr->modifiers);
    }
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct keyboard *keyboard = owner;
    struct input *input = keyboard->input;
    const struct wlr_keyboard *current = wlr_seat_get_keyboard(input->seat);
    const struct wlr_keyboard *leaving = compat_keyboard(keyboard->device);
    if (input->resting_keyboard && (!current || current == leaving)) {
        /* An X11 app may have yet to look its last keys up. */
        if (leaving->keymap) {
            wlr_keyboard_set_keymap(compat_keyboard(input->resting_keyboard), leaving->keymap);
        }
        compat_use_keyboard(input->seat, input->resting_keyboard);
    }
    input->foreign_keyboards -= keyboard->client && !keyboard->on_screen;
    hooks_clear(&keyboard->hooks);
    g_free(keyboard);
}

void keyboard_adopt(struct input *input, struct wlr_input_device *device,
                    struct wl_resource *client) {
    struct wlr_keyboard *wlr = compat_keyboard(device);
    if (!client && !wlr_keyboard_set_keymap(wlr, input->keymap)) {
        complain("cannot give the keyboard %s its keymap", device->name);
        return;
    }
    struct keyboard *keyboard = g_new0(struct keyboard, 1);
    keyboard->input = input;
    keyboard->device = device;
    keyboard->client = client ? wl_resource_get_client(client) : NULL;
    keyboard->on_screen = client && screen_keyboard_owns(input->clients, client);
    input->foreign_keyboards += client && !keyboard->on_screen;
    hooks_add(&keyboard->hooks, &wlr->events.key, on_key, keyboard);
    hooks_add(&keyboard->hooks, &wlr->events.modifiers, on_modifiers, keyboard);
    hooks_add(&keyboard->hooks, &device->events.destroy, on_destroy, keyboard);
}

static struct xkb_keymap *load_keymap(enum xkb_context_flags flags) {
    struct xkb_context *context = xkb_context_new(flags);
    struct xkb_keymap *keymap =
        context ? xkb_keymap_new_from_names(context, NULL, XKB_KEYMAP_COMPILE_NO_FLAGS) : NULL;
    xkb_context_unref(context);
    return keymap;
}

/* Many clients crash if they get the focus before a keymap, so the seat is never without one. */
bool keyboard_init(struct input *input) {
    struct xkb_keymap *keymap = load_keymap(XKB_CONTEXT_NO_FLAGS);
    if (!keymap) {
        complain("cannot load the keymap; check XKB_DEFAULT_LAYOUT");
        keymap = load_keymap(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
    }
    input->resting_keyboard = compat_keyboard_create();
    const bool done =
        keymap && wlr_keyboard_set_keymap(compat_keyboard(input->resting_keyboard), keymap);
    input->keymap = keymap;
    if (done) {
        compat_use_keyboard(input->seat, input->resting_keyboard);
    }
    return done;
}
