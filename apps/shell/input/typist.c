/* Any text can be typed with a keymap that is made for it. That keymap spells out the text, which
 * may be a password, so it goes to the one client alone and never through the seat. The client
 * keeps it until the next real key, since an X11 app looks a key up some time after it came. */
#define _GNU_SOURCE
#include "input.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_KEYS = 200, /* X11 has fewer than 256 */
    FIRST_CODE = 2,  /* the kernel's, which is 8 less than XKB's */
    XKB_OFFSET = 8
};

/* A key for each character, in their order. */
static GString *write_keymap(const gunichar *characters, long count) {
    GString *text = g_string_new("xkb_keymap { xkb_keycodes { minimum = 8; maximum = 255;\n");
    for (long i = 0; i < count; i++) {
        g_string_append_printf(text, "<K%ld> = %ld;\n", i, FIRST_CODE + XKB_OFFSET + i);
    }
    g_string_append(text, "}; xkb_types { include \"complete\" };"
                          "xkb_compat { include \"complete\" }; xkb_symbols {\n");
    for (long i = 0; i < count; i++) {
        const xkb_keysym_t symbol =
            characters[i] == '\n' ? XKB_KEY_Return : xkb_utf32_to_keysym(characters[i]);
        g_string_append_printf(text, "key <K%ld> { [ 0x%08x ] };\n", i, symbol);
    }
    return g_string_append(text, "}; };\n");
}

static void send_keys(struct wlr_seat *seat, struct wl_resource *resource, int keymap, size_t size,
                      long count) {
    struct wlr_seat_client *client = seat->keyboard_state.focused_client;
    const uint32_t time = time_to_ms(time_now());
    wl_keyboard_send_keymap(resource, WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1, keymap, size);
    wl_keyboard_send_modifiers(resource, wlr_seat_client_next_serial(client), 0, 0, 0, 0);
    for (long i = 0; i < count; i++) {
        wl_keyboard_send_key(resource, wlr_seat_client_next_serial(client), time, FIRST_CODE + i,
                             WL_KEYBOARD_KEY_STATE_PRESSED);
        wl_keyboard_send_key(resource, wlr_seat_client_next_serial(client), time, FIRST_CODE + i,
                             WL_KEYBOARD_KEY_STATE_RELEASED);
    }
}

static void type_characters(struct wlr_seat *seat, const gunichar *characters, long count) {
    g_autoptr(GString) keymap = write_keymap(characters, count);
    const size_t size = keymap->len + 1;
    const int file = memfd_create("keymap", MFD_CLOEXEC);
    if (file < 0) {
        return;
    }
    if (write(file, keymap->str, size) == (ssize_t)size) {
        struct wl_resource *resource = NULL;
        wl_resource_for_each(resource, &seat->keyboard_state.focused_client->keyboards) {
            send_keys(seat, resource, file, size, count);
        }
    }
    close(file);
}

void typist_finish(struct input *input) {
    struct wlr_keyboard *usual = wlr_seat_get_keyboard(input->seat);
    if (!input->typing.keymap_lent || !usual) {
        return;
    }
    input->typing.keymap_lent = false;
    struct wlr_seat_client *client = NULL;
    wl_list_for_each(client, &input->seat->clients, link) {
        struct wl_resource *resource = NULL;
        wl_resource_for_each(resource, &client->keyboards) {
            wl_keyboard_send_keymap(resource, WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1, usual->keymap_fd,
                                    usual->keymap_size);
        }
    }
    wlr_seat_keyboard_send_modifiers(input->seat, &usual->modifiers);
}

void typist_type(struct input *input, const char *text) {
    struct wlr_seat *seat = input->seat;
    input->typing.keymap_lent = true;
    long count = 0;
    g_autofree gunichar *characters = g_utf8_to_ucs4(text, -1, NULL, &count, NULL);
    for (long done = 0; characters && seat->keyboard_state.focused_client && done < count;
         done += MOST_KEYS) {
        type_characters(seat, characters + done, MIN(count - done, MOST_KEYS));
    }
}
