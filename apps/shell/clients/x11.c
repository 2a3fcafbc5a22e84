#include "compat/x11.h"
#include "window.h"

static struct wlr_xwayland_surface *x11_of(const struct window *window) {
    return window->role;
}

static const char *get_app_id(const struct window *window) {
    return x11_of(window)->class;
}

static const char *get_title(const struct window *window) {
    return x11_of(window)->title;
}

/* A menu seldom names its owner. It is taken to be the X11 window in use, or else the newest. */
static struct window *get_parent(const struct window *window) {
    const struct wlr_xwayland_surface *x11 = x11_of(window);
    struct window *parent = x11->parent ? x11->parent->data : NULL;
    if (!x11->override_redirect || (parent && parent->card)) {
        return parent;
    }
    const struct card *current = card_from_id(deck_state(window->clients).current);
    for (const GList *link = window->clients->windows.head; link; link = link->next) {
        struct window *other = link->data;
        if (other->kind == window->kind && other->card && !other->is_menu &&
            (!parent || !parent->card || parent->card != current || other->card == current)) {
            parent = other;
        }
    }
    return parent;
}

static struct wlr_box get_geometry(const struct window *window) {
    const struct wlr_surface_state *state = &window->surface->wlr->current;
    return (struct wlr_box){0, 0, state->width, state->height};
}

static bool wants_fullscreen(const struct window *window) {
    return x11_of(window)->fullscreen;
}

static pel_point get_least_size(const struct window *window) {
    const struct wlr_xwayland_surface *x11 = x11_of(window);
    return x11->size_hints
               ? (pel_point){(float)x11->size_hints->min_width, (float)x11->size_hints->min_height}
               : (pel_point){0};
}

static GPid get_pid(const struct window *window) {
    return x11_of(window)->pid;
}

static void send_configure(struct window *window, struct toplevel_settings settings) {
    struct wlr_xwayland_surface *x11 = x11_of(window);
    const struct wlr_box box = settings.box;
    if (x11->override_redirect || !window->surface) {
        return;
    }
    if (box.width > 0) {
        wlr_xwayland_surface_configure(x11, (int16_t)box.x, (int16_t)box.y, (uint16_t)box.width,
                                       (uint16_t)box.height);
    }
    compat_x11_maximize(x11, settings.maximized);
    wlr_xwayland_surface_activate(x11, settings.activated);
    /* The X server gives a press to whichever window is on top in its own stack. */
    if (settings.activated) {
        wlr_xwayland_surface_restack(x11, NULL, XCB_STACK_MODE_ABOVE);
    }
}

static void send_close(struct window *window) {
    wlr_xwayland_surface_close(x11_of(window));
}

static const struct window_kind x11_kind = {
    get_app_id,     get_title, get_parent,     get_geometry, wants_fullscreen,
    get_least_size, get_pid,   send_configure, send_close,   NULL,
};

/* A menu keeps its place relative to its owner, wherever and however large the card shows that. */
static void on_geometry(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    const struct window *parent = window->is_menu ? get_parent(window) : NULL;
    if (parent && parent->card) {
        const struct placement placement = window_placement(parent);
        const pel_point local = {(float)(x11_of(window)->x - x11_of(parent)->x),
                                 (float)(x11_of(window)->y - x11_of(parent)->y)};
        window->place = (struct placement){placement_on_panel(placement, local), placement.scale};
        core_wake(window->clients->core);
    }
}

static void on_surface_lost(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    window_set_mapped(window, false);
    hooks_clear(&window->surface_hooks);
    if (window->surface) {
        window->surface->window = NULL;
        window->surface = NULL;
    }
}

static void on_surface(void *owner, void *event) {
    struct window *window = owner;
    on_surface_lost(window, event);
    window->surface = x11_of(window)->surface->data;
    window->surface->window = window;
    hooks_add(&window->surface_hooks, &window->surface->going, on_surface_lost, window);
    const struct window *parent = get_parent(window);
    window->floats = window->is_menu = x11_of(window)->override_redirect && parent && parent->card;
    on_geometry(window, event);
    window_set_mapped(window, true);
    window_configure(window);
}

/* A dialog, and a window that is yet to be mapped, get the size that they ask for. */
static void on_request_configure(void *owner, void *data) {
    struct window *window = owner;
    const struct wlr_xwayland_surface_configure_event *event = data;
    if (window->surface && window->sent.box.width > 0) {
        window_configure(window);
    } else {
        wlr_xwayland_surface_configure(x11_of(window), 0, 0, event->width, event->height);
    }
}

static void on_destroy(void *owner, void *event) {
    struct window *window = owner;
    on_surface_lost(window, event);
    x11_of(window)->data = NULL;
    window_destroy(window);
}

static void on_window(void *owner, void *data) {
    struct clients *clients = owner;
    struct wlr_xwayland_surface *x11 = data;
    struct window *window = x11->data = window_create(clients, &x11_kind, x11);
    struct hooks *hooks = &window->hooks;
    compat_x11_watch(hooks, x11, on_surface, on_surface_lost, window);
    hooks_add(hooks, &x11->events.destroy, on_destroy, window);
    hooks_add(hooks, &x11->events.request_configure, on_request_configure, window);
    hooks_add(hooks, &x11->events.set_geometry, on_geometry, window);
    hooks_add(hooks, &x11->events.request_fullscreen, core_wake_hook, clients->core);
    hooks_add(hooks, &x11->events.set_title, core_wake_hook, clients->core);
    hooks_add(hooks, &x11->events.set_class, core_wake_hook, clients->core);
}

void x11_offer(struct clients *clients) {
    g_autofree char *server = g_find_program_in_path("Xwayland");
    if (!server || !clients->config->xwayland) {
        return;
    }
    clients->xwayland =
        wlr_xwayland_create(clients->core->display, clients->platform->compositor, true);
    if (!clients->xwayland) {
        complain("cannot make a socket for X11 apps");
        return;
    }
    wlr_xwayland_set_seat(clients->xwayland, clients->platform->seat);
    hooks_add(&clients->x11_hooks, &clients->xwayland->events.new_surface, on_window, clients);
    clients->processes->x11_display = clients->xwayland->display_name;
}

void x11_finish(struct clients *clients) {
    hooks_clear(&clients->x11_hooks);
    clients->processes->x11_display = NULL;
    g_clear_pointer(&clients->xwayland, wlr_xwayland_destroy);
}
