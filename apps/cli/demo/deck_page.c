/* Live apps as cards, placed by pel_deck. */
#include "app.h"
#include "chrome.h"
#include "page.h"

enum {
    APP_COUNT = 4,
    MOST_CARDS = 12,
    FIRST_CURRENT = 2,
    TITLE_INDENT = 14,
    SWITCH_TRAVEL = 90,
    QUIT_MS = 260 /* an app takes this long to obey a request to close */
};

static const struct client *const clients[APP_COUNT] = {&music_client, &trail_client,
                                                        &gallery_client, &recipe_client};
static const pel_rect switch_rect = {160, 10, 216, 46};

/* Card i has the id i + 1. */
struct card {
    pel_node *window, *title;
    bool open;
    int64_t quit_ns;
};

struct deck_page {
    struct page page;
    pel_deck *deck;
    struct app apps[APP_COUNT];
    struct card cards[MOST_CARDS];
    pel_node *row, *home_bar;
    struct bar *engines;
    int64_t apps_ns; /* the apps' clock, which stands still under reduced motion */
    bool hinted;
};

static void paint_glyph(cairo_t *canvas) {
    paint_box(canvas, (pel_rect){34, 20, 32, 60}, 8, WHITE);
    paint_box(canvas, (pel_rect){15, 28, 13, 44}, 5, MUTED);
    paint_box(canvas, (pel_rect){72, 28, 13, 44}, 5, MUTED);
}

static void paint_plus(cairo_t *canvas) {
    paint_box(canvas, (pel_rect){24, 46.5F, 52, 7}, 3.5, WHITE);
    paint_box(canvas, (pel_rect){46.5F, 24, 7, 52}, 3.5, WHITE);
}

static void paint_backdrop(cairo_t *canvas, const struct surface *surface) {
    paint_wallpaper(canvas, surface->kit->photos);
}

static pel_deck_state state_of(const struct deck_page *self) {
    pel_deck_state state = {.struct_size = sizeof state};
    pel_deck_describe(self->deck, &state);
    return state;
}

static void open_card(struct deck_page *self, size_t index, int64_t time_ns) {
    self->cards[index].open = true;
    self->cards[index].quit_ns = PEL_DUE_NEVER;
    check(self->page.kit, pel_deck_add(self->deck, time_ns, index + 1));
}

static void build_card(struct deck_page *self, size_t index) {
    struct kit *kit = self->page.kit;
    struct card *card = &self->cards[index];
    const struct app *app = &self->apps[index % APP_COUNT];
    card->window = add_node(kit, self->row, PEL_NODE_IMAGE, (pel_rect){0});
    card->title = add_node(kit, self->row, PEL_NODE_IMAGE, (pel_rect){0});
    check(kit, pel_node_set_image(card->window, app->window->image));
    check(kit, pel_node_set_image(card->title, app->title->image));
    check(kit, pel_node_set_shadow(card->window, 10, (pel_point){0, 8}, color_of(0x00000090U)));
}

static void build(struct page *page) {
    static const char *const engines[] = {"Pellucid", "pixman", NULL};
    struct deck_page *self = (struct deck_page *)page;
    struct kit *kit = page->kit;
    const pel_deck_options options = {sizeof options, .width = SCREEN_WIDTH,
                                      .height = SCREEN_HEIGHT, .capacity = MOST_CARDS};
    check(kit, pel_deck_create(&options, &self->deck));
    add_surface(kit, page->group, SCREEN_RECT, paint_backdrop, NULL)->picture.opaque = true;
    self->row = add_node(kit, page->group, PEL_NODE_GROUP, SCREEN_RECT);
    for (size_t i = 0; i < APP_COUNT; i++) {
        app_init(&self->apps[i], kit, clients[i]);
        open_card(self, i, INT64_MIN);
    }
    for (size_t i = 0; i < MOST_CARDS; i++) {
        build_card(self, i);
    }
    self->home_bar = add_box(kit, page->group, (pel_rect){194, 1212, 180, 8}, 4, 0x8c8c94ffU);
    self->engines = add_chooser(kit, page->group, switch_rect, engines);
    /* Long ago, so that the first frame finds the deck at rest. */
    check(kit, pel_deck_activate(self->deck, INT64_MIN, FIRST_CURRENT));
    check(kit, pel_deck_enter(self->deck, INT64_MIN));
    check(kit, pel_deck_update(self->deck, 0));
}

static void finish(struct page *page) {
    struct deck_page *self = (struct deck_page *)page;
    pel_deck_destroy(self->deck);
    for (size_t i = 0; i < APP_COUNT; i++) {
        app_finish(&self->apps[i]);
    }
}

static void touch(struct page *page, struct touch event) {
    struct deck_page *self = (struct deck_page *)page;
    if (bar_touch(self->engines, event)) {
        return;
    }
    if (event.phase == TOUCH_DOWN) {
        pel_deck_touch_down(self->deck, event.time_ns, event.id, event.point, NULL);
    } else if (event.phase == TOUCH_MOVE) {
        pel_deck_touch_move(self->deck, event.time_ns, event.id, event.point, NULL);
    } else if (event.phase == TOUCH_UP) {
        pel_deck_touch_up(self->deck, event.time_ns, event.id);
    } else {
        pel_deck_cancel(self->deck, event.time_ns);
    }
}

