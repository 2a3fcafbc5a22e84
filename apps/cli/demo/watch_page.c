/* A watch, and a cover-flow of photographs for its dial. */
#include "page.h"
#include "watch.h"

#include <math.h>

enum {
    WATCH_TOP = 104,
    FLOW_TOP = 608, /* of the deck's square panel */
    COVER_SIDE = SCREEN_WIDTH / 2,
    COVER_COUNT = 8,
    FIRST_COVER = 3,
    CAPTION_HEIGHT = 36,
    AXLE_RADIUS = 24,             /* nearer to the axle than this, a finger has no steady angle */
    WIND_STEP = 5,                /* minutes for each key */
    START_MINUTES = 10 * 60 + 24, /* as in the status bar */
    START_SECONDS = 26
};

struct cover {
    enum photo photo;
    struct view view;
    const char *caption;
};

/* Cover i has the id i + 1. */
static const struct cover covers[COVER_COUNT] = {
    {PHOTO_MOUNTAINS, {0.25F, 0.62F, 0.45F}, "The path"},
    {PHOTO_BRUSHES, {0.55F, 0.45F, 0.7F}, "Studio"},
    {PHOTO_FIG, {0.52F, 0.5F, 0.6F}, "Market day"},
    {PHOTO_MOUNTAINS, {0.5F, 0.4F, 0.66F}, "Limestone"},
    {PHOTO_DANDELIONS, {0.4F, 0.5F, 0.62F}, "Last light"},
    {PHOTO_BRUSHES, {0.2F, 0.5F, 0.6F}, "Blues"},
    {PHOTO_MOUNTAINS, {0.3F, 0.2F, 0.45F}, "Summit"},
    {PHOTO_DANDELIONS, {0.75F, 0.3F, 0.45F}, "Evening"},
};

struct watch_page {
    struct page page;
    struct watch watch;
    pel_deck *deck;
    pel_node *flow;
    struct surface *photos[COVER_COUNT], *captions[COVER_COUNT];
    pel_node *cards[COVER_COUNT];
    size_t worn, last_worn; /* the covers on the dial */
    pel_spring *fade, *lean, *winding;
    bool leaning;
    float wound_minutes;
    struct drag drag;  /* on the watch */
    int64_t ticked_ns; /* the watch's clock, which stands still under reduced motion */
};

static void paint_glyph(cairo_t *canvas) {
    const pel_point hands[] = {{50, 33}, {50, 51}, {62, 58}};
    trace_arc(canvas, 50, 50, 28, 0, 1);
    trace_points(canvas, hands, G_N_ELEMENTS(hands));
    paint_stroke(canvas, 6.5, WHITE);
}

static void paint_tilted_square(cairo_t *canvas) {
    const pel_point corners[] = {{31, 27}, {70, 36}, {70, 64}, {31, 73}};
    trace_points(canvas, corners, G_N_ELEMENTS(corners));
    cairo_close_path(canvas);
    paint_stroke(canvas, 6.5, WHITE);
}

static void paint_cover(cairo_t *canvas, const struct surface *surface) {
    const struct cover *cover = surface->data;
    paint_photo(canvas, (pel_rect){0, 0, surface->size.x, surface->size.y}, 0,
                &surface->kit->photos[cover->photo], cover->view);
}

static void build_cover(struct watch_page *self, size_t index) {
    struct kit *kit = self->page.kit;
    struct surface *photo =
        add_surface(kit, NULL, (pel_rect){0, 0, DIAL_SIDE, DIAL_SIDE}, paint_cover, &covers[index]);
    pel_node *card = add_node(kit, self->flow, PEL_NODE_IMAGE, (pel_rect){0});
    photo->picture.opaque = true;
    check(kit, pel_node_set_image(card, photo->image));
    check(kit, pel_node_set_shadow(card, 10, (pel_point){0, 8}, color_of(0x000000b0U)));
    check(kit, pel_node_set_border(card, 1, color_of(0xffffff38U)));
    self->photos[index] = photo;
    self->cards[index] = card;
    self->captions[index] =
        add_label(kit, self->flow, (pel_rect){0, 0, COVER_SIDE, CAPTION_HEIGHT},
                  (struct font){"Semi-Bold 26", WHITE, TEXT_MIDDLE}, covers[index].caption);
    check(kit, pel_deck_add(self->deck, INT64_MIN, index + 1));
}

