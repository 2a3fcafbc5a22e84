/* logind turns the machine off when its power key is pressed, unless a program has claimed that
 * key. The shell claims it while the key is bound, so that a press meant to sleep loses nobody's
 * work. */
#ifndef SHELL_BASE_POWER_KEY_H
#define SHELL_BASE_POWER_KEY_H

#include <gio/gio.h>

/* Asks logind on the system's bus, which is NULL on a system that has none. The claim lasts until
 * the result is freed or the shell ends. Returns NULL if there is no logind, or if it refuses. */
GUnixFDList *power_key_claim(GDBusConnection *bus);

#endif
