/* wlroots 0.15 lacks this protocol, so every version gets the shell's own. */
#include "surface.h"

#include "ext-session-lock-v1-protocol.h"

enum {
    LOCKER_PATIENCE_SECONDS = 15
};

struct screen {
    struct clients *clients;
    struct wl_resource *resource;
    struct wlr_surface *surface;
    int width, height; /* as last told */
    struct hooks hooks;
};

struct wlr_surface *lock_surface(const struct lock *lock) {
    return lock->screens.tail ? ((struct screen *)lock->screens.tail->data)->surface : NULL;
}

static void tell_size(struct screen *screen) {
    const struct core *core = screen->clients->core;
    if ((int)core->panel.width != screen->width || (int)core->panel.height != screen->height) {
        screen->width = (int)core->panel.width;
        screen->height = (int)core->panel.height;
        ext_session_lock_surface_v1_send_configure(
            screen->resource, wl_display_next_serial(core->display), screen->width, screen->height);
    }
}

static void hide_windows(struct clients *clients) {
    clients->lock.locked = true;
    wl_signal_emit(&clients->locking, NULL);
    core_wake(clients->core);
}

static void run_locker(struct clients *clients) {
    process_start(clients->processes, (struct spawn){.command = clients->config->lock,
                                                     .child = &clients->lock.process});
}

void lock_start(struct clients *clients) {
    struct lock *lock = &clients->lock;
    if (clients->config->lock && !lock->locked) {
        child_stop(clients->processes, &lock->process);
        run_locker(clients);
        lock->awaited = true;
        hide_windows(clients);
    }
}

/* Neither a locker that never locks nor one that crashes may shut the user out. */
static void watch_locker(struct clients *clients, int64_t now) {
    struct lock *lock = &clients->lock;
    const int64_t limit = lock->process.started + LOCKER_PATIENCE_SECONDS * NS_PER_SECOND;
    if (lock->awaited && lock->process.pid && now < limit) {
        core_wake_at(clients->core, limit);
    } else if (lock->awaited) {
        complain("the locker did not lock the screen");
        lock->awaited = lock->locked = false;
        core_wake(clients->core);
    } else if (lock->locked && !lock->locker && clients->config->lock &&
               child_is_due(clients->processes, &lock->process, now)) {
        run_locker(clients);
    }
}

void lock_update(struct clients *clients, bool settled, bool dark, int64_t now) {
    struct lock *lock = &clients->lock;
    watch_locker(clients, now);
    for (const GList *link = lock->screens.head; link; link = link->next) {
        tell_size(link->data);
    }
    /* The locker hears of its success only once no window is on the screen. */
    if (lock->locker && !lock->confirmed && (dark || (settled && lock->drawn_locked))) {
        lock->confirmed = true;
        ext_session_lock_v1_send_locked(lock->locker);
    }
}

/* Lock screens */

static void screen_destroy(void *owner, void *event) {
    (void)event;
    struct screen *screen = owner;
    g_queue_remove(&screen->clients->lock.screens, screen);
    wl_resource_set_user_data(screen->resource, NULL);
    core_wake(screen->clients->core);
    hooks_clear(&screen->hooks);
    g_free(screen);
}

static void on_screen_gone(struct wl_resource *resource) {
    struct screen *screen = wl_resource_get_user_data(resource);
    if (screen) {
        screen_destroy(screen, NULL);
    }
}

static void on_screen_commit(void *owner, void *event) {
    (void)event;
    compat_surface_map(((struct screen *)owner)->surface);
}

static void destroy(struct wl_client *client, struct wl_resource *resource) {
    (void)client;
    wl_resource_destroy(resource);
}

/* Whatever its size, a lock screen lies on black, so nothing depends on the answer. */
static void ack_configure(struct wl_client *client, struct wl_resource *resource, uint32_t serial) {
    (void)client;
    (void)resource;
    (void)serial;
}

