/* ext-session-lock, and the locker that the configuration names. If a locker dies the screen stays
 * blank, until another one unlocks it. */
#ifndef SHELL_CLIENTS_LOCK_H
#define SHELL_CLIENTS_LOCK_H

#include "base/processes.h"

struct clients;

struct lock {
    bool locked;
    bool drawn_locked;          /* the last frame showed no window */
    struct wl_resource *locker; /* NULL if there is none, or it has died */
    bool confirmed;             /* the locker has been told that it holds */
    GQueue screens;             /* the locker's surfaces, of which the newest is shown */
    struct child process;       /* the configured locker */
    bool awaited;               /* the windows are hidden, but no locker has yet asked for that */
};

bool lock_offer(struct clients *clients);
/* Hides the windows at once, and starts the configured locker. Without one it does nothing. */
void lock_start(struct clients *clients);
/* NULL if there is nothing to show. */
struct wlr_surface *lock_surface(const struct lock *lock);

/* In each step. `settled` says that the screen shows the last frame that was drawn, and `dark`
 * that it shows nothing. */
void lock_update(struct clients *clients, bool settled, bool dark, int64_t now);

#endif