static void build(struct page *page) {
    struct watch_page *self = (struct watch_page *)page;
    struct kit *kit = page->kit;
    const pel_deck_options options = {sizeof options,
                                      .width = SCREEN_WIDTH,
                                      .height = SCREEN_WIDTH,
                                      .capacity = COVER_COUNT,
                                      .radius = 20,
                                      .close_wait_ms = 500,
                                      .layout = PEL_DECK_COVER_FLOW};
    check(kit, pel_deck_create(&options, &self->deck));
    add_box(kit, page->group, SCREEN_RECT, 0, 0x1b1d26ffU);
    watch_init(&self->watch, kit, page->group,
               (pel_point){(SCREEN_WIDTH - WATCH_SIDE) / 2.0F, WATCH_TOP});
    add_label(kit, page->group, (pel_rect){MARGIN, WATCH_TOP + WATCH_SIDE + 22, COLUMN, 32},
              (struct font){"22", MUTED, TEXT_MIDDLE}, "Wind the hands, or choose a dial");
    self->flow = add_node(kit, page->group, PEL_NODE_GROUP, (pel_rect){0, FLOW_TOP, 0, 0});
    for (size_t i = 0; i < COVER_COUNT; i++) {
        build_cover(self, i);
    }
    self->worn = FIRST_COVER;
    self->fade = add_spring(kit, (pel_spring_options){.duration_ms = 320});
    self->lean = add_spring(kit, (pel_spring_options){.duration_ms = 620});
    self->winding = add_spring(kit, (pel_spring_options){.duration_ms = 320});
    check(kit, pel_spring_jump(self->fade, 1));
    /* Long ago, so that the first frame finds the deck at rest. */
    check(kit, pel_deck_activate(self->deck, INT64_MIN, FIRST_COVER + 1));
    check(kit, pel_deck_enter(self->deck, INT64_MIN));
    check(kit, pel_deck_update(self->deck, 0));
}

static void finish(struct page *page) {
    pel_deck_destroy(((struct watch_page *)page)->deck);
}

static pel_point from_axle(pel_point point) {
    return (pel_point){point.x - SCREEN_WIDTH / 2.0F, point.y - WATCH_TOP - WATCH_SIDE / 2.0F};
}