static void stroke(struct page *page, int64_t time_ns, int key) {
    struct deck_page *self = (struct deck_page *)page;
    const bool in_app = state_of(self).focus != 0;
    if (key == STROKE_LEFT || key == STROKE_WHEEL_UP) {
        pel_deck_previous(self->deck, time_ns);
    } else if (key == STROKE_RIGHT || key == STROKE_WHEEL_DOWN) {
        pel_deck_next(self->deck, time_ns);
    } else if (key == STROKE_UP || (key == STROKE_ESCAPE && in_app)) {
        pel_deck_enter(self->deck, time_ns);
    } else if (key == STROKE_ESCAPE) {
        pel_deck_back(self->deck, time_ns);
    } else if (key == STROKE_ENTER || key == STROKE_DOWN) {
        pel_deck_activate(self->deck, time_ns, 0);
    } else if (key == STROKE_DELETE) {
        pel_deck_close(self->deck, time_ns, 0);
    } else if (key == 'p') {
        pel_tab_bar_select(self->engines->tabs, time_ns, 1 - bar_selected(self->engines));
    }
}

static void open_another(struct page *page, int64_t time_ns) {
    struct deck_page *self = (struct deck_page *)page;
    size_t index = 0;
    while (index < MOST_CARDS && self->cards[index].open) {
        index++;
    }
    if (index == MOST_CARDS) {
        show_notify(&page->kit->show, "All %d cards are open", MOST_CARDS);
        return;
    }
    open_card(self, index, time_ns);
    pel_deck_enter(self->deck, time_ns);
    for (size_t i = 0; i < MOST_CARDS; i++) {
        pel_deck_next(self->deck, time_ns);
    }
}

/* The first app refuses, to show a card's return. Returns when the next one quits. */
static int64_t close_cards(struct deck_page *self, int64_t time_ns) {
    for (pel_card_id id = pel_deck_take_close_request(self->deck); id != 0;
         id = pel_deck_take_close_request(self->deck)) {
        if (id == 1) {
            show_notify(&self->page.kit->show, "Music is playing, and asked to stay");
        } else {
            self->cards[id - 1].quit_ns = time_ns + (int64_t)QUIT_MS * NS_PER_MS;
        }
    }
    int64_t due_ns = PEL_DUE_NEVER;
    for (size_t i = 0; i < MOST_CARDS; i++) {
        struct card *card = &self->cards[i];
        if (card->open && card->quit_ns <= time_ns) {
            card->open = false;
            check(self->page.kit, pel_deck_remove(self->deck, card->quit_ns, i + 1));
            check(self->page.kit, pel_node_set_visible(card->window, false));
            check(self->page.kit, pel_node_set_visible(card->title, false));
        }
        due_ns = card->open ? MIN(due_ns, card->quit_ns) : due_ns;
    }
    return due_ns;
}

static void place_card(struct deck_page *self, uint32_t index, float openness) {
    struct kit *kit = self->page.kit;
    pel_card place = {.struct_size = sizeof place};
    if (pel_deck_card(self->deck, index, &place) != PEL_OK) {
        return;
    }
    const struct card *card = &self->cards[place.id - 1];
    struct app *app = &self->apps[(place.id - 1) % APP_COUNT];
    const float title_y = place.title.y + (place.title.height - TITLE_HEIGHT) / 2;
    check(kit, pel_node_set_visible(card->window, true));
    check(kit, pel_node_set_visible(card->title, true));
    check(kit, pel_node_set_rect(card->window, place.rect));
    check(kit, pel_node_set_radius(card->window, place.radius));
    check(kit, pel_node_set_border(card->window, openness, color_of(0xffffff30U)));
    check(kit, pel_node_set_rect(card->title,
                                 surface_rect(app->title, place.title.x + TITLE_INDENT, title_y)));
    check(kit, pel_node_set_opacity(card->title, place.title_opacity));
    if (place.visible) {
        app_commit(app, self->apps_ns);
    }
}

static int64_t update(struct page *page, int64_t time_ns) {
    struct deck_page *self = (struct deck_page *)page;
    struct kit *kit = page->kit;
    const bool reduced = motion_reduced(&kit->show);
    const int64_t quit_ns = close_cards(self, time_ns);
    check(kit, pel_deck_set_panel(self->deck, SCREEN_WIDTH, SCREEN_HEIGHT, kit->scale));
    check(kit, pel_deck_set_reduced_motion(self->deck, reduced));
    check(kit, pel_deck_update(self->deck, time_ns));
    const pel_deck_state state = state_of(self);
    self->apps_ns = reduced ? self->apps_ns : time_ns;
    for (uint32_t i = 0; i < state.count; i++) {
        place_card(self, i, state.openness);
    }
    if (state.mode == PEL_DECK_NORMAL && !self->hinted) {
        show_notify(&kit->show, "Swipe up from the bottom edge, or press Escape");
        self->hinted = true;
    }
    page->chrome = state.openness;
    page->as_pixman = bar_selected(self->engines) == 1;
    pel_rect rect = switch_rect;
    rect.y -= SWITCH_TRAVEL * (1 - page->chrome);
    check(kit, pel_tab_bar_set_rect(self->engines->tabs, rect));
    const int64_t bar_ns = bar_update(kit, self->engines, time_ns);
    check(kit, pel_node_set_moving(self->row, state.moving));
    check(kit, pel_node_set_opacity(self->home_bar, 1 - 4 * page->chrome));
    const int64_t widgets_ns = MIN(pel_deck_next_due(self->deck), bar_ns);
    return reduced ? MIN(widgets_ns, quit_ns) : PEL_DUE_NOW;
}

const struct page_kind deck_page = {
    .name = "Deck",
    .paint_glyph = paint_glyph,
    .paint_action_glyph = paint_plus,
    .takes_enter = true,
    .size = sizeof(struct deck_page),
    .build = build,
    .finish = finish,
    .touch = touch,
    .stroke = stroke,
    .act = open_another,
    .update = update,
};
