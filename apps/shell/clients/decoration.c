/* xdg-decoration. A card is all the frame that a window needs, so the server's decoration is none.
 */
#include "clients.h"

struct decoration {
    struct wlr_xdg_toplevel_decoration_v1 *wlr;
    struct hooks hooks;
};

static void answer_decoration(void *owner, void *event) {
    (void)event;
    const struct decoration *decoration = owner;
    if (compat_xdg_configurable(compat_decorated(decoration->wlr))) {
        wlr_xdg_toplevel_decoration_v1_set_mode(decoration->wlr,
                                                WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE);
    }
}

static void on_decorated_commit(void *owner, void *event) {
    const struct decoration *decoration = owner;
    if (compat_xdg_starting(compat_decorated(decoration->wlr))) {
        answer_decoration(owner, event);
    }
}

static void on_decoration_destroy(void *owner, void *event) {
    (void)event;
    struct decoration *decoration = owner;
    hooks_clear(&decoration->hooks);
    g_free(decoration);
}

static void on_decoration(void *owner, void *wlr_decoration) {
    (void)owner;
    struct decoration *decoration = g_new0(struct decoration, 1);
    struct hooks *hooks = &decoration->hooks;
    decoration->wlr = wlr_decoration;
    hooks_add(hooks, &decoration->wlr->events.request_mode, answer_decoration, decoration);
    hooks_add(hooks, &decoration->wlr->events.destroy, on_decoration_destroy, decoration);
    hooks_add(hooks, &compat_decorated(decoration->wlr)->surface->events.commit,
              on_decorated_commit, decoration);
    answer_decoration(decoration, NULL);
}

bool decoration_offer(struct clients *clients) {
    struct wlr_xdg_decoration_manager_v1 *manager =
        wlr_xdg_decoration_manager_v1_create(clients->core->display);
    if (manager) {
        hooks_add(&clients->hooks, &manager->events.new_toplevel_decoration, on_decoration, NULL);
    }
    return manager;
}
