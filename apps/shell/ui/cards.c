/* What a card looks like. */
#include "ui.h"

#include "base/art.h"

#include <math.h>

enum {
    BADGE_SIDE = 32,
    TITLE_INDENT = 10,
    TITLE_GAP = 12,
    LONGEST_TITLE = 200 /* bytes */
};

#define LEAST_TITLE_UNIT 0.65F

static const pel_color backing_color = {0.075F, 0.08F, 0.1F, 1};
static const pel_color placeholder_color = {0.2F, 0.2F, 0.267F, 1};
static const pel_color scrim_color = {0, 0, 0, 0.4F};

static enum behind behind_card(const struct ui *ui, const struct card *card) {
    const struct window *window = card_main_window(card);
    return config_behind(ui->config, window->kind->app_id(window));
}

bool cards_cover_panel(const struct ui *ui) {
    const pel_deck_state state = deck_state(ui->clients);
    return state.current && state.mode == PEL_DECK_NORMAL &&
           behind_card(ui, card_from_id(state.current)) == BEHIND_NOTHING;
}

/* The strip under the status bar continues the window's top edge. */
static void show_header(const struct ui *ui, struct row *row, const struct window *window) {
    const struct wlr_box geometry = window->kind->geometry(window);
    const pel_rect rect = window_rect(window);
    const float width = ui->core->panel.width;
    const int margin = 2;
    pel_color color;
    if (rect.width + 1 >= width && rect.y <= (float)ui->clients->work_area.y + 1 &&
        surface_color(window->surface, geometry.x + geometry.width / 2, geometry.y + margin,
                      &color)) {
        row_fill(row, (pel_rect){0, 0, width, rect.y}, color);
    }
}

static void show_windows(const struct ui *ui, struct row *row, const struct card *card,
                         float radius) {
    const pel_rect panel = ui->core->panel;
    const enum behind behind = behind_card(ui, card);
    if (behind == BEHIND_NOTHING) {
        row_fill(row, panel, backing_color);
    }
    if (behind == BEHIND_NOTHING && !card_private(ui->clients, card)) {
        show_header(ui, row, card_main_window(card));
    }
    mirror_behind(ui->clients, row, behind, panel, radius);
    const GList *dialog = card->windows.tail;
    while (dialog->prev && ((struct window *)dialog->data)->floats) {
        dialog = dialog->prev;
    }
    for (const GList *link = card->windows.head; link; link = link->next) {
        const struct window *window = link->data;
        if (link == dialog && link->prev) {
            row_fill(row, panel, scrim_color);
        }
        mirror_show(row, window->surface->wlr, window_placement(window));
    }
}

/* Its body holds the contents and a flat cover, of which one is visible. */
static void show_card(struct ui *ui, pel_node *body, const pel_card *place, bool in_use) {
    const struct card *card = card_from_id(place->id);
    const bool secret = card_private(ui->clients, card);
    const bool open = (in_use || !secret) && card_readable(card);
    pel_node_set_clip(body, true);
    pel_node_set_rect(body, place->rect);
    pel_node_set_radius(body, place->radius);
    pel_node_set_matrix(body, place->matrix);
    /* The sides are rounded apart, so the contents take the scale that covers both. */
    pel_node_set_scale(body, fmaxf(place->scale, place->rect.height / ui->core->panel.height));
    struct row row = row_begin(body);
    struct row contents = row_group(&row, (struct placement){.scale = 1});
    if (open) {
        show_windows(ui, &contents, card, place->radius / place->scale);
    }
    row_end(&contents);
    pel_node *cover = row_take(&row, PEL_NODE_RECT);
    pel_node_set_rect(cover, ui->core->panel);
    pel_node_set_color(cover, placeholder_color);
    pel_node_set_visible(cover, !open);
    if (open && secret) {
        ui->secret = contents.group;
        ui->cover = cover;
    }
}

void cards_show(struct ui *ui, struct row *row) {
    const pel_deck_state state = deck_state(ui->clients);
    pel_node_set_moving(row->group, state.moving);
    pel_card ranked = {.struct_size = sizeof ranked};
    for (uint32_t i = 0; pel_deck_card_from_back(ui->clients->deck, i, &ranked) == PEL_OK; i++) {
        const pel_card place = deck_card(ui->clients, ranked.index);
        /* Even a hidden card keeps its group, so that the others keep theirs as a row slides. */
        pel_node *body = row_take(row, PEL_NODE_GROUP);
        pel_node_set_visible(body, place.visible);
        card_from_id(place.id)->visible = place.visible;
        if (place.visible) {
            show_card(ui, body, &place, state.mode == PEL_DECK_NORMAL && place.id == state.focus);
        }
    }
}

const char *card_app_name(const struct ui *ui, const struct card *card) {
    const struct window *window = card_main_window(card);
    const char *app_id = window->kind->app_id(window);
    const struct app *app = apps_find(ui->apps, app_id);
    if (!app_id || card_private(ui->clients, card)) {
        return "This app";
    }
    return app ? app->name : app_id;
}

pel_rect title_rect(const struct ui *ui, const pel_card *place) {
    const float height = ui->layout.title_height;
    return (pel_rect){place->rect.x, place->rect.y - height,
                      ui->core->panel.width * ui->layout.card_scale, height};
}

static void show_title(struct ui *ui, struct row *row, const pel_card *place) {
    const struct card *card = card_from_id(place->id);
    const struct window *window = card_main_window(card);
    const char *name = window->kind->app_id(window) ? window->kind->app_id(window) : "";
    const char *title = window->kind->title(window) ? window->kind->title(window) : name;
    const struct app *app = apps_find(ui->apps, name);
    if (card_private(ui->clients, card)) {
        name = title = "Private";
        app = NULL;
    } else if (!card_readable(card)) {
        name = title = "Unreadable window";
    }
    const char *last_dot = strrchr(name, '.');
    g_autofree char *initial = initial_of(last_dot ? last_dot + 1 : name);
    g_autofree char *text = g_utf8_make_valid(title, (gssize)strnlen(title, LONGEST_TITLE));
    const pel_rect room = title_rect(ui, place);
    const float unit = fmaxf(ui->layout.unit, LEAST_TITLE_UNIT);
    const float side = roundf(BADGE_SIDE * unit);
    const float indent = (TITLE_INDENT + TITLE_GAP) * unit + side;
    const float top = room.y + floorf((room.height - side) / 2);
    label_show(&ui->labels, row, (pel_rect){room.x + TITLE_INDENT * unit, top, side, side},
               place->title_opacity,
               &(struct lettering){
                   .text = initial, .tile = color_for(name), .icon = app ? app->icon : NULL});
    label_show(
        &ui->labels, row,
        (pel_rect){room.x + indent, top, room.width - indent - TITLE_INDENT * unit, side},
        place->title_opacity,
        &(struct lettering){
            .text = text, .font = "Semi-Bold 20", .unit = unit, .color = WHITE, .halo = true});
}

void titles_show(struct ui *ui, struct row *row) {
    const uint32_t count = deck_state(ui->clients).count;
    for (uint32_t i = 0; i < count; i++) {
        const pel_card place = deck_card(ui->clients, i);
        if (place.visible && place.title_opacity > 0) {
            show_title(ui, row, &place);
        }
    }
}
