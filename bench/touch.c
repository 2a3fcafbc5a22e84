/* A finger on the real widgets: a deck of live cards, and a glass tab bar. Frames are drawn from
 * damage into two buffers in turn, as a shell draws them. The peer is pixman's deck-resize, as a
 * yardstick. */
#include <stdlib.h>

#include "deck.h"
#include "screen.h"

enum {
    TABS = 4,
    BUFFERS = 2,
    FRAME_NS = 19160000,
    WARM_FRAMES = 8 * CYCLE_FRAMES,
    STEP = 24 /* of the finger in a frame */
};

struct phone {
    struct screen screen;
    pel_deck *deck;
    pel_tab_bar *bar;
    pel_node *cards[CARDS];
    pel_image *images[CARDS];
    pel_pixels back;
    pel_point origin;
    uint64_t frames;
};

static void add_cards(struct run *run) {
    struct phone *phone = run->state;
    pel_deck_options options = {sizeof options, .width = (float)run->settings->width,
                                .height = (float)run->settings->height};
    MUST(pel_deck_create(&options, &phone->deck));
    for (int i = 0; i < CARDS; i++) {
        pel_node *card =
            screen_add(pel_scene_root(phone->screen.scene), PEL_NODE_IMAGE, (pel_rect){0});
        MUST(pel_image_create(phone->screen.scene, &run->sources[1 + i], &phone->images[i]));
        MUST(pel_node_set_image(card, phone->images[i]));
        pel_color shadow = {0, 0, 0, run->settings->card_shadows ? 0.5F : 0};
        MUST(pel_node_set_shadow(card, 10, (pel_point){0, 8}, shadow));
        MUST(pel_deck_add(phone->deck, INT64_MIN, 1 + i));
        phone->cards[i] = card;
    }
    MUST(pel_deck_next(phone->deck, INT64_MIN));
    MUST(pel_deck_enter(phone->deck, INT64_MIN));
}

static void add_bar(struct phone *phone, pel_rect rect) {
    pel_tab_bar_options options = {sizeof options, .count = TABS, .button = true};
    MUST(pel_tab_bar_create(phone->screen.scene, &options, &phone->bar));
    MUST(pel_tab_bar_set_rect(phone->bar, rect));
    for (uint32_t i = 0; i < TABS; i++) {
        pel_node *icon =
            screen_add(pel_tab_bar_tab(phone->bar, i), PEL_NODE_RECT, (pel_rect){-18, -18, 36, 36});
        MUST(pel_node_set_color(icon, (pel_color){0, 0, 0, 0.8F}));
        MUST(pel_node_set_radius(icon, 10));
    }
}

static void present(struct run *run) {
    struct phone *phone = run->state;
    pel_pixels front = phone->back;
    pel_frame *frame = NULL;
    phone->back = run->target;
    run->target = front;
    MUST(pel_frame_begin(phone->screen.renderer, phone->screen.time_ns,
                         phone->frames < BUFFERS ? 0 : BUFFERS, &frame));
    MUST(pel_frame_draw(frame, &front, 0, 0));
    pel_frame_end(frame, true);
    phone->frames++;
}

static void draw(struct run *run, int frame) {
    struct phone *phone = run->state;
    int64_t time_ns = phone->screen.time_ns += FRAME_NS;
    int phase = frame % CYCLE_FRAMES;
    int steps = phase <= CYCLE_FRAMES / 2 ? phase : CYCLE_FRAMES - phase;
    pel_point finger = {phone->origin.x + (float)(STEP * (steps - 2)), phone->origin.y};
    MUST(pel_deck_touch_move(phone->deck, time_ns, 0, finger, NULL));
    MUST(pel_tab_bar_touch_move(phone->bar, time_ns, 0, finger, NULL));
    MUST(pel_deck_update(phone->deck, time_ns));
    MUST(pel_tab_bar_update(phone->bar, time_ns));
    pel_box patch = deck_at(run->settings, frame).patch;
    for (uint32_t i = 0; i < CARDS; i++) {
        pel_card card = {.struct_size = sizeof card};
        MUST(pel_deck_card(phone->deck, i, &card));
        MUST(pel_node_set_rect(phone->cards[i], card.rect));
        MUST(pel_node_set_radius(phone->cards[i], card.radius));
        MUST(pel_image_damage(phone->images[i], &patch, 1));
    }
    present(run);
}

static void start(struct run *run, bool on_lens) {
    struct phone *phone = run->state;
    float width = (float)run->settings->width, height = (float)run->settings->height;
    pel_rect bar = {24, height - 108, width - 48, 88};
    screen_start(run);
    add_cards(run);
    add_bar(phone, run->settings->tab_bar ? bar : (pel_rect){0});
    phone->back = canvas_create(run->target.width, run->target.height, run->target.format);
    if (on_lens) {
        phone->origin = (pel_point){width / 3, bar.y + bar.height / 2};
        MUST(pel_tab_bar_touch_down(phone->bar, 0, 0, phone->origin, NULL));
    } else {
        phone->origin = (pel_point){width / 2, height / 2};
        MUST(pel_deck_touch_down(phone->deck, 0, 0, phone->origin, NULL));
    }
    for (int frame = 0; frame < WARM_FRAMES; frame++) {
        draw(run, frame);
    }
}

static void start_on_deck(struct run *run) {
    start(run, false);
}

static void start_on_lens(struct run *run) {
    start(run, true);
}

static void stop(struct run *run) {
    struct phone *phone = run->state;
    pel_deck_destroy(phone->deck);
    MUST(pel_tab_bar_destroy(phone->bar));
    free(phone->back.data);
    screen_stop(run);
}

static const struct engine on_deck = {"pellucid",    NOT_JUDGED, sizeof(struct phone),
                                      start_on_deck, draw,       .stop = stop};
static const struct engine on_lens = {"pellucid",    NOT_JUDGED, sizeof(struct phone),
                                      start_on_lens, draw,       .stop = stop};

const struct family touch_deck_family = {DECK_SOURCES, .pellucid = &on_deck};
const struct family touch_lens_family = {DECK_SOURCES, .pellucid = &on_lens};
