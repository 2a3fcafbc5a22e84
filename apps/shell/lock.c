/* ext-session-lock. If the locker dies the screen stays blank, until another one unlocks it. */
#include "shell.h"

#include <wlr/types/wlr_session_lock_v1.h>

struct lock {
    struct shell *shell;
    struct wlr_session_lock_v1 *wlr;
    struct wlr_session_lock_surface_v1 *surface;
    int width, height;
    bool confirmed;
    struct hooks hooks, surface_hooks;
};

static void on_surface_destroy(void *owner, void *event) {
    (void)event;
    struct lock *lock = owner;
    hooks_clear(&lock->surface_hooks);
    lock->surface = NULL;
    lock->shell->lock_surface = NULL;
    shell_wake(lock->shell);
}

static void tell_size(struct lock *lock) {
    const int width = (int)lock->shell->panel.width;
    const int height = (int)lock->shell->panel.height;
    if (lock->surface && (width != lock->width || height != lock->height)) {
        lock->width = width;
        lock->height = height;
        wlr_session_lock_surface_v1_configure(lock->surface, (uint32_t)width, (uint32_t)height);
    }
}

static void on_surface(void *owner, void *surface) {
    struct lock *lock = owner;
    hooks_clear(&lock->surface_hooks);
    lock->surface = surface;
    lock->width = 0;
    lock->shell->lock_surface = lock->surface->surface;
    hooks_add(&lock->surface_hooks, &lock->surface->events.destroy, on_surface_destroy, lock);
    tell_size(lock);
}

/* The locker hears of its success only once no window is on the screen. */
static void on_blanked(void *owner, void *event) {
    (void)event;
    struct lock *lock = owner;
    tell_size(lock);
    if (!lock->confirmed) {
        lock->confirmed = true;
        wlr_session_lock_v1_send_locked(lock->wlr);
    }
}

static void on_unlock(void *owner, void *event) {
    (void)event;
    struct shell *shell = owner;
    shell->locked = false;
    shell_apply_theme(shell);
}

static void on_destroy(void *owner, void *event) {
    struct lock *lock = owner;
    on_surface_destroy(lock, event);
    lock->shell->has_locker = false;
    hooks_clear(&lock->hooks);
    g_free(lock);
}

static void on_lock(void *owner, void *wlr) {
    struct shell *shell = owner;
    if (shell->has_locker) {
        wlr_session_lock_v1_destroy(wlr);
        return;
    }
    struct lock *lock = g_new0(struct lock, 1);
    lock->shell = shell;
    lock->wlr = wlr;
    shell->locked = shell->has_locker = true;
    contacts_cancel(shell);
    input_end_grabs(shell);
    shade_set_open(shell, false);
    shell_apply_theme(shell);
    hooks_add(&lock->hooks, &lock->wlr->events.new_surface, on_surface, lock);
    hooks_add(&lock->hooks, &lock->wlr->events.unlock, on_unlock, shell);
    hooks_add(&lock->hooks, &lock->wlr->events.destroy, on_destroy, lock);
    hooks_add(&lock->hooks, &shell->blanked, on_blanked, lock);
}

bool lock_offer(struct shell *shell) {
    struct wlr_session_lock_manager_v1 *manager =
        wlr_session_lock_manager_v1_create(shell->display);
    if (manager) {
        hooks_add(&shell->hooks, &manager->events.new_lock, on_lock, shell);
    }
    return manager;
}