/* The minute hand turns by as much as the finger has gone around the axle. */
static void follow_finger(struct watch_page *self) {
    const pel_point to = from_axle(self->drag.last);
    const pel_point from = {to.x - self->drag.step.x, to.y - self->drag.step.y};
    if (fminf(hypotf(from.x, from.y), hypotf(to.x, to.y)) > AXLE_RADIUS) {
        const float angle = atan2f(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
        self->wound_minutes += angle * (float)(30 / G_PI);
        check(self->page.kit, pel_spring_jump(self->winding, self->wound_minutes));
    }
}

static void touch_covers(struct watch_page *self, struct touch event) {
    const pel_point point = {event.point.x, event.point.y - FLOW_TOP};
    if (event.phase == TOUCH_DOWN) {
        pel_deck_touch_down(self->deck, event.time_ns, event.id, point, NULL);
    } else if (event.phase == TOUCH_MOVE) {
        pel_deck_touch_move(self->deck, event.time_ns, event.id, point, NULL);
    } else if (event.phase == TOUCH_UP) {
        pel_deck_touch_up(self->deck, event.time_ns, event.id);
    } else {
        pel_deck_cancel(self->deck, event.time_ns);
    }
    /* A tapped cover comes to the middle, and does not go on to fill the panel. */
    pel_deck_state state = {.struct_size = sizeof state};
    pel_deck_describe(self->deck, &state);
    if (state.mode == PEL_DECK_EXPANDING || state.mode == PEL_DECK_NORMAL) {
        pel_deck_enter(self->deck, event.time_ns);
    }
}

/* Each of the two ignores the rest of a touch that came down on the other. */
static void touch(struct page *page, struct touch event) {
    struct watch_page *self = (struct watch_page *)page;
    const bool down = event.phase == TOUCH_DOWN;
    const bool on_covers = event.point.y >= FLOW_TOP;
    if ((!down || !on_covers) && drag_follow(&self->drag, event)) {
        follow_finger(self);
    }
    if (!down || on_covers) {
        touch_covers(self, event);
    }
}

static void stroke(struct page *page, int64_t time_ns, int key) {
    struct watch_page *self = (struct watch_page *)page;
    if (key == STROKE_LEFT || key == STROKE_WHEEL_UP) {
        pel_deck_previous(self->deck, time_ns);
    } else if (key == STROKE_RIGHT || key == STROKE_WHEEL_DOWN) {
        pel_deck_next(self->deck, time_ns);
    } else if (key == STROKE_UP || key == STROKE_DOWN) {
        self->wound_minutes += key == STROKE_UP ? WIND_STEP : -WIND_STEP;
        spring_aim(page->kit, self->winding, time_ns, self->wound_minutes);
    }
}

static void toggle_lean(struct page *page, int64_t time_ns) {
    struct watch_page *self = (struct watch_page *)page;
    self->leaning = !self->leaning;
    spring_aim(page->kit, self->lean, time_ns, self->leaning ? 1 : 0);
}

static void place_cover(struct watch_page *self, const pel_card *place) {
    struct kit *kit = self->page.kit;
    pel_node *card = self->cards[place->index];
    const struct surface *caption = self->captions[place->index];
    /* A thrown cover fades away before it would come to rest over the watch. */
    const float rise = (SCREEN_WIDTH - place->rect.height) / 2 - place->rect.y;
    check(kit, pel_node_set_rect(card, place->rect));
    check(kit, pel_node_set_radius(card, place->radius));
    check(kit, pel_node_set_matrix(card, place->matrix));
    check(kit, pel_node_set_opacity(card, 2 - 3 * rise / SCREEN_WIDTH));
    check(kit,
          pel_node_set_rect(caption->node, surface_rect(caption, place->title.x, place->title.y)));
    check(kit, pel_node_set_opacity(caption->node, place->title_opacity));
}

/* Returns the cover in the middle. */
static size_t update_covers(struct watch_page *self, int64_t time_ns) {
    struct kit *kit = self->page.kit;
    pel_deck_state state = {.struct_size = sizeof state};
    pel_card place = {.struct_size = sizeof place};
    check(kit, pel_deck_set_panel(self->deck, SCREEN_WIDTH, SCREEN_WIDTH, kit->scale));
    check(kit, pel_deck_set_reduced_motion(self->deck, motion_reduced(&kit->show)));
    check(kit, pel_deck_update(self->deck, time_ns));
    check(kit, pel_deck_describe(self->deck, &state));
    check(kit, pel_node_set_moving(self->flow, state.moving));
    /* From the front, so that a card that is in order already is not moved, or drawn again. */
    pel_node *above = NULL;
    for (uint32_t rank = state.count; rank-- > 0;) {
        check(kit, pel_deck_card_from_back(self->deck, rank, &place));
        place_cover(self, &place);
        check(kit, pel_node_place(self->cards[place.index], self->flow, above));
        above = self->cards[place.index];
    }
    return state.current - 1;
}

static int64_t update(struct page *page, int64_t time_ns) {
    struct watch_page *self = (struct watch_page *)page;
    struct kit *kit = page->kit;
    const bool reduced = motion_reduced(&kit->show);
    const size_t chosen = update_covers(self, time_ns);
    /* One fade ends before the next begins, so that a fling does not make the dial flash. */
    if (chosen != self->worn && pel_spring_arrived(self->fade, time_ns)) {
        self->last_worn = self->worn;
        self->worn = chosen;
        check(kit, pel_spring_jump(self->fade, 0));
        spring_aim(kit, self->fade, time_ns, 1);
    }
    watch_set_photo(&self->watch, self->photos[self->last_worn]->image,
                    self->photos[self->worn]->image, pel_spring_value(self->fade, time_ns));

    self->ticked_ns = reduced ? self->ticked_ns : time_ns;
    const double seconds = START_SECONDS + (double)self->ticked_ns / 1e9;
    const double minutes = START_MINUTES + floor(seconds) / 60;
    watch_set_time(&self->watch, minutes + pel_spring_value(self->winding, time_ns), seconds);
    const float lean = pel_spring_value(self->lean, time_ns);
    check(kit, pel_node_set_tilt(self->watch.body, (pel_point){34 * lean, 26 * lean}));

    const bool still = reduced && pel_spring_arrived(self->fade, time_ns) &&
                       pel_spring_arrived(self->lean, time_ns) &&
                       pel_spring_arrived(self->winding, time_ns);
    return MIN(due_unless(still), pel_deck_next_due(self->deck));
}

const struct page_kind watch_page = {
    .name = "Watch",
    .paint_glyph = paint_glyph,
    .paint_action_glyph = paint_tilted_square,
    .size = sizeof(struct watch_page),
    .build = build,
    .finish = finish,
    .touch = touch,
    .stroke = stroke,
    .act = toggle_lean,
    .update = update,
};
