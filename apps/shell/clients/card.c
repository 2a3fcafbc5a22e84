/* Which windows make which card, and the deck that holds the cards. */
#include "window.h"

#include <math.h>

pel_card_id card_id(const struct card *card) {
    return (uintptr_t)card;
}

struct card *card_from_id(pel_card_id id) {
    return (struct card *)(uintptr_t)id; /* NOLINT(performance-no-int-to-ptr): it was a pointer */
}

struct window *card_main_window(const struct card *card) {
    return card->windows.head->data;
}

bool deck_create(struct clients *clients) {
    pel_deck_options options = clients->config->deck;
    options.width = clients->core->panel.width;
    options.height = clients->core->panel.height;
    return pel_deck_create(&options, &clients->deck) == PEL_OK;
}

pel_deck_state deck_state(const struct clients *clients) {
    pel_deck_state state = {.struct_size = sizeof state};
    pel_deck_describe(clients->deck, &state);
    return state;
}

pel_card deck_card(const struct clients *clients, uint32_t index) {
    const float scale = clients->core->scale;
    pel_card card = {.struct_size = sizeof card};
    pel_deck_card(clients->deck, index, &card);
    card.rect.y += roundf(clients->deck_shift * deck_state(clients).openness * scale) / scale;
    return card;
}

struct card *deck_guarded_card(const struct clients *clients) {
    const pel_deck_state state = deck_state(clients);
    struct card *card =
        card_from_id(state.mode == PEL_DECK_EXPANDING ? state.current : state.focus);
    return card && card_private(clients, card) ? card : NULL;
}

static bool may_come_forward(struct window *window) {
    struct clients *clients = window->clients;
    const pel_deck_state state = deck_state(clients);
    const struct card *guarded = deck_guarded_card(clients);
    const GPid pid = window->kind->pid(window);
    const bool by_user = processes_claim_launch(clients->processes, pid) || window->invited;
    /* A window that opens must not take the deck from under a finger. */
    if (state.mode == PEL_DECK_DRAGGING || (state.mode == PEL_DECK_ENTERING && !by_user)) {
        return false;
    }
    if (!guarded || by_user) {
        return true;
    }
    const struct window *in_use = card_main_window(guarded);
    return in_use->surface->account == window->surface->account && in_use->kind->pid(in_use) == pid;
}

static struct card *card_create(struct window *window) {
    struct clients *clients = window->clients;
    const bool forward = may_come_forward(window);
    struct card *card = g_new0(struct card, 1);
    if (pel_deck_add(clients->deck, time_now(), card_id(card)) != PEL_OK) {
        g_free(card);
        return NULL;
    }
    card->number = ++clients->last_card_number;
    if (forward) {
        pel_deck_activate(clients->deck, time_now(), card_id(card));
    }
    return card;
}

void card_add_window(struct window *window, struct card *card_or_null) {
    window->card = card_or_null ? card_or_null : card_create(window);
    window->invited = false;
    if (window->card) {
        g_queue_push_tail(&window->card->windows, window);
    } else {
        wl_resource_post_no_memory(window->surface->wlr->resource);
    }
    core_wake(window->clients->core);
}

void card_remove_window(struct window *window) {
    struct card *card = window->card;
    struct clients *clients = window->clients;
    /* The dialogs of a private window stay private if they outlive it. */
    if (card_main_window(card) == window) {
        card->marked_private = card->marked_private || window->was_private;
    }
    window->card = NULL;
    g_queue_remove(&card->windows, window);
    if (g_queue_is_empty(&card->windows)) {
        pel_deck_remove(clients->deck, time_now(), card_id(card));
        g_free(card);
    }
    core_wake(clients->core);
}

struct target card_target(const struct card *card, pel_point point) {
    for (const GList *link = card->windows.tail; link; link = link->prev) {
        const struct window *window = link->data;
        const struct target target =
            mirror_target(window->surface->wlr, window_placement(window), point);
        if (target.surface || !window->floats) {
            return target;
        }
    }
    return (struct target){0};
}

void card_note_press(struct wlr_surface *surface) {
    struct window *window = ((struct surface *)wlr_surface_get_root_surface(surface)->data)->window;
    if (window && window->card && window->floats) {
        g_queue_remove(&window->card->windows, window);
        g_queue_push_tail(&window->card->windows, window);
    }
}

bool card_private(const struct clients *clients, const struct card *card) {
    for (const GList *link = card->windows.head; link; link = link->next) {
        const struct window *window = link->data;
        const char *app_id = window->kind->app_id(window);
        if (app_id && g_hash_table_contains(clients->config->private_ids, app_id)) {
            return true;
        }
    }
    return card->marked_private;
}

bool card_readable(const struct card *card) {
    for (const GList *link = card->windows.head; link; link = link->next) {
        if (!mirror_readable(((struct window *)link->data)->surface->wlr)) {
            return false;
        }
    }
    return true;
}

struct window *deck_focus(const struct clients *clients) {
    const struct card *card = card_from_id(deck_state(clients).focus);
    const GList *link = card ? card->windows.tail : NULL;
    while (link && link->prev && ((struct window *)link->data)->is_menu) {
        link = link->prev;
    }
    return link ? link->data : NULL;
}

bool deck_shows_fullscreen(const struct clients *clients) {
    const pel_deck_state state = deck_state(clients);
    return state.focus && state.mode == PEL_DECK_NORMAL &&
           card_main_window(card_from_id(state.focus))->sent.fullscreen;
}

void deck_advance(struct clients *clients, int64_t now) {
    pel_deck_update(clients->deck, now);
    for (pel_card_id id = pel_deck_take_close_request(clients->deck); id;
         id = pel_deck_take_close_request(clients->deck)) {
        struct window *window = card_main_window(card_from_id(id));
        window_ping(window);
        window->kind->close(window);
    }
}
