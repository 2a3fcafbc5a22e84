/* The on-screen keyboard that the shell starts from its configuration.
 *
 * It is known by a connection that the shell makes for it, which no other client can get or copy.
 * The shell alone says when it is shown, and it is the one client that may lie above the lock. */
#ifndef SHELL_CLIENTS_SCREEN_KEYBOARD_H
#define SHELL_CLIENTS_SCREEN_KEYBOARD_H

#include "base/processes.h"

struct clients;

enum keyboard_wish {
    KEYBOARD_AS_NEEDED,
    KEYBOARD_SUMMONED,
    KEYBOARD_DISMISSED
};

struct screen_keyboard {
    struct child process;
    struct wl_client *client; /* NULL unless it is connected */
    enum keyboard_wish wish;  /* the user's, until the focus moves */
    bool shown;
};

/* In each step. `needed` says that there is something to type in, and no other way to type. */
void screen_keyboard_update(struct clients *clients, bool needed, int64_t now);
void screen_keyboard_toggle(struct clients *clients);
void screen_keyboard_stop(struct clients *clients);

bool screen_keyboard_owns(const struct clients *clients, struct wl_resource *resource);

#endif
