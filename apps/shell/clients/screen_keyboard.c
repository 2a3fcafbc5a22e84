#include "clients.h"

#include <sys/socket.h>
#include <unistd.h>

static void start(struct clients *clients) {
    struct screen_keyboard *keyboard = &clients->keyboard;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        complain("cannot make a socket for the keyboard");
        return;
    }
    if (process_start(clients->processes, (struct spawn){.command = clients->config->keyboard,
                                                         .child = &keyboard->process,
                                                         .socket = &ends[1]})) {
        keyboard->client = wl_client_create(clients->core->display, ends[0]);
    }
    if (!keyboard->client) {
        close(ends[0]);
    }
    close(ends[1]);
}

void screen_keyboard_update(struct clients *clients, bool needed, int64_t now) {
    struct screen_keyboard *keyboard = &clients->keyboard;
    const struct config *config = clients->config;
    keyboard->shown = config->keyboard && (keyboard->wish == KEYBOARD_SUMMONED ||
                                           (keyboard->wish == KEYBOARD_AS_NEEDED && needed));
    /* One that the file names is started ahead of need, so that it opens at once. */
    const bool wanted = keyboard->shown || (config->keyboard_named && !keyboard->process.started);
    if (wanted && !keyboard->client && child_is_due(clients->processes, &keyboard->process, now)) {
        start(clients);
    }
}

void screen_keyboard_toggle(struct clients *clients) {
    struct screen_keyboard *keyboard = &clients->keyboard;
    keyboard->wish = keyboard->shown ? KEYBOARD_DISMISSED : KEYBOARD_SUMMONED;
    core_wake(clients->core);
}

void screen_keyboard_stop(struct clients *clients) {
    child_stop(clients->processes, &clients->keyboard.process);
    if (clients->keyboard.client) {
        wl_client_destroy(clients->keyboard.client);
    }
}

bool screen_keyboard_owns(const struct clients *clients, struct wl_resource *resource) {
    return wl_resource_get_client(resource) == clients->keyboard.client;
}
