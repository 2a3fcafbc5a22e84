/* A window's size and place, whichever protocol it speaks. */
#include "window.h"

#include <math.h>

#define MOST_GROWTH 2.5F

struct window *window_create(struct clients *clients, const struct window_kind *kind, void *role) {
    struct window *window = g_new0(struct window, 1);
    *window = (struct window){.clients = clients, .kind = kind, .role = role};
    g_queue_push_tail(&clients->windows, window);
    return window;
}

void window_destroy(struct window *window) {
    window_set_mapped(window, false);
    g_queue_remove(&window->clients->windows, window);
    hooks_clear(&window->hooks);
    g_free(window);
}

static struct card *parent_card(const struct window *window) {
    const struct window *parent = window->kind->parent(window);
    return parent ? parent->card : NULL;
}

void window_set_mapped(struct window *window, bool mapped) {
    if (mapped && !window->card) {
        card_add_window(window, parent_card(window));
    } else if (!mapped && window->card) {
        card_remove_window(window);
        taskbars_update(window);
        window->oversized = false;
    }
}

static bool is_dialog(const struct window *window) {
    return window->card ? card_main_window(window->card) != window : parent_card(window) != NULL;
}

static pel_rect area_for(const struct clients *clients, bool fullscreen) {
    pel_rect area = fullscreen ? clients->core->panel : rect_from_box(clients->work_area);
    if (fullscreen && clients->work_area.height < clients->free_area.height) {
        /* The keyboard is the one thing that a full screen makes room for. */
        area.height = (float)(clients->work_area.y + clients->work_area.height);
    }
    return area;
}

pel_rect window_area(const struct window *window) {
    return area_for(window->clients, window->sent.fullscreen);
}

static float window_scale(const struct window *window, struct wlr_box geometry) {
    const pel_rect area = window_area(window);
    return window->floats ? window->place.scale
                          : fminf(1, fminf(area.width / (float)MAX(geometry.width, 1),
                                           area.height / (float)MAX(geometry.height, 1)));
}

pel_rect window_rect(const struct window *window) {
    const struct wlr_box geometry = window->kind->geometry(window);
    const pel_rect area = window_area(window);
    const float scale = window_scale(window, geometry);
    const float width = (float)geometry.width * scale;
    const float height = (float)geometry.height * scale;
    if (window->floats) {
        const pel_point corner =
            placement_on_panel(window->place, (pel_point){(float)geometry.x, (float)geometry.y});
        return (pel_rect){corner.x, corner.y, width, height};
    }
    return (pel_rect){area.x + truncf((area.width - width) / 2),
                      area.y + truncf((area.height - height) / 2), width, height};
}

struct placement window_placement(const struct window *window) {
    const struct wlr_box geometry = window->kind->geometry(window);
    const pel_rect rect = window_rect(window);
    const float scale = window_scale(window, geometry);
    return (struct placement){
        {rect.x - (float)geometry.x * scale, rect.y - (float)geometry.y * scale}, scale};
}

static struct toplevel_settings wanted_settings(const struct window *window) {
    const struct clients *clients = window->clients;
    const struct wlr_surface *focus = clients->platform->seat->keyboard_state.focused_surface;
    struct toplevel_settings settings = {
        .activated = window->surface && focus == window->surface->wlr,
    };
    if (window->floats || (is_dialog(window) && !window->oversized)) {
        return settings;
    }
    settings.fullscreen = clients->config->kiosk || window->kind->wants_fullscreen(window);
    settings.maximized = true;
    /* A window that cannot be so small gets the area's shape, and is shrunk to fill it. */
    const pel_rect area = area_for(clients, settings.fullscreen);
    const pel_point least = window->kind->least_size(window);
    const float needed = fmaxf(least.x / area.width, least.y / area.height);
    const float growth = needed > 1 && needed <= MOST_GROWTH ? needed : 1;
    settings.box = (struct wlr_box){(int)area.x, (int)area.y, (int)lroundf(area.width * growth),
                                    (int)lroundf(area.height * growth)};
    return settings;
}

void window_configure(struct window *window) {
    window->sent = wanted_settings(window);
    window->kind->configure(window, window->sent);
}

void windows_update(struct clients *clients) {
    for (const GList *link = clients->windows.head; link; link = link->next) {
        struct window *window = link->data;
        if (window->card && !window->floats && window_placement(window).scale < 1) {
            window->oversized = true;
        }
        const struct toplevel_settings wanted = wanted_settings(window);
        const struct toplevel_settings sent = window->sent;
        if (wanted.box.width != sent.box.width || wanted.box.height != sent.box.height ||
            wanted.activated != sent.activated || wanted.fullscreen != sent.fullscreen) {
            window_configure(window);
        }
        if (wanted.activated && !sent.activated) {
            window_ping(window);
        }
        window->was_private = window->card && card_private(clients, window->card);
        taskbars_update(window);
    }
}

void window_ping(struct window *window) {
    if (window->kind->ping && !window->surface->account->hung) {
        window->kind->ping(window);
    }
}

void window_float(struct window *window, pel_point corner) {
    struct clients *clients = window->clients;
    const struct wlr_box geometry = window->kind->geometry(window);
    bool older = false; /* than the other */
    for (const GList *link = clients->windows.head; link && !window->floats; link = link->next) {
        const struct window *other = link->data;
        older = older || other == window;
        if (other->floats && other->card && other->card != window->card) {
            card_remove_window(window);
            card_add_window(window, other->card);
            if (older) {
                g_queue_push_head(&other->card->windows, g_queue_pop_tail(&other->card->windows));
            }
            pel_deck_activate(clients->deck, time_now(), card_id(other->card));
        }
    }
    window->floats = true;
    window->place =
        (struct placement){{corner.x - (float)geometry.x, corner.y - (float)geometry.y}, 1};
    core_wake(clients->core);
}
