/* What a card looks like. */
#include "shell.h"

#include <math.h>

enum {
    BADGE_SIDE = 32,
    TITLE_INDENT = 10,
    TITLE_GAP = 12,
    LONGEST_TITLE = 200 /* bytes */
};

static const pel_color backing_color = {0.075F, 0.08F, 0.1F, 1};
static const pel_color placeholder_color = {0.2F, 0.2F, 0.267F, 1};
static const pel_color scrim_color = {0, 0, 0, 0.4F};

static enum behind behind_card(const struct shell *shell, const struct card *card) {
    const struct window *window = card->windows.head->data;
    return config_behind(&shell->config, window->xdg->toplevel->app_id);
}

bool cards_cover_panel(const struct shell *shell) {
    const pel_deck_state state = deck_state(shell);
    return state.current && state.mode == PEL_DECK_NORMAL &&
           behind_card(shell, card_from_id(state.current)) == BEHIND_NOTHING;
}

/* The strip under the status bar continues the window's top edge. */
static void show_header(struct shell *shell, struct row *row, const struct window *window) {
    const struct wlr_box geometry = xdg_geometry(window->xdg);
    const pel_rect rect = window_rect(window);
    const int margin = 2;
    pel_color color;
    if (rect.width + 1 >= shell->panel.width && rect.y <= (float)shell->work_area.y + 1 &&
        surface_color(window->xdg->surface->data, geometry.x + geometry.width / 2,
                      geometry.y + margin, &color)) {
        row_fill(row, (pel_rect){0, 0, shell->panel.width, rect.y}, color);
    }
}

static void show_windows(struct shell *shell, struct row *row, const struct card *card,
                         float radius) {
    const enum behind behind = behind_card(shell, card);
    if (behind == BEHIND_NOTHING) {
        row_fill(row, shell->panel, backing_color);
        show_header(shell, row, card->windows.head->data);
    }
    mirror_behind(shell, row, behind, shell->panel, radius);
    for (const GList *link = card->windows.head; link; link = link->next) {
        const struct window *window = link->data;
        if (link->prev && !link->next) {
            row_fill(row, shell->panel, scrim_color);
        }
        mirror_show(row, window->xdg->surface, window_placement(window));
    }
}

static void show_title(struct shell *shell, struct card *card, const pel_card *place) {
    const struct wlr_xdg_toplevel *toplevel =
        ((struct window *)card->windows.head->data)->xdg->toplevel;
    const char *name = toplevel->app_id ? toplevel->app_id : "";
    const char *title = toplevel->title ? toplevel->title : name;
    if (card_private(shell, card)) {
        name = title = "Private";
    } else if (!card_readable(card)) {
        name = title = "Unreadable window";
    }
    const char *last_dot = strrchr(name, '.');
    g_autofree char *initial = initial_of(last_dot ? last_dot + 1 : name);
    g_autofree char *text = g_utf8_make_valid(title, (gssize)strnlen(title, LONGEST_TITLE));
    const float side = fminf(BADGE_SIDE, floorf(place->title.height * 0.8F));
    const float indent = TITLE_INDENT + side + TITLE_GAP;
    const float top = place->title.y + floorf((place->title.height - side) / 2);
    const float width = shell->panel.width * shell->config.deck.card_scale - indent - TITLE_INDENT;
    pel_node *level = shell->levels[LEVEL_CARDS];
    label_show(&card->badge, shell, level,
               (pel_rect){place->title.x + TITLE_INDENT, top, side, side},
               &(struct lettering){.text = initial, .tile = color_for(name)});
    label_show(
        &card->title, shell, level, (pel_rect){place->title.x + indent, top, width, side},
        &(struct lettering){.text = text, .font = "Semi-Bold 20", .color = WHITE, .halo = true});
    pel_node_set_opacity(card->badge.node, place->title_opacity);
    pel_node_set_opacity(card->title.node, place->title_opacity);
}

static void show_card(struct shell *shell, const pel_card *place, const pel_deck_state *state) {
    struct card *card = card_from_id(place->id);
    pel_node_set_visible(card->body, place->visible);
    if (place->visible && place->title_opacity > 0) {
        show_title(shell, card, place);
    } else {
        label_finish(&card->title);
        label_finish(&card->badge);
    }
    if (!place->visible) {
        return;
    }
    pel_node_set_rect(card->body, place->rect);
    pel_node_set_radius(card->body, place->radius);
    /* The sides are rounded apart, so the contents take the scale that covers both. */
    pel_node_set_scale(card->body, fmaxf(place->scale, place->rect.height / shell->panel.height));
    const bool in_use = state->mode == PEL_DECK_NORMAL && place->id == state->focus;
    struct row row = row_begin(card->body);
    if (card_readable(card) && (in_use || !card_private(shell, card))) {
        show_windows(shell, &row, card, place->radius / place->scale);
    } else {
        row_fill(&row, shell->panel, placeholder_color);
    }
    row_end(&row);
}

void cards_show(struct shell *shell) {
    const pel_deck_state state = deck_state(shell);
    pel_node_set_moving(shell->levels[LEVEL_CARDS], state.moving);
    for (uint32_t i = 0; i < state.count; i++) {
        const pel_card place = deck_card(shell, i);
        show_card(shell, &place, &state);
    }
}
