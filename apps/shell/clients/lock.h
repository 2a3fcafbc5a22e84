/* ext-session-lock. If the locker dies the screen stays blank, until another one unlocks it. */
#ifndef SHELL_CLIENTS_LOCK_H
#define SHELL_CLIENTS_LOCK_H

#include <glib.h>
#include <stdbool.h>

struct clients;

struct lock {
    bool locked;
    bool drawn_locked;          /* the last frame showed no window */
    struct wl_resource *locker; /* NULL if there is none, or it has died */
    bool confirmed;             /* the locker has been told that it holds */
    GQueue screens;             /* the locker's surfaces, of which the newest is shown */
};

bool lock_offer(struct clients *clients);
/* NULL if there is nothing to show. */
struct wlr_surface *lock_surface(const struct lock *lock);

/* In each step. `settled` says that the screen shows the last frame that was drawn, and `dark`
 * that it shows nothing. */
void lock_update(struct clients *clients, bool settled, bool dark);

#endif