static void get_lock_surface(struct wl_client *client, struct wl_resource *locker, uint32_t id,
                             struct wl_resource *surface_resource, struct wl_resource *output) {
    (void)output;
    static const struct ext_session_lock_surface_v1_interface requests = {destroy, ack_configure};
    struct clients *clients = wl_resource_get_user_data(locker);
    struct wlr_surface *surface = wlr_surface_from_resource(surface_resource);
    struct wl_resource *resource =
        wl_resource_create(client, &ext_session_lock_surface_v1_interface, 1, id);
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    wl_resource_set_implementation(resource, &requests, NULL, on_screen_gone);
    if (locker != clients->lock.locker ||
        !compat_surface_make_lock(surface, locker, EXT_SESSION_LOCK_V1_ERROR_ROLE)) {
        return;
    }
    struct screen *screen = g_new0(struct screen, 1);
    *screen = (struct screen){.clients = clients, .resource = resource, .surface = surface};
    wl_resource_set_user_data(resource, screen);
    hooks_add(&screen->hooks, &surface->events.commit, on_screen_commit, screen);
    hooks_add(&screen->hooks, &surface->events.destroy, screen_destroy, screen);
    g_queue_push_tail(&clients->lock.screens, screen);
    tell_size(screen);
    core_wake(clients->core);
}

/* Lockers */

static bool holds_lock(struct wl_resource *locker) {
    const struct clients *clients = wl_resource_get_user_data(locker);
    return locker == clients->lock.locker && clients->lock.confirmed;
}

static void destroy_locker(struct wl_client *client, struct wl_resource *locker) {
    if (holds_lock(locker)) {
        wl_resource_post_error(locker, EXT_SESSION_LOCK_V1_ERROR_INVALID_DESTROY,
                               "the session is still locked");
        return;
    }
    destroy(client, locker);
}

static void unlock(struct wl_client *client, struct wl_resource *locker) {
    struct clients *clients = wl_resource_get_user_data(locker);
    if (!holds_lock(locker)) {
        wl_resource_post_error(locker, EXT_SESSION_LOCK_V1_ERROR_INVALID_UNLOCK,
                               "this locker does not hold the lock");
        return;
    }
    clients->lock.locked = false;
    destroy(client, locker);
}

static void on_locker_gone(struct wl_resource *locker) {
    struct clients *clients = wl_resource_get_user_data(locker);
    struct lock *lock = &clients->lock;
    if (locker == lock->locker) {
        lock->locker = NULL;
        while (lock->screens.head) {
            screen_destroy(g_queue_peek_head(&lock->screens), NULL);
        }
        core_wake(clients->core);
    }
}

static void start_lock(struct wl_client *client, struct wl_resource *manager, uint32_t id) {
    static const struct ext_session_lock_v1_interface requests = {destroy_locker, get_lock_surface,
                                                                  unlock};
    struct clients *clients = wl_resource_get_user_data(manager);
    struct lock *lock = &clients->lock;
    struct wl_resource *locker = wl_resource_create(client, &ext_session_lock_v1_interface, 1, id);
    if (!locker) {
        wl_client_post_no_memory(client);
        return;
    }
    wl_resource_set_implementation(locker, &requests, clients, on_locker_gone);
    if (lock->locker) {
        ext_session_lock_v1_send_finished(locker);
        return;
    }
    lock->locker = locker;
    lock->confirmed = lock->awaited = false;
    hide_windows(clients);
}

static void bind_manager(struct wl_client *client, void *clients, uint32_t version, uint32_t id) {
    static const struct ext_session_lock_manager_v1_interface requests = {destroy, start_lock};
    struct wl_resource *resource =
        wl_resource_create(client, &ext_session_lock_manager_v1_interface, (int)version, id);
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    wl_resource_set_implementation(resource, &requests, clients, NULL);
}

bool lock_offer(struct clients *clients) {
    return wl_global_create(clients->core->display, &ext_session_lock_manager_v1_interface, 1,
                            clients, bind_manager);
}
