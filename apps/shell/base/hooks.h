/* An object's signal listeners, which are all removed together. */
#ifndef SHELL_HOOKS_H
#define SHELL_HOOKS_H

#include <wayland-server-core.h>

/* All zeros is an empty set. */
struct hooks {
    struct hook *first;
};

typedef void (*hook_function)(void *owner, void *event);

void hooks_add(struct hooks *hooks, struct wl_signal *signal, hook_function function, void *owner);

/* May be called from within one of the hooks. */
void hooks_clear(struct hooks *hooks);

#endif
