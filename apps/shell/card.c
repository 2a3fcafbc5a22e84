/* Which windows make which card, and the deck that holds the cards. */
#include "shell.h"

static pel_card_id card_id(const struct card *card) {
    return (uintptr_t)card;
}

struct card *card_from_id(pel_card_id id) {
    return (struct card *)(uintptr_t)id; /* NOLINT(performance-no-int-to-ptr): it was a pointer */
}

pel_deck_state deck_state(const struct shell *shell) {
    pel_deck_state state = {.struct_size = sizeof state};
    pel_deck_describe(shell->deck, &state);
    return state;
}

pel_card deck_card(const struct shell *shell, uint32_t index) {
    pel_card card = {.struct_size = sizeof card};
    pel_deck_card(shell->deck, index, &card);
    return card;
}

static struct card *card_create(struct shell *shell) {
    struct card *card = g_new0(struct card, 1);
    if (pel_deck_add(shell->deck, time_now(), card_id(card)) != PEL_OK) {
        g_free(card);
        return NULL;
    }
    card->number = ++shell->last_card_number;
    card->body = node_add(shell->levels[LEVEL_CARDS], PEL_NODE_GROUP);
    pel_node_set_clip(card->body, true);
    /* A window that opens must not take the deck from under a finger. */
    if (!contacts_tracking(shell)) {
        pel_deck_activate(shell->deck, time_now(), card_id(card));
    }
    return card;
}

void card_add_window(struct window *window, struct card *card_or_null) {
    window->card = card_or_null ? card_or_null : card_create(window->shell);
    if (window->card) {
        g_queue_push_tail(&window->card->windows, window);
    } else {
        wl_resource_post_no_memory(window->xdg->resource);
    }
}

void card_remove_window(struct window *window) {
    struct card *card = window->card;
    struct shell *shell = window->shell;
    window->card = NULL;
    g_queue_remove(&card->windows, window);
    if (g_queue_is_empty(&card->windows)) {
        pel_deck_remove(shell->deck, time_now(), card_id(card));
        pel_node_destroy(card->body);
        label_finish(&card->title);
        label_finish(&card->badge);
        g_free(card);
    }
    shell_wake(shell);
}

bool card_private(const struct shell *shell, const struct card *card) {
    for (const GList *link = card->windows.head; link; link = link->next) {
        const char *app_id = ((struct window *)link->data)->xdg->toplevel->app_id;
        if (app_id && g_hash_table_contains(shell->config.private_ids, app_id)) {
            return true;
        }
    }
    return card->marked_private;
}

bool card_readable(const struct card *card) {
    for (const GList *link = card->windows.head; link; link = link->next) {
        if (!mirror_readable(((struct window *)link->data)->xdg->surface)) {
            return false;
        }
    }
    return true;
}

pel_status deck_configure(struct shell *shell) {
    pel_deck_options options = shell->config.deck;
    options.width = shell->panel.width;
    options.height = shell->panel.height;
    options.scale = shell->output.scale;
    return shell->deck ? pel_deck_set_options(shell->deck, &options)
                       : pel_deck_create(&options, &shell->deck);
}

struct window *deck_focus(const struct shell *shell) {
    const struct card *card = card_from_id(deck_state(shell).focus);
    return card ? card->windows.tail->data : NULL;
}

void deck_advance(struct shell *shell, int64_t now) {
    pel_deck_update(shell->deck, now);
    for (pel_card_id id = pel_deck_take_close_request(shell->deck); id;
         id = pel_deck_take_close_request(shell->deck)) {
        compat_toplevel_close(((struct window *)card_from_id(id)->windows.head->data)->xdg);
    }
}
