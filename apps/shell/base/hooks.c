#include "hooks.h"

#include <glib.h>

struct hook {
    struct wl_listener listener; /* first, so that its address is the hook's */
    hook_function function;
    void *owner;
    struct hook *next;
};

static void notify(struct wl_listener *listener, void *event) {
    const struct hook *hook = (struct hook *)listener;
    hook->function(hook->owner, event);
}

void hooks_add(struct hooks *hooks, struct wl_signal *signal, hook_function function, void *owner) {
    struct hook *hook = g_new(struct hook, 1);
    *hook = (struct hook){{.notify = notify}, function, owner, hooks->first};
    hooks->first = hook;
    wl_signal_add(signal, &hook->listener);
}

void hooks_clear(struct hooks *hooks) {
    while (hooks->first) {
        struct hook *hook = hooks->first;
        hooks->first = hook->next;
        wl_list_remove(&hook->listener.link);
        g_free(hook);
    }
}
