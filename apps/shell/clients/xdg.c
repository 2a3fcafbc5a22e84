#include "window.h"

#include <math.h>
#include <wlr/types/wlr_xdg_activation_v1.h>

enum {
    PING_TIMEOUT_MS = 5000
};

static struct wlr_xdg_toplevel *toplevel_of(const struct window *window) {
    return ((struct wlr_xdg_surface *)window->role)->toplevel;
}

static const char *get_app_id(const struct window *window) {
    return toplevel_of(window)->app_id;
}

static const char *get_title(const struct window *window) {
    return toplevel_of(window)->title;
}

static struct window *get_parent(const struct window *window) {
    const struct wlr_xdg_surface *parent = compat_toplevel_parent(window->role);
    return parent ? parent->data : NULL;
}

static struct wlr_box get_geometry(const struct window *window) {
    return xdg_geometry(window->role);
}

static bool wants_fullscreen(const struct window *window) {
    return toplevel_of(window)->requested.fullscreen;
}

static pel_point get_least_size(const struct window *window) {
    const struct wlr_xdg_toplevel_state *state = &toplevel_of(window)->current;
    return (pel_point){(float)state->min_width, (float)state->min_height};
}

static GPid get_pid(const struct window *window) {
    return window->surface->account->pid;
}

static void send_configure(struct window *window, struct toplevel_settings settings) {
    if (compat_xdg_configurable(window->role)) {
        compat_toplevel_configure(window->role, settings);
        wlr_xdg_surface_schedule_configure(window->role);
    }
}

static void send_close(struct window *window) {
    compat_toplevel_close(window->role);
}

static void send_ping(struct window *window) {
    wlr_xdg_surface_ping(window->role);
}

static const struct window_kind xdg_kind = {
    get_app_id,     get_title, get_parent,     get_geometry, wants_fullscreen,
    get_least_size, get_pid,   send_configure, send_close,   send_ping,
};

/* The protocol wants an answer, even if nothing changes. */
static void on_request(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    window_configure(window);
    core_wake(window->clients->core);
}

static void on_ping_timeout(void *owner, void *event) {
    (void)event;
    const struct window *window = owner;
    window->surface->account->hung = true;
    core_wake(window->clients->core);
}

/* Of the toplevel or of its surface, which may go in either order. */
static void on_destroy(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    struct wlr_xdg_surface *xdg = window->role;
    xdg->data = NULL;
    window->surface->window = NULL;
    window_destroy(window);
}

static struct window *adopt(struct clients *clients, struct wlr_xdg_surface *xdg) {
    struct window *window = xdg->data = window_create(clients, &xdg_kind, xdg);
    struct wlr_xdg_toplevel *toplevel = xdg->toplevel;
    struct hooks *hooks = &window->hooks;
    window->surface = xdg->surface->data;
    window->surface->window = window;
    hooks_add(hooks, compat_toplevel_destroy_signal(xdg), on_destroy, window);
    hooks_add(hooks, &window->surface->going, on_destroy, window);
    hooks_add(hooks, &xdg->events.ping_timeout, on_ping_timeout, window);
    hooks_add(hooks, &toplevel->events.request_maximize, on_request, window);
    hooks_add(hooks, &toplevel->events.request_fullscreen, on_request, window);
    hooks_add(hooks, &toplevel->events.set_title, core_wake_hook, clients->core);
    hooks_add(hooks, &toplevel->events.set_app_id, core_wake_hook, clients->core);
    return window;
}

static bool is_toplevel(const struct wlr_xdg_surface *xdg) {
    return xdg && xdg->role == WLR_XDG_SURFACE_ROLE_TOPLEVEL && xdg->toplevel;
}

static bool is_popup(const struct wlr_xdg_surface *xdg) {
    return xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP && xdg->popup;
}

static struct wlr_box room_of(const struct window *window) {
    const struct placement placement = window_placement(window);
    const pel_rect area = window_area(window);
    const pel_point corner = placement_local(placement, (pel_point){area.x, area.y});
    const float far = 1e6F;
    return (struct wlr_box){(int)CLAMP(corner.x, -far, far), (int)CLAMP(corner.y, -far, far),
                            (int)fminf(area.width / placement.scale, far),
                            (int)fminf(area.height / placement.scale, far)};
}

static void place_popup(struct wlr_xdg_surface *xdg) {
    const int deepest = 64;
    struct wlr_surface *root = xdg->popup->parent;
    for (int depth = 0; root && is_popup(xdg_from_surface(root)); depth++) {
        root = depth < deepest ? xdg_from_surface(root)->popup->parent : NULL;
    }
    const struct surface *surface = root ? root->data : NULL;
    if (surface && (surface->window || compat_layer_surface(root))) {
        const struct wlr_box room = surface->window ? room_of(surface->window) : surface->room;
        wlr_xdg_popup_unconstrain_from_box(xdg->popup, &room);
    }
}

void xdg_committed(struct clients *clients, struct wlr_xdg_surface *xdg) {
    if (is_toplevel(xdg)) {
        struct window *window = xdg->data ? xdg->data : adopt(clients, xdg);
        window_set_mapped(window, compat_xdg_mapped(xdg));
        if (compat_xdg_starting(xdg)) {
            window_configure(window);
        }
    } else if (is_popup(xdg) && compat_xdg_starting(xdg)) {
        place_popup(xdg);
    }
}

/* A token counts if it was made for an input event, and while a private window is in use,
 * only if that window made it. */
static bool is_earned(const struct clients *clients,
                      const struct wlr_xdg_activation_token_v1 *token) {
    const struct wlr_surface *focus = clients->platform->seat->keyboard_state.focused_surface;
    if (!token->seat || clients->lock.locked) {
        return false;
    }
    return !deck_guarded_card(clients) || (token->surface && token->surface == focus);
}

static void on_activate(void *owner, void *data) {
    struct clients *clients = owner;
    const struct wlr_xdg_activation_v1_request_activate_event *event = data;
    struct wlr_xdg_surface *xdg = xdg_from_surface(event->surface);
    if (!is_toplevel(xdg) || !is_earned(clients, event->token)) {
        return;
    }
    struct window *window = xdg->data ? xdg->data : adopt(clients, xdg);
    window->invited = !window->card;
    if (window->card) {
        pel_deck_activate(clients->deck, time_now(), card_id(window->card));
        core_wake(clients->core);
    }
}

bool xdg_offer(struct clients *clients) {
    struct wlr_xdg_activation_v1 *activation = wlr_xdg_activation_v1_create(clients->core->display);
    clients->platform->xdg_shell->ping_timeout = PING_TIMEOUT_MS;
    if (activation) {
        hooks_add(&clients->hooks, &activation->events.request_activate, on_activate, clients);
    }
    return activation;
}
