#include "clients.h"

#include "layer.h"
#include "shared/background_effect.h"
#include "window.h"

#include <wlr/types/wlr_data_control_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_idle_inhibit_v1.h>
#include <wlr/types/wlr_primary_selection_v1.h>
#include <wlr/types/wlr_viewporter.h>

enum {
    BLUR_BEHIND = 16
};

struct inhibitor {
    struct core *core;
    struct hooks hooks;
};

static void on_inhibitor_destroy(void *owner, void *wlr_surface) {
    struct inhibitor *inhibitor = owner;
    struct surface *surface = ((struct wlr_surface *)wlr_surface)->data;
    if (surface) {
        surface->inhibitors--;
    }
    core_wake(inhibitor->core);
    hooks_clear(&inhibitor->hooks);
    g_free(inhibitor);
}

static void on_inhibitor(void *core, void *data) {
    struct wlr_idle_inhibitor_v1 *wlr = data;
    struct inhibitor *inhibitor = g_new0(struct inhibitor, 1);
    inhibitor->core = core;
    ((struct surface *)wlr->surface->data)->inhibitors++;
    hooks_add(&inhibitor->hooks, &wlr->events.destroy, on_inhibitor_destroy, inhibitor);
    core_wake(core);
}

void clients_update_idle(struct clients *clients) {
    bool inhibited = false;
    for (guint i = 0; i < clients->shown->len; i++) {
        inhibited = inhibited || ((struct surface *)clients->shown->pdata[i])->inhibitors > 0;
    }
    if (inhibited != clients->idle_inhibited) {
        clients->idle_inhibited = inhibited;
        platform_inhibit_idle(clients->platform, inhibited);
    }
}

/* Returns whether the commit can have changed the picture. */
static bool dispatch_commit(struct clients *clients, struct surface *surface) {
    struct wlr_xdg_surface *xdg = xdg_from_surface(surface->wlr);
    struct wlr_layer_surface_v1 *layer = compat_layer_surface(surface->wlr);
    if (xdg) {
        xdg_committed(clients, xdg);
    } else if (layer) {
        layer_committed(clients, layer);
    }
    const struct surface *root = wlr_surface_get_root_surface(surface->wlr)->data;
    return !root || !root->window || !root->window->card || root->window->card->visible;
}

static void on_commit(void *owner, void *event) {
    (void)event;
    struct surface *surface = owner;
    surface_take_commit(surface);
    if (dispatch_commit(surface->clients, surface)) {
        core_wake(surface->clients->core);
    }
}

static void on_surface(void *clients, void *wlr_surface) {
    struct surface *surface = surface_create(clients, wlr_surface);
    hooks_add(&surface->hooks, &surface->wlr->events.commit, on_commit, surface);
}

bool clients_init(struct clients *clients, struct core *core, struct platform *platform,
                  struct processes *processes, const struct config *config) {
    struct wl_display *display = core->display;
    *clients = (struct clients){.core = core,
                                .platform = platform,
                                .processes = processes,
                                .config = config,
                                .shown = g_ptr_array_new()};
    wl_signal_init(&clients->surface_gone);
    wl_signal_init(&clients->locking);
    pel_style_create(core->scene, PEL_PRESET_NONE, &clients->blur);
    pel_style_set_number(clients->blur, PEL_STYLE_BLUR, BLUR_BEHIND);
    struct wlr_idle_inhibit_manager_v1 *inhibitors = wlr_idle_inhibit_v1_create(display);
    if (!accounts_init(clients) || !inhibitors || !deck_create(clients)) {
        return false;
    }
    hooks_add(&clients->hooks, &platform->compositor->events.new_surface, on_surface, clients);
    hooks_add(&clients->hooks, &inhibitors->events.new_inhibitor, on_inhibitor, core);
    if (!background_effect_offer(display)) {
        return false;
    }
#ifdef HAVE_XWAYLAND
    x11_offer(clients);
#endif
    return xdg_offer(clients) && decoration_offer(clients) && lock_offer(clients) &&
           taskbars_offer(clients) && wlr_data_device_manager_create(display) &&
           wlr_data_control_manager_v1_create(display) &&
           wlr_primary_selection_v1_device_manager_create(display) &&
           wlr_viewporter_create(display);
}

void clients_finish(struct clients *clients) {
    if (!clients->core) {
        return;
    }
    screen_keyboard_stop(clients);
#ifdef HAVE_XWAYLAND
    x11_finish(clients);
#endif
    wl_display_destroy_clients(clients->core->display);
    hooks_clear(&clients->hooks);
    accounts_finish(clients);
    g_ptr_array_unref(clients->shown);
    pel_deck_destroy(clients->deck);
}

void clients_set_screen(struct clients *clients, struct wlr_output *screen) {
    clients->screen = screen;
    layers_move_to_screen(clients);
}

struct wlr_surface *clients_focus(const struct clients *clients) {
    if (clients->lock.locked) {
        return lock_surface(&clients->lock);
    }
    struct wlr_surface *layer = layers_focus(clients);
    const struct window *window = deck_focus(clients);
    return layer || !window ? layer : window->surface->wlr;
}

bool clients_want_frame(const struct clients *clients) {
    for (guint i = 0; i < clients->shown->len; i++) {
        const struct surface *surface = clients->shown->pdata[i];
        if (surface->unanswered || !wl_list_empty(&surface->wlr->current.frame_callback_list)) {
            return true;
        }
    }
    return clients->lock.drawn_locked != clients->lock.locked;
}

void clients_drawn(struct clients *clients) {
    for (guint i = 0; i < clients->shown->len; i++) {
        struct surface *surface = clients->shown->pdata[i];
        surface->unanswered = false;
        wlr_surface_send_enter(surface->wlr, clients->screen);
        compat_surface_suggest_scale(surface->wlr, clients->core->scale);
        compat_surface_presented(clients->platform, surface->wlr, clients->screen);
    }
}

void clients_committed(struct clients *clients, int64_t now) {
    const struct timespec when = time_to_spec(now);
    clients->lock.drawn_locked = clients->lock.locked;
    for (guint i = 0; i < clients->shown->len; i++) {
        wlr_surface_send_frame_done(((struct surface *)clients->shown->pdata[i])->wlr, &when);
    }
}
