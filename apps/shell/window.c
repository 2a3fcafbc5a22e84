/* xdg-shell: toplevels and their popups. */
#include "shell.h"

#include <math.h>

#define MOST_GROWTH 2.5F

bool window_fullscreen(const struct window *window) {
    return window->sent.fullscreen;
}

static struct card *parent_card(const struct window *window) {
    const struct wlr_xdg_surface *parent = compat_toplevel_parent(window->xdg);
    const struct window *owner = parent ? parent->data : NULL;
    return owner ? owner->card : NULL;
}

static bool is_dialog(const struct window *window) {
    return window->card ? window->card->windows.head->data != window : parent_card(window) != NULL;
}

static pel_rect window_area(const struct window *window) {
    const struct shell *shell = window->shell;
    return window_fullscreen(window) ? shell->panel : rect_from_box(shell->work_area);
}

static float window_scale(const struct window *window, struct wlr_box geometry) {
    const pel_rect area = window_area(window);
    return fminf(1, fminf(area.width / (float)MAX(geometry.width, 1),
                          area.height / (float)MAX(geometry.height, 1)));
}

pel_rect window_rect(const struct window *window) {
    const struct wlr_box geometry = xdg_geometry(window->xdg);
    const pel_rect area = window_area(window);
    const float scale = window_scale(window, geometry);
    const float width = (float)geometry.width * scale;
    const float height = (float)geometry.height * scale;
    return (pel_rect){area.x + truncf((area.width - width) / 2),
                      area.y + truncf((area.height - height) / 2), width, height};
}

struct placement window_placement(const struct window *window) {
    const struct wlr_box geometry = xdg_geometry(window->xdg);
    const pel_rect rect = window_rect(window);
    const float scale = window_scale(window, geometry);
    return (struct placement){
        {rect.x - (float)geometry.x * scale, rect.y - (float)geometry.y * scale}, scale};
}

static struct toplevel_settings wanted_settings(const struct window *window) {
    const struct shell *shell = window->shell;
    struct toplevel_settings settings = {
        .activated = shell->seat->keyboard_state.focused_surface == window->xdg->surface,
    };
    if (!is_dialog(window) || window->oversized) {
        settings.fullscreen = window->xdg->toplevel->requested.fullscreen;
        settings.maximized = true;
        /* A window that cannot be so small gets the area's shape, and is shrunk to fill it. */
        const pel_rect area = settings.fullscreen ? shell->panel : rect_from_box(shell->work_area);
        const struct wlr_xdg_toplevel_state *limits = &window->xdg->toplevel->current;
        const float needed =
            fmaxf((float)limits->min_width / area.width, (float)limits->min_height / area.height);
        const float growth = needed > 1 && needed <= MOST_GROWTH ? needed : 1;
        settings.width = (int32_t)lroundf(area.width * growth);
        settings.height = (int32_t)lroundf(area.height * growth);
    }
    return settings;
}

static void configure(struct window *window) {
    if (compat_xdg_configurable(window->xdg)) {
        window->sent = wanted_settings(window);
        compat_toplevel_configure(window->xdg, window->sent);
        wlr_xdg_surface_schedule_configure(window->xdg);
    }
}

void windows_configure(struct shell *shell) {
    for (const GList *link = shell->windows.head; link; link = link->next) {
        struct window *window = link->data;
        const struct toplevel_settings wanted = wanted_settings(window);
        if (wanted.width != window->sent.width || wanted.height != window->sent.height ||
            wanted.activated != window->sent.activated ||
            wanted.fullscreen != window->sent.fullscreen) {
            configure(window);
        }
    }
}

/* The protocol wants an answer, even if nothing changes. */
static void on_request(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    configure(window);
    shell_wake(window->shell);
}

static void on_renamed(void *shell, void *event) {
    (void)event;
    shell_wake(shell);
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct window *window = owner;
    if (window->card) {
        card_remove_window(window);
    }
    g_queue_remove(&window->shell->windows, window);
    window->xdg->data = NULL;
    hooks_clear(&window->hooks);
    g_free(window);
}

static struct window *adopt(struct shell *shell, struct wlr_xdg_surface *xdg) {
    struct window *window = g_new0(struct window, 1);
    struct wlr_xdg_toplevel *toplevel = xdg->toplevel;
    window->shell = shell;
    window->xdg = xdg;
    xdg->data = window;
    g_queue_push_tail(&shell->windows, window);
    hooks_add(&window->hooks, compat_toplevel_destroy_signal(xdg), on_destroy, window);
    hooks_add(&window->hooks, &toplevel->events.request_maximize, on_request, window);
    hooks_add(&window->hooks, &toplevel->events.request_fullscreen, on_request, window);
    hooks_add(&window->hooks, &toplevel->events.set_title, on_renamed, shell);
    hooks_add(&window->hooks, &toplevel->events.set_app_id, on_renamed, shell);
    return window;
}

static void toplevel_committed(struct window *window) {
    const bool mapped = compat_xdg_mapped(window->xdg);
    if (mapped && !window->card) {
        card_add_window(window, parent_card(window));
    } else if (!mapped && window->card) {
        card_remove_window(window);
    }
    if (compat_xdg_starting(window->xdg)) {
        configure(window);
    }
    const struct placement placement = window_placement(window);
    const pel_rect area = window_area(window);
    window->oversized = mapped && (window->oversized || placement.scale < 1);
    const pel_point corner = placement_local(placement, (pel_point){area.x, area.y});
    const float far = 1e6F;
    ((struct surface *)window->xdg->surface->data)->room =
        (struct wlr_box){(int)CLAMP(corner.x, -far, far), (int)CLAMP(corner.y, -far, far),
                         (int)fminf(area.width / placement.scale, far),
                         (int)fminf(area.height / placement.scale, far)};
}

static bool is_popup(const struct wlr_xdg_surface *xdg) {
    return xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP && xdg->popup;
}

static void place_popup(struct wlr_xdg_surface *xdg) {
    const int deepest = 64;
    struct wlr_surface *root = xdg->popup->parent;
    for (int depth = 0; root && is_popup(xdg_from_surface(root)); depth++) {
        root = depth < deepest ? xdg_from_surface(root)->popup->parent : NULL;
    }
    if (root && (xdg_from_surface(root) || compat_layer_surface(root))) {
        wlr_xdg_popup_unconstrain_from_box(xdg->popup, &((struct surface *)root->data)->room);
    }
}

void xdg_committed(struct shell *shell, struct wlr_xdg_surface *xdg) {
    if (xdg->role == WLR_XDG_SURFACE_ROLE_TOPLEVEL && xdg->toplevel) {
        toplevel_committed(xdg->data ? xdg->data : adopt(shell, xdg));
    } else if (is_popup(xdg) && compat_xdg_starting(xdg)) {
        place_popup(xdg);
    }
}
