#include "window.h"

#include <wlr/types/wlr_foreign_toplevel_management_v1.h>

struct taskbar_entry {
    struct wlr_foreign_toplevel_handle_v1 *handle;
    struct hooks hooks;
};

/* The request carries no proof that the user asked, so a private window yields only to a press. */
static void on_activate(void *owner, void *event) {
    (void)event;
    const struct window *window = owner;
    struct clients *clients = window->clients;
    if (clients->layer_pressed || !deck_guarded_card(clients)) {
        pel_deck_activate(clients->deck, time_now(), card_id(window->card));
        core_wake(clients->core);
    }
    clients->layer_pressed = false;
}

static void on_close(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    window_ping(window);
    window->kind->close(window);
}

static void add_entry(struct window *window) {
    struct wlr_foreign_toplevel_handle_v1 *handle =
        wlr_foreign_toplevel_handle_v1_create(window->clients->taskbars);
    if (handle) {
        window->entry = g_new0(struct taskbar_entry, 1);
        window->entry->handle = handle;
        hooks_add(&window->entry->hooks, &handle->events.request_activate, on_activate, window);
        hooks_add(&window->entry->hooks, &handle->events.request_close, on_close, window);
    }
}

/* wlroots ignores each of these but the names if nothing changes. */
static void describe(const struct window *window, struct wlr_foreign_toplevel_handle_v1 *handle) {
    const char *app_id = window->kind->app_id(window);
    const char *title = window->kind->title(window);
    title = card_private(window->clients, window->card) ? "Private" : title;
    if (app_id && g_strcmp0(app_id, handle->app_id) != 0) {
        wlr_foreign_toplevel_handle_v1_set_app_id(handle, app_id);
    }
    if (g_strcmp0(title ? title : "", handle->title) != 0) {
        wlr_foreign_toplevel_handle_v1_set_title(handle, title ? title : "");
    }
    wlr_foreign_toplevel_handle_v1_set_activated(handle, window->sent.activated);
    wlr_foreign_toplevel_handle_v1_set_maximized(handle, window->sent.maximized);
    wlr_foreign_toplevel_handle_v1_set_fullscreen(handle, window->sent.fullscreen);
    if (window->clients->screen) {
        wlr_foreign_toplevel_handle_v1_output_enter(handle, window->clients->screen);
    }
}

void taskbars_update(struct window *window) {
    const bool listed = window->card && !window->is_menu;
    if (listed && !window->entry) {
        add_entry(window);
    }
    if (listed && window->entry) {
        describe(window, window->entry->handle);
    } else if (window->entry) {
        hooks_clear(&window->entry->hooks);
        wlr_foreign_toplevel_handle_v1_destroy(window->entry->handle);
        g_clear_pointer(&window->entry, g_free);
    }
}

bool taskbars_offer(struct clients *clients) {
    clients->taskbars = wlr_foreign_toplevel_manager_v1_create(clients->core->display);
    return clients->taskbars;
}
