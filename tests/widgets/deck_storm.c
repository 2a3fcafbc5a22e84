/* Seeded storms of touches, commands, rotations and cards that come and go. */
#include <math.h>

#include "../library/support/heap.h"
#include "../library/support/random.h"
#include "hand.h"

enum {
    SEEDS = 1500,
    MOST_EVENTS = 150,
    IDS = 8,
    TOUCHES = 2
};

struct storm {
    struct random random;
    pel_deck *deck;
    int64_t now_ns;
    pel_point panel;
    pel_point fingers[TOUCHES];
    bool alive[IDS + 1];
    unsigned *modes_seen;
};

static void touch(struct storm *storm) {
    struct random *random = &storm->random;
    int id = one_in(random, 12);
    pel_point *point = &storm->fingers[id];
    int64_t stamp_ns = storm->now_ns - MS(random_int(random, 0, 20));
    int action = random_int(random, 0, 9);
    if (action < 2) {
        point->x = random_float(random, 0, storm->panel.x);
        point->y = storm->panel.y - random_float(random, 0, action ? 40 : storm->panel.y);
        OK(pel_deck_touch_down(storm->deck, stamp_ns, id, *point, NULL));
    } else if (action < 4) {
        OK(pel_deck_touch_up(storm->deck, stamp_ns, id));
    } else {
        point->x += random_float(random, -150, 150);
        point->y += random_float(random, -200, 60);
        OK(pel_deck_touch_move(storm->deck, stamp_ns, id, *point, NULL));
    }
}

static void disturb(struct storm *storm) {
    static pel_status (*const commands[])(pel_deck *, int64_t) = {
        pel_deck_enter, pel_deck_back, pel_deck_next, pel_deck_previous, pel_deck_cancel};
    struct random *random = &storm->random;
    pel_deck *deck = storm->deck;
    int id = random_int(random, 1, IDS);
    int action = random_int(random, 0, 11);
    if (action < 5) {
        OK((storm->alive[id] ? pel_deck_remove : pel_deck_add)(deck, storm->now_ns, id));
        storm->alive[id] = !storm->alive[id];
    } else if (action < 8) {
        OK(RANDOM_ITEM(random, commands)(deck, storm->now_ns));
    } else if (action < 10) {
        FAILS(storm->alive[id] ? PEL_OK : PEL_ERROR_ARGUMENT,
              (action == 8 ? pel_deck_close : pel_deck_activate)(deck, storm->now_ns, id));
    } else if (action == 10) {
        storm->panel = (pel_point){storm->panel.y, storm->panel.x};
        OK(pel_deck_set_panel(deck, storm->panel.x, storm->panel.y, 1));
    } else {
        OK(pel_deck_set_reduced_motion(deck, one_in(random, 4)));
    }
}

static void expect_valid(struct storm *storm) {
    pel_deck_state state = state_of(storm->deck);
    *storm->modes_seen |= 1U << state.mode;
    uint32_t count = 0;
    for (int id = 1; id <= IDS; id++) {
        if (storm->alive[id]) {
            pel_card card = card_of(storm->deck, id);
            EXPECT(isfinite(card.rect.x) && isfinite(card.rect.y));
            EXPECT_WITHIN(card.rect.width, 1, storm->panel.x);
            count++;
        }
    }
    EXPECT_EQUAL(state.count, count);
    EXPECT(count ? storm->alive[state.current] : state.current == 0);
    EXPECT(state.focus == 0 || state.focus == state.current);
    EXPECT(state.mode != PEL_DECK_NORMAL || state.focus == state.current);
    pel_card_id closing = pel_deck_take_close_request(storm->deck);
    EXPECT(closing == 0 || storm->alive[closing]);
}

static void expect_settled(struct storm *storm, double after_ms) {
    storm->now_ns += MS(after_ms);
    OK(pel_deck_update(storm->deck, storm->now_ns));
    expect_valid(storm);
    pel_deck_state state = state_of(storm->deck);
    EXPECT(pel_deck_next_due(storm->deck) == PEL_DUE_NEVER && !state.moving);
    EXPECT(state.mode == PEL_DECK_NORMAL || state.mode == PEL_DECK_OPEN);
    EXPECT_EQUAL(state.openness, state.mode == PEL_DECK_OPEN);
    if (state.current) {
        pel_rect rect = card_of(storm->deck, state.current).rect;
        EXPECT_NEAR(rect.x + rect.width / 2, storm->panel.x / 2, 0.5);
        EXPECT_NEAR(rect.y + rect.height / 2, storm->panel.y / 2, 0.5);
    }
}

static void weather(struct storm *storm) {
    for (int events = random_int(&storm->random, 1, MOST_EVENTS); events > 0; events--) {
        storm->now_ns += MS(random_int(&storm->random, 0, one_in(&storm->random, 15) ? 600 : 30));
        (one_in(&storm->random, 5) ? disturb : touch)(storm);
        expect_valid(storm);
    }
    if (one_in(&storm->random, 2)) {
        OK(pel_deck_cancel(storm->deck, storm->now_ns));
        expect_settled(storm, 1000);
    } else {
        OK(pel_deck_touch_up(storm->deck, storm->now_ns, 0));
        OK(pel_deck_touch_up(storm->deck, storm->now_ns, 1));
        expect_settled(storm, 1500 + 1000);
    }
    pel_card_id current = state_of(storm->deck).current;
    pel_point middle = {storm->panel.x / 2, storm->panel.y / 2};
    OK(pel_deck_touch_down(storm->deck, storm->now_ns, 0, middle, NULL));
    OK(pel_deck_touch_up(storm->deck, storm->now_ns, 0));
    expect_settled(storm, 300);
    EXPECT_EQUAL(state_of(storm->deck).focus, current);
}

static void storms_settle_with_valid_focus(void) {
    unsigned modes_seen = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        check_context("seed %d", seed);
        struct heap heap;
        heap_init(&heap, 0xa5);
        struct storm storm = {.random = {seed}, .panel = {568, 1232}, .modes_seen = &modes_seen};
        pel_deck_options options = {sizeof options, &heap.allocator, .width = 568, .height = 1232,
                                    .layout = seed % 2 ? PEL_DECK_ROW : PEL_DECK_COVER_FLOW};
        OK(pel_deck_create(&options, &storm.deck));
        weather(&storm);
        weather(&storm);
        EXPECT_EQUAL(heap.calls, 1);
        pel_deck_destroy(storm.deck);
        heap_expect_empty(&heap);
    }
    EXPECT_EQUAL(modes_seen, (2U << PEL_DECK_CLOSING) - 1);
}

int main(void) {
    static const struct test_case cases[] = {CASE(storms_settle_with_valid_focus)};
    return run_once(cases, COUNT_OF(cases));
}
